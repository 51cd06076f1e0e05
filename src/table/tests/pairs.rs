use super::*;

impl Bench {
    /// The winner of each pair that has ended, by order of arrival.
    fn pairs(&self) -> Vec<Option<usize>> {
        let winner = |pair: &PairRecord| pair.players.iter().position(|&p| Some(p) == pair.winner);
        let pairs = self.said.iter().filter_map(|effect| match effect {
            Effect::Record(fact) if let Fact::Pair(pair) = &**fact => Some(winner(pair)),
            _ => None,
        });
        pairs.collect()
    }
}

#[test]
fn a_pair_is_two_rounds_of_the_same_rules_with_the_seats_swapped() {
    for (second_loser, winner) in [(0, Some(1)), (1, None)] {
        let mut bench = Bench::new(Kind::Match, "mystery", 2);
        assert!(bench.heard(0).contains(&Event::Pair { round: 1 }));
        let (rules, opener) = (bench.round().position.rules(), bench.mover());
        bench.act(0, Action::Resign).unwrap();
        assert_eq!(bench.pairs(), []);
        bench.wait(15);
        assert_eq!((bench.round().position.rules(), bench.mover()), (rules, 1 - opener));
        bench.act(second_loser, Action::Resign).unwrap();
        assert_eq!((bench.pairs(), bench.table.next_deadline()), (vec![winner], None));
    }
}

#[test]
fn leaving_at_any_point_forfeits_the_pair_even_after_a_win() {
    for (wait, how) in [(0, Action::MoveOn), (15, Action::Leave), (15, Action::Disconnect)] {
        let mut bench = Bench::new(Kind::Match, "", 2);
        bench.act(0, Action::Resign).unwrap();
        bench.wait(wait);
        bench.act(1, how).unwrap();
        bench.wait(30);
        assert_eq!(bench.pairs(), [Some(0)]);
    }
}

#[test]
fn friends_guests_and_the_bot_are_not_rated() {
    assert!(Bench::new(Kind::Private, "", 2).table.pair.is_none());
    let mut bench = Bench::new(Kind::Match, "", 1);
    bench.wait(10);
    assert!(bench.table.pair.is_none() && bench.table.round.is_some());

    let mut bench = Bench::new(Kind::Match, "", 1);
    bench.act(0, Action::Identify(Person::guest(Name::trusted("Guest")))).unwrap();
    bench.join().unwrap();
    assert!(bench.table.pair.is_none() && bench.table.round.is_some());
}
