//! The daily puzzle: five games that follow from the date alone. Its random numbers are its own,
//! so that no new version of a dependency can change a day's games.

use std::collections::HashMap;

use super::{Bot, Last, Level, PileMove, Position, Rules, Solver};

pub const GAMES: u8 = 5;

/// A random player's chance in each game lies between two neighbours of these.
const LUCK: [f64; GAMES as usize + 1] = [0.1, 0.02, 0.005, 0.001, 0.0001, 0.0];

/// SplitMix64.
struct Dice(u64);

impl Dice {
    fn roll(&mut self, least: u8, most: u8) -> u8 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        least + ((mixed ^ mixed >> 31) % (u64::from(most - least) + 1)) as u8
    }

    fn rolls(&mut self, count: u8, least: u8, most: u8) -> Vec<u8> {
        (0..count).map(|_| self.roll(least, most)).collect()
    }
}

/// The rules of game `number`, from 1, on a day counted from 1970. The player moves first, and can win.
pub fn rules(day: u32, number: u8) -> Rules {
    let (mut dice, index) = (Dice(u64::from(day) << 8 | u64::from(number)), usize::from(number));
    loop {
        let rules = candidate(number, &mut dice);
        let luck = luck(rules);
        if LUCK[index] < luck && luck <= LUCK[index - 1] {
            return rules;
        }
    }
}

fn candidate(number: u8, dice: &mut Dice) -> Rules {
    let last = [Last::Loses, Last::Wins][usize::from(dice.roll(0, 1))];
    let rules = match number {
        1 => Rules::new(dice.roll(9, 22).into(), &Vec::from_iter(1..=dice.roll(3, 5)), last),
        2 => {
            let count = dice.roll(2, 3);
            Rules::nim(&dice.rolls(count, 1, 7), &[], last)
        }
        3 => Rules::new(dice.roll(18, 36).into(), &[1, dice.roll(3, 4), dice.roll(5, 7)], last),
        4 => Rules::nim(&dice.rolls(3, 2, 11), &[], last),
        _ => {
            let count = dice.roll(4, 5);
            Rules::nim(&dice.rolls(count, 2, 12), &[], last)
        }
    };
    rules.expect("each of these has a first move")
}

/// The perfect bot's move, which is the same for everyone who reaches the position.
pub fn reply(bot: &Bot, position: Position) -> Option<PileMove> {
    let candidates = bot.candidates(position);
    let last = u8::try_from(candidates.len().checked_sub(1)?).unwrap_or(u8::MAX);
    let seed = u64::from(position.rules().total()) << 16 | u64::from(position.left());
    Some(candidates[usize::from(Dice(seed).roll(0, last))])
}

/// How likely a player who moves at random is to win.
pub(super) fn luck(rules: Rules) -> f64 {
    fn from(
        position: Position,
        solver: &Solver,
        bot: &Bot,
        known: &mut HashMap<Position, f64>,
    ) -> f64 {
        if position.is_over() {
            return f64::from(u8::from(solver.is_won(position)));
        }
        known.get(&position).copied().unwrap_or_else(|| {
            let after = |played| {
                let theirs = position.play_legal(played);
                reply(bot, theirs)
                    .map_or(1.0, |answer| from(theirs.play_legal(answer), solver, bot, known))
            };
            let luck = solver.winning_moves(position).map(after).sum::<f64>()
                / position.moves().count() as f64;
            *known.entry(position).or_insert(luck)
        })
    }
    from(
        Position::start(rules),
        &Solver::new(rules),
        &Bot::new(Level::Perfect, rules, 2),
        &mut HashMap::new(),
    )
}
