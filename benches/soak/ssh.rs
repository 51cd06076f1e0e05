//! Loads of SSH key exchanges, with the algorithms that cost the server most.

use std::{net::SocketAddr, sync::Arc};

use russh::{
    Preferred,
    client::{self, Handle},
    kex,
    keys::{Algorithm, HashAlg, PublicKeyOrCertificate},
};
use tokio::{net::TcpStream, runtime::Builder, task::JoinSet, time::timeout};

use crate::{
    loads::{CONNECTIONS, Greed, Greedy},
    support::stream_from,
};

struct Trusting;

impl client::Handler for Trusting {
    type Error = russh::Error;

    async fn check_server_key(&mut self, _: &PublicKeyOrCertificate) -> Result<bool, Self::Error> {
        Ok(true)
    }
}

pub fn handshakes(greedy: Greedy) -> Greed {
    on_every_connection(greedy, |host, door| async move {
        loop {
            // It is refused if the server has not yet seen the last one close.
            let _ = connect(host, door).await;
        }
    })
}

pub fn rekeys(greedy: Greedy) -> Greed {
    on_every_connection(greedy, |host, door| async move {
        let session = connect(host, door).await.unwrap();
        let channel = session.channel_open_session().await.unwrap();
        channel.request_shell(false).await.unwrap();
        loop {
            session.rekey_soon().await.unwrap();
            // The answer comes once the new keys are in use.
            session.send_ping().await.unwrap();
        }
    })
}

/// `work` is cut short at the end of the spell.
fn on_every_connection<'a, Work: Future<Output = ()> + Send + 'static>(
    greedy: Greedy<'a>,
    work: fn(u8, SocketAddr) -> Work,
) -> Greed<'a> {
    let door = greedy.server.door("ssh");
    let runtime = Builder::new_current_thread().enable_all().build().unwrap();
    // The first connection waits while the server makes its RSA key.
    runtime.block_on(connect(greedy.host, door)).unwrap();
    Box::new(move || {
        runtime.block_on(async {
            let mut tasks = JoinSet::new();
            for _ in 0..CONNECTIONS {
                tasks.spawn(work(greedy.host, door));
            }
            let _never_ends = timeout(greedy.spell, tasks.join_all()).await;
        });
    })
}

async fn connect(host: u8, door: SocketAddr) -> Result<Handle<Trusting>, russh::Error> {
    let preferred = Preferred {
        kex: vec![kex::ECDH_SHA2_NISTP521].into(),
        key: vec![Algorithm::Rsa { hash: Some(HashAlg::Sha512) }].into(),
        ..Preferred::default()
    };
    let settings = Arc::new(client::Config { preferred, ..client::Config::default() });
    let stream = stream_from(host, door);
    stream.set_nodelay(true)?;
    stream.set_nonblocking(true)?;
    let mut session =
        client::connect_stream(settings, TcpStream::from_std(stream)?, Trusting).await?;
    session.authenticate_none("guest").await?;
    Ok(session)
}
