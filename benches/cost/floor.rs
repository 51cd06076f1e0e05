//! The physical limit: one epoll loop, with a read and two writes for each line and nothing else.

use std::{
    io::{Read, Write},
    net::SocketAddr,
};

use mio::{Events, Interest, Poll, Token, net::TcpListener};

const LISTENER: Token = Token(usize::MAX);

/// The line that both players get.
pub fn reply(line: &[u8], size: usize, out: &mut Vec<u8>) {
    out.clear();
    out.extend_from_slice(line.trim_ascii_end());
    out.resize(size - 1, b'.');
    out.push(b'\n');
}

/// Pairs connections in the order they come.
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
