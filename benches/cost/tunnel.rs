//! SSH clients for the load generator, which itself speaks only plain TCP.

use std::{net::SocketAddr, sync::Arc};

use russh::{client, keys::PublicKeyOrCertificate};
use tokio::net::{TcpListener, TcpStream};

use crate::support::stream_spread;

struct Trusting;

impl client::Handler for Trusting {
    type Error = russh::Error;

    async fn check_server_key(&mut self, _: &PublicKeyOrCertificate) -> Result<bool, Self::Error> {
        Ok(true)
    }
}

/// Returns an address at which each connection becomes an SSH session with `server`.
pub fn open(server: SocketAddr) -> SocketAddr {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    let listener = runtime.block_on(TcpListener::bind("127.0.0.1:0")).unwrap();
    let address = listener.local_addr().unwrap();
    std::thread::spawn(move || {
        runtime.block_on(async {
            while let Ok((stream, _)) = listener.accept().await {
                tokio::spawn(relay(stream, server));
            }
        })
    });
    address
}

async fn relay(mut stream: TcpStream, server: SocketAddr) {
    stream.set_nodelay(true).unwrap();
    let settings = Arc::new(client::Config::default());
    let to_server = stream_spread(server);
    to_server.set_nodelay(true).unwrap();
    to_server.set_nonblocking(true).unwrap();
    let to_server = TcpStream::from_std(to_server).unwrap();
    let mut session = client::connect_stream(settings, to_server, Trusting).await.unwrap();
    assert!(session.authenticate_none("guest").await.unwrap().success());
    let channel = session.channel_open_session().await.unwrap();
    channel.request_shell(false).await.unwrap();
    let _until_either_closes =
        tokio::io::copy_bidirectional(&mut stream, &mut channel.into_stream()).await;
}
