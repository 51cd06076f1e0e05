//! The bots. A [`Bot`] is made for one round, and chooses among the moves that its level allows.

use rand::{Rng, seq::IndexedRandom};
use serde::{Deserialize, Serialize};

use super::{
    Last, PileMove, Position, Rules, Solver,
    party::{self, PartyPlan},
};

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

/// With several piles, the end is near at this many sticks.
const FEW_STICKS: u16 = 10;

/// Chooses moves for the bot seats of one round.
#[derive(Clone, Debug)]
pub struct Bot {
    level: Level,
    plan: Plan,
}

#[derive(Clone, Debug)]
enum Plan {
    Duel(Solver),
    Party(PartyPlan),
    PartyWithPiles { seats: usize },
}

impl Bot {
    pub fn new(level: Level, rules: Rules, seats: usize) -> Self {
        let plan = match (seats, rules.piles()) {
            (2, _) => Plan::Duel(Solver::new(rules)),
            (_, None) => Plan::Party(PartyPlan::new(rules, seats)),
            (_, Some(_)) => Plan::PartyWithPiles { seats },
        };
        Self { level, plan }
    }

    /// One of [`Bot::candidates`] at random; `None` once the game is over.
    pub fn choose(&self, position: Position, rng: &mut impl Rng) -> Option<PileMove> {
        self.candidates(position).choose(rng).copied()
    }

    /// Every move this bot might make.
    pub(super) fn candidates(&self, position: Position) -> Vec<PileMove> {
        let mut moves = Vec::new();
        if self.level == Level::Perfect
            || (self.level == Level::Medium && is_near_the_end(position))
        {
            moves = self.sure_moves(position);
        }
        if moves.is_empty() && self.level != Level::Easy {
            moves.extend(
                position.moves().filter(|&played| !loses_at_once(position.play_legal(played))),
            );
        }
        if moves.is_empty() {
            moves.extend(position.moves());
        }
        moves
    }

    /// The moves that succeed whatever the others do.
    fn sure_moves(&self, position: Position) -> Vec<PileMove> {
        match &self.plan {
            Plan::Duel(solver) => solver.winning_moves(position).collect(),
            Plan::Party(plan) => {
                plan.sure_takes(position).iter().map(|take| PileMove { pile: 1, take }).collect()
            }
            Plan::PartyWithPiles { seats } if is_near_the_end(position) => {
                party::sure_moves(position, *seats)
            }
            Plan::PartyWithPiles { .. } => Vec::new(),
        }
    }
}

fn loses_at_once(after: Position) -> bool {
    match after.rules().last() {
        Last::Loses => after.is_over(),
        Last::Wins => {
            after.open_piles().nth(1).is_none()
                && after.moves().any(|played| after.play_legal(played).is_over())
        }
    }
}

/// With one pile, whether about two exchanges remain: eight sticks under the classic rules.
fn is_near_the_end(position: Position) -> bool {
    let takes = position.rules().takes();
    let two_exchanges = 2 * (u16::from(takes.smallest()) + u16::from(takes.largest()));
    position.left() <= position.piles().map_or(two_exchanges, |_| FEW_STICKS)
}
