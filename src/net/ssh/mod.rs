//! The SSH transport. It offers one session channel, which leads to the game and nowhere else.

mod channel;
mod handler;
mod settings;

use std::{net::SocketAddr, pin::pin, sync::Arc, time::Duration};

use russh::server;
use tokio::{io::BufReader, net::TcpStream, time::timeout};
use tokio_util::io::InspectReader;

use self::handler::{ClientKind, Handler};
pub use self::settings::Settings;
use super::{Admission, Door, LINGER, driver};
use crate::{client::Ending, protocol::source_of, text::Rejection};

/// From connecting to asking for a shell. It includes the time to trust a new host's key.
const HANDSHAKE_TIMEOUT: Duration = Duration::from_secs(60);
/// Room for the packet of a move or a key. The library would read it in three system calls, and
/// one saves 5% of a move.
const READ_BUFFER: usize = 128;
const SERVER_ID: &str = "SSH-2.0-laststick";

/// One connection's task.
pub async fn serve(
    stream: TcpStream,
    address: SocketAddr,
    admission: Arc<Admission>,
    settings: Arc<Settings>,
) {
    let Some((slot, stream)) = admission.admit(Door::Ssh, stream, address, refusal).await else {
        return;
    };
    let (context, reached) = (&admission.server, admission.reached_by(&stream, Door::Ssh));
    let (handler, request) = Handler::new();
    let greeting = handler.client_greeting();
    let note_greeting = move |bytes: &[u8]| {
        greeting.get_or_init(|| ClientKind::of(bytes));
    };
    let stream = BufReader::with_capacity(READ_BUFFER, InspectReader::new(stream, note_greeting));
    // Boxed, so that the task holds room for the library's large futures only one at a time.
    let start = Box::pin(async {
        let (_, session) =
            server::start_stream(settings.get().await, stream, handler).await.ok()?;
        Some(Box::pin(session))
    });
    let protocol = pin!(async {
        if let Some(session) = start.await {
            let _however_it_ends = session.await;
        }
    });
    // Handshakes, new keys and packets that the library ignores never reach the game.
    let share = context.cpu_share(source_of(slot.address.ip()));
    let mut transport = pin!(share.run_each_step(context, protocol));
    let limit = Some(context.config().first_input).filter(|limit| !limit.is_zero());
    let limit = limit.map_or(HANDSHAKE_TIMEOUT, |limit| limit.min(HANDSHAKE_TIMEOUT));
    let mut game = pin!(async {
        match timeout(limit, request).await {
            Ok(Ok(request)) => channel::play(&slot, reached, request).await,
            Ok(Err(_)) => driver::record(Ending::Dropped, context, None),
            Err(_) => driver::record(Ending::Idle, context, None),
        }
    });
    tokio::select! {
        biased;
        // The game sees its input end, and has the seat held.
        () = &mut transport => game.await,
        () = &mut game => drop(timeout(LINGER, transport).await),
    }
}

/// A greeting and a disconnect message (RFC 4253, 11.1), which clients show to the user.
fn refusal(why: Rejection) -> Vec<u8> {
    const DISCONNECT: u8 = 1;
    const TOO_MANY_CONNECTIONS: u32 = 12;
    let (words, length) = (why.explain(), |bytes: usize| (bytes as u32).to_be_bytes());
    let words = words.lines().next().unwrap_or_default().as_bytes();
    let reason = TOO_MANY_CONNECTIONS.to_be_bytes();
    let payload = [&[DISCONNECT][..], &reason, &length(words.len()), words, &length(0)].concat();
    // At least four bytes, to make the packet a multiple of eight.
    let padding = vec![0; 4 + (8 - (5 + payload.len() + 4) % 8) % 8];
    let size = length(1 + payload.len() + padding.len());
    [SERVER_ID.as_bytes(), b"\r\n", &size, &[padding.len() as u8], &payload, &padding].concat()
}
