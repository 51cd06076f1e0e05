//! What all sessions share: the open tables, the match queue, names, and who is connected.
//!
//! Each has a lock of its own, and a move takes none of them.

mod alarms;
mod attendee;
mod directory;
mod gallery;
mod gate;
mod guesses;
mod ledger;
mod names;
mod room;
mod writer;

use std::{
    sync::{
        Arc, OnceLock, Weak,
        atomic::{AtomicBool, AtomicU64, Ordering},
    },
    time::Duration,
};

use parking_lot::Mutex;
use rand::{SeedableRng, rngs::SmallRng};
use slab::Slab;
use tokio::{runtime::Handle, time::Instant};
use tokio_util::task::AbortOnDropHandle;

use self::{alarms::Alarms, directory::Directory, guesses::Guesses, ledger::Ledger, names::Names};
pub use self::{
    attendee::Attendee,
    room::{Answer, Request, Room},
    writer::{Writer, Written},
};
use crate::{
    client::Client,
    cluster::Cluster,
    config::Config,
    metrics::Metrics,
    protocol::{Code, Event, Game, Refusal, Setup, Time},
    rate::Rate,
    store::Store,
    table::{Kind, Table, Timing},
};

pub const MAX_LISTED: usize = 20;
const SECOND: Duration = Duration::from_secs(1);
const MINUTE: Duration = Duration::from_secs(60);

pub struct Lobby {
    pub config: Config,
    pub metrics: Metrics,
    pub names: Names,
    pub guesses: Guesses,
    pub registrations: Guesses,
    pub line_rate: Rate,
    pub chat_rate: Rate,
    pub store: Option<Arc<Store>>,
    pub ledger: Ledger,
    /// Set if this server is a replica.
    pub cluster: OnceLock<Weak<Cluster>>,
    directory: Mutex<Directory>,
    alarms: Arc<Alarms>,
    _ringer: AbortOnDropHandle<()>,
    clients: Mutex<Slab<Arc<Client>>>,
    /// Seeds each table's random source. Codes and tokens never come from it.
    seeds: Mutex<SmallRng>,
    stopping: AtomicBool,
    frozen: AtomicBool,
    gate_closes_ms: AtomicU64,
    started: Instant,
    runtime: Handle,
}

impl Lobby {
    /// Must be called inside a tokio runtime, which will run the tables' timers.
    pub fn new(config: Config, store: Option<Arc<Store>>, seed: u64) -> Arc<Self> {
        let (guesses, accounts) = (config.wrong_codes_per_min, config.registrations_per_hour);
        let lines = config.lines_per_sec;
        let (alarms, started) = (Arc::<Alarms>::default(), Instant::now());
        let ringer = |lobby| tokio::spawn(alarms.clone().ring_forever(lobby, started));
        Arc::new_cyclic(|lobby| Self {
            metrics: Metrics::default(),
            names: Names::default(),
            guesses: Guesses::new(Rate::new(guesses, MINUTE, guesses)),
            line_rate: Rate::new(lines, SECOND, lines.saturating_mul(10)),
            chat_rate: Rate::new(config.chat_per_min, MINUTE, 10),
            registrations: Guesses::new(Rate::new(accounts, 60 * MINUTE, accounts)),
            store,
            ledger: Ledger::default(),
            cluster: OnceLock::new(),
            frozen: AtomicBool::new(false),
            gate_closes_ms: AtomicU64::new(u64::MAX),
            directory: Mutex::default(),
            clients: Mutex::default(),
            seeds: Mutex::new(SmallRng::seed_from_u64(seed)),
            stopping: AtomicBool::new(false),
            _ringer: AbortOnDropHandle::new(ringer(lobby.clone())),
            alarms: alarms.clone(),
            started,
            runtime: Handle::current(),
            config,
        })
    }

    pub fn cluster(&self) -> Option<Arc<Cluster>> {
        self.cluster.get()?.upgrade()
    }

    pub fn now(&self) -> Time {
        self.started.elapsed()
    }

    pub fn instant(&self, time: Time) -> Instant {
        self.started + time
    }

    fn timing(&self) -> Timing {
        let Config { turn, reconnect, hold, bot_fallback, .. } = self.config;
        Timing { turn, reconnect, hold, bot_fallback }
    }

    /// Opens an empty table, under a new code unless one has been reserved. The caller must enter
    /// it or discard it, since it closes when its last player goes.
    pub fn open(&self, kind: Kind, setup: Setup, reserved: Option<Code>) -> Arc<Room> {
        let rng = self.new_rng();
        let mut directory = self.directory.lock();
        let code = reserved.unwrap_or_else(|| directory.unused_code());
        self.add_room(&mut directory, Table::new(code, kind, setup, self.timing(), self.now()), rng)
    }

    /// Hands each new table for a game to exactly two callers. The first may have left by the
    /// time the second comes to it; the second then asks again.
    pub fn pair(&self, game: Game) -> Code {
        let rng = self.new_rng();
        let mut directory = self.directory.lock();
        directory.queue.remove(&game).unwrap_or_else(|| {
            let (code, setup) = (directory.unused_code(), Setup::new(game));
            let table = Table::new(code, Kind::Match, setup, self.timing(), self.now());
            self.add_room(&mut directory, table, rng);
            directory.queue.insert(game, code);
            code
        })
    }

    fn new_rng(&self) -> SmallRng {
        SmallRng::from_rng(&mut *self.seeds.lock())
    }

    fn add_room(&self, directory: &mut Directory, table: Table, rng: SmallRng) -> Arc<Room> {
        let room = Room::new(table, rng);
        directory.rooms.insert(room.code, room.clone());
        self.metrics.tables.inc();
        room
    }

    /// Opens tables from their stored codes and states. One that cannot be read stays in the
    /// store, untouched.
    pub fn restore(self: &Arc<Self>, stored: Vec<(i64, String)>) {
        let mut restored = 0;
        for (number, state) in stored {
            let read = || {
                let (code, saved) =
                    (Code::from_number(number)?, serde_json::from_str(&state).ok()?);
                Table::restore(code, saved, self.timing(), self.now())
            };
            let Some(mut table) = read() else {
                tracing::warn!(code = number, "a stored table cannot be read, and is skipped");
                continue;
            };
            if self.cluster.get().is_some() {
                table.mark_server_fault();
            }
            let rng = self.new_rng();
            let room = self.add_room(&mut self.directory.lock(), table, rng);
            room.refresh(self);
            restored += 1;
        }
        if restored > 0 {
            tracing::info!(tables = restored, "restored");
        }
    }

    pub fn find(&self, code: Code) -> Result<Arc<Room>, Refusal> {
        self.directory.lock().rooms.get(&code).cloned().ok_or(Refusal::NoSuchTable)
    }

    /// Gives a request to the table with this code.
    pub fn send(self: &Arc<Self>, code: Code, from: &Attendee, request: Request) -> Answer {
        match (self.find(code), request) {
            (Ok(room), request) => room.send(self, from, request),
            (Err(_), Request::Act(_) | Request::SpectatorChat(..)) => Err(Refusal::NotAtTable),
            (Err(refusal), _) => Err(refusal),
        }
    }

    /// The answer to `tables`.
    pub fn listings(&self) -> Event {
        let (rooms, total) = self.directory.lock().listed(MAX_LISTED);
        let tables = rooms.iter().map(|room| room.inspect(Table::listing)).collect();
        Event::Tables { tables, total }
    }

    /// Returns the key to [`Lobby::check_out`] with.
    pub fn check_in(&self, client: Arc<Client>) -> usize {
        self.clients.lock().insert(client)
    }

    pub fn check_out(&self, key: usize) {
        let _dropped_after_unlocking = self.clients.lock().try_remove(key);
    }

    pub fn clients(&self) -> Vec<Arc<Client>> {
        self.clients.lock().iter().map(|(_, client)| client.clone()).collect()
    }

    /// From now on no new round may start.
    pub fn begin_stopping(&self) {
        self.stopping.store(true, Ordering::Relaxed);
    }

    pub fn is_stopping(&self) -> bool {
        self.stopping.load(Ordering::Relaxed)
    }

    /// Once this returns no table changes again, and the ledger holds every change.
    pub fn freeze(&self) {
        self.frozen.store(true, Ordering::SeqCst);
        // Taking each lock waits out any move that is under way.
        self.rooms().iter().for_each(|room| room.inspect(|_| ()));
    }

    fn is_frozen(&self) -> bool {
        self.frozen.load(Ordering::SeqCst)
    }

    pub fn rooms(&self) -> Vec<Arc<Room>> {
        self.directory.lock().rooms.values().cloned().collect()
    }

    /// Forgets every table.
    pub fn close(&self) {
        let _dropped_after_unlocking = std::mem::take(&mut *self.directory.lock());
    }
}

#[cfg(test)]
mod simulation;
