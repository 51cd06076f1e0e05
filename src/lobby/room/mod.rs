//! A table with the connections of the people at it, and its timer.
//!
//! Whoever brings an input runs the table and gives everyone their page, all under the room's
//! lock. That is what gives every player the same events in the same order.

mod dispatch;
mod handover;
mod timers;

use std::sync::Arc;

use parking_lot::Mutex;
use rand::rngs::SmallRng;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

pub use self::dispatch::Unsaved;
use super::{Attendee, Lobby, directory::Standing, gallery::Gallery};
use crate::{
    client::ClientId,
    protocol::{Code, Dismissal, Event, Name, Person, Refusal, Time},
    table::{Action, Entry, GameResult, Input, MemberHandle, Step, Table},
};

/// What a connection can ask of a table.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Request {
    /// Whether entering would succeed.
    Check(Entry),
    Enter(Entry),
    /// Entering again after a fault, which must not take the seat from a newer connection.
    Return(Entry),
    Act(Action),

    #[serde(rename = "Heckle")]
    SpectatorChat(Name, String),
}

/// Checking a way back to a seat answers with whose seat it is.
pub type Answer = Result<Option<Person>, Refusal>;

pub struct Room {
    pub code: Code,
    state: Mutex<State>,
}

struct State {
    table: Table,
    rng: SmallRng,
    links: SmallVec<[Link; 2]>,
    gallery: Option<Box<Gallery>>,
    /// Set for no later than the table's next deadline. A move only pushes that back, so the
    /// alarm is left to ring early and set itself again.
    alarm: Option<Time>,
    standing: Standing,
    /// Set while the room is in the ledger: the results that must be stored with its state.
    unsaved: Option<Vec<GameResult>>,
    /// Another replica owns the table now, and this copy must never change or be stored again.
    retired: bool,
}

struct Link {
    handle: MemberHandle,
    attendee: Attendee,
}

impl Room {
    pub(super) fn new(table: Table, rng: SmallRng) -> Arc<Self> {
        let code = table.code;
        let state = State {
            table,
            rng,
            links: SmallVec::new(),
            gallery: None,
            alarm: None,
            standing: Standing::default(),
            unsaved: None,
            retired: false,
        };
        Arc::new(Self { code, state: Mutex::new(state) })
    }

    pub fn inspect<T>(&self, look: impl FnOnce(&Table) -> T) -> T {
        look(&self.state.lock().table)
    }

    /// Gives the table a request, and everyone what comes of it.
    pub fn send(self: &Arc<Self>, lobby: &Arc<Lobby>, from: &Attendee, request: Request) -> Answer {
        let answer = self.run(lobby, |state, now| {
            if !lobby.serves_at(now) {
                return Err(Refusal::Paused);
            }
            let input = match request {
                Request::Check(entry) => return state.admits(&entry, lobby),
                Request::Return(entry) if state.is_anothers(&entry, from) => {
                    return Err(Refusal::AlreadyHere);
                }
                Request::Enter(entry) | Request::Return(entry) => {
                    state.admits(&entry, lobby).map(|_| Input::Enter(entry))?
                }
                Request::SpectatorChat(name, text) => Input::SpectatorChat { name, text },
                Request::Act(action) => match state.input_for(from.id(), action)? {
                    Some(input) => input,
                    None => return Ok(None),
                },
            };
            let watching = matches!(input, Input::Enter(Entry::Watch));
            let mut effects = Vec::with_capacity(8);
            let step = &mut Step { now, rng: &mut state.rng, effects: &mut effects };
            if let Some(handle) = state.table.handle(input, step)? {
                state.link(handle, from);
            }
            if watching {
                state.gallery.get_or_insert_default().admit(from.clone());
            }
            self.dispatch(state, lobby, effects, Some(from));
            Ok(None)
        });
        answer.unwrap_or(Err(Refusal::Paused))
    }

    /// For someone who will not wait for an answer. During a pause their seat is held instead.
    pub fn walk_out(self: &Arc<Self>, lobby: &Arc<Lobby>, who: &Attendee, how: Action) {
        if self.send(lobby, who, Request::Act(how)) == Err(Refusal::Paused) {
            self.strand(lobby, |attendee| attendee.id() == who.id());
        }
    }

    /// Closes the table if nobody has ever entered it.
    pub fn discard(self: &Arc<Self>, lobby: &Arc<Lobby>) {
        self.apply(lobby, Table::discard);
    }

    /// The connections of the players and the spectators.
    #[cfg(test)]
    pub fn occupants(&self) -> Vec<ClientId> {
        let state = self.state.lock();
        let spectators = state.gallery.iter().flat_map(|gallery| gallery.attendees());
        state.links.iter().map(|link| &link.attendee).chain(spectators).map(Attendee::id).collect()
    }

    /// Settles what is due, runs `work`, and brings the timer and the directory up to date.
    /// During a pause nothing falls due, and while the lobby is frozen it does nothing.
    fn run<T>(
        self: &Arc<Self>,
        lobby: &Arc<Lobby>,
        work: impl FnOnce(&mut State, Time) -> T,
    ) -> Option<T> {
        let mut state = self.state.lock();
        if lobby.is_frozen() || state.retired {
            return None;
        }
        let now = lobby.now();
        let time_passes = lobby.serves_at(now);
        // On its own, so that nobody who is just arriving hears of it.
        if time_passes && state.table.next_deadline().is_some_and(|due| due <= now) {
            self.step(&mut state, lobby, now, Table::settle);
        }
        let result = work(&mut state, now);
        let surplus = self.update_directory(&mut state, lobby, now, time_passes);
        if time_passes {
            self.set_alarm(&mut state, lobby);
        }
        if state.gallery.as_mut().is_some_and(|gallery| gallery.needs_usher()) {
            lobby.runtime.spawn(self.clone().usher(lobby.clone()));
        }
        // A closed room can be found until its spectators have been told, so that they can leave it.
        if state.table.is_closed()
            && state.gallery.as_ref().is_none_or(|gallery| gallery.is_flushed())
        {
            lobby.directory.lock().rooms.remove(&self.code);
        }
        drop(state);
        if let Some(oldest) = surplus {
            oldest.apply(lobby, Table::evict);
        }
        Some(result)
    }

    pub(super) fn refresh(self: &Arc<Self>, lobby: &Arc<Lobby>) {
        self.run(lobby, |_, _| ());
    }

    /// Does something that no player asked for.
    pub(super) fn apply(self: &Arc<Self>, lobby: &Arc<Lobby>, work: fn(&mut Table, &mut Step)) {
        self.run(lobby, |state, now| self.step(state, lobby, now, work));
    }

    fn step(
        self: &Arc<Self>,
        state: &mut State,
        lobby: &Lobby,
        now: Time,
        work: impl FnOnce(&mut Table, &mut Step),
    ) {
        let mut effects = Vec::new();
        work(&mut state.table, &mut Step { now, rng: &mut state.rng, effects: &mut effects });
        self.dispatch(state, lobby, effects, None);
    }

    /// Returns a held table that must now make way, if any may.
    fn update_directory(
        &self,
        state: &mut State,
        lobby: &Lobby,
        now: Time,
        may_evict: bool,
    ) -> Option<Arc<Room>> {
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
        if after.listed != before.listed {
            lobby.ledger.note_record();
        }
        if after.closed {
            lobby.metrics.tables.dec();
            if let Some(gallery) = &mut state.gallery {
                gallery.push(Event::Dismissed { reason: Dismissal::Closed });
            }
        }
        let mut directory = lobby.directory.lock();
        directory.update(self.code, before, after);
        may_evict.then(|| directory.surplus_held(lobby.config.held_tables as usize))?
    }
}

impl State {
    fn admits(&self, entry: &Entry, lobby: &Lobby) -> Answer {
        let holder = self.table.admits(entry)?;
        let spectators = self.gallery.as_ref().map_or(0, |gallery| gallery.len());
        if matches!(entry, Entry::Watch) && spectators >= lobby.config.spectators as usize {
            return Err(Refusal::TooManySpectators);
        }
        Ok(holder.map(|member| member.person.clone()))
    }

    /// Whether the entry leads to a seat that some other connection has.
    fn is_anothers(&self, entry: &Entry, claimant: &Attendee) -> bool {
        let Ok(Some(holder)) = self.table.admits(entry) else { return false };
        let link = self.links.iter().find(|link| link.handle.member == holder.id);
        link.is_some_and(|link| link.attendee.id() != claimant.id())
    }

    /// What the table makes of this client's action. A spectator leaves without its knowing.
    fn input_for(&mut self, client: ClientId, action: Action) -> Result<Option<Input>, Refusal> {
        if let Some(link) = self.links.iter().find(|link| link.attendee.id() == client) {
            return Ok(Some(Input::Act(link.handle, action)));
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

    fn link(&mut self, handle: MemberHandle, attendee: &Attendee) {
        if let Some(at) = self.links.iter().position(|link| link.handle.member == handle.member) {
            let old = self.links.remove(at);
            if old.attendee.id() != attendee.id() {
                old.attendee.deliver([&Event::Dismissed { reason: Dismissal::Displaced }]);
            }
        }
        self.links.push(Link { handle, attendee: attendee.clone() });
    }
}
