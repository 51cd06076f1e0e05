use std::collections::HashMap;

use rand::{RngExt, SeedableRng, rngs::SmallRng, seq::IteratorRandom};

use super::*;

/// The rules restated from the manual, sharing no code with the engine.
struct BruteForce {
    takes: Vec<u16>,
    last_wins: bool,
    norepeat: bool,
    seats: usize,
    known: HashMap<(u16, u16, usize), bool>,
}

impl BruteForce {
    fn new(rules: Rules, seats: usize) -> Self {
        Self {
            takes: rules.takes().iter().map(u16::from).collect(),
            last_wins: rules.last() == Last::Wins,
            norepeat: rules.norepeat(),
            seats,
            known: HashMap::new(),
        }
    }

    fn legal(&self, left: u16, previous: u16) -> Vec<u16> {
        let mut legal: Vec<u16> = self.takes.iter().copied().filter(|&t| t <= left).collect();
        if self.norepeat && legal != [previous] {
            legal.retain(|&take| take != previous);
        }
        legal
    }

    /// Whether seat 0 succeeds against everyone else with `mover` to move.
    fn succeeds(&mut self, left: u16, previous: u16, mover: usize) -> bool {
        if let Some(&known) = self.known.get(&(left, previous, mover)) {
            return known;
        }
        let outcomes: Vec<bool> = (self.legal(left, previous).into_iter())
            .map(|take| self.succeeds(left - take, take, (mover + 1) % self.seats))
            .collect();
        let result = match mover {
            _ if outcomes.is_empty() => (mover == 1) == self.last_wins,
            0 => outcomes.contains(&true),
            _ => !outcomes.contains(&false),
        };
        self.known.insert((left, previous, mover), result);
        result
    }

    fn winning(&mut self, left: u16, previous: u16) -> Vec<u16> {
        let mut takes = self.legal(left, previous);
        takes.retain(|&take| self.succeeds(left - take, take, 1));
        takes
    }
}

fn amounts(takes: Takes) -> Vec<u16> {
    takes.iter().map(u16::from).collect()
}

fn candidates(bot: &Bot, position: Position) -> Takes {
    Takes::new(&bot.candidates(position).iter().map(|played| played.take).collect::<Vec<_>>())
        .unwrap()
}

fn random_rules(rng: &mut SmallRng) -> Rules {
    let count = rng.random_range(1..=8);
    let takes = (1..=12).sample(rng, count);
    let last = if rng.random() { Last::Wins } else { Last::Loses };
    let rules = Rules::new(rng.random_range(12..=70), &takes, last).unwrap();
    rules.with_norepeat(rng.random())
}

/// Calls `check` with every position of a random game under each of 150 random rule sets.
fn each_random_position(mut check: impl FnMut(Position, &[u8])) {
    let mut rng = SmallRng::seed_from_u64(21);
    for _ in 0..150 {
        let mut position = Position::start(random_rules(&mut rng));
        let mut moves = Vec::new();
        check(position, &moves);
        while let Some(take) = position.legal_takes().iter().choose(&mut rng) {
            position = position.after(take).unwrap();
            moves.push(take);
            check(position, &moves);
        }
    }
}

fn previous(moves: &[u8]) -> u16 {
    moves.last().copied().map_or(0, u16::from)
}

#[test]
fn losing_piles_are_the_known_ones() {
    let known: [(&[u8], Last, &[u16]); 6] = [
        (&[1, 2, 3], Last::Wins, &[0, 4, 8, 12, 16, 20, 24]),
        (&[1, 2, 3], Last::Loses, &[1, 5, 9, 13, 17, 21]),
        (&[1, 3, 4], Last::Wins, &[0, 2, 7, 9, 14, 16, 21, 23]),
        (&[1, 3, 4], Last::Loses, &[1, 3, 8, 10, 15, 17, 22, 24]),
        (&[2, 3, 5], Last::Wins, &[0, 1, 7, 8, 14, 15, 21, 22]),
        (&[2, 3, 5], Last::Loses, &[2, 3, 9, 10, 16, 17, 23, 24]),
    ];
    for (takes, last, expected) in known {
        let rules = Rules::new(24, takes, last).unwrap();
        let solver = Solver::new(rules);
        let lost: Vec<u16> =
            (0..=24).filter(|&left| !solver.is_won(Position::at(rules, left, None))).collect();
        assert_eq!(lost, expected, "{rules:?}");
    }
}

#[test]
fn impossible_rules_are_refused() {
    let error = |total, takes: &[u8]| Rules::new(total, takes, Last::Loses).err();
    assert_eq!(error(1, &[1]), Some(RulesError::Total));
    assert_eq!(error(1000, &[1]), Some(RulesError::Total));
    assert_eq!(error(21, &[]), Some(RulesError::Takes));
    assert_eq!(error(21, &[0, 1]), Some(RulesError::Takes));
    assert_eq!(error(999, &[100]), Some(RulesError::Takes));
    assert_eq!(error(21, &[1, 2, 3, 4, 5, 6, 7, 8, 9]), Some(RulesError::Takes));
    assert_eq!(error(4, &[5, 6]), Some(RulesError::NoFirstMove));
    assert_eq!(error(2, &[99, 2, 2]), None);
}

#[test]
fn solver_and_hints_agree_with_brute_force() {
    each_random_position(|position, moves| {
        let mut brute = BruteForce::new(position.rules(), 2);
        let (left, previous) = (position.left(), previous(moves));
        assert_eq!(amounts(position.legal_takes()), brute.legal(left, previous));
        assert_eq!(position.is_over(), position.legal_takes().is_empty());
        let won = Solver::new(position.rules()).is_won(position);
        assert_eq!(won, brute.succeeds(left, previous, 0), "{position:?}");

        let hint = Hint::new(position);
        assert_eq!(amounts(hint.winning), brute.winning(left, previous));
        for (reply, answer) in hint.answers {
            let left = left - u16::from(hint.winning.smallest() + reply);
            let expected = brute.winning(left, reply.into()).first().copied();
            assert_eq!(answer.map(u16::from), expected);
        }
        for target in hint.targets {
            assert!(!brute.succeeds(target, 0, 0));
        }
    });
}

#[test]
fn reviews_agree_with_brute_force() {
    each_random_position(|position, moves| {
        if !position.is_over() {
            return;
        }
        let mut brute = BruteForce::new(position.rules(), 2);
        let mut left = position.rules().total();
        let mut expected = Vec::new();
        for (ply, &take) in moves.iter().enumerate() {
            let winning = brute.winning(left, previous(&moves[..ply]));
            if !winning.is_empty() && !winning.contains(&take.into()) {
                expected.push((ply, ply % 2, take, winning));
            }
            left -= u16::from(take);
        }
        let found: Vec<_> = (review(position.rules(), &moves.to_vec().into()).iter())
            .map(|m| (m.ply.into(), m.seat.into(), m.take, amounts(m.winning)))
            .collect();
        assert_eq!(found, expected);
    });
}

/// Whether the bot wins some line of play from here, and whether its opponent does.
fn possible_winners(bot: &Bot, position: Position, bots_turn: bool) -> (bool, bool) {
    if position.is_over() {
        return (bots_turn, !bots_turn);
    }
    let takes = if bots_turn { candidates(bot, position) } else { position.legal_takes() };
    (takes.iter())
        .map(|take| possible_winners(bot, position.after(take).unwrap(), !bots_turn))
        .fold((false, false), |a, b| (a.0 || b.0, a.1 || b.1))
}

#[test]
fn perfect_wins_21_second_and_31_first_against_every_reply() {
    for (rules, moves_first) in [(Rules::STICKS_21, false), (Rules::BASKIN_ROBBINS_31, true)] {
        let bot = Bot::new(Level::Perfect, rules, 2);
        let winners = possible_winners(&bot, Position::start(rules), moves_first);
        assert_eq!(winners, (true, false));
    }
}

#[test]
fn a_thoughtful_newcomer_beats_medium_at_21() {
    let rules = Rules::STICKS_21;
    let (bot, solver) = (Bot::new(Level::Medium, rules, 2), Solver::new(rules));
    let mut rng = SmallRng::seed_from_u64(1);
    let mut play = || {
        let mut position = Position::start(rules);
        loop {
            // The newcomer sees as far as leaving nine.
            let seen = solver.winning_takes(position).filter(|_| position.left() <= 12);
            position = position.after(seen.or(position.legal_takes()).smallest()).unwrap();
            match bot.choose(position, &mut rng) {
                Some(played) => position = position.play(played).unwrap(),
                None => return false,
            }
            if position.is_over() {
                return true;
            }
        }
    };
    let wins = (0..1000).filter(|_| play()).count();
    assert!((600..1000).contains(&wins), "{wins} wins");
}

#[test]
fn only_easy_ends_the_game_needlessly() {
    each_random_position(|position, _| {
        let rules = position.rules();
        let goes_on = |take| !position.after(take).unwrap().is_over();
        for seats in [2, 3, 10] {
            let easy = Bot::new(Level::Easy, rules, seats);
            assert_eq!(candidates(&easy, position), position.legal_takes());
            if rules.last() == Last::Loses && position.legal_takes().iter().any(goes_on) {
                for level in [Level::Medium, Level::Perfect] {
                    let candidates = candidates(&Bot::new(level, rules, seats), position);
                    assert!(!candidates.is_empty() && candidates.iter().all(goes_on));
                }
            }
        }
    });
}

#[test]
fn party_bots_take_a_sure_thing_whenever_there_is_one() {
    let mut sure_things = 0;
    each_random_position(|position, moves| {
        let seats = 3 + moves.len() % 8;
        let mut brute = BruteForce::new(position.rules(), seats);
        let sure = brute.winning(position.left(), previous(moves));
        if !sure.is_empty() {
            let bot = Bot::new(Level::Perfect, position.rules(), seats);
            assert_eq!(amounts(candidates(&bot, position)), sure, "{position:?}");
            sure_things += 1;
        }
    });
    assert!(sure_things > 100);
}

#[test]
fn mysteries_are_varied_fair_and_worth_playing() {
    let mut rng = SmallRng::seed_from_u64(31);
    let draws: Vec<Rules> = (0..400).map(|_| draw_mystery(&mut rng)).collect();
    let mut first_wins = 0;
    for &rules in &draws {
        assert!(mystery::LENGTH.contains(&mystery::typical_length(rules)));
        first_wins += usize::from(BruteForce::new(rules, 2).succeeds(rules.total(), 0, 0));
    }
    assert!((170..=230).contains(&first_wins), "{first_wins} of 400");
    assert!(draws.iter().collect::<std::collections::HashSet<_>>().len() > 350);
    for trivial in [Rules::STICKS_21, Rules::new(30, &[1, 3], Last::Wins).unwrap()] {
        assert!(mystery::is_trivial(trivial, &Solver::new(trivial)));
    }
}
