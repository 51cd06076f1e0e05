//! Getting to a table and away from it.
//!
//! A session only ever seats itself, and leaves one table before it enters the next, so nobody
//! is seated twice. It checks the next table first, so a wrong code costs no seat.

use std::sync::Arc;

use super::{Context, Place, Session};
use crate::{
    lobby::Room,
    protocol::{Code, Dismissal, Event, Game, Invitation, Refusal, Setup, Token},
    table::{Action, Input, Kind, Table},
};

impl Session {
    pub(super) fn open(&mut self, kind: Kind, setup: Setup) -> Result<Code, Refusal> {
        self.exit(Action::MoveOn)?;
        let room = self.lobby.open(kind, setup);
        let code = room.code;
        self.sit(room).map(|()| code)
    }

    pub(super) fn learn(&mut self) -> Result<(), Refusal> {
        self.open(Kind::Course { lesson: 0 }, Setup::new(Game::Sticks)).map(drop)
    }

    pub(super) fn invite(&mut self, setup: Setup) -> Result<(), Refusal> {
        let code = self.open(Kind::Private, setup)?;
        let config = &self.lobby.config;
        self.client.tell(Event::Invitation(Box::new(Invitation {
            code,
            telnet: config.public_telnet.clone(),
            ssh: config.public_ssh.clone(),
            web: config.public_web.as_ref().map(|url| url.0.clone()),
        })));
        Ok(())
    }

    pub(super) fn find_match(&mut self, game: Game) -> Result<(), Refusal> {
        self.exit(Action::MoveOn)?;
        // Each failure uses up a table whose first player has left or got the bot.
        while self.sit(self.lobby.pair(game)).is_err() {}
        Ok(())
    }

    pub(super) fn join(&mut self, code: Code) -> Result<(), Refusal> {
        let room = self.look_up(code, Table::admits)?;
        self.move_to(|session| session.sit(room))
    }

    pub(super) fn watch(&mut self, code: Code) -> Result<(), Refusal> {
        let room = self.look_up(code, Table::is_open)?;
        self.move_to(|session| session.enter(room, Input::Watch))
    }

    pub(super) fn resume(&mut self, token: Token) -> Result<(), Refusal> {
        // The token is tried first: a valid one is never throttled.
        let found =
            self.lobby.find(token.code()).and_then(|room| Ok((room.seat_for(token)?, room)));
        let ((name, holder), room) = found.map_err(|_| self.wrong_guess(Refusal::BadToken))?;
        let resume = |session: &mut Self| session.enter(room, Input::Resume { token });
        if holder == Some(self.client.id) {
            return resume(self);
        }
        self.move_to(resume)?;
        if !self.take_name(&name, holder) {
            // Someone took the name while the seat was held.
            self.act(Action::Rename(self.name.clone()))?;
        }
        Ok(())
    }

    pub(super) fn leave(&mut self, context: Context) -> Result<(), Refusal> {
        match self.place {
            Some(_) => self.return_to_menu(Action::Leave),
            None if context.question.is_some() => self.show_menu(),
            None => Err(Refusal::NotAtTable),
        }
    }

    pub(super) fn return_to_menu(&mut self, how: Action) -> Result<(), Refusal> {
        self.exit(how)?;
        self.client.tell(Event::Dismissed { reason: Dismissal::Left });
        Ok(())
    }

    /// The table has sent this player back to the menu.
    pub(super) fn accept_dismissal(&mut self) {
        let _ = self.exit(Action::Leave);
        // Whoever resumed the seat took its name along.
        if !self.take_name(&self.name.clone(), None) {
            self.name = self.lobby.names.claim_guest(self.client.id);
        }
    }

    /// Leaves the current table, if any. Only [`Action::MoveOn`] can be refused.
    pub(super) fn exit(&mut self, how: Action) -> Result<(), Refusal> {
        match &self.place {
            Some(Place { room, pass: None }) => room.stop_watching(self.client.id),
            Some(_) if self.act(how) == Err(Refusal::RoundRunning) => {
                return Err(Refusal::RoundRunning);
            }
            _ => {}
        }
        self.place = None;
        Ok(())
    }

    fn look_up(
        &self,
        code: Code,
        check: fn(&Table) -> Result<(), Refusal>,
    ) -> Result<Arc<Room>, Refusal> {
        if self.place.as_ref().is_some_and(|place| place.room.code == code && place.pass.is_some())
        {
            return Err(Refusal::AlreadyHere);
        }
        // Past the limit even a right code is refused, or guessing could go on.
        if !self.lobby.guesses.may_guess(self.source, self.lobby.now()) {
            return Err(Refusal::TooManyGuesses);
        }
        let room = self.lobby.find(code).map_err(|refusal| self.wrong_guess(refusal))?;
        room.inspect(check).map(|()| room)
    }

    pub(super) fn wrong_guess(&self, refusal: Refusal) -> Refusal {
        let within_limit = self.lobby.guesses.count_wrong(self.source, self.lobby.now());
        if within_limit { refusal } else { Refusal::TooManyGuesses }
    }

    /// Leaves for a table that may, in the last instant, have filled or closed.
    fn move_to(
        &mut self,
        enter: impl FnOnce(&mut Self) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        let was_at_table = self.place.is_some();
        self.exit(Action::MoveOn)?;
        enter(self).inspect_err(|_| {
            if was_at_table {
                self.client.tell(Event::Dismissed { reason: Dismissal::Left });
            }
        })
    }

    fn sit(&mut self, room: Arc<Room>) -> Result<(), Refusal> {
        let token = Token::random(room.code, &mut rand::rng());
        self.enter(room, Input::Join { name: self.name.clone(), token })
    }

    fn enter(&mut self, room: Arc<Room>, input: Input) -> Result<(), Refusal> {
        let pass = room.send(&self.lobby, &self.client, input)?;
        self.place = Some(Place { room, pass });
        Ok(())
    }
}
