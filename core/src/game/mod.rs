//! The engine: rules, positions, an exact solver, the bots and the coach. It knows nothing of people
//! or of time. The `laststick` crate makes a part of it public, as `laststick::game`.

mod bot;
mod coach;
pub mod daily;
mod mystery;
mod party;
mod piles;
mod position;
mod rules;
mod solver;
mod survey;
mod takes;

pub use bot::{Bot, Level};
pub use coach::{Hint, Mistake, review};
pub use mystery::draw_mystery;
pub use piles::{Moves, PileMove, Piles};
pub(crate) use position::PositionFields;
pub use position::{IllegalMove, PlayedMove, Position, replay};
pub use rules::{Last, Rules, RulesError};
pub use solver::Solver;
pub use survey::{Survey, survey};
pub use takes::Takes;

#[cfg(test)]
mod nim_tests;
#[cfg(test)]
mod tests;
