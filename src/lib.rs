//! Take-away games.
pub mod game;
