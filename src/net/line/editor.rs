//! The line being typed, for a terminal that sends each key and echoes nothing. The line keeps to one
//! row and scrolls sideways when it is too long, so the echo needs only backspaces and spaces.

use unicode_width::UnicodeWidthChar;

use super::{
    BACKSPACE, CTRL_C, CTRL_D, CTRL_U, CTRL_W, DELETE, Line,
    ends::LineEnds,
    escape::{EscapeParser, Parsed},
};
use crate::{
    protocol::{Charset, MAX_LINE},
    text::{charset, clean},
};

const CTRL_A: u8 = 0x01;
const CTRL_B: u8 = 0x02;
const CTRL_E: u8 = 0x05;
const CTRL_F: u8 = 0x06;
const CTRL_K: u8 = 0x0b;

#[derive(Debug, PartialEq, Eq)]
pub enum Finished {
    Line(Line),
    /// Ctrl-C on an empty line.
    Interrupt,
}

#[derive(Default)]
pub struct LineEditor {
    before: String,
    after: String,
    escape: EscapeParser,
    /// The bytes so far of a character.
    partial: Vec<u8>,
    /// Why the line will be refused, unless it is cleared first.
    fault: Option<Line>,
    ends: LineEnds,
    /// What the row holds after the prompt, before and after the cursor.
    drawn: (String, String),
}

fn columns(text: &str) -> usize {
    text.chars().map(|c| c.width().unwrap_or(0)).sum()
}

fn back(columns: usize) -> String {
    "\x08".repeat(columns)
}

impl LineEditor {
    pub fn push(&mut self, byte: u8, charset: Charset) -> Option<Finished> {
        if self.ends.is_second_half(byte) {
            return None;
        }
        if byte.is_ascii_control() && !std::mem::take(&mut self.partial).is_empty() {
            self.fault = Some(Line::BadEncoding);
        }
        let key = match self.escape.push(byte) {
            Parsed::Byte if byte.is_ascii_control() => byte,
            Parsed::Byte => {
                self.partial.push(byte);
                self.insert_if_whole(charset);
                return None;
            }
            Parsed::Left => CTRL_B,
            Parsed::Right => CTRL_F,
            Parsed::Home => CTRL_A,
            Parsed::End => CTRL_E,
            Parsed::Delete if !self.after.is_empty() => CTRL_D,
            Parsed::Delete | Parsed::Skipped => return None,
        };
        self.control(key)
    }

    fn insert_if_whole(&mut self, charset: Charset) {
        let is_begun = match charset {
            Charset::Utf8 => str::from_utf8(&self.partial).is_err_and(|e| e.error_len().is_none()),
            Charset::Cp949 => matches!(self.partial[..], [0x81..=0xff]),
            _ => false,
        };
        if is_begun {
            return;
        }
        match charset::decode(std::mem::take(&mut self.partial), charset) {
            None => self.fault = Some(Line::BadEncoding),
            Some(text) if self.before.len() + self.after.len() + text.len() > MAX_LINE => {
                self.fault = Some(Line::TooLong);
            }
            Some(text) => self.before.extend(text.chars().filter(|&c| clean::may_echo(c))),
        }
    }

    fn control(&mut self, byte: u8) -> Option<Finished> {
        let is_empty = self.before.is_empty() && self.after.is_empty() && self.fault.is_none();
        // A letter goes together with the marks on it.
        let is_letter = |c: char| c.width() != Some(0);
        let previous = self.before.rfind(is_letter).unwrap_or(0);
        let mut letters = self.after.match_indices(is_letter).map(|(at, _)| at);
        let next = letters.find(|&at| at > 0).unwrap_or(self.after.len());
        match byte {
            b'\r' | b'\n' => {
                let line = std::mem::take(&mut self.before) + &std::mem::take(&mut self.after);
                return Some(Finished::Line(self.fault.take().unwrap_or(Line::Text(line))));
            }
            CTRL_C if is_empty => return Some(Finished::Interrupt),
            CTRL_D if is_empty => return Some(Finished::Line(Line::EndOfInput)),
            CTRL_C | CTRL_U => (self.before, self.after, self.fault) = Default::default(),
            BACKSPACE | DELETE => self.before.truncate(previous),
            CTRL_W => {
                self.before.truncate(self.before.trim_end().rfind(' ').map_or(0, |at| at + 1))
            }
            CTRL_D => drop(self.after.drain(..next)),
            CTRL_K => self.after.clear(),
            CTRL_B => self.after.insert_str(0, &self.before.split_off(previous)),
            CTRL_A => self.after.insert_str(0, &std::mem::take(&mut self.before)),
            CTRL_F => self.before.extend(self.after.drain(..next)),
            CTRL_E => self.before.push_str(&std::mem::take(&mut self.after)),
            b'\t' => return self.push(b' ', Charset::Utf8),

            _ => {}
        }
        None
    }

    /// What brings the row up to date. A finished line is shown whole, and ends the row.
    pub fn echo(&mut self, done: Option<&Finished>, prompt: &str, width: usize) -> String {
        let wanted = match done {
            Some(Finished::Line(Line::Text(line))) => (line.clone(), String::new()),
            Some(_) => (self.drawn.0.clone() + &self.drawn.1, String::new()),
            None => self.window(width.saturating_sub(prompt.len() + 1)),
        };
        let mut echo = String::new();
        if wanted != self.drawn {
            let ((old_before, old_after), (before, after)) = (&self.drawn, &wanted);
            let pairs = old_before.chars().zip(before.chars());
            let same: usize =
                pairs.take_while(|(old, new)| old == new).map(|(c, _)| c.len_utf8()).sum();
            let (old_width, width) =
                (columns(old_before) + columns(old_after), columns(before) + columns(after));
            let blank = old_width.saturating_sub(width);
            echo = back(columns(&old_before[same..])) + &before[same..] + after;
            echo = echo + &" ".repeat(blank) + &back(blank + columns(after));
        }
        self.drawn = if done.is_some() { Default::default() } else { wanted };
        echo + if done.is_some() { "\r\n" } else { "" }
    }

    /// As much around the cursor as fits.
    fn window(&self, mut room: usize) -> (String, String) {
        let mut fits =
            |c: &char| room.checked_sub(c.width().unwrap_or(0)).map(|left| room = left).is_some();
        let before: Vec<char> = self.before.chars().rev().take_while(&mut fits).collect();
        (before.into_iter().rev().collect(), self.after.chars().take_while(fits).collect())
    }

    /// What draws the row again after a new prompt.
    pub fn shown(&self) -> String {
        let (before, after) = &self.drawn;
        format!("{before}{after}{}", back(columns(after)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn press(editor: &mut LineEditor, keys: &[u8]) -> (Option<Finished>, String) {
        let done = keys.iter().find_map(|&byte| editor.push(byte, Charset::Utf8));
        let echo = editor.echo(done.as_ref(), "> ", 12);
        (done, echo)
    }

    #[test]
    fn keys_edit_by_letter() {
        for (keys, line) in [
            ("1\x7f2\r", "2"),
            ("한글\x1b[D\x08я\x1b[F!\r", "я글!"),
            ("bc\x01a\x1b[3~\x05d\r", "acd"),
            ("say x y\x17\x17hi\r", "say hi"),
            ("e\u{301}\x7f3\x03\x1b[A\x1b[200~2\x1b[201~\x1bOP\r", "2"),
            ("a\tb\u{202e}\x02\x0b\r", "a "),
        ] {
            let (done, _) = press(&mut LineEditor::default(), keys.as_bytes());
            assert_eq!(done, Some(Finished::Line(Line::Text(line.into()))), "{keys:?}");
        }
    }

    #[test]
    fn the_echo_erases_by_display_width_and_stays_in_its_row() {
        let mut editor = LineEditor::default();
        assert_eq!(press(&mut editor, "a한".as_bytes()).1, "a한");
        assert_eq!(press(&mut editor, b"\x7f").1, "\x08\x08  \x08\x08");
        assert_eq!(press(&mut editor, b"\x1b[D").1, "\x08a\x08");
        press(&mut editor, "가나다라마".as_bytes());
        assert_eq!(editor.shown(), "나다라마a\x08");
        assert!(press(&mut editor, b"\r").1.ends_with("가나다라마a\r\n"));
    }

    #[test]
    fn bad_lines_and_the_ways_out() {
        let long = [&[b'x'; 1025][..], b"\r"].concat();
        for (keys, done) in [
            (&long[..], Finished::Line(Line::TooLong)),
            (b"\xc4\xc1\r", Finished::Line(Line::BadEncoding)),
            (b"2\xd0\r", Finished::Line(Line::BadEncoding)),
            (b"\x04", Finished::Line(Line::EndOfInput)),
            (b"x\x03\x03", Finished::Interrupt),
        ] {
            assert_eq!(press(&mut LineEditor::default(), keys).0, Some(done));
        }
    }
}
