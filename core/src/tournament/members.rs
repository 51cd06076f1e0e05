//! The organiser and the players: coming, going and coming back.

use serde::{Deserialize, Serialize};

use super::{ORGANISER, Phase, Tournament, scoring::Score};
use crate::{
    protocol::{Code, Digest, Dismissal, Event, Name, Person, Refusal, Time},
    table::{Action, Entry, MemberHandle, MemberId, Step},
};

pub const MAX_PLAYERS: usize = 200;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Member {
    pub id: MemberId,
    pub person: Person,
    /// The first, and the one from the latest return without it.
    pub tokens: Vec<Digest>,
    /// They stay in the standings, and are not paired until they come back.
    pub has_left: bool,
    /// The one that they play at or watch.
    pub table: Option<Code>,
    pub score: Score,
    /// Their opponents so far, each once.
    pub met: Vec<MemberId>,
    pub rounds: u32,
    pub bot_rounds: u32,
    #[serde(skip)]
    pub epoch: u32,
    #[serde(skip)]
    pub away_since: Option<Time>,
}

impl Member {
    pub fn is_present(&self) -> bool {
        self.away_since.is_none()
    }

    fn has_played(&self) -> bool {
        self.rounds > 0
    }
}

impl Tournament {
    fn index_of(&self, id: MemberId) -> Option<usize> {
        self.state.members.binary_search_by_key(&id, |member| member.id).ok()
    }

    pub(super) fn member(&self, id: MemberId) -> Option<&Member> {
        self.index_of(id).map(|index| &self.state.members[index])
    }

    pub(super) fn member_mut(&mut self, id: MemberId) -> &mut Member {
        let index = self.index_of(id).expect("an id is used only while its member is here");
        &mut self.state.members[index]
    }

    pub fn person(&self, id: MemberId) -> &Person {
        &self.member(id).expect("an id is used only while its member is here").person
    }

    /// The organiser first.
    pub fn people(&self) -> impl Iterator<Item = &Person> {
        self.state.members.iter().map(|member| &member.person)
    }

    pub(super) fn players(&self) -> &[Member] {
        self.state.members.get(1..).unwrap_or_default()
    }

    /// Whose handle this is, if it is still good.
    pub fn check(&self, handle: MemberHandle) -> Result<MemberId, Refusal> {
        let is_valid = self
            .member(handle.member)
            .is_some_and(|member| member.epoch == handle.epoch && member.is_present());
        is_valid.then_some(handle.member).ok_or(Refusal::NotAtTable)
    }

    /// Whether an entry would succeed now and, if it is a return, whose.
    pub fn admits(&self, entry: &Entry) -> Result<Option<(MemberId, &Person)>, Refusal> {
        let find = |is_it: &dyn Fn(&Member) -> bool| {
            self.state.members.iter().find(|member| is_it(member))
        };
        let member = match entry {
            Entry::Resume { token } => {
                find(&|m| m.tokens.contains(token)).ok_or(Refusal::BadToken)?
            }
            &Entry::Reclaim { player, only_if_held, .. } => find(&|m| {
                m.person.player == player && !m.has_left && !(only_if_held && m.is_present())
            })
            .ok_or(Refusal::BadToken)?,
            _ if self.is_closed() => return Err(Refusal::NoSuchTable),
            Entry::Watch => return Err(Refusal::JoinToWatch),
            Entry::Join { person, .. } => match find(&|m| m.person.player == person.player) {
                Some(member) if member.is_present() => return Err(Refusal::AlreadyHere),
                Some(member) => member,
                None if self.state.phase == Phase::Finished => return Err(Refusal::TournamentOver),
                None if self.state.locked => return Err(Refusal::TournamentLocked),
                None if self.players().len() >= MAX_PLAYERS && self.spare_player().is_none() => {
                    return Err(Refusal::TournamentFull);
                }
                None if self.named(&person.name).is_some() => {
                    return Err(Refusal::NameInTournament);
                }
                None => return Ok(None),
            },
        };
        Ok(Some((member.id, &member.person)))
    }

    /// Someone who came and went without playing gives way to a newcomer.
    fn spare_player(&self) -> Option<MemberId> {
        let spare =
            self.players().iter().find(|member| !member.is_present() && !member.has_played());
        spare.map(|member| member.id)
    }

    /// The member with this name. A held place keeps its name.
    pub(super) fn named(&self, name: &Name) -> Option<MemberId> {
        let member = self.state.members.iter().find(|member| member.person.name.matches(name));
        member.map(|member| member.id)
    }

    pub(super) fn enter(&mut self, entry: Entry, step: &mut Step) -> Result<MemberHandle, Refusal> {
        let id = match (self.admits(&entry)?.map(|(id, _)| id), entry) {
            (None, Entry::Join { person, token }) => self.add(person, token, step),
            (Some(id), Entry::Join { token, .. } | Entry::Reclaim { token, .. }) => {
                self.member_mut(id).tokens.splice(1.., [token]);
                id
            }
            (returning, _) => returning.ok_or(Refusal::JoinToWatch)?,
        };
        let member = self.member_mut(id);
        (member.epoch, member.away_since, member.has_left) =
            (member.epoch.wrapping_add(1), None, false);
        let handle = MemberHandle { member: id, epoch: member.epoch };
        self.greet(id, step);
        self.return_to_table(id, step);
        self.note_change(step.now);
        Ok(handle)
    }

    fn add(&mut self, person: Person, token: Digest, step: &mut Step) -> MemberId {
        if self.players().len() >= MAX_PLAYERS
            && let Some(spare) = self.spare_player()
        {
            self.forget(spare, step);
        }
        self.tell(ORGANISER, Event::Joined { name: person.name.clone() }, step);
        let id = self.state.next_member;
        (self.state.next_member, self.state.phase) = (MemberId(id.0 + 1), Phase::Open);
        self.state.members.push(Member {
            id,
            person,
            tokens: vec![token],
            has_left: false,
            table: None,
            score: Score::default(),
            met: Vec::new(),
            rounds: 0,
            bot_rounds: 0,
            epoch: 0,
            away_since: None,
        });
        id
    }

    /// Their place is kept, and their seat is held if they have one.
    pub fn disconnect(&mut self, id: MemberId, server_fault: bool, step: &mut Step) {
        match self.seat_of(id) {
            Some(code) => {
                self.at_table(code, step, |table, step| table.disconnect(id, server_fault, step))
            }
            None => self.leave_table(id, step),
        }
        self.member_mut(id).away_since = Some(step.now);
        self.note_change(step.now);
    }

    /// It forfeits a pairing. The organiser can come back to a tournament that anyone has entered.
    pub(super) fn leave(&mut self, id: MemberId, step: &mut Step) {
        self.leave_table(id, step);
        let member = self.member_mut(id);
        (member.has_left, member.away_since) = (true, Some(step.now));
        let (has_played, name) = (member.has_played(), member.person.name.clone());
        self.tell(ORGANISER, Event::Left { name, spectator: false }, step);
        self.note_change(step.now);
        match id {
            ORGANISER if self.players().is_empty() => self.close(step),
            ORGANISER => {}
            _ if !has_played => self.forget(id, step),
            _ => {}
        }
    }

    pub(super) fn remove(
        &mut self,
        by: MemberId,
        name: Name,
        step: &mut Step,
    ) -> Result<(), Refusal> {
        self.require_control(by)?;
        let member = self.players().iter().find(|member| member.person.name.matches(&name));
        let Member { id, person: Person { name, .. }, .. } =
            member.ok_or(Refusal::NoSuchPlayer { name })?.clone();
        self.leave_table(id, step);
        self.tell(id, Event::Dismissed { reason: Dismissal::Removed }, step);
        self.tell(by, Event::Left { name, spectator: false }, step);
        self.forget(id, step);
        Ok(())
    }

    fn forget(&mut self, id: MemberId, step: &mut Step) {
        self.leave_table(id, step);
        self.state.members.retain(|member| member.id != id);
        self.state.members.iter_mut().for_each(|member| member.met.retain(|&other| other != id));
        self.note_change(step.now);
    }

    /// No two in the standings have one name, and the final ones do not change.
    pub(super) fn identify(&mut self, id: MemberId, mut person: Person, step: &mut Step) {
        let old = self.person(id).name.clone();
        let is_taken = || self.named(&person.name).is_some_and(|other| other != id);
        if self.state.phase == Phase::Finished {
            person.name = old;
        } else if person.name != old && is_taken() {
            self.tell(id, Event::Error(Refusal::NameInTournament), step);
            person.name = old;
        } else if person.name != old && id != ORGANISER {
            self.tell(ORGANISER, Event::Renamed { from: old, to: person.name.clone() }, step);
        }
        self.member_mut(id).person = person.clone();
        let _at_no_table = self.act_at_table(id, Action::Identify(person), step);
        self.note_change(step.now);
    }
}
