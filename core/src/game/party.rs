//! Looking ahead with three or more seats.

use std::collections::HashMap;

use super::{Last, PileMove, Piles, Position, Rules, Takes};

/// The largest pile from which a party bot looks ahead to the end.
const HORIZON: u16 = 100;

#[derive(Clone, Debug)]
pub struct PartyPlan {
    /// In `safe[left][index of the previous take]`, bit `k` says that the seat which moves
    /// `k` turns from now is sure to succeed.
    safe: Vec<[u16; Takes::MAX_COUNT]>,
    just_moved: u16,
}

impl PartyPlan {
    pub fn new(rules: Rules, seats: usize) -> Self {
        let mut plan = Self { safe: Vec::new(), just_moved: 1 << (seats - 1) };
        for left in 0..rules.total().min(HORIZON) {
            let mut row = [0; Takes::MAX_COUNT];
            for (cell, previous) in row.iter_mut().zip(rules.takes().iter()) {
                let here = Position::at(rules, left, Some(previous));
                *cell = combine(here, seats, plan.outlooks(here).map(|(_, bits)| bits));
            }
            plan.safe.push(row);
        }
        plan
    }

    /// Each legal take, with who is safe after it.
    fn outlooks(&self, from: Position) -> impl Iterator<Item = (u8, u16)> {
        let legal = from.legal_takes();
        (from.rules().takes().iter().enumerate())
            .filter(move |&(_, take)| legal.contains(take))
            .map(move |(index, take)| {
                (take, self.safe[usize::from(from.after_legal(take).left())][index])
            })
    }

    /// The takes that escape the loss, or secure the win, even if all other seats conspire.
    pub fn sure_takes(&self, position: Position) -> Takes {
        let is_sure = |take| {
            self.outlooks(position).any(|(this, bits)| this == take && bits & self.just_moved != 0)
        };
        position.legal_takes().filter(|take| position.left() <= HORIZON && is_sure(take))
    }
}

/// The same for several piles, by a search that only a few sticks keep small.
pub fn sure_moves(position: Position, seats: usize) -> Vec<PileMove> {
    let (mut known, just_moved) = (HashMap::new(), 1 << (seats - 1));
    position
        .moves()
        .filter(|&played| {
            safe_seats(position.play_legal(played), seats, &mut known) & just_moved != 0
        })
        .collect()
}

fn safe_seats(position: Position, seats: usize, known: &mut HashMap<Option<Piles>, u16>) -> u16 {
    let key = position.piles().map(Piles::sorted);
    known.get(&key).copied().unwrap_or_else(|| {
        let outlooks =
            position.moves().map(|played| safe_seats(position.play_legal(played), seats, known));
        let safe = combine(position, seats, outlooks);
        *known.entry(key).or_insert(safe)
    })
}

/// Who is safe in a position, given who is after each of its moves.
fn combine(position: Position, seats: usize, outlooks: impl Iterator<Item = u16>) -> u16 {
    let (just_moved, everyone) = (1 << (seats - 1), (1 << seats) - 1);
    let (any, all) = outlooks.fold((0, everyone), |(any, all), bits| (any | bits, all & bits));
    match (position.is_over(), position.rules().last()) {
        (true, Last::Wins) => just_moved,
        (true, _) => everyone & !just_moved,
        (false, _) => (all << 1) & everyone | u16::from(any & just_moved != 0),
    }
}
