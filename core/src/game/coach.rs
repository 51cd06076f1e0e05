//! What the solver has to tell a player about a duel.

use serde::{Deserialize, Serialize};

use super::{Moves, PileMove, Piles, PlayedMove, Position, Rules, Solver, Takes, replay};

/// The winning takes in a position, and why the first of them wins.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hint {
    pub winning: Takes,
    /// Each take the opponent may reply with, paired with an answer that keeps the win.
    /// The answer is missing where their take ends the game.
    pub answers: Vec<(u8, Option<u8>)>,
    /// The next few piles that are lost for whoever faces them, largest first.
    /// Empty under `norepeat`, where the pile alone does not decide.
    pub targets: Vec<u16>,
    /// With several piles these two take the place of `answers` and `targets`: every winning move,
    /// and what each pile counts as.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub moves: Option<Vec<PileMove>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub values: Vec<u8>,
}

impl Hint {
    const MAX_TARGETS: usize = 8;

    pub fn new(position: Position) -> Self {
        let rules = position.rules();
        let solver = Solver::new(rules);
        let winning = solver.winning_takes(position);
        if let Some(piles) = position.piles() {
            let (moves, values) =
                (solver.winning_moves(position).collect(), solver.values_of(piles).collect());
            return Self { winning, moves: Some(moves), values, ..Self::default() };
        }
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
        Self { winning, answers, targets, ..Self::default() }
    }
}

/// A move that gave up a won duel.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mistake {
    pub ply: u16,
    pub seat: u8,
    /// The pile before the move.
    pub left: u16,
    pub take: u8,
    pub winning: Takes,
    /// With several piles: which one was taken from, what they were before, and every winning move.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pile: Option<u8>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub piles: Option<Piles>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub moves: Option<Vec<PileMove>>,
}

/// The mistakes among a duel's `moves`, up to the first move that is not legal.
pub fn review(rules: Rules, moves: &Moves) -> Vec<Mistake> {
    let solver = Solver::new(rules);
    let mistake = |(ply, PlayedMove { before, played, after }): (u16, PlayedMove)| {
        (solver.is_won(before) && solver.is_won(after)).then(|| Mistake {
            ply,
            seat: u8::from(ply % 2 == 1),
            left: before.left(),
            take: played.take,
            winning: solver.winning_takes(before),
            pile: before.piles().map(|_| played.pile),
            piles: before.piles(),
            moves: before.piles().map(|_| solver.winning_moves(before).collect()),
        })
    };
    (0..).zip(replay(rules, moves)).filter_map(mistake).collect()
}
