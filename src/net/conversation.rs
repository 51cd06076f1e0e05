//! A session behind a door whose library owns the socket. Output waits in a mailbox for the
//! connection's own task, where telnet's goes straight to the socket.

use std::{net::SocketAddr, sync::Arc, time::Duration};

use bytes::BytesMut;
use tokio::{
    sync::Notify,
    time::{sleep, sleep_until, timeout},
};

use super::{Ending, admission::source_of, pace::Pace};
use crate::{
    client::{Client, ClientId, Wire},
    lobby::Lobby,
    protocol::{Charset, Command, Refusal},
    session::{Doorway, Session},
    text::{Page, Screen},
};

/// How long a client gets to read a backlog of replies.
const FLUSH_TIMEOUT: Duration = Duration::from_secs(5);

pub type Line = Result<Command, Refusal>;
pub type Encode = fn(&Page, Charset, &mut BytesMut);

pub trait Inlet {
    /// `None` at the end of input. Dropping the future must lose nothing.
    async fn next(&mut self, client: &Client<Mailbox>) -> Option<Line>;
}

pub trait Outlet {
    /// Returns whether the connection still works.
    async fn write(&mut self, bytes: BytesMut) -> bool;
}

pub struct Mailbox {
    /// What [`Wire::typed`] reports, for a door that edits the line itself.
    pub typed: String,
    encode: Encode,
    unsent: BytesMut,
    max_unsent: usize,
    ending: Option<Ending>,
    signals: Arc<Signals>,
}

#[derive(Default)]
struct Signals {
    filled: Notify,
    emptied: Notify,
    ended: Notify,
}

impl Mailbox {
    fn end(&mut self, ending: Ending) {
        self.ending.get_or_insert(ending);
        self.signals.ended.notify_one();
        self.signals.filled.notify_one();
    }
}

impl Wire for Mailbox {
    fn send(&mut self, page: &Page, charset: Charset) {
        if self.unsent.len() > self.max_unsent {
            return self.end(Ending::SlowReader);
        }
        (self.encode)(page, charset, &mut self.unsent);
        self.signals.filled.notify_one();
    }

    fn close(&mut self) {
        self.end(Ending::Dismissed);
    }

    fn typed(&self) -> String {
        self.typed.clone()
    }
}

pub struct Conversation {
    pub session: Session,
    client: Arc<Client<Mailbox>>,
    lobby: Arc<Lobby>,
    signals: Arc<Signals>,
}

impl Conversation {
    pub fn new(
        lobby: &Arc<Lobby>,
        (id, peer): (ClientId, SocketAddr),
        doorway: Doorway,
        screen: Screen,
        encode: Encode,
    ) -> Self {
        let signals = Arc::new(Signals::default());
        let mailbox = Mailbox {
            typed: String::new(),
            encode,
            unsent: BytesMut::new(),
            max_unsent: lobby.config.unsent_bytes as usize,
            ending: None,
            signals: signals.clone(),
        };
        let client = Arc::new(Client::new(id, screen, mailbox));
        let session = Session::new(lobby.clone(), client.clone(), source_of(peer.ip()));
        Self { session: session.through(doorway), client, lobby: lobby.clone(), signals }
    }

    /// Runs to the end of the connection, and delivers what can still be delivered.
    pub async fn run(self, inlet: &mut impl Inlet, outlet: &mut impl Outlet) {
        let (client, signals) = (self.client.clone(), self.signals.clone());
        let mut writing = std::pin::pin!(async {
            loop {
                signals.filled.notified().await;
                let (bytes, is_last) = {
                    let mailbox = &mut client.lock().wire;
                    (std::mem::take(&mut mailbox.unsent), mailbox.ending.is_some())
                };
                signals.emptied.notify_one();
                if !bytes.is_empty() && !outlet.write(bytes).await {
                    return client.lock().wire.end(Ending::Dropped);
                }
                if is_last {
                    return;
                }
            }
        });
        let mut reading = std::pin::pin!(self.read(inlet));
        tokio::select! {
            biased;
            () = &mut reading => drop(timeout(FLUSH_TIMEOUT, writing).await),
            () = &mut writing => reading.await,
        }
    }

    async fn read(mut self, inlet: &mut impl Inlet) {
        let (lobby, config) = (&self.lobby, &self.lobby.config);
        let mut pace = Pace::new(lobby.now());
        let ending = loop {
            // No input is taken while much output waits, so a client cannot outrun its replies.
            while self.client.lock().wire.unsent.len() > config.unsent_bytes as usize / 2 {
                if timeout(FLUSH_TIMEOUT, self.signals.emptied.notified()).await.is_err() {
                    self.client.lock().wire.end(Ending::SlowReader);
                    break;
                }
            }
            let line = tokio::select! {
                biased;
                () = self.signals.ended.notified() => {
                    break self.client.lock().wire.ending.unwrap_or(Ending::Dropped);
                }
                line = inlet.next(&self.client) => line,
                () = sleep_until(lobby.instant(pace.deadline(config))) => {
                    match pace.check(config, lobby.now(), &self.client) {
                        true => break Ending::Idle,
                        false => continue,
                    }
                }
            };
            let Some(line) = line else { break Ending::Dropped };
            let wait = pace.count_line(lobby, lobby.now());
            if !wait.is_zero() {
                sleep(wait).await;
            }
            self.session.handle(line).await;
            tokio::task::coop::consume_budget().await;
        };
        ending.record(lobby, self.session.is_player());
        self.session.hang_up();
        self.client.lock().wire.end(ending);
    }
}
