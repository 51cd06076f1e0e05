//! Reaching a table wherever it is, and opening one that every replica can find.

use std::{sync::Arc, time::Duration};

use tokio::time::{Instant, sleep};

use super::Cluster;
use crate::{
    client::Client,
    lobby::{Answer, Attendee, MAX_LISTED, Request},
    protocol::{Code, Event, Game, Refusal, Setup},
    store::{
        StoreError,
        postgres::{LEASE, Lane, Owner},
    },
    table::{Action, Kind},
};

const SPARE_CODES: usize = 256;
/// How long a request waits out a slow batch before it is refused.
const HICCUP: Duration = Duration::from_millis(1500);
/// How long someone on their way in waits for a dead replica's table to be adopted.
const HANDOVER: Duration = LEASE.saturating_mul(2);
const RETRY: Duration = Duration::from_millis(100);

impl Cluster {
    /// Gives a request to the table with this code, here or elsewhere.
    pub async fn ask(&self, client: &Arc<Client>, code: Code, request: Request) -> Answer {
        let is_arrival = matches!(request, Request::Check(_) | Request::Enter(_));
        let is_move = matches!(request, Request::Act(Action::Move(_)));
        let started = Instant::now();
        let mut is_direct = !self.is_visiting(client);
        loop {
            // A move was meant for the position that the player saw, and that may have changed.
            if is_move && !is_direct && { client.lock().is_out_of_date() } {
                return Err(Refusal::Paused);
            }
            let answer = match is_arrival {
                true => self.arrive(client, code, request.clone()).await,
                false => self.act(client, code, request.clone()).await,
            };
            let patience = if is_arrival && self.lobby.is_serving() { HANDOVER } else { HICCUP };
            let is_hopeless = started.elapsed() > patience || self.lobby.is_stopping();
            if answer != Err(Refusal::Paused) || is_hopeless {
                return answer;
            }
            is_direct = false;
            sleep(RETRY).await;
        }
    }

    async fn arrive(&self, client: &Arc<Client>, code: Code, request: Request) -> Answer {
        let here = |request| self.ask_here(&Attendee::Local(client.clone()), code, request);
        if self.lobby.find(code).is_ok() || !self.lobby.is_serving() {
            return here(request);
        }
        let owners =
            self.store.owners(&[code], Lane::Players).await.map_err(|_| Refusal::Paused)?;
        match owners.get(&code).ok_or(Refusal::NoSuchTable)? {
            Owner::Missing => Err(Refusal::Paused),
            Owner::Live(host) if *host == self.node() => here(request),
            Owner::Live(host) => self.arrive_at(*host, client, code, request).await,
        }
    }

    /// A code for a new table. Only a rush that uses up the spare ones waits for the database.
    pub async fn new_code(&self) -> Result<Code, StoreError> {
        loop {
            if let Some(code) = self.spare_codes.lock().pop() {
                return Ok(code);
            }
            self.reserve_codes(SPARE_CODES / 16, Lane::Players).await?;
        }
    }

    pub(super) async fn top_up_codes(&self) -> Result<(), StoreError> {
        let spare = self.spare_codes.lock().len();
        if spare < SPARE_CODES / 2 {
            self.reserve_codes(SPARE_CODES - spare, Lane::Batches).await?;
        }
        Ok(())
    }

    async fn reserve_codes(&self, count: usize, lane: Lane) -> Result<(), StoreError> {
        let codes = self.store.reserve_codes(self.node(), count, lane).await?;
        self.spare_codes.lock().extend(codes);
        Ok(())
    }

    /// As [`Lobby::pair`](crate::lobby::Lobby::pair), among all the replicas.
    pub async fn pair(&self, game: Game) -> Result<Code, StoreError> {
        let started = Instant::now();
        while !self.lobby.is_serving() {
            if started.elapsed() > HICCUP {
                return Err(StoreError::new("play is paused"));
            }
            sleep(RETRY).await;
        }
        // Opened before it is offered, since the other player may get here first.
        let offer = self.lobby.open(Kind::Match, Setup::new(game), Some(self.new_code().await?));
        let taken = self.store.take_or_offer(game, offer.code).await;
        if !matches!(taken, Ok(None)) {
            offer.discard(&self.lobby);
        }
        Ok(taken?.unwrap_or(offer.code))
    }

    /// The answer to `tables`.
    pub async fn listings(&self) -> Result<Event, StoreError> {
        self.catch_up().await;
        let (tables, total) = self.store.listings(MAX_LISTED).await?;
        Ok(Event::Tables { tables, total })
    }
}
