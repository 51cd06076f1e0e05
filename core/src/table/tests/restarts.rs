use serde_json::{Value, json};

use super::*;

impl Fixture {
    fn restored(&self, damage: impl FnOnce(&mut Value)) -> Option<Table> {
        let mut stored = serde_json::to_value(self.table.snapshot()).unwrap();
        damage(&mut stored);
        let snapshot = serde_json::from_value(stored).ok()?;
        Table::restore(self.table.code, snapshot, self.table.timing, self.now)
    }

    fn restart(&mut self) {
        self.table = self.restored(|_| {}).unwrap();
        self.said.clear();
        self.read = [0; 10];
    }
}

#[test]
fn no_clock_runs_until_someone_is_back_and_then_all_run_in_full() {
    let mut fixture = Fixture::new(Kind::Private, "second", 2);
    fixture.take(1, 2).unwrap();
    fixture.wait(59);
    fixture.restart();
    fixture.wait(3000);
    fixture.resume(0).unwrap();
    let heard = fixture.heard(0);
    let [Event::Start(start), Event::Turn(turn)] = &heard[..] else { panic!("{heard:?}") };
    assert_eq!((&start.moves.takes[..], turn.clock), (&[2][..], Some(60)));
    fixture.wait(29);
    assert_eq!(fixture.result(), None);
    fixture.wait(1);
    assert_eq!(fixture.result(), Some((0, EndReason::Abandon)));
}

#[test]
fn a_table_that_nobody_returns_to_closes_with_no_result() {
    let mut fixture = Fixture::new(Kind::Match, "", 2);
    fixture.restart();
    fixture.wait(3600);
    assert!(fixture.table.is_closed() && !fixture.table.is_listed());
    assert_eq!(fixture.said, []);
}

#[test]
fn the_break_in_a_pair_survives_a_restart() {
    let mut fixture = Fixture::new(Kind::Match, "", 2);
    fixture.act(0, Action::Resign).unwrap();
    fixture.restart();
    fixture.wait(100);
    fixture.resume(0).unwrap();
    assert_eq!(fixture.heard(0).last(), Some(&Event::PairBreak { seconds: 15 }));
    fixture.wait(15);
    assert!(fixture.heard(0).contains(&Event::Pair { round: 2 }));
}

#[test]
fn an_impossible_state_is_not_restored() {
    let fixture = Fixture::new(Kind::Match, "", 2);
    for (place, value) in [
        ("/round/moves", json!([7])),
        ("/round/moves", json!([3, 3, 3, 3, 3, 3, 3])),
        ("/round/rules/takes", json!([])),
        ("/round/outcome", json!({"seat": 2, "won": false, "reason": "last"})),
        ("/setup/seats", json!(0)),
        ("/chairs", json!([])),
        ("/members/1/id", json!(0)),
        ("/members/1/tokens", json!([])),
        ("/pair/sides/0/0", json!(9)),
        ("/kind", json!({"course": {"lesson": 16}})),
    ] {
        let restored = fixture.restored(|stored| *stored.pointer_mut(place).unwrap() = value);
        assert!(restored.is_none(), "{place}");
    }
}

#[test]
fn a_turn_waits_for_a_player_whose_replica_is_gone() {
    let mut fixture = Fixture::new(Kind::Private, "first clock=5", 2);
    fixture.restart();
    fixture.table.mark_server_fault();
    fixture.resume(1).unwrap();
    fixture.wait(29);
    fixture.resume(0).unwrap();
    fixture.wait(4);
    assert_eq!(fixture.result(), None);
    fixture.wait(1);
    assert_eq!(fixture.result(), Some((0, EndReason::Timeout)));
}

#[test]
fn after_a_pause_every_clock_starts_in_full() {
    let mut fixture = Fixture::new(Kind::Private, "first clock=20", 2);
    fixture.act(1, Action::Disconnect).unwrap();
    fixture.now += secs(1000);
    let step = &mut Step { now: fixture.now, rng: &mut fixture.rng, effects: &mut Vec::new() };
    fixture.table.restart_clocks(step);
    fixture.wait(19);
    fixture.take(0, 1).unwrap();
    fixture.wait(10);
    assert_eq!(fixture.result(), None);
    fixture.wait(1);
    assert_eq!(fixture.result(), Some((1, EndReason::Abandon)));
}
