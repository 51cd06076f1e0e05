//! The sending half of a telnet connection. Any task may write to it; only what the socket
//! will not take at once is left for the connection's own task.

use std::{
    io,
    task::{Context, Poll, Waker},
};

use bytes::{Buf, BytesMut};
use tokio::net::tcp::OwnedWriteHalf;
use tokio_util::codec::Encoder;

use super::Codec;
use crate::{client::Wire, net::Ending, protocol::Charset, text::Page};

pub struct TelnetWire {
    pub codec: Codec,
    /// `None` once the sending half is shut.
    socket: Option<OwnedWriteHalf>,
    /// It holds no memory while empty.
    unsent: BytesMut,
    max_unsent: u32,
    pub ending: Option<Ending>,
    task: Option<Waker>,
}

impl TelnetWire {
    pub fn new(socket: OwnedWriteHalf, max_unsent: u32) -> Self {
        let (codec, unsent) = (Codec::default(), BytesMut::new());
        Self { codec, socket: Some(socket), unsent, max_unsent, ending: None, task: None }
    }

    /// Adds bytes to go out with the next page or [`TelnetWire::poll_flush`].
    pub fn queue(&mut self, bytes: &[u8]) {
        self.unsent.extend_from_slice(bytes);
    }

    /// Ready once nothing is left to send. Wakes the caller when there is more, or an ending.
    pub fn poll_flush(&mut self, cx: &mut Context) -> Poll<()> {
        if !self.task.as_ref().is_some_and(|task| task.will_wake(cx.waker())) {
            self.task = Some(cx.waker().clone());
        }
        while !self.unsent.is_empty() {
            match self.socket.as_ref().map(|socket| socket.as_ref().poll_write_ready(cx)) {
                Some(Poll::Pending) => return Poll::Pending,
                Some(Poll::Ready(Ok(()))) => self.write(),
                _ => self.abandon(Ending::Dropped),
            }
        }
        Poll::Ready(())
    }

    /// Tells the client that nothing more will come.
    pub fn shut(&mut self) {
        (self.socket, self.unsent) = (None, BytesMut::new());
    }

    fn write(&mut self) {
        match self.socket.as_ref().map(|socket| socket.try_write(&self.unsent)) {
            Some(Ok(written)) if written == self.unsent.len() => self.unsent = BytesMut::new(),
            Some(Ok(written)) => self.unsent.advance(written),
            Some(Err(error)) if error.kind() == io::ErrorKind::WouldBlock => {}
            _ => self.abandon(Ending::Dropped),
        }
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
        if self.unsent.len() > self.max_unsent as usize {
            return self.abandon(Ending::SlowReader);
        }
        let _infallible = self.codec.encode(page, &mut self.unsent);
        self.write();
        if !self.unsent.is_empty() {
            self.wake();
        }
    }

    fn close(&mut self) {
        self.end(Ending::Dismissed);
    }

    fn typed(&self) -> String {
        self.codec.typed()
    }
}
