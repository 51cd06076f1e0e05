//! One player's conversation, whatever door they came through.

mod menu;
mod travel;

use std::{net::IpAddr, sync::Arc};

use crate::{
    client::{Client, ClientId},
    lobby::{Lobby, Room},
    protocol::{Command, Event, Farewell, Move, Name, Preference, Question, Refusal},
    rate::Allowance,
    table::{Action, Input, Kind, Pass},
    text::{self, names},
};

const JSON_PROTOCOL: u8 = 1;

/// Dropping a session frees its name and gives up its seat. To have the seat held instead,
/// end it with [`Session::hang_up`].
pub struct Session {
    lobby: Arc<Lobby>,
    client: Arc<Client>,
    /// The address that wrong guesses count against.
    source: IpAddr,
    name: Name,
    place: Option<Place>,
    chat: Allowance,
    roster_key: usize,
    /// Whether a line has been understood yet. Until then this may be a port scanner.
    is_player: bool,
}

struct Place {
    room: Arc<Room>,
    /// `None` for a spectator.
    pass: Option<Pass>,
}

/// What the player was looking at when they pressed Enter.
#[derive(Clone, Copy)]
struct Context {
    json: bool,
    question: Option<Question>,
}

impl Session {
    pub fn new(lobby: Arc<Lobby>, client: Arc<Client>, source: IpAddr) -> Self {
        Self {
            name: lobby.names.claim_guest(client.id),
            roster_key: lobby.check_in(client.clone()),
            place: None,
            chat: Allowance::default(),
            is_player: false,
            lobby,
            client,
            source,
        }
    }

    pub fn greet(&mut self) {
        self.handle(Ok(Command::Menu));
    }

    pub fn is_player(&self) -> bool {
        self.is_player
    }

    pub fn handle_line(&mut self, line: &str) {
        let parsed = text::parse(line);
        if !self.is_player && parsed.as_ref().is_ok_and(|command| *command != Command::Empty) {
            self.is_player = true;
            tracing::info!("player arrived");
        }
        self.handle(parsed);
    }

    /// Answers one line, understood or not, in one write.
    pub fn handle(&mut self, line: Result<Command, Refusal>) {
        let (context, at_table) = {
            let mut output = self.client.lock();
            output.begin_reply();
            let screen = &mut output.screen;
            let context =
                Context { json: screen.preferences.json, question: screen.take_question() };
            (context, screen.is_at_table())
        };
        if !at_table && self.place.is_some() {
            self.accept_dismissal();
        }
        let outcome =
            line.and_then(|line| self.interpret(line, context)).and_then(|command| match command {
                Some(command) => self.run(command, context),
                None => Ok(()),
            });
        if let Err(refusal) = outcome {
            self.lobby.metrics.refused(refusal.code());
            self.client.tell(Event::Error(refusal));
            if let Some(about) = context.question {
                self.client.tell(Event::Question { about });
            }
        }
        self.client.lock().end_reply();
    }

    /// The connection is gone: the table holds the seat.
    pub fn hang_up(mut self) {
        let _ = self.exit(Action::Disconnect);
    }

    fn run(&mut self, command: Command, context: Context) -> Result<(), Refusal> {
        let starts_a_round = matches!(
            command,
            Command::Play(_)
                | Command::Match(_)
                | Command::Invite(_)
                | Command::Join(_)
                | Command::BareCode(_)
                | Command::Learn
                | Command::Rematch
                | Command::Start
        );
        if starts_a_round && self.lobby.is_stopping() {
            return Err(Refusal::Stopping);
        }
        match command {
            Command::Move(Move::Bare(n)) if context.json => {
                self.play(Action::Move(Move::Take(n)))?
            }
            Command::Move(said) => self.play(Action::Move(said))?,
            Command::Resign => self.play(Action::Resign)?,
            Command::Hint => self.hint()?,
            Command::Review => self.act_or_watch(Action::Review, Input::SpectatorReview)?,
            Command::Rematch => self.act(Action::Rematch)?,
            Command::Start => self.act(Action::Start)?,
            Command::Lock(locked) => self.act(Action::Lock(locked))?,
            Command::Remove(name) => self.act(Action::Remove(name))?,
            Command::Say(text) => self.say(text)?,

            Command::Play(setup) => _ = self.open(Kind::Solo, setup)?,
            Command::Learn => self.learn()?,
            Command::Invite(setup) => self.invite(setup)?,
            Command::Match(game) => self.find_match(game)?,
            Command::Join(Some(code)) | Command::BareCode(code) => self.join(code)?,
            Command::Join(None) if context.json => return Err(Refusal::BadCode),
            Command::Join(None) => self.client.tell(Event::Question { about: Question::Code }),
            Command::Watch(code) => self.watch(code)?,
            Command::Resume(token) => self.resume(token)?,
            Command::Leave => self.leave(context)?,
            Command::Quit => {
                let _ = self.exit(Action::Leave);
                self.client.dismiss(Farewell::Quit);
            }

            Command::Tables => self.client.tell(self.lobby.listings()),
            Command::Name(name) => self.rename(name)?,
            Command::Mute(name, muted) => self.mute(name, muted)?,
            Command::Prefer(preference) => self.prefer(preference, context),
            Command::PickCharset => self.client.tell(Event::Question { about: Question::Charset }),
            Command::Help(command) => self.client.tell(Event::Help { command }),
            Command::Rules(game) => self.show_rules(game),
            Command::Menu => self.show_menu()?,
            Command::Empty => self.repeat_prompt(context),
        }
        Ok(())
    }

    fn send(&self, input: Input) -> Result<(), Refusal> {
        let place = self.place.as_ref().ok_or(Refusal::NotAtTable)?;
        place.room.send(&self.lobby, &self.client, input).map(drop)
    }

    fn act(&self, action: Action) -> Result<(), Refusal> {
        let place = self.place.as_ref().ok_or(Refusal::NotAtTable)?;
        match (place.pass, &action) {
            (Some(pass), _) => self.send(Input::Act(pass, action)),
            (None, Action::Move(_) | Action::Resign) => Err(Refusal::NotPlaying),
            (None, _) => Err(Refusal::OnlyWatching),
        }
    }

    /// An action that needs a running round, which is what is missing away from a table too.
    fn play(&self, action: Action) -> Result<(), Refusal> {
        self.act(action).map_err(|refusal| match refusal {
            Refusal::NotAtTable => Refusal::NoRound,
            other => other,
        })
    }

    fn is_spectator(&self) -> bool {
        self.place.as_ref().is_some_and(|place| place.pass.is_none())
    }

    fn act_or_watch(&self, action: Action, as_spectator: Input) -> Result<(), Refusal> {
        if self.is_spectator() { self.send(as_spectator) } else { self.act(action) }
    }

    fn hint(&self) -> Result<(), Refusal> {
        if self.is_spectator() { Err(Refusal::HintAgainstHuman) } else { self.play(Action::Hint) }
    }

    fn say(&mut self, text: String) -> Result<(), Refusal> {
        self.place.as_ref().ok_or(Refusal::NotAtTable)?;
        if !self.chat.try_spend(self.lobby.chat_rate, self.lobby.now()) {
            return Err(Refusal::ChatTooFast);
        }
        self.act_or_watch(
            Action::Say(text.clone()),
            Input::Heckle { name: self.name.clone(), text },
        )
    }

    fn mute(&self, name: Name, muted: bool) -> Result<(), Refusal> {
        if muted && !self.client.lock().screen.can_mute() {
            return Err(Refusal::TooManyMuted);
        }
        self.client.tell(Event::Muted { name, muted });
        Ok(())
    }

    fn rename(&mut self, wanted: Option<Name>) -> Result<(), Refusal> {
        if let Some(name) = wanted.filter(|name| *name != self.name) {
            // The table hears of it, so it is limited like chat.
            if self.place.is_some() && !self.chat.try_spend(self.lobby.chat_rate, self.lobby.now())
            {
                return Err(Refusal::ChatTooFast);
            }
            if names::is_reserved(&name) || !self.take_name(&name, None) {
                return Err(Refusal::NameTaken);
            }
            let _not_seated = self.act(Action::Rename(name));
        }
        self.client.tell(Event::Welcome { name: self.name.clone() });
        Ok(())
    }

    /// Claims a name, which `donor` may be holding.
    fn take_name(&mut self, name: &Name, donor: Option<ClientId>) -> bool {
        let taken = self.lobby.names.exchange(self.client.id, Some(&self.name), name, donor);
        if taken {
            self.name = name.clone();
        }
        taken
    }

    fn prefer(&self, preference: Preference, context: Context) {
        self.client.tell(match preference {
            Preference::Json(true) => {
                Event::Hello { protocol: JSON_PROTOCOL, name: self.name.clone() }
            }
            _ => Event::Setting(preference),
        });
        let changes_the_words = matches!(preference, Preference::Lang(_) | Preference::Charset(_));
        if changes_the_words || preference == Preference::Json(false) {
            let json = context.json && changes_the_words;
            self.repeat_prompt(Context { json, question: None });
        }
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        let _ = self.exit(Action::Leave);
        self.lobby.names.release(self.client.id, &self.name);
        self.lobby.check_out(self.roster_key);
    }
}
