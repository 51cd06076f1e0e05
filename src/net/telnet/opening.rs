//! What a client's first bytes say about it.

use bytes::BytesMut;
use tokio_util::codec::Decoder;

use super::{Codec, Frame, codec::FIRST_COMMAND, negotiation::IAC};
use crate::{
    player::PlayerState,
    protocol::{Command, Preference},
};

/// Another protocol, sent to this port by mistake.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Foreign {
    Http,
    Tls,
    Ssh,
}

const SIGNATURES: [(&[u8], Foreign); 13] = [
    (b"GET /", Foreign::Http),
    (b"GET http", Foreign::Http),
    (b"HEAD ", Foreign::Http),
    (b"POST ", Foreign::Http),
    (b"PUT ", Foreign::Http),
    (b"PATCH ", Foreign::Http),
    (b"DELETE ", Foreign::Http),
    (b"OPTIONS ", Foreign::Http),
    (b"TRACE ", Foreign::Http),
    (b"CONNECT ", Foreign::Http),
    (b"PRI *", Foreign::Http),
    (b"SSH-", Foreign::Ssh),
    (b"\x16\x03", Foreign::Tls),
];

impl Foreign {
    pub fn answer(self) -> &'static [u8] {
        match self {
            Self::Http | Self::Ssh => b"\r\nThis is a game server: connect with telnet or nc.\r\n",
            Self::Tls => b"",
        }
    }

    /// A request with a method that has no signature above.
    pub fn of_first_line(line: &str) -> Option<Self> {
        let version = line.rsplit_once(' ').map(|(_, version)| version);
        matches!(version, Some("HTTP/1.0" | "HTTP/1.1")).then_some(Self::Http)
    }
}

/// Compares the start of a stream with the signatures, however it is split.
#[derive(Clone, Copy, Debug)]
pub struct Sniffer {
    /// One bit for each signature that still fits.
    candidates: u16,
    seen: u8,
}

impl Default for Sniffer {
    fn default() -> Self {
        Self { candidates: (1 << SIGNATURES.len()) - 1, seen: 0 }
    }
}

impl Sniffer {
    pub fn push(&mut self, byte: u8) -> Option<Foreign> {
        if self.candidates == 0 {
            return None;
        }
        let at = usize::from(self.seen);
        self.seen += 1;
        for (index, (signature, protocol)) in SIGNATURES.into_iter().enumerate() {
            if signature.get(at) != Some(&byte) {
                self.candidates &= !(1 << index);
            } else if self.candidates & 1 << index != 0 && signature.len() == at + 1 {
                return Some(protocol);
            }
        }
        None
    }
}

/// Whether a client that opens with this read should be probed; `None` if it is too soon to say.
///
/// Only telnet clients send commands, or a whole line with its CR in one packet. Windows telnet,
/// which sends key by key, and nc, which sends a bare LF, are both worse off for a probe.
pub fn should_probe(read: &[u8]) -> Option<bool> {
    let has_command =
        read.windows(2).any(|pair| pair[0] == IAC && (FIRST_COMMAND..IAC).contains(&pair[1]));
    let line_end = read.iter().position(|byte| b"\r\n".contains(byte));
    let ends_like_telnet = line_end.is_some_and(|at| matches!(read[at..], [b'\r', b'\n' | 0, ..]));
    // Enter alone looks the same from every client that sends CR LF.
    if let Some(rest) = read.strip_prefix(b"\r\n") {
        return should_probe(rest);
    }
    if matches!(read, [] | [IAC]) {
        return None;
    }
    Some((has_command || ends_like_telnet) && !is_a_program(read))
}

/// Whether the client is a program, to which a probe would be noise.
fn is_a_program(read: &[u8]) -> bool {
    let (mut codec, mut read) = (Codec::default(), BytesMut::from(read));
    while let Ok(Some(frame)) = codec.decode(&mut read) {
        match frame {
            Frame::Line(line) => {
                return line.parse(&PlayerState::default())
                    == Ok(Command::Prefer(Preference::Json(true)));
            }
            Frame::Foreign(_) => return true,
            _ => {}
        }
    }
    false
}
