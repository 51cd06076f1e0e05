//! The physical limit: a read and two writes for each line, and nothing else.

use std::{
    io::{Read, Write},
    net::SocketAddr,
    sync::Arc,
};

use mio::{Events, Interest, Poll, Token, net::TcpListener};
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpSocket,
};

const LISTENER: Token = Token(usize::MAX);

/// The line that both players get.
pub fn reply(line: &[u8], size: usize, out: &mut Vec<u8>) {
    out.clear();
    out.extend_from_slice(line.trim_ascii_end());
    out.resize(size - 1, b'.');
    out.push(b'\n');
}

/// One epoll loop. It pairs connections in the order they come.
pub fn serve(address: SocketAddr, size: usize) {
    let (mut poll, mut events) = (Poll::new().unwrap(), Events::with_capacity(1024));
    let mut listener = TcpListener::bind(address).unwrap();
    poll.registry().register(&mut listener, LISTENER, Interest::READABLE).unwrap();
    let (mut players, mut line, mut out) = (Vec::new(), [0; 1024], Vec::new());
    loop {
        if poll.poll(&mut events, None).is_err() {
            continue;
        }
        for token in events.iter().map(|event| event.token()) {
            if token == LISTENER {
                while let Ok((mut stream, _)) = listener.accept() {
                    stream.set_nodelay(true).unwrap();
                    poll.registry()
                        .register(&mut stream, Token(players.len()), Interest::READABLE)
                        .unwrap();
                    stream.write_all(b"hello\n").unwrap();
                    players.push(stream);
                }
            } else if let Ok(length @ 1..) = players[token.0].read(&mut line) {
                reply(&line[..length], size, &mut out);
                players[token.0 ^ 1].write_all(&out).unwrap();
                players[token.0].write_all(&out).unwrap();
            }
        }
    }
}

/// The same relay as a task for each connection, on the runtime that laststick has.
#[tokio::main]
pub async fn serve_on_tokio(address: SocketAddr, size: usize) {
    let socket = TcpSocket::new_v4().unwrap();
    socket.bind(address).unwrap();
    let listener = socket.listen(128).unwrap();
    let accept = async || {
        let (mut stream, _) = listener.accept().await.unwrap();
        stream.set_nodelay(true).unwrap();
        stream.write_all(b"hello\n").await.unwrap();
        stream.into_split()
    };
    loop {
        let ((first, to_first), (second, to_second)) = (accept().await, accept().await);
        let writers = Arc::new([to_first, to_second]);
        for (seat, mut reader) in [first, second].into_iter().enumerate() {
            let writers = writers.clone();
            tokio::spawn(async move {
                let (mut line, mut out) = ([0; 64], Vec::new());
                while let Ok(length @ 1..) = reader.read(&mut line).await {
                    reply(&line[..length], size, &mut out);
                    writers[seat ^ 1].try_write(&out).unwrap();
                    writers[seat].try_write(&out).unwrap();
                }
            });
        }
    }
}
