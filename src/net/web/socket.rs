//! JSON mode over a WebSocket: a line in each message, both ways.

use std::time::Duration;

use bytes::{Buf, BytesMut};
use tokio::{
    net::{TcpStream, tcp::OwnedReadHalf},
    time::{Instant, Interval, MissedTickBehavior, interval_at},
};

use tungstenite::protocol::frame::coding::Control;

use super::frames::{self, Frame, FrameDecoder};
use crate::{
    client::{Client, Ending, Format},
    net::{
        admission::Slot,
        driver::{self, Reader, Received},
        line::Line,
        read::read_more,
    },
    player::PlayerState,
    protocol::MAX_LINE,
    session::{PeerInfo, Session},
};

/// Proxies close a quiet socket, nginx after 60 seconds, and a hidden page's own timers barely run.
const PING_EVERY: Duration = Duration::from_secs(25);

/// `input` is what came after the request's headers.
pub fn open(
    slot: &Slot,
    peer: PeerInfo,
    stream: TcpStream,
    input: BytesMut,
) -> (Session, MessageReader) {
    let (socket, writer) = stream.into_split();
    let mut player = PlayerState::default();
    player.preferences.json = true;
    let format = Format { frames: Some(frames::messages), ..Format::UTF8_LINES };
    let session = slot.open_session(peer, player, writer, format);
    let mut pings = interval_at(Instant::now() + PING_EVERY, PING_EVERY);
    pings.set_missed_tick_behavior(MissedTickBehavior::Delay);
    session.greet();
    (
        session,
        MessageReader {
            socket,
            input,
            decoder: FrameDecoder::default(),
            pings,
            unread: BytesMut::new(),
            is_broken: false,
        },
    )
}

pub async fn close(session: Session, ending: Ending) {
    session.client.lock().output.send(frames::control(Control::Close, &[]));
    driver::close(session, ending).await;
}

pub struct MessageReader {
    socket: OwnedReadHalf,
    /// These two hold no memory while empty.
    input: BytesMut,
    /// The rest of the latest message.
    unread: BytesMut,
    decoder: FrameDecoder,
    pings: Interval,
    is_broken: bool,
}

impl Reader for MessageReader {
    async fn next(&mut self, client: &Client) -> Result<Received, Ending> {
        let send = |kind, payload: &[u8]| client.lock().output.send(frames::control(kind, payload));
        while self.unread.is_empty() {
            let frame = if self.is_broken {
                Some(Frame::End)
            } else {
                self.decoder.decode(&mut self.input)
            };
            if self.input.is_empty() {
                self.input = BytesMut::new();
            }
            match frame {
                Some(Frame::Message(message)) if !message.is_empty() => self.unread = message,
                Some(Frame::Message(_) | Frame::Other) => return Ok(Received::Nothing),
                Some(Frame::Ping(payload)) => {
                    send(Control::Pong, &payload);
                    return Ok(Received::Ping);
                }
                Some(Frame::TooLong) => {
                    self.is_broken = true;
                    return Ok(Received::Line(Line::TooLong));
                }
                Some(Frame::End) => return Err(Ending::Dropped),
                None => tokio::select! {
                    biased;
                    read = read_more(&mut self.socket, &mut self.input) => self.is_broken = !matches!(read, Ok(1..)),
                    _ = self.pings.tick() => send(Control::Ping, &[]),
                },
            }
        }
        Ok(Received::Line(take_line(&mut self.unread)))
    }
}

/// A run of empty lines is as good as one.
fn take_line(unread: &mut BytesMut) -> Line {
    unread.advance(unread.len() - unread.trim_ascii_start().len());
    let end = unread.iter().position(|&byte| byte == b'\n').map_or(unread.len(), |at| at + 1);
    let line = match str::from_utf8(unread[..end].trim_ascii_end()) {
        Ok(text) if text.len() > MAX_LINE => Line::TooLong,
        Ok(text) => Line::Text(text.into()),
        Err(_) => Line::BadEncoding,
    };
    if end == unread.len() {
        *unread = BytesMut::new()
    } else {
        unread.advance(end)
    }
    line
}
