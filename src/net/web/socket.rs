//! JSON mode over a WebSocket: a line in each message, both ways.

use std::{collections::VecDeque, net::SocketAddr, sync::Arc};

use bytes::BytesMut;
use futures_util::{
    SinkExt, StreamExt,
    stream::{SplitSink, SplitStream},
};
use hyper::upgrade::Upgraded;
use hyper_util::rt::TokioIo;
use tokio::time::timeout;
use tokio_tungstenite::{
    WebSocketStream,
    tungstenite::{
        Error, Message,
        protocol::{Role, WebSocketConfig},
    },
};

use crate::{
    client::{Client, ClientId},
    lobby::Lobby,
    net::{
        admission::LINGER,
        conversation::{Conversation, Inlet, Line, Mailbox, Outlet},
    },
    protocol::{MAX_LINE, Preferences, Refusal},
    session::Doorway,
    text::{self, Screen, Style},
};

/// A longer message ends the connection.
const MAX_MESSAGE: usize = 16 * 1024;
/// Room for the longest page, and a bound on answers to pings that are never read.
const MAX_WRITE_BUFFER: usize = 256 * 1024;

type Socket = WebSocketStream<TokioIo<Upgraded>>;

pub async fn play(
    lobby: &Arc<Lobby>,
    who: (ClientId, SocketAddr),
    doorway: Doorway,
    stream: TokioIo<Upgraded>,
) {
    let limits = WebSocketConfig::default()
        .read_buffer_size(256)
        .write_buffer_size(8 * 1024)
        .max_write_buffer_size(MAX_WRITE_BUFFER)
        .max_frame_size(Some(MAX_MESSAGE))
        .max_message_size(Some(MAX_MESSAGE));
    let (mut sink, stream) =
        Socket::from_raw_socket(stream, Role::Server, Some(limits)).await.split();
    let mut screen =
        Screen::new(Style::Online, Preferences { json: true, ..Preferences::default() });
    screen.narrates = doorway.page.is_some();
    let conversation = Conversation::new(lobby, who, doorway, screen, |page, _, out| {
        out.extend_from_slice(page.text.as_bytes());
    });
    conversation.session.greet();
    conversation
        .run(&mut Messages { stream, unread: VecDeque::new(), is_broken: false }, &mut sink)
        .await;
    let _may_be_gone = timeout(LINGER, sink.close()).await;
}

struct Messages {
    stream: SplitStream<Socket>,
    unread: VecDeque<Line>,
    is_broken: bool,
}

impl Inlet for Messages {
    async fn next(&mut self, _: &Client<Mailbox>) -> Option<Line> {
        while self.unread.is_empty() && !self.is_broken {
            let bytes = match self.stream.next().await? {
                Ok(message @ (Message::Text(_) | Message::Binary(_))) => message.into_data(),
                Ok(Message::Close(_)) => return None,
                Ok(_) => continue,
                Err(Error::Capacity(_)) => {
                    self.is_broken = true;
                    return Some(Err(Refusal::LineTooLong));
                }
                Err(_) => return None,
            };
            let Ok(lines) = str::from_utf8(&bytes) else { return Some(Err(Refusal::BadEncoding)) };
            self.unread = lines.lines().map(understand).collect();
        }
        self.unread.pop_front()
    }
}

fn understand(line: &str) -> Line {
    if line.len() > MAX_LINE { Err(Refusal::LineTooLong) } else { text::parse(line) }
}

impl Outlet for SplitSink<Socket, Message> {
    async fn write(&mut self, bytes: BytesMut) -> bool {
        for line in String::from_utf8_lossy(&bytes).lines().filter(|line| !line.is_empty()) {
            if self.feed(Message::text(line)).await.is_err() {
                return false;
            }
        }
        self.flush().await.is_ok()
    }
}
