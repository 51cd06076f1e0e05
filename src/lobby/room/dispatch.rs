//! Taking a table's effects to the players, the spectators, the metrics and the store.

use std::sync::Arc;

use super::{Room, State};
use crate::{
    lobby::{Attendee, Lobby, gallery::Gallery},
    protocol::Listing,
    table::{Effect, GameResult, Snapshot},
};

/// What the store must be told of a table.
pub enum Unsaved {
    Nothing,
    Changed(Snapshot, Option<Listing>),
    Closed,
}

impl Room {
    pub(super) fn dispatch(
        self: &Arc<Self>,
        state: &mut State,
        lobby: &Lobby,
        mut effects: Vec<Effect>,
        sender: Option<&Attendee>,
    ) {
        if lobby.store.is_some() {
            let unsaved = state.unsaved.get_or_insert_with(|| {
                lobby.ledger.note_room(self.clone());
                Vec::new()
            });
            for record in effects.extract_if(.., |effect| matches!(effect, Effect::Record(_))) {
                let Effect::Record(result) = record else { continue };
                unsaved.push(*result);
                lobby.ledger.note_record();
            }
        }
        state.dispatch(lobby, effects, sender);
    }

    /// For the store: the table, and its results since the last call.
    pub(in crate::lobby) fn take_unsaved(&self) -> (Unsaved, Vec<GameResult>) {
        let mut state = self.state.lock();
        let table = &state.table;
        let unsaved = match table.snapshot() {
            _ if state.retired => return (Unsaved::Nothing, Vec::new()),
            Some(snapshot) => {
                Unsaved::Changed(snapshot, table.is_listed().then(|| table.listing()))
            }
            None if table.is_closed() => Unsaved::Closed,
            None => Unsaved::Nothing,
        };
        (unsaved, state.unsaved.take().unwrap_or_default())
    }
}

impl State {
    /// The sender's events wait in their reply, so the others' sockets are written first.
    fn dispatch(&mut self, lobby: &Lobby, effects: Vec<Effect>, sender: Option<&Attendee>) {
        for link in &self.links {
            link.attendee.deliver(effects.iter().filter_map(|effect| match effect {
                Effect::Tell(member, event) if *member == link.handle.member => Some(event),
                _ => None,
            }));
        }
        self.links.retain(|link| self.table.check(link.handle).is_ok());

        let catch_up = |gallery: &mut Option<Box<Gallery>>| {
            if let (Some(gallery), Some(sender)) = (gallery, sender) {
                gallery.serve(sender.id());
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
                    sender.inspect(|sender| sender.deliver([&event]));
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
