//! Rated pairs. With best play the turn order decides who wins, so two registered strangers are
//! rated on two rounds under the same rules, with the seats swapped.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::Series;
use crate::{
    game::Rules,
    protocol::{Event, PlayerId, RatedPairView, Time},
    table::{
        Access, Effect, GameResult, MemberId, PairRecord, Step, Table, round::Outcome, seconds,
    },
};

/// The second round starts by itself, so that nobody can win by stalling until the other leaves.
const BREAK: Duration = Duration::from_secs(15);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RatedPair {
    pub sides: [(MemberId, PlayerId); 2],
    pub first_winner: Option<MemberId>,
    /// Set between the rounds.
    #[serde(skip)]
    pub break_ends: Option<Time>,
}

impl RatedPair {
    pub fn restart_break(&mut self, now: Time) {
        self.break_ends = self.break_ends.map(|_| now + BREAK);
    }

    pub fn view(&self, now: Time) -> RatedPairView {
        let is_second = self.first_winner.is_some() && self.break_ends.is_none();
        RatedPairView {
            round: if is_second { 2 } else { 1 },
            break_seconds: self.break_ends.map(|time| seconds(time.saturating_sub(now))),
        }
    }

    pub(super) fn event(&self, now: Time) -> Event {
        match self.view(now) {
            RatedPairView { break_seconds: Some(seconds), .. } => Event::PairBreak { seconds },
            RatedPairView { round, .. } => Event::Pair { round },
        }
    }
}

impl Table {
    pub(in crate::table) fn rated_pair(&self) -> Option<&RatedPair> {
        if let Series::RatedPair(pair) = &self.series { Some(pair) } else { None }
    }

    /// The rules of the first round, if the next one is a pair's second.
    pub(in crate::table) fn rules_of_rated_pair(&self) -> Option<Rules> {
        self.rated_pair()?.first_winner?;
        Some(self.round.as_ref()?.position.rules())
    }

    pub(super) fn begin_rated_pair(&mut self) {
        if let (Access::Match, [one, other]) = (self.access, self.roster.members())
            && one.person.registered
            && other.person.registered
            && one.person.player != other.person.player
        {
            let sides = [one, other].map(|member| (member.id, member.person.player));
            self.series = Series::RatedPair(Box::new(RatedPair {
                sides,
                first_winner: None,
                break_ends: None,
            }));
        }
    }

    pub(super) fn take_rated_pair(&mut self) -> Option<RatedPair> {
        let pair = self.rated_pair()?.clone();
        self.series = Series::Rematch;
        Some(pair)
    }

    pub(super) fn score_rated_pair(&mut self, outcome: Outcome, step: &mut Step) {
        let Some(mut pair) = self.take_rated_pair() else { return };
        let winner = self.chairs[usize::from(outcome.is_won_by(1))].holder;
        if pair.first_winner.is_some() {
            let winner_of_both = winner.filter(|_| winner == pair.first_winner);
            return self.end_pair(&pair, winner_of_both, false, step);
        }
        pair.first_winner = winner;
        pair.break_ends = Some(step.now + BREAK);
        self.broadcast(pair.event(step.now), step);
        self.series = Series::RatedPair(Box::new(pair));
    }

    pub(super) fn forfeit_rated_pair(&self, pair: &RatedPair, leaver: MemberId, step: &mut Step) {
        let winner = pair.sides.iter().map(|&(id, _)| id).find(|&id| id != leaver);
        self.end_pair(pair, winner, true, step);
    }

    fn end_pair(&self, pair: &RatedPair, winner: Option<MemberId>, forfeit: bool, step: &mut Step) {
        let record = PairRecord {
            game: self.setup.game,
            players: pair.sides.map(|(_, player)| player),
            winner: pair.sides.iter().find(|&&(id, _)| Some(id) == winner).map(|side| side.1),
        };
        step.effects.push(Effect::Record(Box::new(GameResult::Pair(record))));
        let winner = winner.map(|id| self.roster[id].name());
        self.broadcast(Event::PairEnd { winner, forfeit }, step);
    }
}
