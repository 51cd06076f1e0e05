//! Giving an order to every running server, and waiting for their answers. The order and the
//! answers are rows in the store, so this polls for them. It fails if any live server stays silent.

use std::{error::Error, sync::Arc, time::Duration};

use tokio::time::{Instant, sleep};

use crate::{
    protocol::{Name, PlayerId},
    store::{Connected, NodeId, Order, Store, postgres::PostgresStore},
};

const TIMEOUT: Duration = Duration::from_secs(4);
const POLL_INTERVAL: Duration = Duration::from_millis(25);

pub type Result<T> = std::result::Result<T, Box<dyn Error>>;

pub struct Servers {
    pub store: Arc<Store>,
}

impl Servers {
    /// Returns the connections that it concerned.
    pub async fn order(&self, order: Order) -> Result<Vec<Connected>> {
        self.running().await?;
        let id = self.store.give_order(&order).await?;
        let answers = self.await_answers(id).await;
        self.store.delete_order(id).await?;
        answers
    }

    async fn await_answers(&self, id: i64) -> Result<Vec<Connected>> {
        let started = Instant::now();
        loop {
            sleep(POLL_INTERVAL).await;
            let (mut silent, answers) = (self.running().await?, self.store.answers(id).await?);
            silent.retain(|node| answers.iter().all(|(answered, _)| answered != node));
            if silent.is_empty() {
                return Ok(answers.into_iter().flat_map(|(_, connections)| connections).collect());
            }
            if started.elapsed() > TIMEOUT {
                return Err("unavailable: a running server wrote no answer to the store".into());
            }
        }
    }

    async fn running(&self) -> Result<Vec<NodeId>> {
        let Some(postgres) = PostgresStore::of(&self.store) else {
            return Ok(vec![NodeId::default()]);
        };
        let nodes = postgres.roster().await?.nodes.into_iter();
        let live: Vec<_> = nodes.filter(|&(_, is_live)| is_live).map(|(node, _)| node).collect();
        if live.is_empty() { Err("no server is running on this store".into()) } else { Ok(live) }
    }

    /// Refuses unless every server follows orders, so that none is carried out by only some.
    pub async fn require_all(&self) -> Result<()> {
        self.order(Order::Find(Name::trusted(""))).await.map(drop)
    }

    /// The account with this name, or else the guest who is connected under it. It too refuses
    /// unless every server answers.
    pub async fn find(&self, name: &Name) -> Result<Option<(Name, PlayerId)>> {
        let connected = self.order(Order::Find(name.clone())).await?.pop();
        let account = self.store.account_named(name).await?;
        let account = account.map(|account| (account.name, account.credential.player));
        Ok(account.or(connected.map(|guest| (guest.name, guest.player))))
    }
}
