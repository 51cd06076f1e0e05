use rand::{Rng, seq::IteratorRandom};
use serde::{Deserialize, Serialize};

use super::{Last, Position, Rules, Solver, Takes, party::PartyPlan};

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

/// Chooses moves for the bot seats of one round.
#[derive(Clone, Debug)]
pub(crate) struct Bot {
    level: Level,
    plan: Plan,
}

#[derive(Clone, Debug)]
enum Plan {
    Duel(Solver),
    Party(PartyPlan),
}

impl Bot {
    pub fn new(level: Level, rules: Rules, seats: usize) -> Self {
        let plan = match seats {
            2 => Plan::Duel(Solver::new(rules)),
            _ => Plan::Party(PartyPlan::new(rules, seats)),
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
            Plan::Party(plan) => plan.sure_takes(position),
        }
    }
}

/// Whether about two exchanges remain: eight sticks under the classic rules.
fn is_near_the_end(position: Position) -> bool {
    let takes = position.rules().takes();
    position.left() <= 2 * (u16::from(takes.smallest()) + u16::from(takes.largest()))
}
