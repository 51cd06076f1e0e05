//! Who wins a duel with best play. One pile is solved by a table of every size, and several by the
//! theorems of Bouton and of Sprague and Grundy.

use super::{Last, PileMove, Piles, Position, Rules, Takes};

/// The exact outcome of every two-player position under one rule set.
#[derive(Clone, Debug)]
pub struct Solver {
    rules: Rules,
    /// For each pile, bit `i` is set if the `i`-th allowed amount leaves the opponent lost.
    /// That does not depend on the previous take, which only narrows the choice.
    good: Vec<u8>,
    /// Instead, with several piles: the Sprague-Grundy value of a pile of each size.
    values: Vec<u8>,
}

impl Solver {
    /// Solves every pile from empty up to the total.
    pub fn new(rules: Rules) -> Self {
        if rules.piles().is_some() {
            return Self { rules, good: Vec::new(), values: grundy_values(rules.takes()) };
        }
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
        Self { rules, good, values: Vec::new() }
    }

    /// Whether the player to move wins with best play.
    ///
    /// # Panics
    /// If the position belongs to other rules.
    pub fn is_won(&self, position: Position) -> bool {
        if let Some(piles) = position.piles() {
            assert_eq!(position.rules(), self.rules, "a position of another game");
            // Bouton's theorem. When the last stick loses, it is reversed once only single sticks are left.
            let is_reversed =
                self.rules.last() == Last::Loses && piles.sizes().iter().all(|&size| size <= 1);
            return (self.values_of(piles).fold(0, |sum, value| sum ^ value) != 0) != is_reversed;
        }
        let winning = self.winning_takes(position);
        if position.is_over() { self.rules.last() == Last::Loses } else { !winning.is_empty() }
    }

    /// The legal takes that force a win.
    ///
    /// # Panics
    /// If the position belongs to other rules.
    pub fn winning_takes(&self, position: Position) -> Takes {
        assert_eq!(position.rules(), self.rules, "a position of another game");
        if position.piles().is_some() {
            let amounts: Vec<u8> =
                self.winning_moves(position).map(|winning| winning.take).collect();
            return Takes::new(&amounts).expect("any amount wins from a pile in one way at most");
        }
        let legal = position.legal_takes();
        let mut bits = self.good[usize::from(position.left())];
        self.rules.takes().filter(|take| {
            let good = bits & 1 == 1;
            bits >>= 1;
            good && legal.contains(take)
        })
    }

    /// The legal moves that force a win, each with its pile.
    ///
    /// # Panics
    /// If the position belongs to other rules.
    pub fn winning_moves(&self, position: Position) -> impl Iterator<Item = PileMove> {
        position.moves().filter(move |&played| !self.is_won(position.play_legal(played)))
    }

    /// What each pile counts as: its size, unless the amounts are limited.
    pub(super) fn values_of(&self, piles: Piles) -> impl Iterator<Item = u8> {
        piles.iter().map(|(_, size)| self.values[usize::from(size)])
    }
}

/// The value of a pile is the least that no move from it leads to.
pub(super) fn grundy_values(takes: Takes) -> Vec<u8> {
    let mut values: Vec<u8> = Vec::new();
    for size in 0..=Piles::MAX_SIZE {
        let after = takes.iter().filter_map(|take| size.checked_sub(take));
        let reached = after.fold(0_u16, |bits, after| bits | 1 << values[usize::from(after)]);
        values.push(if takes.is_empty() { size } else { reached.trailing_ones() as u8 });
    }
    values
}
