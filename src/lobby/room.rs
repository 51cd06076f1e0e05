//! A table with the connections of the people at it, and its timer.
//!
//! Whoever brings an input runs the table and writes to everyone's socket, all under the room's
//! lock. That is what gives every player the same events in the same order.

use std::sync::Arc;

use parking_lot::Mutex;
use rand::rngs::SmallRng;
use serde::{Deserialize, Serialize};
use tokio::task::AbortHandle;

use super::{
    Lobby,
    directory::Standing,
    gallery::{self, Gallery},
};
use crate::{
    client::{Client, ClientId},
    protocol::{Code, Dismissal, Event, Listing, Name, Person, Refusal},
    table::{Action, Effect, Entry, Fact, Input, Pass, Snapshot, Step, Table, Time},
};

/// What a connection can ask of a table.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Request {
    /// Whether entering would succeed.
    Check(Entry),
    Enter(Entry),
    Act(Action),
    /// A spectator's chat.
    Heckle(Name, String),
}

pub struct Room {
    pub code: Code,
    state: Mutex<State>,
}

struct State {
    table: Table,
    rng: SmallRng,
    links: Vec<Link>,
    gallery: Option<Box<Gallery>>,
    /// Set for no later than the table's next deadline. A move only pushes that back, so the
    /// alarm is left to ring early and set itself again.
    alarm: Option<(Time, AbortHandle)>,
    standing: Standing,
    /// Set while the room is in the ledger: the results that must be stored with its state.
    unsaved: Option<Vec<Fact>>,
}

struct Link {
    pass: Pass,
    client: Arc<Client>,
}

impl Room {
    pub(super) fn new(table: Table, code: Code, rng: SmallRng) -> Arc<Self> {
        let standing = Standing::default();
        let state = State {
            table,
            rng,
            links: Vec::new(),
            gallery: None,
            alarm: None,
            standing,
            unsaved: None,
        };
        Arc::new(Self { code, state: Mutex::new(state) })
    }

    pub fn inspect<T>(&self, look: impl FnOnce(&Table) -> T) -> T {
        look(&self.state.lock().table)
    }

    /// Gives the table a request from `client`, and everyone what comes of it. Checking a way
    /// back to a seat answers with whose seat it is.
    pub fn send(
        self: &Arc<Self>,
        lobby: &Arc<Lobby>,
        client: &Arc<Client>,
        request: Request,
    ) -> Result<Option<Person>, Refusal> {
        let answer = self.run(lobby, |state, now| {
            let input = match request {
                Request::Check(entry) => return state.admits(&entry, lobby),
                Request::Enter(entry) => {
                    state.admits(&entry, lobby).map(|_| Input::Enter(entry))?
                }
                Request::Heckle(name, text) => Input::Heckle { name, text },
                Request::Act(action) => match state.input_for(client.id, action)? {
                    Some(input) => input,
                    None => return Ok(None),
                },
            };
            let watching = matches!(input, Input::Enter(Entry::Watch));
            let mut effects = Vec::with_capacity(8);
            let step = &mut Step { now, rng: &mut state.rng, effects: &mut effects };
            if let Some(pass) = state.table.handle(input, step)? {
                state.link(pass, client);
            }
            if watching {
                state.gallery.get_or_insert_default().admit(client.clone());
            }
            self.dispatch(state, lobby, effects, Some(client));
            Ok(None)
        });
        answer.unwrap_or(Err(Refusal::Paused))
    }

    /// For the store: the table's state and listing, and its results since the last call.
    pub(super) fn take_unsaved(&self) -> (Option<(Snapshot, Option<Listing>)>, Vec<Fact>) {
        let mut state = self.state.lock();
        let listing = state.table.is_listed().then(|| state.table.listing());
        let table = state.table.snapshot().map(|snapshot| (snapshot, listing));
        (table, state.unsaved.take().unwrap_or_default())
    }

    /// The connections of the players and the spectators.
    #[cfg(test)]
    pub fn occupants(&self) -> Vec<ClientId> {
        let state = self.state.lock();
        let spectators = state.gallery.iter().flat_map(|gallery| gallery.ids());
        state.links.iter().map(|link| link.client.id).chain(spectators).collect()
    }

    /// Settles what is due, runs `work`, and brings the timer and the directory up to date.
    /// While the lobby is frozen it does nothing.
    fn run<T>(
        self: &Arc<Self>,
        lobby: &Arc<Lobby>,
        work: impl FnOnce(&mut State, Time) -> T,
    ) -> Option<T> {
        let mut state = self.state.lock();
        if lobby.is_frozen() {
            return None;
        }
        let now = lobby.now();
        // On its own, so that nobody who is just arriving hears of it.
        if state.table.next_deadline().is_some_and(|due| due <= now) {
            self.step(&mut state, lobby, now, Table::settle);
        }
        let result = work(&mut state, now);
        let surplus = self.update_directory(&mut state, lobby, now);
        self.set_alarm(&mut state, lobby);
        if state.gallery.as_mut().is_some_and(|gallery| gallery.needs_usher()) {
            lobby.runtime.spawn(self.clone().usher());
        }
        drop(state);
        if let Some(oldest) = surplus {
            oldest.evict(lobby);
        }
        Some(result)
    }

    pub(super) fn refresh(self: &Arc<Self>, lobby: &Arc<Lobby>) {
        self.run(lobby, |_, _| ());
    }

    fn evict(self: &Arc<Self>, lobby: &Arc<Lobby>) {
        self.run(lobby, |state, now| self.step(state, lobby, now, Table::evict));
    }

    /// Runs something that no player asked for.
    fn step(
        self: &Arc<Self>,
        state: &mut State,
        lobby: &Lobby,
        now: Time,
        work: fn(&mut Table, &mut Step),
    ) {
        let mut effects = Vec::new();
        work(&mut state.table, &mut Step { now, rng: &mut state.rng, effects: &mut effects });
        self.dispatch(state, lobby, effects, None);
    }

    fn dispatch(
        self: &Arc<Self>,
        state: &mut State,
        lobby: &Lobby,
        mut effects: Vec<Effect>,
        sender: Option<&Arc<Client>>,
    ) {
        if lobby.store.is_some() {
            let unsaved = state.unsaved.get_or_insert_with(|| {
                lobby.ledger.note_room(self.clone());
                Vec::new()
            });
            for record in effects.extract_if(.., |effect| matches!(effect, Effect::Record(_))) {
                let Effect::Record(fact) = record else { continue };
                unsaved.push(*fact);
                lobby.ledger.note_record();
            }
        }
        state.dispatch(lobby, effects, sender);
    }

    /// Returns a held table that must now make way.
    fn update_directory(&self, state: &mut State, lobby: &Lobby, now: Time) -> Option<Arc<Room>> {
        let before = state.standing;
        let after = Standing {
            listed: state.table.is_listed(),
            held_since: state.table.is_unattended().then(|| before.held_since.unwrap_or(now)),
            closed: state.table.is_closed(),
        };
        if after == before {
            return None;
        }
        state.standing = after;
        let held = |standing: Standing| i64::from(standing.held_since.is_some());
        lobby.metrics.held_tables.inc_by(held(after) - held(before));
        if after.closed {
            lobby.metrics.tables.dec();
            if let Some(gallery) = &mut state.gallery {
                gallery.push(Event::Dismissed { reason: Dismissal::Closed });
            }
        }
        let mut directory = lobby.directory.lock();
        directory.update(self.code, before, after);
        directory.surplus_held(lobby.config.held_tables as usize)
    }

    fn set_alarm(self: &Arc<Self>, state: &mut State, lobby: &Arc<Lobby>) {
        let deadline = state.table.next_deadline();
        let too_late = |set: Time| deadline.map_or(state.standing.closed, |due| due < set);
        if let Some((_, alarm)) = state.alarm.take_if(|(set, _)| too_late(*set)) {
            alarm.abort();
        }
        if let Some(due) = deadline.filter(|_| state.alarm.is_none()) {
            let (room, owner) = (self.clone(), lobby.clone());
            let alarm = lobby.runtime.spawn(async move {
                tokio::time::sleep_until(owner.instant(due)).await;
                room.run(&owner, |state, _| state.alarm.take_if(|(set, _)| *set == due));
            });
            state.alarm = Some((due, alarm.abort_handle()));
        }
    }

    pub(super) fn stop_alarm(&self) {
        if let Some((_, alarm)) = self.state.lock().alarm.take() {
            alarm.abort();
        }
    }

    /// Brings the spectators up to date, one at a time, letting players go first in between.
    async fn usher(self: Arc<Self>) {
        loop {
            tokio::time::sleep(gallery::DELAY).await;
            let mut last = None;
            while let Some(served) = self.with_gallery(|gallery| gallery.serve_next(last)) {
                last = Some(served);
                tokio::task::yield_now().await;
            }
            if self.with_gallery(Gallery::finish_pass) {
                return;
            }
        }
    }

    fn with_gallery<T>(&self, work: impl FnOnce(&mut Gallery) -> T) -> T {
        work(self.state.lock().gallery.get_or_insert_default())
    }
}

impl State {
    fn admits(&self, entry: &Entry, lobby: &Lobby) -> Result<Option<Person>, Refusal> {
        let holder = self.table.admits(entry)?;
        let spectators = self.gallery.as_ref().map_or(0, |gallery| gallery.len());
        if matches!(entry, Entry::Watch) && spectators >= lobby.config.spectators as usize {
            return Err(Refusal::TooManySpectators);
        }
        Ok(holder.map(|member| member.person.clone()))
    }

    /// What the table makes of this client's action. A spectator leaves without its knowing.
    fn input_for(&mut self, client: ClientId, action: Action) -> Result<Option<Input>, Refusal> {
        if let Some(link) = self.links.iter().find(|link| link.client.id == client) {
            return Ok(Some(Input::Act(link.pass, action)));
        }
        let gallery = self.gallery.as_mut().filter(|gallery| gallery.has(client));
        let gallery = gallery.ok_or(Refusal::NotAtTable)?;
        match action {
            Action::Leave | Action::MoveOn | Action::Disconnect => {
                gallery.remove(client);
                Ok(None)
            }
            Action::Review => Ok(Some(Input::SpectatorReview)),
            Action::Move(_) | Action::Resign => Err(Refusal::NotPlaying),
            Action::Hint => Err(Refusal::HintAgainstHuman),
            _ => Err(Refusal::OnlyWatching),
        }
    }

    fn link(&mut self, pass: Pass, client: &Arc<Client>) {
        for old in self.links.extract_if(.., |link| link.pass.member == pass.member) {
            if old.client.id != client.id {
                old.client.tell(Event::Dismissed { reason: Dismissal::Displaced });
            }
        }
        self.links.reserve_exact(1);
        self.links.push(Link { pass, client: client.clone() });
    }

    /// The sender's events wait in their reply, so the others' sockets are written first.
    fn dispatch(&mut self, lobby: &Lobby, effects: Vec<Effect>, sender: Option<&Arc<Client>>) {
        for link in &self.links {
            link.client.deliver(effects.iter().filter_map(|effect| match effect {
                Effect::Tell(member, event) if *member == link.pass.member => Some(event),
                _ => None,
            }));
        }
        self.links.retain(|link| self.table.check(link.pass).is_ok());

        let catch_up = |gallery: &mut Option<Box<Gallery>>| {
            if let (Some(gallery), Some(sender)) = (gallery, sender) {
                gallery.serve(sender.id);
            }
        };
        for effect in effects {
            match effect {
                Effect::Tell(..) | Effect::Record(_) => {}
                Effect::Show(event) => {
                    if let Some(gallery) = &mut self.gallery {
                        gallery.push(event);
                    }
                }
                Effect::Answer(event) => {
                    catch_up(&mut self.gallery);
                    sender.inspect(|sender| sender.tell(event));
                }
                Effect::Moved => _ = lobby.metrics.moves.inc(),
                Effect::Ended(game, reason) => {
                    let (game, result) = (game.name(), reason.name());
                    lobby.metrics.games.get_or_create(&[("game", game), ("result", result)]).inc();
                    tracing::debug!(game, result, "round ended");
                }
                Effect::Matched { waited, with_bot } => {
                    let labels = [("opponent", if with_bot { "bot" } else { "human" })];
                    lobby.metrics.match_wait.get_or_create(&labels).observe(waited.as_secs_f64());
                }
            }
        }
        catch_up(&mut self.gallery);
    }
}
