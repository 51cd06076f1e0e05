//! What the solver has to tell a player about a duel.

use serde::{Deserialize, Serialize};

use super::{PlayedMove, Position, Rules, Solver, Takes, replay};

/// The winning takes in a position, and why the first of them wins.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Hint {
    pub winning: Takes,
    /// Each take the opponent may reply with, paired with an answer that keeps the win.
    /// The answer is missing where their take ends the game.
    pub answers: Vec<(u8, Option<u8>)>,
    /// The next few piles that are lost for whoever faces them, largest first.
    /// Empty under `norepeat`, where the pile alone does not decide.
    pub targets: Vec<u16>,
}

impl Hint {
    const MAX_TARGETS: usize = 8;

    pub fn new(position: Position) -> Self {
        let rules = position.rules();
        let solver = Solver::new(rules);
        let winning = solver.winning_takes(position);
        let answers = winning.iter().next().map_or_else(Vec::new, |take| {
            let theirs = position.after_legal(take);
            let answer = |reply| solver.winning_takes(theirs.after_legal(reply)).iter().next();
            (theirs.legal_takes().iter()).map(|reply| (reply, answer(reply))).collect()
        });
        let targets = (0..position.left())
            .rev()
            .filter(|&left| !rules.norepeat() && !solver.is_won(Position::at(rules, left, None)))
            .take(Self::MAX_TARGETS)
            .collect();
        Self { winning, answers, targets }
    }
}

/// A move that gave up a won duel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Mistake {
    pub ply: u16,
    pub seat: u8,
    /// The pile before the move.
    pub left: u16,
    pub take: u8,
    pub winning: Takes,
}

/// The mistakes among a duel's `moves`, up to the first move that is not legal.
pub(crate) fn review(rules: Rules, moves: &[u8]) -> Vec<Mistake> {
    let solver = Solver::new(rules);
    let mistake = |(ply, PlayedMove { before, take, .. }): (u16, PlayedMove)| {
        let (winning, seat) = (solver.winning_takes(before), u8::from(ply % 2 == 1));
        let gave_up_a_win = !winning.is_empty() && !winning.contains(take);
        gave_up_a_win.then_some(Mistake { ply, seat, left: before.left(), take, winning })
    };
    (0..).zip(replay(rules, moves)).filter_map(mistake).collect()
}
