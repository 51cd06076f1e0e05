//! Looking ahead with three or more seats.

use super::{Last, Position, Rules, Takes};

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
        let (just_moved, everyone) = (1 << (seats - 1), (1 << seats) - 1);
        let mut plan = Self { safe: Vec::new(), just_moved };
        for left in 0..rules.total().min(HORIZON) {
            let mut row = [0; Takes::MAX_COUNT];
            for (cell, previous) in row.iter_mut().zip(rules.takes().iter()) {
                let here = Position::at(rules, left, Some(previous));
                let outlooks = plan.outlooks(here).map(|(_, bits)| bits);
                *cell = match (here.is_over(), rules.last()) {
                    (true, Last::Wins) => just_moved,
                    (true, _) => everyone & !just_moved,
                    (false, _) => {
                        let (any, all) = outlooks
                            .fold((0, everyone), |(any, all), bits| (any | bits, all & bits));
                        (all << 1) & everyone | u16::from(any & just_moved != 0)
                    }
                };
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
