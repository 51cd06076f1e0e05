//! Running a pupil's program on one position, for `grade` and `bot`. The program may loop, flood
//! its output or start others, so it gets a time limit, only the end of its output is kept, and its
//! whole process group is killed afterwards.

use std::{ffi::OsString, io, process::Stdio, time::Duration};

use clap::Args;
use tokio::{
    io::{AsyncRead, AsyncReadExt, AsyncWriteExt},
    process::Command,
    time::timeout,
};

use crate::{
    game::Position,
    protocol::{Fault, Game, Trial},
};

/// How much of the end of each output is kept.
const TAIL: usize = 4096;
/// A child that has left the process group can hold the outputs open.
const LAST_READ: Duration = Duration::from_millis(100);

#[derive(Args)]
pub struct Program {
    /// How long it may take over one position
    #[arg(long, value_name = "SECS", default_value = "3", value_parser = seconds)]
    pub timeout: Duration,
    /// It reads one line, what is left, and prints how many it takes
    #[arg(last = true, required = true, value_name = "PROGRAM")]
    words: Vec<OsString>,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    text.parse()
        .ok()
        .filter(|seconds| (0.001..=3600.0).contains(seconds))
        .map(Duration::from_secs_f64)
        .ok_or("expected seconds, above 0 and up to 3600")
}

/// Dropping it kills a program and all that it has started.
struct ProcessGroup(Option<u32>);

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        #[cfg(unix)]
        if let Some(group) = self.0.and_then(|id| rustix::process::Pid::from_raw(id as i32)) {
            let _already_gone =
                rustix::process::kill_process_group(group, rustix::process::Signal::KILL);
        }
    }
}

impl Program {
    pub fn name(&self) -> String {
        self.words[0].to_string_lossy().into_owned()
    }

    pub fn exists(&self) -> bool {
        which::which(&self.words[0]).is_ok()
    }

    /// Fails only if it cannot be started. Whether a legal move loses is left to the caller.
    pub async fn ask(&self, game: Game, position: Position) -> io::Result<Trial> {
        let mut command = Command::new(&self.words[0]);
        command
            .args(&self.words[1..])
            .env("LASTSTICK_RULES", serde_json::to_string(&position.rules())?);
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .kill_on_drop(true);
        #[cfg(unix)]
        command.process_group(0);
        let mut child = command.spawn()?;
        let group = ProcessGroup(child.id());
        if let Some(mut input) = child.stdin.take() {
            let _may_not_read_it = input.write_all((game.input(position) + "\n").as_bytes()).await;
        }

        let (mut output, mut errors) = (Vec::new(), Vec::new());
        let (stdout, stderr) = (child.stdout.take(), child.stderr.take());
        let mut status = None;
        let wait = async {
            status = timeout(self.timeout, child.wait()).await.ok();
            drop(group);
        };
        {
            let mut reading = std::pin::pin!(async {
                tokio::join!(read_tail(stdout, &mut output), read_tail(stderr, &mut errors))
            });
            let mut wait = std::pin::pin!(wait);
            tokio::select! {
             _ = &mut reading => wait.await,
             () = &mut wait => drop(timeout(LAST_READ, reading).await),
            }
        }

        let (output, errors) = (text(&output), text(&errors));
        let wanted = if position.piles().is_some() { 2 } else { 1 };
        let numbers = numbers(&output);
        let answer = numbers
            .len()
            .checked_sub(wanted)
            .map(|first| numbers[first..].to_vec())
            .unwrap_or_default();
        let mut trial = Trial { game, position, answer, fault: None, output, errors };
        trial.fault = match status.transpose()? {
            None => Some(Fault::Timeout),
            Some(status) if !status.success() => Some(Fault::Crash),
            _ if trial.answer.is_empty() => Some(Fault::NoAnswer),
            _ => trial.played().is_none().then_some(Fault::Illegal),
        };
        Ok(trial)
    }
}

async fn read_tail(source: Option<impl AsyncRead + Unpin>, tail: &mut Vec<u8>) {
    let (Some(mut source), mut chunk) = (source, vec![0; 16 * TAIL]) else { return };
    while let Ok(read @ 1..) = source.read(&mut chunk).await {
        tail.extend(&chunk[read.saturating_sub(TAIL)..read]);
        tail.drain(..tail.len().saturating_sub(TAIL));
    }
}

/// What a program printed, less its control codes: those for colours hold digits.
fn text(bytes: &[u8]) -> String {
    anstream::adapter::strip_str(&String::from_utf8_lossy(bytes)).to_string()
}

/// A sign or a fraction is part of a number.
fn numbers(text: &str) -> Vec<f64> {
    // A dot belongs to a number only if a digit follows it, and it ends no word or ellipsis.
    let (text, mut spaced) = (Vec::from_iter(text.chars()), String::new());
    for (at, &c) in text.iter().enumerate() {
        let (before, after) = (text[..at].last().unwrap_or(&' '), text.get(at + 1).unwrap_or(&' '));
        match c {
            '0'..='9' => spaced.push(c),
            '-' | '−' => spaced.push_str(" -"),
            '.' if after.is_ascii_digit() && *before != '.' && !before.is_alphabetic() => {
                spaced.push(c)
            }
            _ => spaced.push(' '),
        }
    }
    spaced.split(' ').filter_map(|word| word.parse().ok()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_answer_is_the_last_number_whatever_is_around_it() {
        let cases: [(&[u8], f64); 10] = [
            (b"2\r\n", 2.0),
            (b"Sticks (1-21): I take 2.", 2.0),
            (b"2.0", 2.0),
            (b"hm...2", 2.0),
            (b"\xc1\xe5\xf0\xf32", 2.0),
            (b"\xff\xfe1\x002\x00", 12.0),
            (b"\x1b[32m2\x1b[0m", 2.0),
            (b"take -1", -1.0),
            (b"1.5", 1.5),
            (b".5", 0.5),
        ];
        for (output, expected) in cases {
            assert_eq!(numbers(&text(output)).last(), Some(&expected), "{output:?}");
        }
        assert_eq!(numbers("(4, 2)"), [4.0, 2.0]);
        assert_eq!(numbers("None - ..."), [0.0; 0]);
    }
}
