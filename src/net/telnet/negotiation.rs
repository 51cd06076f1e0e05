//! Telnet options (RFC 855). As RFC 1143 advises, only a change of state is answered, so no
//! client can start a loop.

use super::Frame;
use crate::player::Terminal;

pub const IAC: u8 = 255;
pub const DONT: u8 = 254;
pub const DO: u8 = 253;
pub const WONT: u8 = 252;
pub const WILL: u8 = 251;
pub const SB: u8 = 250;
pub const SE: u8 = 240;

const BINARY: u8 = 0;
const TIMING_MARK: u8 = 6;
const TERMINAL_TYPE: u8 = 24;
const WINDOW_SIZE: u8 = 31;
const ACCEPTED: [u8; 3] = [BINARY, TERMINAL_TYPE, WINDOW_SIZE];
const IS: u8 = 0;
const SEND: u8 = 1;

/// One bit for each option.
#[derive(Clone, Copy, Debug, Default)]
struct Options([u8; 32]);

impl Options {
    /// Returns whether that was a change.
    fn set(&mut self, option: u8, on: bool) -> bool {
        let (byte, bit) = (&mut self.0[usize::from(option / 8)], 1 << (option % 8));
        let was_on = *byte & bit != 0;
        *byte = if on { *byte | bit } else { *byte & !bit };
        was_on != on
    }
}

#[derive(Clone, Debug, Default)]
pub struct Negotiation {
    /// The client's options that have had their DO or DONT.
    theirs_answered: Options,
    /// Our options that have had their WONT. We enable none: WILL BINARY breaks the display.
    ours_refused: Options,
    asked_terminal: bool,
    terminal: Terminal,
}

impl Negotiation {
    /// Asks for 8-bit input and the terminal's type, then wipes what a raw client made of that.
    pub fn probe(&mut self) -> Vec<u8> {
        let mut bytes = [self.request(BINARY), self.request(TERMINAL_TYPE)].concat();
        bytes.extend(b"\r      \r");
        bytes
    }

    fn request(&mut self, option: u8) -> Vec<u8> {
        if self.theirs_answered.set(option, true) { vec![IAC, DO, option] } else { Vec::new() }
    }

    /// The answer to WILL, WONT, DO or DONT. With `quiet`, it asks for nothing of its own.
    pub fn receive(&mut self, verb: u8, option: u8, quiet: bool) -> Option<Frame> {
        let answer = match (verb, option) {
            // After Ctrl-C the client discards output until this comes, every time.
            (DO, TIMING_MARK) => return Some(Frame::TimingMark(vec![IAC, WONT, TIMING_MARK])),
            (DO, _) if self.ours_refused.set(option, true) => vec![IAC, WONT, option],
            (WILL, TERMINAL_TYPE) if !quiet && !self.asked_terminal => {
                self.asked_terminal = true;
                let ask = vec![IAC, SB, TERMINAL_TYPE, SEND, IAC, SE];
                [self.request(option), ask, self.request(WINDOW_SIZE)].concat()
            }
            (WILL, _) if ACCEPTED.contains(&option) => self.request(option),
            (WILL, _) if self.theirs_answered.set(option, true) => vec![IAC, DONT, option],
            _ => Vec::new(),
        };
        (!answer.is_empty()).then_some(Frame::Answer(answer))
    }

    /// Reads a terminal type (RFC 1091) or a window size (RFC 1073).
    pub fn subnegotiate(&mut self, payload: &[u8]) -> Option<Frame> {
        match *payload {
            [TERMINAL_TYPE, IS, ref name @ ..] => {
                let width = self.terminal.width;
                self.terminal =
                    Terminal { width, ..Terminal::named(&String::from_utf8_lossy(name)) };
            }
            [WINDOW_SIZE, high, low, _, _] => {
                self.terminal.width =
                    Some(u16::from_be_bytes([high, low])).filter(|&width| width > 0);
            }
            _ => return None,
        }
        Some(Frame::Terminal(self.terminal))
    }
}
