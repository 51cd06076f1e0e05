//! WebSocket frames (RFC 6455, section 5). tungstenite reads and writes their headers. Its own stream
//! is not used, since its buffers would be most of an idle connection's memory.

use std::io::Cursor;

use bytes::{Buf, BytesMut};
use tungstenite::protocol::frame::{
    FrameHeader,
    coding::{CloseCode, Control, Data, OpCode},
};

/// A longer message ends the connection.
const MAX_MESSAGE: usize = 16 * 1024;
const MAX_CONTROL: usize = 125;

#[derive(Debug, PartialEq, Eq)]
pub enum Frame {
    Message(BytesMut),
    Ping(BytesMut),
    /// A pong, or a part of a message.
    Other,
    TooLong,
    /// The client has closed the connection, or broken the protocol. It gets this status in answer.
    End(Option<CloseCode>),
}

const BROKEN: Frame = Frame::End(Some(CloseCode::Protocol));
const NOT_UTF8: Frame = Frame::End(Some(CloseCode::Invalid));

#[derive(Default)]
pub struct FrameDecoder {
    /// Boxed, since few connections ever have one.
    partial: Option<Box<Partial>>,
}

/// The parts so far of a message that comes in several frames.
struct Partial {
    kind: Data,
    bytes: BytesMut,
}

impl FrameDecoder {
    /// Takes one frame from the input, if a whole one is there.
    pub fn decode(&mut self, input: &mut BytesMut) -> Option<Frame> {
        let mut cursor = Cursor::new(&input[..]);
        let Ok(parsed) = FrameHeader::parse(&mut cursor) else { return Some(BROKEN) };
        let ((header, length), start) = (parsed?, cursor.position() as usize);
        let FrameHeader {
            is_final,
            rsv1: false,
            rsv2: false,
            rsv3: false,
            opcode,
            mask: Some(mask),
        } = header
        else {
            return Some(BROKEN);
        };
        let so_far = self.partial.as_ref().map_or(0, |partial| partial.bytes.len());
        match opcode {
            OpCode::Control(_) if !is_final || length > MAX_CONTROL as u64 => {
                return Some(BROKEN);
            }
            OpCode::Data(_) if length > (MAX_MESSAGE - so_far) as u64 => {
                return Some(Frame::TooLong);
            }
            _ if input.len() < start + length as usize => return None,
            _ => input.advance(start),
        }
        let mut payload = BytesMut::from(&input[..length as usize]);
        input.advance(payload.len());
        for (byte, mask) in payload.iter_mut().zip(mask.iter().cycle()) {
            *byte ^= mask;
        }
        Some(match (opcode, &mut self.partial) {
            (OpCode::Control(Control::Ping), _) => Frame::Ping(payload),
            (OpCode::Control(Control::Pong), _) => Frame::Other,
            (OpCode::Control(Control::Close), _) => closing(&payload),
            (OpCode::Data(kind @ (Data::Text | Data::Binary)), None) => {
                if is_final {
                    message(kind, payload)
                } else {
                    self.partial = Some(Box::new(Partial { kind, bytes: payload }));
                    Frame::Other
                }
            }
            (OpCode::Data(Data::Continue), Some(partial)) => {
                partial.bytes.extend_from_slice(&payload);
                match self.partial.take_if(|_| is_final) {
                    Some(whole) => message(whole.kind, whole.bytes),
                    None => Frame::Other,
                }
            }
            _ => BROKEN,
        })
    }
}

fn message(kind: Data, bytes: BytesMut) -> Frame {
    if kind == Data::Text && str::from_utf8(&bytes).is_err() {
        NOT_UTF8
    } else {
        Frame::Message(bytes)
    }
}

/// A Close frame holds nothing, or a status and then a reason. A valid status is echoed.
fn closing(payload: &[u8]) -> Frame {
    let Some((status, reason)) = payload.split_first_chunk() else {
        return if payload.is_empty() { Frame::End(None) } else { BROKEN };
    };
    let status = CloseCode::from(u16::from_be_bytes(*status));
    if !status.is_allowed() {
        BROKEN
    } else if str::from_utf8(reason).is_err() {
        NOT_UTF8
    } else {
        Frame::End(Some(status))
    }
}

fn write(opcode: OpCode, payload: &[u8], out: &mut Vec<u8>) {
    FrameHeader { opcode, ..FrameHeader::default() }
        .format(payload.len() as u64, out)
        .expect("it writes to memory");
    out.extend_from_slice(payload);
}

pub fn control(kind: Control, payload: &[u8]) -> Vec<u8> {
    let mut frame = Vec::new();
    write(OpCode::Control(kind), payload, &mut frame);
    frame
}

pub fn close(status: Option<CloseCode>) -> Vec<u8> {
    match status {
        Some(status) => control(Control::Close, &u16::from(status).to_be_bytes()),
        None => control(Control::Close, &[]),
    }
}

/// A message for each line.
pub fn messages(text: &str) -> Vec<u8> {
    let mut frames = Vec::with_capacity(text.len() + 8);
    for line in text.split('\n').filter(|line| !line.is_empty()) {
        write(OpCode::Data(Data::Text), line.as_bytes(), &mut frames);
    }
    frames
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The frames that come of these bytes, fed one at a time.
    fn frames(bytes: &[u8]) -> Vec<Frame> {
        let (mut decoder, mut input) = (FrameDecoder::default(), BytesMut::new());
        bytes
            .iter()
            .filter_map(|&byte| {
                input.extend([byte]);
                decoder.decode(&mut input)
            })
            .collect()
    }

    #[test]
    fn a_message_is_unmasked_and_put_together_around_a_ping() {
        let bytes =
            [&b"\x01\x82\x01\x02\x03\x04qn"[..], b"\x89\x81\0\0\0\0!", b"\x80\x82\0\0\0\0ay"]
                .concat();
        assert_eq!(
            frames(&bytes),
            [Frame::Other, Frame::Ping("!".into()), Frame::Message("play".into())]
        );
    }

    #[test]
    fn what_breaks_the_protocol_or_the_limit_ends_the_connection() {
        // No mask, a stray continuation, a reserved bit, a reserved opcode, a ping in parts.
        for bytes in [
            &b"\x81\x00"[..],
            b"\x80\x80\0\0\0\0",
            b"\xc1\x80\0\0\0\0",
            b"\x83\x80\0\0\0\0",
            b"\x09\x80\0\0\0\0",
        ] {
            assert_eq!(frames(bytes), [BROKEN], "{bytes:?}");
        }
        assert_eq!(frames(&[&[0x81][..], &[0xff; 13]].concat()), [Frame::TooLong]);
        let part = |first| [&[first, 0xfe, 0x30, 0, 0, 0, 0, 0][..], &[b'x'; 0x3000]].concat();
        assert_eq!(frames(&[part(0x01), part(0x00)].concat())[..2], [Frame::Other, Frame::TooLong]);
    }
}
