use super::{Last, Position, Rules, Takes};

/// The exact outcome of every two-player position under one rule set.
#[derive(Clone, Debug)]
pub struct Solver {
    rules: Rules,
    /// For each pile, bit `i` is set if the `i`-th allowed amount leaves the opponent lost.
    /// That does not depend on the previous take, which only narrows the choice.
    good: Vec<u8>,
}

impl Solver {
    /// Solves every pile from empty up to the total.
    pub fn new(rules: Rules) -> Self {
        let mut solver = Self { rules, good: Vec::with_capacity(usize::from(rules.total()) + 1) };
        for left in 0..=rules.total() {
            let pile = Position::at(rules, left, None);
            // The amounts that fit are the smallest ones, so the indices agree with the rules'.
            let good = (pile.legal_takes().iter().enumerate())
                .filter(|&(_, take)| !solver.is_won(pile.after_legal(take)))
                .fold(0, |bits, (index, _)| bits | 1 << index);
            solver.good.push(good);
        }
        solver
    }

    /// Whether the player to move wins with best play.
    ///
    /// # Panics
    /// If the position belongs to other rules.
    pub fn is_won(&self, position: Position) -> bool {
        let winning = self.winning_takes(position);
        if position.is_over() { self.rules.last() == Last::Loses } else { !winning.is_empty() }
    }

    /// The legal takes that force a win.
    ///
    /// # Panics
    /// If the position belongs to other rules.
    pub fn winning_takes(&self, position: Position) -> Takes {
        assert_eq!(position.rules(), self.rules, "a position of another game");
        let legal = position.legal_takes();
        let mut bits = self.good[usize::from(position.left())];
        self.rules.takes().filter(|take| {
            let good = bits & 1 == 1;
            bits >>= 1;
            good && legal.contains(take)
        })
    }
}
