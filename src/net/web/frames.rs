//! WebSocket frames (RFC 6455, section 5). tungstenite reads and writes their headers. Its own stream
//! is not used, since its buffers would be most of an idle connection's memory.

use std::io::Cursor;

use bytes::{Buf, BytesMut};
use tungstenite::protocol::frame::{
    FrameHeader,
    coding::{Control, Data, OpCode},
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
    /// The client has closed the connection, or broken the protocol.
    End,
}

#[derive(Default)]
pub struct FrameDecoder {
    /// The parts so far of a message that comes in several frames.
    partial: Option<BytesMut>,
}

impl FrameDecoder {
    /// Takes one frame from the input, if a whole one is there.
    pub fn decode(&mut self, input: &mut BytesMut) -> Option<Frame> {
        let mut cursor = Cursor::new(&input[..]);
        let Ok(parsed) = FrameHeader::parse(&mut cursor) else { return Some(Frame::End) };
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
            return Some(Frame::End);
        };
        let so_far = self.partial.as_ref().map_or(0, BytesMut::len);
        match opcode {
            OpCode::Control(_) if !is_final || length > MAX_CONTROL as u64 => {
                return Some(Frame::End);
            }
            OpCode::Data(_) if length > (MAX_MESSAGE - so_far) as u64 => {
                return Some(Frame::TooLong);
            }
            _ if input.len() < start + length as usize => return None,
            _ => input.advance(start),
        }
        let mut payload = BytesMut::from(&input[..length as usize]);
        input.advance(payload.len());
        payload.iter_mut().zip(mask.iter().cycle()).for_each(|(byte, mask)| *byte ^= mask);
        Some(match (opcode, &mut self.partial) {
            (OpCode::Control(Control::Ping), _) => Frame::Ping(payload),
            (OpCode::Control(Control::Pong), _) => Frame::Other,
            (OpCode::Data(Data::Text | Data::Binary), None) => {
                self.partial = Some(payload);
                self.finish(is_final)
            }
            (OpCode::Data(Data::Continue), Some(partial)) => {
                partial.extend_from_slice(&payload);
                self.finish(is_final)
            }
            _ => Frame::End,
        })
    }

    fn finish(&mut self, is_final: bool) -> Frame {
        self.partial.take_if(|_| is_final).map_or(Frame::Other, Frame::Message)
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
        // No mask, a stray continuation, a reserved bit, a reserved opcode, a ping in parts, a close.
        for bytes in [
            &b"\x81\x00"[..],
            b"\x80\x80\0\0\0\0",
            b"\xc1\x80\0\0\0\0",
            b"\x83\x80\0\0\0\0",
            b"\x09\x80\0\0\0\0",
            b"\x88\x80\0\0\0\0",
        ] {
            assert_eq!(frames(bytes), [Frame::End], "{bytes:?}");
        }
        assert_eq!(frames(&[&[0x81][..], &[0xff; 13]].concat()), [Frame::TooLong]);
        let part = |first| [&[first, 0xfe, 0x30, 0, 0, 0, 0, 0][..], &[b'x'; 0x3000]].concat();
        assert_eq!(frames(&[part(0x01), part(0x00)].concat())[..2], [Frame::Other, Frame::TooLong]);
    }
}
