//! Editing and echoing a line for a raw terminal. The line keeps to one row, and scrolls sideways
//! when it is too long, so the echo needs nothing but backspaces and spaces.

use unicode_width::UnicodeWidthChar;

use crate::{
    net::telnet::{Frame, charset},
    protocol::{Charset, MAX_LINE},
    text::clean,
};

const ESC: u8 = 0x1b;
/// Longer than any key's sequence.
const MAX_SEQUENCE: usize = 16;

#[derive(Debug, PartialEq, Eq)]
pub enum Done {
    Line(Frame),
    /// Ctrl-C on an empty line.
    Interrupt,
}

#[derive(Default)]
pub struct LineEditor {
    before: String,
    after: String,
    /// The bytes so far of a character or an escape sequence.
    partial: Vec<u8>,
    /// Why the line will be refused, unless it is cleared first.
    fault: Option<Frame>,
    after_cr: bool,
    /// What the row holds after the prompt, before and after the cursor.
    drawn: (String, String),
}

fn columns(text: &str) -> usize {
    text.chars().map(|c| c.width().unwrap_or(0)).sum()
}

fn back(columns: usize) -> String {
    "\x08".repeat(columns)
}

fn ctrl(letter: u8) -> u8 {
    letter & 0x1f
}

impl LineEditor {
    pub fn push(&mut self, byte: u8, charset: Charset) -> Option<Done> {
        let after_cr = std::mem::replace(&mut self.after_cr, byte == b'\r');
        if byte.is_ascii_control() {
            if std::mem::take(&mut self.partial).first().is_some_and(|&first| first != ESC) {
                self.fault = Some(Frame::BadEncoding);
            }
            return if byte == b'\n' && after_cr { None } else { self.control(byte) };
        }
        self.partial.push(byte);
        let key = match self.partial[..] {
            [ESC, b'[' | b'O'] | [ESC, b'[', b'['] => return None,
            [ESC, b'[' | b'O', .., 0x20..0x40] if self.partial.len() < MAX_SEQUENCE => return None,
            [ESC, _, .., b'D'] => b'B',
            [ESC, _, .., b'C'] => b'F',
            [ESC, _, b'H'] | [ESC, b'[', b'1' | b'7', b'~'] => b'A',
            [ESC, _, b'F'] | [ESC, b'[', b'4' | b'8', b'~'] => b'E',
            [ESC, b'[', b'3', b'~'] if !self.after.is_empty() => b'D',
            [ESC, ..] => b'@',
            _ => {
                self.insert_if_whole(charset);
                return None;
            }
        };
        self.partial.clear();
        self.control(ctrl(key))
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
            None => self.fault = Some(Frame::BadEncoding),
            Some(text) if self.before.len() + self.after.len() + text.len() > MAX_LINE => {
                self.fault = Some(Frame::TooLong);
            }
            Some(text) => self.before.extend(text.chars().filter(|&c| !clean::is_hidden(c))),
        }
    }

    fn control(&mut self, byte: u8) -> Option<Done> {
        let is_empty = self.before.is_empty() && self.after.is_empty() && self.fault.is_none();
        // A letter goes together with the marks on it.
        let is_letter = |c: char| c.width() != Some(0);
        let previous = self.before.rfind(is_letter).unwrap_or(0);
        let mut letters = self.after.match_indices(is_letter).map(|(at, _)| at);
        let next = letters.find(|&at| at > 0).unwrap_or(self.after.len());
        match byte ^ 0x40 {
            b'M' | b'J' => {
                let line = std::mem::take(&mut self.before) + &std::mem::take(&mut self.after);
                return Some(Done::Line(self.fault.take().unwrap_or(Frame::Line(line))));
            }
            b'C' if is_empty => return Some(Done::Interrupt),
            b'D' if is_empty => return Some(Done::Line(Frame::EndOfInput)),
            b'C' | b'U' => (self.before, self.after, self.fault) = Default::default(),
            b'H' | b'?' => self.before.truncate(previous),
            b'W' => self.before.truncate(self.before.trim_end().rfind(' ').map_or(0, |at| at + 1)),
            b'D' => drop(self.after.drain(..next)),
            b'K' => self.after.clear(),
            b'B' => self.after.insert_str(0, &self.before.split_off(previous)),
            b'A' => self.after.insert_str(0, &std::mem::take(&mut self.before)),
            b'F' => self.before.extend(self.after.drain(..next)),
            b'E' => self.before.push_str(&std::mem::take(&mut self.after)),
            b'I' => return self.push(b' ', Charset::Utf8),
            b'[' => self.partial.push(ESC),
            _ => {}
        }
        None
    }

    /// What brings the row up to date. A finished line is shown whole, and ends the row.
    pub fn echo(&mut self, done: Option<&Done>, prompt: &str, width: usize) -> String {
        let wanted = match done {
            Some(Done::Line(Frame::Line(line))) => (line.clone(), String::new()),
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
        echo + if done.is_some() { "\n" } else { "" }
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

    fn press(editor: &mut LineEditor, keys: &[u8]) -> (Option<Done>, String) {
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
            assert_eq!(done, Some(Done::Line(Frame::Line(line.into()))), "{keys:?}");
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
        assert!(press(&mut editor, b"\r").1.ends_with("가나다라마a\n"));
    }

    #[test]
    fn bad_lines_and_the_ways_out() {
        let long = [&[b'x'; 1025][..], b"\r"].concat();
        for (keys, done) in [
            (&long[..], Done::Line(Frame::TooLong)),
            (b"\xc4\xc1\r", Done::Line(Frame::BadEncoding)),
            (b"2\xd0\r", Done::Line(Frame::BadEncoding)),
            (b"\x04", Done::Line(Frame::EndOfInput)),
            (b"x\x03\x03", Done::Interrupt),
        ] {
            assert_eq!(press(&mut LineEditor::default(), keys).0, Some(done));
        }
    }
}
