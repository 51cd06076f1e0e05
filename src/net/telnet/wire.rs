//! A telnet connection's socket. Any task may give it a page, for an outbox to write.
//! Only what the socket will not take at once is left for the connection's own task.

use std::{
    io,
    net::Shutdown,
    pin::Pin,
    sync::{Arc, Weak},
    task::{Context, Poll, Waker},
};

use bytes::{Buf, BytesMut};
use socket2::SockRef;
use tokio::{
    io::{AsyncRead, ReadBuf},
    net::TcpStream,
};
use tokio_util::codec::Encoder;

use super::{Codec, Outboxes};
use crate::{
    client::{Client, Wire},
    net::{Ending, House},
    protocol::Charset,
    text::Page,
};

pub struct TelnetWire {
    pub codec: Codec,
    /// `None` once the connection is over.
    socket: Option<TcpStream>,
    /// It holds no memory while empty.
    unsent: BytesMut,
    max_unsent: u32,
    pub ending: Option<Ending>,
    task: Option<Waker>,
    client: Weak<Client<Self>>,
    outboxes: Arc<Outboxes>,
    is_posted: bool,
}

impl TelnetWire {
    pub fn new(socket: TcpStream, client: Weak<Client<Self>>, house: &House) -> Self {
        Self {
            codec: Codec::default(),
            socket: Some(socket),
            unsent: BytesMut::new(),
            max_unsent: house.lobby.config.unsent_bytes,
            ending: None,
            task: None,
            client,
            outboxes: house.outboxes.clone(),
            is_posted: false,
        }
    }

    /// Adds bytes to go out with the next page or [`TelnetWire::poll_flush`].
    pub fn queue(&mut self, bytes: &[u8]) {
        self.unsent.extend_from_slice(bytes);
    }

    /// Has the caller woken at an ending, or when the socket will not take all that is posted.
    pub fn watch(&mut self, cx: &Context) {
        if !self.task.as_ref().is_some_and(|task| task.will_wake(cx.waker())) {
            self.task = Some(cx.waker().clone());
        }
    }

    /// Whether an outbox is about to write.
    pub fn is_posted(&self) -> bool {
        self.is_posted
    }

    pub fn write_posted(&mut self) {
        self.is_posted = false;
        if !self.unsent.is_empty() {
            self.write();
        }
        if !self.unsent.is_empty() {
            self.wake();
        }
    }

    /// Ready once nothing is left to send.
    pub fn poll_flush(&mut self, cx: &mut Context) -> Poll<()> {
        while !self.unsent.is_empty() {
            match self.socket.as_ref().map(|socket| socket.poll_write_ready(cx)) {
                Some(Poll::Pending) => return Poll::Pending,
                Some(Poll::Ready(Ok(()))) => self.write(),
                _ => self.abandon(Ending::Dropped),
            }
        }
        Poll::Ready(())
    }

    pub fn poll_read(&mut self, cx: &mut Context, buffer: &mut ReadBuf) -> Poll<io::Result<()>> {
        let socket = self.socket.as_mut().ok_or(io::ErrorKind::NotConnected)?;
        Pin::new(socket).poll_read(cx, buffer)
    }

    /// Sends nothing more, and gives up the socket.
    pub fn finish(&mut self) -> Option<TcpStream> {
        self.shut();
        self.socket.take()
    }

    fn shut(&mut self) {
        self.unsent = BytesMut::new();
        self.socket.iter().for_each(|socket| _ = SockRef::from(socket).shutdown(Shutdown::Write));
    }

    fn write(&mut self) {
        match self.socket.as_ref().map(|socket| socket.try_write(&self.unsent)) {
            Some(Ok(written)) if written == self.unsent.len() => self.unsent = BytesMut::new(),
            Some(Ok(written)) => self.unsent.advance(written),
            Some(Err(error)) if error.kind() == io::ErrorKind::WouldBlock => {}
            _ => self.abandon(Ending::Dropped),
        }
    }

    fn is_overfull(&self) -> bool {
        self.unsent.len() > self.max_unsent as usize
    }

    fn abandon(&mut self, ending: Ending) {
        self.shut();
        self.end(ending);
    }

    fn end(&mut self, ending: Ending) {
        self.ending.get_or_insert(ending);
        self.wake();
    }

    fn wake(&self) {
        self.task.iter().for_each(Waker::wake_by_ref);
    }
}

impl Wire for TelnetWire {
    fn send(&mut self, page: &Page, charset: Charset) {
        self.codec.charset = charset;
        // Measured before the page is added, so one long page is never too much.
        if self.is_overfull() {
            self.write();
        }
        if self.is_overfull() {
            return self.abandon(Ending::SlowReader);
        }
        let _infallible = self.codec.encode(page, &mut self.unsent);
        if page.is_news() && self.outboxes.is_idle() {
            self.write();
        }
        if !self.unsent.is_empty()
            && !std::mem::replace(&mut self.is_posted, true)
            && let Some(client) = self.client.upgrade()
        {
            self.outboxes.post(client);
        }
    }

    fn close(&mut self) {
        self.end(Ending::Dismissed);
    }

    fn typed(&self) -> String {
        self.codec.typed()
    }
}
