//! The engine: rules, positions, an exact solver and the bots. It does no I/O.
//!
//! ```
//! use laststick::game::{Last, Position, Rules, Solver};
//!
//! let rules = Rules::new(21, &[1, 2, 3], Last::Loses)?;
//! let solver = Solver::new(rules);
//! let opening = Position::start(rules);
//! assert!(!solver.is_won(opening));
//!
//! let reply = solver.winning_takes(opening.after(1)?);
//! assert_eq!(reply.iter().collect::<Vec<_>>(), [3]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bot;
mod coach;
pub(crate) mod daily;
mod mystery;
mod party;
mod piles;
mod position;
mod rules;
mod solver;
mod survey;
mod takes;

pub(crate) use bot::Bot;
pub use bot::Level;
pub(crate) use coach::{Hint, Mistake, review};
pub(crate) use mystery::draw_mystery;
pub(crate) use piles::{Moves, PileMove, Piles};
pub use position::{IllegalMove, Position};
pub(crate) use position::{PlayedMove, replay};
pub use rules::{Last, Rules, RulesError};
pub use solver::Solver;
pub(crate) use survey::{Survey, survey};
pub use takes::Takes;

#[cfg(test)]
mod nim_tests;
#[cfg(test)]
mod tests;
