//! The line being typed: line ends, editing keys and escape sequences, one byte at a time.

use super::{Frame, charset};
use crate::protocol::{Charset, MAX_LINE};

const CTRL_C: u8 = 0x03;
pub const CTRL_D: u8 = 0x04;
const BELL: u8 = 0x07;
pub const BACKSPACE: u8 = 0x08;
pub const CTRL_U: u8 = 0x15;
const CTRL_W: u8 = 0x17;
const ESC: u8 = 0x1b;
const DELETE: u8 = 0x7f;

#[derive(Clone, Debug, Default)]
pub struct Editor {
    /// In the client's charset. It holds no memory between lines.
    line: Vec<u8>,
    overflowed: bool,
    /// A CR ends the line at once, so the LF that may follow it is not another line.
    after_cr: bool,
    escape: Escape,
}

/// How far into an escape sequence the input is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Escape {
    #[default]
    Outside,
    Begun,
    /// Just after `ESC [`, where the Linux console's function keys have a second bracket.
    Bracket,
    /// Parameters, up to a final letter.
    Parameters,
    /// A control string, up to a bell or `ESC \`.
    Text,
}

impl Editor {
    pub fn push(&mut self, byte: u8, charset: Charset) -> Option<Frame> {
        if byte == 0 {
            return None;
        }
        let after_cr = std::mem::replace(&mut self.after_cr, byte == b'\r');
        match byte {
            b'\n' if after_cr => {}
            b'\r' | b'\n' => return Some(self.take_line(charset)),
            ESC => self.escape = Escape::Begun,
            _ if self.skips(byte) => {}
            CTRL_D if self.is_empty() => return Some(Frame::EndOfInput),
            CTRL_C | CTRL_U => *self = Self::default(),
            BACKSPACE | DELETE => self.line.truncate(charset::last_character(&self.line, charset)),
            CTRL_W => {
                let word = self.line.trim_ascii_end().iter().rposition(|&byte| byte == b' ');
                self.line.truncate(word.map_or(0, |space| space + 1));
            }
            b'\t' => self.insert(b' '),
            0..0x20 => {}
            _ => self.insert(byte),
        }
        None
    }

    /// Whether the byte belongs to an escape sequence.
    fn skips(&mut self, byte: u8) -> bool {
        let (next, skipped) = match (self.escape, byte) {
            (Escape::Outside, _) => (Escape::Outside, false),
            (Escape::Text, BELL) => (Escape::Outside, true),
            (Escape::Text, 0x20..) => (Escape::Text, true),
            (_, ..0x20 | DELETE..) => (Escape::Outside, false),
            (Escape::Begun, b'[') => (Escape::Bracket, true),
            (Escape::Begun, b']' | b'P' | b'X' | b'^' | b'_') => (Escape::Text, true),
            (Escape::Begun, b'O') | (Escape::Bracket, b'[') => (Escape::Parameters, true),
            (Escape::Begun, ..0x30) => (Escape::Begun, true),
            (Escape::Bracket | Escape::Parameters, ..0x40) => (Escape::Parameters, true),
            _ => (Escape::Outside, true),
        };
        self.escape = next;
        skipped
    }

    fn insert(&mut self, byte: u8) {
        if self.line.len() == MAX_LINE {
            (self.line, self.overflowed) = (Vec::new(), true);
        }
        if !self.overflowed {
            self.line.push(byte);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.line.is_empty() && !self.overflowed
    }

    /// What has been typed so far.
    pub fn typed(&self) -> &[u8] {
        &self.line
    }

    pub fn take_line(&mut self, charset: Charset) -> Frame {
        self.escape = Escape::Outside;
        let line = std::mem::take(&mut self.line);
        match std::mem::take(&mut self.overflowed) {
            true => Frame::TooLong,
            false => charset::decode(line, charset).map_or(Frame::BadEncoding, Frame::Line),
        }
    }
}
