//! A server's side of `laststick admin`: it reads orders from the store, and carries them out.

mod bans;

use std::{sync::Arc, time::Duration};

use tokio::time::{Instant, sleep};

pub use self::bans::Bans;
use crate::{
    client::{Client, Clients, Directive},
    protocol::{Event, Farewell, Name, rfc3339, unix_now},
    store::{Ban, BanTarget, Connected, NodeId, Order, Store, StoreError},
};

const POLL_INTERVAL: Duration = Duration::from_millis(250);
/// In case a ban was stored and its order never given.
const BANS_INTERVAL: Duration = Duration::from_secs(60);

pub struct OrderTask {
    store: Arc<Store>,
    clients: Arc<Clients>,
    bans: Arc<Bans>,
    latest: i64,
    bans_read: Instant,
}

impl OrderTask {
    /// Reads the bans. Earlier orders are not for this server.
    pub async fn start(
        store: Arc<Store>,
        clients: Arc<Clients>,
        bans: Arc<Bans>,
    ) -> Result<Self, StoreError> {
        let latest = store.latest_order().await?;
        let mut task = Self { store, clients, bans, latest, bans_read: Instant::now() };
        task.read_bans().await.map(|()| task)
    }

    pub async fn run(mut self, node: impl Fn() -> NodeId) {
        loop {
            if let Err(error) = self.poll(node()).await {
                tracing::debug!(%error, "cannot read or answer the operator's orders");
            }
            sleep(POLL_INTERVAL).await;
        }
    }

    async fn poll(&mut self, node: NodeId) -> Result<(), StoreError> {
        for (id, order) in self.store.orders_after(self.latest).await? {
            if let Some(Order::Ban(_) | Order::Unban(_)) = order {
                self.read_bans().await?;
            }
            self.latest = id;
            if let Some(concerned) = order.and_then(|order| self.carry_out(order)) {
                let answer: Vec<_> =
                    concerned.iter().filter_map(|client| describe(client)).collect();
                self.store.answer_order(id, node, &answer).await?;
            }
        }
        if self.bans_read.elapsed() > BANS_INTERVAL {
            // After a failover the counter may have gone back.
            self.latest = self.latest.min(self.store.latest_order().await?);
            self.read_bans().await?;
        }
        Ok(())
    }

    async fn read_bans(&mut self) -> Result<(), StoreError> {
        self.bans.replace(self.store.bans(unix_now()).await?);
        self.bans_read = Instant::now();
        Ok(())
    }

    /// Returns the clients that it concerned, unless it wants no answer.
    fn carry_out(&self, order: Order) -> Option<Vec<Arc<Client>>> {
        let each = |clients: Vec<Arc<Client>>, act: &dyn Fn(&Client)| {
            for client in &clients {
                act(client);
            }
            clients
        };
        Some(match order {
            Order::Who => self.clients.all(),
            Order::Find(name) => self.named(&name),
            Order::Kick(name) => {
                tracing::warn!(name = &*name, "admin kick");
                each(self.named(&name), &|client| client.close(Farewell::Kicked))
            }
            Order::Ban(Ban { target, reason, until }) => {
                let until = rfc3339(until);
                tracing::warn!(who = target.to_string(), until, reason, "admin ban");
                let events =
                    [Event::Banned { until, why: reason }, Event::Bye { reason: Farewell::Banned }];
                each(self.covered_by(&target), &|client| client.deliver(&events))
            }
            Order::Unban(target) => {
                tracing::warn!(who = target.to_string(), "admin unban");
                Vec::new()
            }
            Order::Announce(text) => {
                tracing::warn!(text, "admin announce");
                let notice = Event::Notice { text };
                for client in self.clients.all() {
                    client.deliver([&notice]);
                }
                Vec::new()
            }
            Order::Rename { player, from, to } => {
                tracing::warn!(from = &*from, to = &*to, "admin rename");
                each(self.clients.of_player(player), &|client| {
                    client.direct(Directive::Rename(to.clone()))
                })
            }
            Order::ResetKey { player, name } => {
                tracing::warn!(name = &*name, "admin reset-key");
                self.clients.of_player(player)
            }
            Order::AccountChanged(player) => {
                each(self.clients.of_player(player), &|client| {
                    client.direct(Directive::CheckAccount)
                });
                return None;
            }
        })
    }

    fn named(&self, name: &Name) -> Vec<Arc<Client>> {
        let has_name =
            |client: &Arc<Client>| client.lock().player.name().is_some_and(|own| own.matches(name));
        self.clients.all().into_iter().filter(has_name).collect()
    }

    fn covered_by(&self, target: &BanTarget) -> Vec<Arc<Client>> {
        match target {
            BanTarget::Name(_, player) => self.clients.of_player(*player),
            BanTarget::Network(network) => self
                .clients
                .all()
                .into_iter()
                .filter(|client| network.contains(&client.address))
                .collect(),
        }
    }
}

fn describe(client: &Client) -> Option<Connected> {
    let player = &client.lock().player;
    Some(Connected {
        name: player.name().cloned()?,
        address: client.address,
        door: client.door.name().into(),
        table: player.table().map(|table| table.code),
        player: player.id()?,
    })
}
