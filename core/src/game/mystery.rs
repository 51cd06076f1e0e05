//! Fresh rules for each round of `mystery`.

use std::ops::RangeInclusive;

use rand::{Rng, RngExt, seq::IteratorRandom};

use super::{Last, Position, Rules, Solver};

/// How many moves a drawn game lasts at its average take.
pub(super) const LENGTH: RangeInclusive<u16> = 7..=14;

/// Draws rules worth playing. A fair coin decides which seat of a duel can force the win.
pub fn draw_mystery(rng: &mut impl Rng) -> Rules {
    let first_wins: bool = rng.random();
    loop {
        let rules = candidate(rng);
        let solver = Solver::new(rules);
        if solver.is_won(Position::start(rules)) == first_wins
            && LENGTH.contains(&typical_length(rules))
            && !is_trivial(rules, &solver)
        {
            return rules;
        }
    }
}

fn candidate(rng: &mut impl Rng) -> Rules {
    let count = rng.random_range(2..=4);
    let takes = (1..=7).sample(rng, count);
    let last = if rng.random() { Last::Wins } else { Last::Loses };
    Rules::new(rng.random_range(15..=50), &takes, last)
        .expect("every amount is smaller than the total")
        .with_norepeat(rng.random_ratio(1, 4))
}

pub(super) fn typical_length(rules: Rules) -> u16 {
    let amounts = rules.takes().iter().map(u16::from);
    let (count, sum) = amounts.fold((0, 0), |(count, sum), take| (count + 1, sum + take));
    rules.total() * count / sum
}

/// Whether the classic trick wins, or choices hardly matter, as with takes of 1 and 3.
pub(super) fn is_trivial(rules: Rules, solver: &Solver) -> bool {
    let piles = || (1..=rules.total()).map(|left| Position::at(rules, left, None));
    let lost: Vec<u16> =
        (piles().filter(|&pile| !solver.is_won(pile))).map(Position::left).collect();
    let every_fourth = lost.windows(2).all(|pair| pair[1] - pair[0] == 4);
    let real_choices = piles()
        .filter(|&pile| (1..pile.legal_takes().len()).contains(&solver.winning_takes(pile).len()))
        .count();
    every_fourth || real_choices * 3 < usize::from(rules.total())
}
