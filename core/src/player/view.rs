//! What a player has been told of their table.

use std::time::{Duration, Instant};

use crate::{
    game::{PileMove, Position, Rules},
    protocol::{Code, Course, DailyTry, Event, Game, Name, PerPlayer, Seat, SeatInfo, Token, Turn},
};

#[derive(Debug)]
pub struct TableView {
    pub code: Code,
    /// `None` for a spectator.
    pub token: Option<Token>,
    pub scene: Scene,
    pub is_paused: bool,
    /// A lesson has been introduced, and its round has yet to start.
    pub lesson_is_next: bool,
    pub lesson: Option<(Course, u8)>,
    pub daily: Option<DailyTry>,
    pub came_by_queue: bool,
    pub is_private: bool,
    pub is_host: bool,
    /// The humans who have or are promised a seat.
    pub people: u8,
    /// If this is set, `code` and `token` are the tournament's, and the rest is of one of its tables.
    pub tournament: Option<TournamentView>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct TournamentView {
    pub is_organiser: bool,
    pub has_chat: bool,
    pub is_final: bool,
    /// The game of the next round.
    pub game: Game,
    /// How many pairings were under way when the player was last told. A new round has one at least.
    pub playing: u8,
}

#[derive(Debug)]
pub enum Scene {
    /// The table has sent nothing yet.
    Arriving,
    MatchQueue(Game),
    WaitingRoom {
        game: Game,
        rules: Option<Rules>,
        is_party: bool,
    },
    Round(RoundView),
    /// In a tournament, at none of its tables.
    Tournament(Option<Rules>),
}

#[derive(Debug)]
pub struct RoundView {
    pub game: Game,
    pub position: Position,
    /// Kept only while the pile is small enough to show who took what.
    pub moves: Vec<u8>,
    pub is_lesson: bool,
    pub players: PerPlayer<SeatInfo>,
    pub you: Option<Seat>,
    /// `None` once the round is over.
    pub turn: Option<Turn>,
    pub deadline: Option<Instant>,
    pub was_challenged: bool,
    pub has_asked_rematch: bool,
    /// Between the two rounds of a rated pair.
    pub is_pair_break: bool,
    /// Which of a tournament pairing's two games this is.
    pub pairing: Option<u8>,
}

impl TableView {
    pub(super) fn new(code: Code, token: Option<Token>) -> Self {
        Self {
            code,
            token,
            scene: Scene::Arriving,
            is_paused: false,
            lesson_is_next: false,
            lesson: None,
            daily: None,
            came_by_queue: false,
            is_private: false,
            is_host: false,
            people: 0,
            tournament: None,
        }
    }

    /// The `rules` event for this table.
    pub fn rules(&self) -> Option<Event> {
        let (game, rules) = match &self.scene {
            Scene::Arriving => return None,
            Scene::MatchQueue(game) => (*game, game.default_rules()),
            Scene::WaitingRoom { game, rules, .. } => (*game, *rules),
            Scene::Round(round) => (round.game, Some(round.rules())),
            Scene::Tournament(rules) => (self.tournament?.game, *rules),
        };
        Some(Event::Rules { game, rules, next: false })
    }

    pub(super) fn apply(&mut self, event: &Event, own_name: Option<&Name>, now: Instant) {
        self.follow_tournament(event);
        match (event, &mut self.scene) {
            (Event::Start(start), _) => {
                let position = Position::after_moves(start.rules, &start.moves);
                let mut round =
                    RoundView::new(start.game, position, start.players.clone(), start.you);
                (round.is_lesson, round.pairing) = (self.lesson_is_next, start.pairing);
                self.lesson = self.lesson.filter(|_| round.is_lesson);
                if RoundView::can_draw(start.rules) {
                    round.moves.clone_from(&start.moves.takes);
                }
                (self.people, self.is_host) = (start.people, start.hosting);
                self.show(Scene::Round(round));
            }
            (&Event::Table { game, rules, .. }, _) => {
                self.is_private = true;
                self.show(Scene::WaitingRoom { game, rules, is_party: false });
            }
            (
                Event::Rules { game, rules, next: true },
                Scene::WaitingRoom { game: old, rules: old_rules, .. },
            ) => (*old, *old_rules) = (*game, *rules),
            (Event::Room { players, hosting, party, .. }, scene) => {
                (self.people, self.is_host) = (players.len() as u8, *hosting);
                if let Scene::WaitingRoom { is_party, .. } = scene {
                    *is_party = *party;
                }
            }
            (Event::Joined { .. }, _) => self.people = self.people.saturating_add(1),
            (Event::Left { spectator: false, .. }, _) => {
                self.people = self.people.saturating_sub(1)
            }
            (Event::Host { name }, _) => self.is_host = own_name == Some(name),
            (Event::Rematch { name, .. }, Scene::Round(round)) => {
                round.has_asked_rematch |= own_name == Some(name)
            }
            (Event::Waiting { game, .. }, _) => {
                self.came_by_queue = true;
                self.show(Scene::MatchQueue(*game));
            }
            (&Event::Lesson { course, number, .. }, _) => {
                (self.lesson_is_next, self.lesson) = (true, Some((course, number)))
            }
            (Event::Graduated { .. }, _) => self.lesson = None,
            (Event::Daily { so_far, .. }, _) => self.daily = Some(*so_far),
            (Event::Paused, _) => self.is_paused = true,
            (_, Scene::Round(round)) => round.apply(event, now),
            _ => {}
        }
    }

    fn follow_tournament(&mut self, event: &Event) {
        match (event, &mut self.tournament) {
            (Event::Tournament(info) | Event::Entered(info), old) => {
                let is_organiser = matches!(event, Event::Tournament(_));
                let tournament = TournamentView {
                    is_organiser,
                    has_chat: info.chat,
                    game: info.game,
                    ..old.unwrap_or_default()
                };
                *self = Self {
                    tournament: Some(tournament),
                    scene: Scene::Tournament(info.rules),
                    ..Self::new(self.code, self.token)
                };
            }
            (Event::TournamentRound { .. }, Some(tournament)) => tournament.playing = 1,
            (Event::Standings(standings), Some(tournament)) => {
                (tournament.playing, tournament.is_final) =
                    (standings.playing.len() as u8, standings.is_final);
            }
            (&Event::Rules { game, rules, next: true }, Some(tournament)) => {
                tournament.game = game;
                if let Scene::Tournament(old) = &mut self.scene {
                    *old = rules;
                }
            }
            _ => {}
        }
    }

    fn show(&mut self, scene: Scene) {
        (self.scene, self.is_paused, self.lesson_is_next) = (scene, false, false);
    }
}

impl RoundView {
    pub fn new(game: Game, position: Position, players: Vec<SeatInfo>, you: Option<Seat>) -> Self {
        Self {
            game,
            position,
            moves: Vec::new(),
            is_lesson: false,
            players: players.into(),
            you,
            turn: None,
            deadline: None,
            was_challenged: false,
            has_asked_rematch: false,
            is_pair_break: false,
            pairing: None,
        }
    }

    pub fn rules(&self) -> Rules {
        self.position.rules()
    }

    /// Whether each stick or number can be drawn.
    pub fn can_draw(rules: Rules) -> bool {
        rules.total() <= 60 && rules.piles().is_none()
    }

    /// For each stick or number that is gone, in order, the seat that took it.
    pub fn takers(&self) -> impl Iterator<Item = Seat> + Clone {
        let seats = (0..self.players.len() as Seat).cycle();
        self.moves
            .iter()
            .zip(seats)
            .flat_map(|(&take, seat)| std::iter::repeat_n(seat, take.into()))
    }

    pub fn player(&self, seat: Seat) -> Option<&SeatInfo> {
        self.players.get(usize::from(seat))
    }

    pub fn is_bot(&self, seat: Seat) -> bool {
        self.player(seat).is_some_and(|player| player.bot)
    }

    /// Whether this player, and not a stand-in, moves for the seat.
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

    fn apply(&mut self, event: &Event, now: Instant) {
        match event {
            Event::Turn(turn) => {
                self.turn = Some(*turn);
                self.deadline = turn.clock.map(|secs| now + Duration::from_secs(secs.into()));
            }
            Event::Move { take, pile, .. } => {
                self.position = self
                    .position
                    .play(PileMove { pile: pile.unwrap_or(1), take: *take })
                    .unwrap_or(self.position);
                self.moves.extend(Self::can_draw(self.rules()).then_some(*take));
            }
            Event::End { .. } => self.turn = None,
            Event::Challenger(_) => self.was_challenged = true,
            Event::PairBreak { .. } => self.is_pair_break = true,
            Event::PairEnd { .. } => self.is_pair_break = false,
            Event::StandIn { seat, .. } => {
                if let Some(player) = self.players.get_mut(usize::from(*seat)) {
                    player.bot = true;
                }
            }
            Event::Renamed { from, to } => {
                if let Some(player) = self.players.iter_mut().find(|player| player.name == *from) {
                    player.name = to.clone();
                }
            }
            _ => {}
        }
    }
}
