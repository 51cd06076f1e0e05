use serde_json::{Value, json};

use super::*;

impl Bench {
    fn restored(&self, damage: impl FnOnce(&mut Value)) -> Option<Table> {
        let mut stored = serde_json::to_value(self.table.snapshot()).unwrap();
        damage(&mut stored);
        let snapshot = serde_json::from_value(stored).ok()?;
        Table::restore(self.table.code, snapshot, self.table.timing, self.now)
    }

    fn restart(&mut self) {
        self.table = self.restored(|_| {}).unwrap();
        self.said.clear();
    }
}

#[test]
fn no_clock_runs_until_someone_is_back_and_then_all_run_in_full() {
    let mut bench = Bench::new(Kind::Private, "second", 2);
    bench.take(1, 2).unwrap();
    bench.wait(59);
    bench.restart();
    bench.wait(3000);
    bench.resume(0).unwrap();
    let heard = bench.heard(0);
    let [Event::Start(start), Event::Turn(turn)] = &heard[..] else { panic!("{heard:?}") };
    assert_eq!((&start.moves[..], turn.clock), (&[2][..], Some(60)));
    bench.wait(29);
    assert_eq!(bench.result(), None);
    bench.wait(1);
    assert_eq!(bench.result(), Some((0, EndReason::Abandon)));
}

#[test]
fn a_table_that_nobody_returns_to_closes_with_no_result() {
    let mut bench = Bench::new(Kind::Match, "", 2);
    bench.restart();
    bench.wait(3600);
    assert!(bench.table.is_closed() && !bench.table.is_listed());
    assert_eq!(bench.said, []);
}

#[test]
fn the_break_in_a_pair_survives_a_restart() {
    let mut bench = Bench::new(Kind::Match, "", 2);
    bench.act(0, Action::Resign).unwrap();
    bench.restart();
    bench.wait(100);
    bench.resume(0).unwrap();
    assert_eq!(bench.heard(0).last(), Some(&Event::PairBreak { seconds: 15 }));
    bench.wait(15);
    assert!(bench.heard(0).contains(&Event::Pair { round: 2 }));
}

#[test]
fn an_impossible_state_is_not_restored() {
    let bench = Bench::new(Kind::Match, "", 2);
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
        ("/kind", json!({"course": {"lesson": 8}})),
    ] {
        let restored = bench.restored(|stored| *stored.pointer_mut(place).unwrap() = value);
        assert!(restored.is_none(), "{place}");
    }
}

#[test]
fn a_turn_waits_for_a_player_whose_replica_is_gone() {
    let mut bench = Bench::new(Kind::Private, "first clock=5", 2);
    bench.restart();
    bench.table.strand_everyone();
    bench.resume(1).unwrap();
    bench.wait(29);
    bench.resume(0).unwrap();
    bench.wait(4);
    assert_eq!(bench.result(), None);
    bench.wait(1);
    assert_eq!(bench.result(), Some((0, EndReason::Timeout)));
}

#[test]
fn after_a_pause_every_clock_starts_in_full() {
    let mut bench = Bench::new(Kind::Private, "first clock=20", 2);
    bench.act(1, Action::Disconnect).unwrap();
    bench.now += secs(1000);
    let step = &mut Step { now: bench.now, rng: &mut bench.rng, effects: &mut Vec::new() };
    bench.table.restart_clocks(step);
    bench.wait(19);
    bench.take(0, 1).unwrap();
    bench.wait(10);
    assert_eq!(bench.result(), None);
    bench.wait(1);
    assert_eq!(bench.result(), Some((1, EndReason::Abandon)));
}
