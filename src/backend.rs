//! The tables and the store as a session uses them. This is the only place that asks whether the
//! server is alone or one of several replicas.

use std::{sync::Arc, time::Duration};

use tokio::time::{sleep, timeout};
use tokio_util::{sync::CancellationToken, task::AbortOnDropHandle};

pub use crate::cluster::NameHold;
use crate::{
    client::{Client, Clients},
    cluster::{Cluster, LeaseTask},
    config::LiveConfig,
    lobby::{Answer, ChangeQueue, Lobby, Plan, Sink, TableRequest},
    metrics::Metrics,
    operator::{Bans, OrderTask},
    persist::{self, Storage, Writer},
    protocol::{Code, Event, MatchQueue, Person, PlayerId, Presence, Refusal},
    store::{Profile, Store, StoreError, postgres::PostgresStore},
    table::Action,
};

/// How long a player is kept waiting for the store.
const STORE_TIMEOUT: Duration = Duration::from_secs(4);

const DISK_RETRIES: u32 = 50;
const DISK_RETRY_INTERVAL: Duration = Duration::from_millis(100);

pub struct Backend {
    pub config: LiveConfig,
    pub lobby: Arc<Lobby>,
    pub clients: Arc<Clients>,
    pub metrics: Arc<Metrics>,
    pub bans: Arc<Bans>,
    storage: Option<Storage>,
    cluster: Option<Arc<Cluster>>,
}

/// The task that keeps the store up to date.
pub enum Persistence {
    Single(Box<Writer>),
    Replica(Box<LeaseTask>),
}

impl Persistence {
    /// Runs until `stop`, by when the lobby must be frozen. Returns whether all is stored.
    pub async fn run(self, stop: CancellationToken) -> bool {
        match self {
            Self::Single(writer) => writer.run(stop).await,
            Self::Replica(task) => task.run(stop).await,
        }
    }
}

/// Refuses if the store fails or is slow. The query is boxed to keep every command's future small.
pub fn with_store_timeout<T>(
    work: impl Future<Output = Result<T, StoreError>>,
) -> impl Future<Output = Result<T, Refusal>> {
    let work = Box::pin(timeout(STORE_TIMEOUT, work));
    async {
        let answer = work.await.map_err(|_| Refusal::StoreUnavailable)?;
        answer.map_err(|error| {
            tracing::debug!(%error, "the store did not answer");
            Refusal::StoreUnavailable
        })
    }
}

impl Backend {
    /// With a store, [`Backend::restore`] must follow.
    pub fn new(config: LiveConfig, store: Option<Store>, seed: u64) -> Self {
        let storage =
            store.map(|store| Storage { store: Arc::new(store), pending: Arc::default() });
        let changes =
            storage.as_ref().map(|storage| storage.pending.clone() as Arc<dyn ChangeQueue>);
        let metrics = Arc::<Metrics>::default();
        let lobby = Lobby::new(config.clone(), metrics.clone(), changes, seed);
        Self {
            config,
            lobby,
            clients: Arc::default(),
            bans: Arc::default(),
            metrics,
            storage,
            cluster: None,
        }
    }

    /// Brings back the stored tables. Returns the task to run from then on, if there is a store.
    pub async fn restore(&mut self) -> Result<Option<Persistence>, StoreError> {
        let Some(storage) = &self.storage else { return Ok(None) };
        let writer = Writer::new(storage.clone(), self.metrics.clone(), self.config.clone());
        let Some(postgres) = PostgresStore::of(&storage.store) else {
            persist::restore(&self.lobby, storage.store.take_over().await?, |_| {});
            return Ok(Some(Persistence::Single(Box::new(writer))));
        };
        let (lobby, clients, metrics) =
            (self.lobby.clone(), self.clients.clone(), self.metrics.clone());
        let cluster =
            Cluster::join(lobby, clients, metrics, postgres, storage.pending.clone()).await?;
        self.cluster = Some(cluster.clone());
        Ok(Some(Persistence::Replica(Box::new(LeaseTask::start(cluster, writer).await?))))
    }

    /// Reads the bans. Then starts the task that follows the operator's orders, if there is a store.
    pub async fn follow_orders(&self) -> Result<Option<AbortOnDropHandle<()>>, StoreError> {
        let Ok(store) = self.store() else { return Ok(None) };
        let task = OrderTask::start(store, self.clients.clone(), self.bans.clone()).await?;
        let cluster = self.cluster.clone();
        let node = move || cluster.as_ref().map(|cluster| cluster.node()).unwrap_or_default();
        Ok(Some(AbortOnDropHandle::new(tokio::spawn(task.run(node)))))
    }

    /// Never returns.
    pub async fn watch_for_stalls(&self) {
        match self.cluster {
            None => self.lobby.watch_for_stalls().await,
            Some(_) => std::future::pending().await,
        }
    }

    /// Gives a request to the table with this code. An address that is over its share of the disk
    /// is slowed for a while before it is refused.
    pub async fn send(&self, client: &Arc<Client>, code: Code, request: TableRequest) -> Answer {
        for _ in 0..DISK_RETRIES {
            match self.send_once(client, code, request.clone()).await {
                Err(Refusal::TooManyChanges) if !self.lobby.is_stopping() => {
                    Box::pin(sleep(DISK_RETRY_INTERVAL)).await
                }
                answer => return answer,
            }
        }
        Err(Refusal::TooManyChanges)
    }

    async fn send_once(&self, client: &Arc<Client>, code: Code, request: TableRequest) -> Answer {
        match &self.cluster {
            None => self.lobby.send(code, &(client.clone() as Sink), request),
            Some(cluster) => Box::pin(cluster.ask(client, code, request)).await,
        }
    }

    /// Leaves or disconnects, without waiting for the table's answer.
    pub fn detach(&self, client: &Arc<Client>, code: Code, how: Action) {
        match &self.cluster {
            None => self.lobby.detach(code, &(client.clone() as Sink), how),
            Some(cluster) => cluster.detach(client, code, how),
        }
    }

    /// See [`Lobby::open`].
    pub async fn open(&self, plan: Plan) -> Result<Code, Refusal> {
        let reserved = match &self.cluster {
            None => None,
            Some(cluster) => Some(with_store_timeout(cluster.new_code()).await?),
        };
        Ok(self.lobby.open(plan, reserved))
    }

    /// See [`Lobby::pair`].
    pub async fn pair(&self, queue: MatchQueue) -> Result<Code, Refusal> {
        match &self.cluster {
            None => Ok(self.lobby.pair(queue)),
            Some(cluster) => Box::pin(cluster.pair(queue)).await.map_err(|_| Refusal::Paused),
        }
    }

    /// The answer to `tables`.
    pub async fn listings(&self) -> Result<Event, Refusal> {
        match &self.cluster {
            None => Ok(self.lobby.listings()),
            Some(cluster) => with_store_timeout(cluster.listings()).await,
        }
    }

    pub fn presence(&self) -> Presence {
        self.cluster.as_ref().map_or_else(|| self.clients.presence(), |cluster| cluster.presence())
    }

    /// Keeps a guest's name from the guests of other replicas, if there are any.
    pub async fn hold_name(&self, person: &Person) -> Result<Option<NameHold>, Refusal> {
        let Some(cluster) = self.cluster.clone() else { return Ok(None) };
        with_store_timeout(cluster.hold_name(person)).await?.ok_or(Refusal::NameTaken).map(Some)
    }

    /// False while there is a store and it cannot be written.
    pub fn is_saving(&self) -> bool {
        self.storage.is_none() || (self.metrics.store_up.get() == 1 && self.lobby.is_serving())
    }

    pub fn store(&self) -> Result<Arc<Store>, Refusal> {
        Ok(self.storage.as_ref().ok_or(Refusal::NoStore)?.store.clone())
    }

    /// The store, once it holds every result so far. If that takes too long, the store as it is.
    pub async fn flushed_store(&self) -> Result<Arc<Store>, Refusal> {
        match (&self.cluster, &self.storage) {
            (Some(cluster), _) => Box::pin(cluster.flush_all()).await,
            (None, Some(storage)) => {
                let _may_time_out = timeout(STORE_TIMEOUT, storage.pending.flush()).await;
            }
            (None, None) => {}
        }
        self.store()
    }

    pub fn save_profile(&self, player: PlayerId, profile: Profile) {
        if let Some(storage) = &self.storage {
            storage.pending.save_profile(player, profile);
        }
    }
}
