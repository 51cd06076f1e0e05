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
        let takes: Vec<usize> = rules.takes().iter().map(usize::from).collect();
        let piles = usize::from(rules.total()) + 1;
        // `fitting` has a bit for each amount that a pile allows.
        let (mut good, mut fitting) = (vec![0_u8; piles], vec![0_u8; piles]);
        for left in 0..piles {
            for (index, &take) in takes.iter().enumerate().take_while(|&(_, &take)| take <= left) {
                let (bit, after) = (1 << index, left - take);
                let is_barred = rules.norepeat() && fitting[after] != bit;
                let opponent_wins = match fitting[after] {
                    0 => rules.last() == Last::Loses,
                    _ if is_barred => good[after] & !bit != 0,
                    _ => good[after] != 0,
                };
                fitting[left] |= bit;
                good[left] |= if opponent_wins { 0 } else { bit };
            }
        }
        Self { rules, good }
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
