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

pub use laststick_core::game::{
    IllegalMove, Last, Level, PileMove, Piles, Position, Rules, RulesError, Solver, Takes,
};
pub(crate) use laststick_core::game::{Moves, Survey, review, survey};
