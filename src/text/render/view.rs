//! What a player's screen remembers of the events so far.

use std::time::{Duration, Instant};

use smallvec::SmallVec;

use crate::{
    game::Rules,
    protocol::{Code, Dismissal, Event, Game, Question, Seat, SeatInfo, Turn},
};

#[derive(Debug, Default)]
pub struct View {
    pub scene: Scene,
    pub question: Option<Question>,
    /// The table whose token has been shown.
    pub seated_at: Option<Code>,
    /// Whether the player has yet to be asked about the scene as it now is.
    pub changed: bool,
    /// A lesson's introduction stands in for the next round's own.
    pub lesson_introduced: bool,
    pub dismissal: Option<Dismissal>,
    pub is_paused: bool,
    pub is_closing: bool,
}

#[derive(Debug, Default)]
pub enum Scene {
    #[default]
    Menu,
    Queue(Game),
    Room {
        game: Game,
        rules: Option<Rules>,
    },
    Round(Box<RoundView>),
}

#[derive(Debug)]
pub struct RoundView {
    pub game: Game,
    pub rules: Rules,
    /// `None` in a replay.
    pub code: Option<Code>,
    pub players: SmallVec<[SeatInfo; 2]>,
    pub you: Option<Seat>,
    pub left: u16,
    /// `None` once the round is over.
    pub turn: Option<Turn>,
    pub deadline: Option<Instant>,
}

impl RoundView {
    pub fn player(&self, seat: Seat) -> Option<&SeatInfo> {
        self.players.get(usize::from(seat))
    }

    pub fn is_bot(&self, seat: Seat) -> bool {
        self.player(seat).is_some_and(|player| player.bot)
    }

    /// Whether the reader's own moves fill this seat.
    pub fn is_mine(&self, seat: Seat) -> bool {
        self.you == Some(seat) && !self.is_bot(seat)
    }

    pub fn plays(&self) -> bool {
        self.you.is_some_and(|seat| self.is_mine(seat))
    }

    pub fn is_my_turn(&self) -> bool {
        self.turn.is_some_and(|turn| self.is_mine(turn.seat))
    }

    pub fn is_duel(&self) -> bool {
        self.players.len() == 2
    }

    pub fn is_duel_with_bot(&self) -> bool {
        self.is_duel() && self.plays() && self.players.iter().any(|player| player.bot)
    }

    /// The count at which `left` remains.
    pub fn count(&self, left: u16) -> u16 {
        self.rules.total().saturating_sub(left)
    }
}

impl View {
    pub fn round(&self) -> Option<&RoundView> {
        match &self.scene {
            Scene::Round(round) => Some(round),
            _ => None,
        }
    }

    /// Whether things stand still until this player types.
    pub fn wants_input(&self) -> bool {
        self.question.is_some()
            || match &self.scene {
                _ if self.is_paused => false,
                Scene::Menu => true,
                Scene::Queue(_) | Scene::Room { .. } => false,
                Scene::Round(round) if round.turn.is_some() => round.is_my_turn(),
                Scene::Round(_) => self.seated_at.is_some(),
            }
    }

    pub fn rules_event(&self) -> Option<Event> {
        let (game, rules) = match &self.scene {
            Scene::Menu => return None,
            Scene::Queue(game) => (*game, game.default_rules()),
            Scene::Room { game, rules } => (*game, *rules),
            Scene::Round(round) => (round.game, Some(round.rules)),
        };
        Some(Event::Rules { game, rules })
    }

    /// Follows an event. Returns whether it was the player's loss of a duel to a bot.
    pub fn observe(&mut self, event: &Event, now: Instant) -> bool {
        match (event, &mut self.scene) {
            (Event::Turn(turn), Scene::Round(round)) => {
                round.turn = Some(*turn);
                round.deadline = turn.clock.map(|secs| now + Duration::from_secs(secs.into()));
                self.changed = true;
            }
            (Event::Move { left, .. }, Scene::Round(round)) => round.left = *left,
            (Event::End { losers, .. }, Scene::Round(round)) => {
                let was_running = round.turn.take().is_some();
                self.changed = true;
                let lost = round.you.is_some_and(|seat| losers.contains(&seat));
                return was_running && lost && round.is_duel_with_bot();
            }
            (Event::StandIn { seat, .. }, Scene::Round(round)) => {
                if let Some(player) = round.players.get_mut(usize::from(*seat)) {
                    player.bot = true;
                }
            }
            (Event::Renamed { from, to }, Scene::Round(round)) => {
                if let Some(player) = round.players.iter_mut().find(|p| p.name == *from) {
                    player.name = to.clone();
                }
            }
            (Event::Start(start), _) => {
                let taken: u16 = start.moves.iter().copied().map(u16::from).sum();
                let round = RoundView {
                    code: Some(start.code),
                    game: start.game,
                    rules: start.rules,
                    players: start.players[..].into(),
                    you: start.you,
                    left: start.rules.total().saturating_sub(taken),
                    turn: None,
                    deadline: None,
                };
                self.enter(Scene::Round(Box::new(round)), start.resume.map(|_| start.code));
            }
            (&Event::Table { code, resume, game, rules }, _) => {
                self.enter(Scene::Room { game, rules }, resume.map(|_| code));
            }
            (Event::Waiting { game, .. }, _) => self.enter(Scene::Queue(*game), None),
            (Event::Dismissed { reason }, _) => {
                self.enter(Scene::Menu, None);
                self.dismissal = Some(*reason);
            }
            (Event::Question { about }, _) => self.question = Some(*about),
            (Event::Lesson { .. }, _) => self.lesson_introduced = true,
            (Event::Paused, _) => self.is_paused = true,
            (Event::Bye { .. }, _) => self.is_closing = true,
            _ => {}
        }
        false
    }

    fn enter(&mut self, scene: Scene, seated_at: Option<Code>) {
        *self =
            Self { scene, seated_at, question: self.question, changed: true, ..Self::default() };
    }
}
