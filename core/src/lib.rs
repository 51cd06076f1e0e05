//! All of laststick that needs no I/O: the games, what happens at a table or in a tournament, and
//! the words for it. It is given the time and a random source, and answers with events.
//!
//! It must never depend on tokio. That keeps it deterministic, so that tests can run it on virtual
//! time, and lets it compile while the server's slow dependencies do.

pub mod game;
pub mod player;
pub mod protocol;
pub mod table;
pub mod text;
pub mod tournament;
