//! JSON mode over a WebSocket: a line in each message, both ways.

use bytes::{Buf, Bytes};
use std::{
    io,
    pin::Pin,
    task::{Context, Poll, ready},
    time::Duration,
};

use futures_util::{
    SinkExt, StreamExt,
    stream::{SplitSink, SplitStream},
};
use hyper::upgrade::Upgraded;
use hyper_util::rt::TokioIo;
use tokio::{
    io::AsyncWrite,
    time::{Instant, Interval, MissedTickBehavior, interval_at},
};
use tokio_tungstenite::{
    WebSocketStream,
    tungstenite::{
        Error, Message,
        protocol::{Role, WebSocketConfig},
    },
};
use tracing::Instrument;

use crate::{
    client::{Client, Ending, Format},
    net::{
        admission::Slot,
        driver::{self, Reader, Received},
        line::Line,
    },
    player::PlayerState,
    protocol::MAX_LINE,
    session::PeerInfo,
};

/// A longer message ends the connection.
const MAX_MESSAGE: usize = 16 * 1024;
/// Room for the longest page, and a bound on answers to pings that are never read.
const MAX_WRITE_BUFFER: usize = 256 * 1024;

/// Proxies close a quiet socket, nginx after 60 seconds, and a hidden page's own timers barely run.
const PING_EVERY: Duration = Duration::from_secs(25);
/// The line of output that stands for a ping. No JSON looks like it.
const PING_LINE: &[u8] = b"ping";
type Socket = WebSocketStream<TokioIo<Upgraded>>;

pub async fn play(slot: &Slot, peer: PeerInfo, stream: TokioIo<Upgraded>) {
    let limits = WebSocketConfig::default()
        .read_buffer_size(256)
        .write_buffer_size(8 * 1024)
        .max_write_buffer_size(MAX_WRITE_BUFFER)
        .max_frame_size(Some(MAX_MESSAGE))
        .max_message_size(Some(MAX_MESSAGE));
    let (sink, stream) = Socket::from_raw_socket(stream, Role::Server, Some(limits)).await.split();
    let mut player = PlayerState::default();
    player.preferences.json = true;
    let (mut session, span) =
        slot.open_session(peer, player, MessageWriter(sink), Format::UTF8_LINES);
    let mut pings = interval_at(Instant::now() + PING_EVERY, PING_EVERY);
    pings.set_missed_tick_behavior(MissedTickBehavior::Delay);
    let mut reader = MessageReader { stream, pings, unread: Bytes::new(), is_broken: false };
    session.greet();
    let ending = driver::run(&mut session, &mut reader).instrument(span.clone()).await;
    driver::close(session, ending).instrument(span).await;
}

struct MessageReader {
    stream: SplitStream<Socket>,
    pings: Interval,
    /// The rest of the latest message.
    unread: Bytes,
    is_broken: bool,
}

impl Reader for MessageReader {
    async fn next(&mut self, client: &Client) -> Result<Received, Ending> {
        if self.is_broken {
            return Err(Ending::Dropped);
        }
        if self.unread.is_empty() {
            let message = tokio::select! {
                message = self.stream.next() => message,
                _ = self.pings.tick() => {
                    client.lock().output.send([PING_LINE, b"\n"].concat());
                    return Ok(Received::Nothing);
                }
            };
            match message {
                Some(Ok(message @ (Message::Text(_) | Message::Binary(_))))
                    if !message.is_empty() =>
                {
                    self.unread = message.into_data()
                }
                Some(Err(Error::Capacity(_))) => {
                    self.is_broken = true;
                    return Ok(Received::Line(Line::TooLong));
                }
                None | Some(Ok(Message::Close(_)) | Err(_)) => return Err(Ending::Dropped),
                Some(Ok(_)) => return Ok(Received::Nothing),
            }
        }
        Ok(Received::Line(take_line(&mut self.unread)))
    }
}

/// A run of empty lines is as good as one.
fn take_line(unread: &mut Bytes) -> Line {
    unread.advance(unread.len() - unread.trim_ascii_start().len());
    let end = unread.iter().position(|&byte| byte == b'\n').map_or(unread.len(), |at| at + 1);
    match str::from_utf8(unread.split_to(end).trim_ascii_end()) {
        Ok(text) if text.len() > MAX_LINE => Line::TooLong,
        Ok(text) => Line::Text(text.into()),
        Err(_) => Line::BadEncoding,
    }
}

/// Sends each line as one message.
struct MessageWriter(SplitSink<Socket, Message>);

impl AsyncWrite for MessageWriter {
    fn poll_write(
        mut self: Pin<&mut Self>,
        cx: &mut Context,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        let line = bytes.split(|&byte| byte == b'\n').next().unwrap_or_default();
        if !line.is_empty() {
            ready!(self.0.poll_ready_unpin(cx)).map_err(io::Error::other)?;
            let message = match line {
                PING_LINE => Message::Ping(Default::default()),
                _ => Message::text(String::from_utf8_lossy(line).into_owned()),
            };
            self.0.start_send_unpin(message).map_err(io::Error::other)?;
        }
        Poll::Ready(Ok(bytes.len().min(line.len() + 1)))
    }

    fn poll_flush(mut self: Pin<&mut Self>, cx: &mut Context) -> Poll<io::Result<()>> {
        self.0.poll_flush_unpin(cx).map_err(io::Error::other)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, cx: &mut Context) -> Poll<io::Result<()>> {
        self.0.poll_close_unpin(cx).map_err(io::Error::other)
    }
}
