use super::*;

impl Fixture {
    /// The winner of each pair that has ended, by order of arrival.
    fn pairs(&self) -> Vec<Option<usize>> {
        let winner = |pair: &PairRecord| pair.players.iter().position(|&p| Some(p) == pair.winner);
        let pairs = self.said.iter().filter_map(|effect| match effect {
            Effect::Record(result) if let GameResult::Pair(pair) = &**result => Some(winner(pair)),
            _ => None,
        });
        pairs.collect()
    }
}

#[test]
fn a_pair_is_two_rounds_of_the_same_rules_with_the_seats_swapped() {
    for (second_loser, winner) in [(0, Some(1)), (1, None)] {
        let mut fixture = Fixture::new(Kind::Match, "mystery", 2);
        assert!(fixture.heard(0).contains(&Event::Pair { round: 1 }));
        let (rules, opener) = (fixture.round().position.rules(), fixture.mover());
        fixture.act(0, Action::Resign).unwrap();
        assert_eq!(fixture.pairs(), []);
        fixture.wait(15);
        assert_eq!((fixture.round().position.rules(), fixture.mover()), (rules, 1 - opener));
        fixture.act(second_loser, Action::Resign).unwrap();
        assert_eq!((fixture.pairs(), fixture.table.next_deadline()), (vec![winner], None));
    }
}

#[test]
fn leaving_at_any_point_forfeits_the_pair_even_after_a_win() {
    for (wait, how) in
        [(0, Action::LeaveUnlessPlaying), (15, Action::Leave), (15, Action::Disconnect)]
    {
        let mut fixture = Fixture::new(Kind::Match, "", 2);
        fixture.act(0, Action::Resign).unwrap();
        fixture.wait(wait);
        fixture.act(1, how).unwrap();
        fixture.wait(30);
        assert_eq!(fixture.pairs(), [Some(0)]);
    }
}

#[test]
fn friends_guests_and_the_bot_are_not_rated() {
    assert!(Fixture::new(Kind::Private, "", 2).table.rated_pair().is_none());
    let mut fixture = Fixture::new(Kind::Match, "", 1);
    fixture.wait(10);
    assert!(fixture.table.rated_pair().is_none() && fixture.table.round.is_some());

    let mut fixture = Fixture::new(Kind::Match, "", 1);
    fixture.act(0, Action::Identify(Person::guest(Name::trusted("Guest")))).unwrap();
    fixture.join().unwrap();
    assert!(fixture.table.rated_pair().is_none() && fixture.table.round.is_some());
}
