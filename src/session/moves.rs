//! A move, which is what nearly every line is. It goes straight to the room that the session holds,
//! and is answered before this returns. Only a move that has to wait, for a table on another replica
//! or for a pause to end, goes the way of the other commands.

use super::{Session, no_round};
use crate::{
    config::Config,
    lobby::{Now, Sink, TableRequest},
    protocol::{Move, Refusal},
    table::Action,
};

impl Session {
    /// Returns false, having changed nothing, if the move must go through [`Session::handle`].
    pub fn move_at_once(&mut self, said: Move, config: &Config, now: Now) -> bool {
        let lobby = &self.server.backend.lobby;
        let mut state = self.client.lock();
        let Some(code) = state.player.table().map(|table| table.code) else { return false };
        // A number may answer a question, and any line may confirm a key.
        if state.player.question.is_some()
            || state.player.is_closing()
            || self.unconfirmed_key.is_some()
        {
            return false;
        }
        let typed_in = Self::begin_reply(&mut state, config);
        drop(state);

        if self.room.as_ref().is_none_or(|room| room.code != code) {
            self.room = lobby.find(code).ok();
        }
        let Some(room) = &self.room else { return false };
        let request = TableRequest::Act(move_action(said, typed_in.json));
        match room.send(lobby, &(self.client.clone() as Sink), request, now) {
            Err(Refusal::Paused | Refusal::TooManyChanges | Refusal::NotAtTable) => {
                self.room = None;
                return false;
            }
            outcome => self.finish_reply(outcome.map(drop).map_err(no_round), typed_in),
        }
        self.client.lock().send_page(now.instant.into_std());
        true
    }
}

/// In JSON mode a bare number always means how many.
pub fn move_action(said: Move, json: bool) -> Action {
    match said {
        Move::Bare(amount) if json => Action::Move(Move::Take(amount)),
        other => Action::Move(other),
    }
}
