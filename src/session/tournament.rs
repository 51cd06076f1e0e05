//! Opening a tournament, and the commands that mean something else inside one.

use super::Session;
use crate::{
    lobby::Plan,
    protocol::{Refusal, Setup},
    table::{Action, TournamentAction},
};

impl Session {
    pub(super) async fn open_tournament(
        &mut self,
        setup: Setup,
        has_chat: bool,
    ) -> Result<(), Refusal> {
        if setup.seats != 2 {
            return Err(Refusal::TournamentHasTwoSeats);
        }
        self.spend_tournament()?;
        let code = self.open_and_enter(Plan::Tournament { setup, has_chat }).await?;
        self.tell_invitation(code);
        Ok(())
    }

    pub(super) fn is_in_running_tournament(&self) -> bool {
        self.client.lock().player.tournament().is_some_and(|it| !it.is_final)
    }

    pub(super) async fn act_in_tournament(&self, action: TournamentAction) -> Result<(), Refusal> {
        self.client.lock().player.tournament().ok_or(Refusal::NotInTournament)?;
        self.act(Action::Tournament(action)).await
    }
}
