//! The positions of a game, for trying a program on them.

use std::collections::BTreeSet;

use rand::{RngExt, SeedableRng, rngs::SmallRng};

use super::{Piles, Position, Rules};

pub const MAX_POSITIONS: usize = 2000;

pub struct Survey {
    /// Those that have a move, the nearest to the end first.
    pub positions: Vec<Position>,
    /// How many the game has.
    pub total: u64,
}

/// Every position or, if there are too many, all the smallest and a sample that is always the same.
pub fn survey(rules: Rules) -> Survey {
    let Some(start) = rules.piles() else {
        let positions: Vec<_> = (rules.smallest_take().into()..=rules.total())
            .map(|left| Position::at(rules, left, None))
            .collect();
        return Survey { total: positions.len() as u64, positions };
    };
    let count =
        |most: u8| start.iter().map(|(_, size)| u64::from(size.min(most)) + 1).product::<u64>();
    let total = count(Piles::MAX_SIZE) - count(rules.smallest_take() - 1);
    let position = |sizes: &[u8]| {
        Position::with_piles(rules, Piles::new(sizes).expect("none is larger than at the start"))
    };

    let room = if total > MAX_POSITIONS as u64 { MAX_POSITIONS / 2 } else { usize::MAX };
    let mut chosen: BTreeSet<_> = smallest(start.sizes(), room)
        .into_iter()
        .chain([start.into()])
        .filter(|sizes| !position(sizes).is_over())
        .collect();
    let mut rng = SmallRng::seed_from_u64(0);
    while (chosen.len() as u64) < total.min(MAX_POSITIONS as u64) {
        let sizes: Vec<u8> = start.iter().map(|(_, size)| rng.random_range(0..=size)).collect();
        chosen.extend((!position(&sizes).is_over()).then_some(sizes));
    }
    let mut positions: Vec<_> = chosen.iter().map(|sizes| position(sizes)).collect();
    positions.sort_by_key(|position| position.left());
    Survey { positions, total }
}

/// All the piles with no sticks in all, then with one, and so on while they fit in `room`.
fn smallest(start: &[u8], room: usize) -> Vec<Vec<u8>> {
    let (mut all, mut level) = (Vec::new(), BTreeSet::from([vec![0; start.len()]]));
    while !level.is_empty() && all.len() + level.len() <= room {
        let mut next = BTreeSet::new();
        for sizes in &level {
            for pile in (0..start.len()).filter(|&pile| sizes[pile] < start[pile]) {
                let mut larger = sizes.clone();
                larger[pile] += 1;
                next.insert(larger);
            }
        }
        all.extend(std::mem::replace(&mut level, next));
    }
    all
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Last;

    #[test]
    fn it_has_every_position_or_the_small_ones_and_a_sample() {
        let counts = |rules| {
            let Survey { positions, total } = survey(rules);
            (positions.len(), total)
        };
        assert_eq!(counts(Rules::STICKS_21), (21, 21));
        assert_eq!(counts(Rules::usual_nim(&[1, 3, 5, 7])), (383, 383));
        assert_eq!(counts(Rules::nim(&[99, 9, 9], &[99], Last::Wins).unwrap()), (100, 100));
        assert_eq!(counts(Rules::usual_nim(&[99; 8])), (2000, 100_u64.pow(8) - 1));
        let sample = survey(Rules::usual_nim(&[99; 3])).positions;
        assert_eq!(sample.iter().filter(|position| position.left() <= 10).count(), 285);
        assert_eq!(sample, survey(Rules::usual_nim(&[99; 3])).positions);
    }
}
