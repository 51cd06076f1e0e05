//! Rated pairs. With best play the turn order decides who wins, so two registered strangers are
//! rated on two rounds under the same rules, with the seats swapped.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Effect, GameResult, Kind, MemberId, PairRecord, Step, Table, round::Outcome, seconds};
use crate::{
    game::Rules,
    protocol::{Event, PlayerId, Time},
};

/// The second round starts by itself, so that nobody can win by stalling until the other leaves.
const BREAK: Duration = Duration::from_secs(15);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Pair {
    pub sides: [(MemberId, PlayerId); 2],
    pub first_winner: Option<MemberId>,
    /// Set between the rounds.
    #[serde(skip)]
    pub break_ends: Option<Time>,
}

impl Pair {
    pub fn restart_break(&mut self, now: Time) {
        self.break_ends = self.break_ends.map(|_| now + BREAK);
    }
}

impl Table {
    pub(super) fn rules_of_pair(&self) -> Option<Rules> {
        self.pair.as_ref().and(self.round.as_ref()).map(|round| round.position.rules())
    }

    pub(super) fn continue_or_begin_pair(&mut self) {
        if let Some(pair) = &mut self.pair {
            pair.break_ends = None;
        } else if let (Kind::Match, [one, other]) = (self.kind, self.roster.members())
            && one.person.registered
            && other.person.registered
            && one.person.player != other.person.player
        {
            let sides = [one, other].map(|member| (member.id, member.person.player));
            self.pair = Some(Box::new(Pair { sides, first_winner: None, break_ends: None }));
        }
    }

    /// Where the pair stands, if there is one.
    pub(super) fn pair_event(&self, now: Time) -> Option<Event> {
        let pair = self.pair.as_ref()?;
        Some(match pair.break_ends {
            Some(time) => Event::PairBreak { seconds: seconds(time.saturating_sub(now)) },
            None => Event::Pair { round: 1 + u8::from(pair.first_winner.is_some()) },
        })
    }

    pub(super) fn score_pair(&mut self, outcome: Outcome, step: &mut Step) {
        let Some(mut pair) = self.pair.take() else { return };
        let winner = self.chairs[usize::from(outcome.is_won_by(1))].holder;
        if pair.first_winner.is_some() {
            return self.end_pair(
                &pair,
                winner.filter(|_| winner == pair.first_winner),
                false,
                step,
            );
        }
        (pair.first_winner, pair.break_ends) = (winner, Some(step.now + BREAK));
        self.pair = Some(pair);
        self.broadcast(Event::PairBreak { seconds: seconds(BREAK) }, step);
    }

    pub(super) fn forfeit_pair(&self, pair: &Pair, leaver: MemberId, step: &mut Step) {
        let winner = pair.sides.iter().map(|&(id, _)| id).find(|&id| id != leaver);
        self.end_pair(pair, winner, true, step);
    }

    fn end_pair(&self, pair: &Pair, winner: Option<MemberId>, forfeit: bool, step: &mut Step) {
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
