use rand::{Rng, seq::IteratorRandom};
use serde::{Deserialize, Serialize};

use super::{Last, Position, Rules, Solver, Takes};

/// How well a bot plays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Level {
    /// Takes any legal amount at random, even one that loses at once.
    Easy,
    /// Careless early and exact over the last few moves.
    #[default]
    Medium,
    /// Never gives up a won duel.
    Perfect,
}

/// The largest pile from which a party bot looks ahead to the end. It bounds the cost of a move.
const PARTY_HORIZON: u16 = 100;

/// Chooses moves for the bot seats of one round.
#[derive(Clone, Debug)]
pub(crate) struct Bot {
    level: Level,
    plan: Plan,
}

#[derive(Clone, Debug)]
enum Plan {
    Duel(Solver),
    Party { seats: usize },
}

impl Bot {
    pub fn new(level: Level, rules: Rules, seats: usize) -> Self {
        let plan = match seats {
            2 => Plan::Duel(Solver::new(rules)),
            _ => Plan::Party { seats },
        };
        Self { level, plan }
    }

    /// One of [`Bot::candidates`] at random; `None` once the game is over.
    pub fn choose(&self, position: Position, rng: &mut impl Rng) -> Option<u8> {
        self.candidates(position).iter().choose(rng)
    }

    /// Every move this bot might make.
    pub(super) fn candidates(&self, position: Position) -> Takes {
        let legal = position.legal_takes();
        let sensible = legal.filter(|take| !self.loses_at_once(position.after_legal(take)));
        match self.level {
            Level::Easy => legal,
            Level::Medium if !is_near_the_end(position) => sensible.or(legal),
            Level::Medium | Level::Perfect => self.sure_takes(position).or(sensible).or(legal),
        }
    }

    fn loses_at_once(&self, after: Position) -> bool {
        match after.rules().last() {
            Last::Loses => after.is_over(),
            Last::Wins => {
                (after.legal_takes().iter()).any(|take| after.after_legal(take).is_over())
            }
        }
    }

    /// The takes that succeed whatever the others do.
    fn sure_takes(&self, position: Position) -> Takes {
        match &self.plan {
            Plan::Duel(solver) => solver.winning_takes(position),
            Plan::Party { .. } if position.left() > PARTY_HORIZON => Takes::default(),
            Plan::Party { seats } => sure_party_takes(position, *seats),
        }
    }
}

/// Whether about two exchanges remain: eight sticks under the classic rules.
fn is_near_the_end(position: Position) -> bool {
    let takes = position.rules().takes();
    position.left() <= 2 * (u16::from(takes.smallest()) + u16::from(takes.largest()))
}

/// The takes that escape the loss, or secure the win, even if all other seats conspire.
fn sure_party_takes(position: Position, seats: usize) -> Takes {
    let rules = position.rules();
    let index_of = |take| rules.takes().iter().take_while(|&t| t < take).count();
    // In `safe[left][index of the previous take]`, bit `k` says that the seat which moves
    // `k` turns from now is sure to succeed.
    let mut safe: Vec<[u16; Takes::MAX_COUNT]> = Vec::new();
    let just_moved = 1 << (seats - 1);
    let everyone = (1 << seats) - 1;
    let outlook = |safe: &[[u16; Takes::MAX_COUNT]], from: Position, take: u8| {
        safe[usize::from(from.after_legal(take).left())][index_of(take)]
    };
    for left in 0..position.left() {
        let mut row = [0; Takes::MAX_COUNT];
        for (cell, previous) in row.iter_mut().zip(rules.takes().iter()) {
            let here = Position::at(rules, left, Some(previous));
            let outlooks = (here.legal_takes().iter()).map(|take| outlook(&safe, here, take));
            *cell = match (here.is_over(), rules.last()) {
                (true, Last::Wins) => just_moved,
                (true, _) => everyone & !just_moved,
                (false, _) => {
                    let mover = outlooks.clone().any(|bits| bits & just_moved != 0);
                    let others = outlooks.fold(everyone, |all, bits| all & bits);
                    (others << 1) & everyone | u16::from(mover)
                }
            };
        }
        safe.push(row);
    }
    (position.legal_takes()).filter(|take| outlook(&safe, position, take) & just_moved != 0)
}
