//! Reading from a socket with no buffer held while it is quiet.

use std::{
    future::poll_fn,
    io,
    mem::MaybeUninit,
    pin::Pin,
    task::{Poll, ready},
};

use bytes::BytesMut;
use tokio::{
    io::{AsyncRead, ReadBuf},
    net::tcp::OwnedReadHalf,
};

const READ_SIZE: usize = 2048;

/// Adds what has arrived to `input`, and returns how much that was: 0 at the end.
pub fn read_more(
    socket: &mut OwnedReadHalf,
    input: &mut BytesMut,
) -> impl Future<Output = io::Result<usize>> {
    poll_fn(move |cx| {
        let mut space = [MaybeUninit::uninit(); READ_SIZE];
        let mut buffer = ReadBuf::uninit(&mut space);
        ready!(Pin::new(&mut *socket).poll_read(cx, &mut buffer))?;
        if input.is_empty() {
            *input = BytesMut::from(buffer.filled());
        } else {
            input.extend_from_slice(buffer.filled());
        }
        Poll::Ready(Ok(buffer.filled().len()))
    })
}
