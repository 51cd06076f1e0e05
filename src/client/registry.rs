//! Everyone who is connected to this server. Sessions add and remove themselves. It is used for
//! whatever must reach players who have not asked: an operator's order, a shutdown, or the news
//! that someone is looking for an opponent.

use std::{collections::HashMap, sync::Arc};

use parking_lot::Mutex;

use super::Client;
use crate::{
    lobby::ClientId,
    protocol::{Event, PlayerId, Presence, Seeker},
};

#[derive(Default)]
pub struct Clients {
    all: Mutex<HashMap<ClientId, Arc<Client>>>,
    /// Those who may still be waiting for a stranger, or playing the bot for want of one.
    seekers: Mutex<Vec<Arc<Client>>>,
}

impl Clients {
    pub fn insert(&self, client: Arc<Client>) {
        self.all.lock().insert(client.id, client);
    }

    pub fn remove(&self, id: ClientId) {
        self.all.lock().remove(&id);
        self.seekers.lock().retain(|seeker| seeker.id != id);
    }

    pub fn get(&self, id: ClientId) -> Option<Arc<Client>> {
        self.all.lock().get(&id).cloned()
    }

    pub fn all(&self) -> Vec<Arc<Client>> {
        self.all.lock().values().cloned().collect()
    }

    /// The connections of one player, and any that holds their seat by a token.
    pub fn of_player(&self, player: PlayerId) -> Vec<Arc<Client>> {
        self.all().into_iter().filter(|client| client.lock().player.id() == Some(player)).collect()
    }

    /// Whether any of these players is connected.
    pub fn has_any_of(&self, players: &[PlayerId]) -> bool {
        let is_one = |client: &Arc<Client>| {
            client.lock().player.id().is_some_and(|id| players.contains(&id))
        };
        !players.is_empty() && self.all().iter().any(is_one)
    }

    /// If the client is waiting for a stranger, notes that and tells those who have the bot.
    pub fn add_seeker(&self, client: &Arc<Client>) {
        if let Some(seeker) = as_seeker(client) {
            self.announce(seeker);
            let mut seekers = self.seekers.lock();
            seekers.retain(|other| other.id != client.id);
            seekers.push(client.clone());
        }
    }

    pub fn announce(&self, seeker: Seeker) {
        let event = Event::Challenger(seeker);
        for client in self.seekers() {
            client.deliver([&event]);
        }
    }

    pub fn presence(&self) -> Presence {
        let waiting = self.seekers().iter().filter_map(as_seeker).collect();
        Presence { online: self.all.lock().len(), waiting }
    }

    fn seekers(&self) -> Vec<Arc<Client>> {
        let mut seekers = self.seekers.lock();
        seekers.retain(|client| {
            let player = &client.lock().player;
            player.sought_game().or(player.fallback_game()).is_some()
        });
        seekers.clone()
    }
}

fn as_seeker(client: &Arc<Client>) -> Option<Seeker> {
    let player = &client.lock().player;
    Some(Seeker { game: player.sought_game()?, name: player.name()?.clone() })
}
