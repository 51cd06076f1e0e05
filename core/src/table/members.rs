//! People coming, going and coming back.

use super::{Effect, Entry, Kind, MemberHandle, MemberId, Phase, Step, Table, seconds};
use crate::protocol::{Digest, Dismissal, EndReason, Event, Name, Person, Refusal, Seat, Time};

#[derive(Debug)]
pub struct Member {
    pub id: MemberId,
    pub person: Person,
    /// The one that came with the seat, and the one from the latest login, if any.
    pub tokens: Vec<Digest>,
    pub epoch: u32,
    pub absence: Option<Box<Absence>>,
    pub wants_rematch: bool,
    /// The host has started without them, and they have not asked to play since.
    pub sits_out: bool,
}

#[derive(Debug)]
pub struct Absence {
    pub held_until: Time,
    pub missed_chat: Vec<(Name, String)>,
    /// A server lost the connection, so the turn clock waits for them.
    pub server_fault: bool,
}

impl Member {
    pub fn new(id: MemberId, person: Person, token: Digest) -> Self {
        Self {
            id,
            person,
            tokens: vec![token],
            epoch: 0,
            absence: None,
            wants_rematch: false,
            sits_out: false,
        }
    }

    pub fn is_present(&self) -> bool {
        self.absence.is_none()
    }

    pub fn name(&self) -> Name {
        self.person.name.clone()
    }

    fn handle(&self) -> MemberHandle {
        MemberHandle { member: self.id, epoch: self.epoch }
    }
}

impl Table {
    /// Whose handle this is, if it is still good.
    pub fn check(&self, handle: MemberHandle) -> Result<MemberId, Refusal> {
        let valid = self.members.iter().any(|m| m.handle() == handle && m.is_present());
        valid.then_some(handle.member).ok_or(Refusal::NotAtTable)
    }

    /// Whether an entry would succeed now and, if it is a return, to whose seat.
    pub fn admits(&self, entry: &Entry) -> Result<Option<(MemberId, &Person)>, Refusal> {
        let find = |is_it: &dyn Fn(&Member) -> bool| {
            self.members.iter().find(|m| is_it(m)).map(|m| (m.id, &m.person))
        };
        let seats_are_given_out = self.kind != Kind::Private && self.round.is_some();
        match entry {
            Entry::Resume { token } => {
                find(&|m| m.tokens.contains(token)).map(Some).ok_or(Refusal::BadToken)
            }
            &Entry::Reclaim { player, only_if_held, .. } => {
                find(&|m| m.person.player == player && !(only_if_held && m.is_present()))
                    .map(Some)
                    .ok_or(Refusal::BadToken)
            }
            _ if self.is_closed() => Err(Refusal::NoSuchTable),
            _ if self.locked => Err(Refusal::TableLocked),
            Entry::Watch => Ok(None),
            Entry::Join { person, .. } if find(&|m| m.person.player == person.player).is_some() => {
                Err(Refusal::AlreadyHere)
            }
            Entry::Join { .. } if self.is_full() || seats_are_given_out => Err(Refusal::TableFull),
            Entry::Join { person, .. }
                if self.kind == Kind::Private && self.named(&person.name).is_some() =>
            {
                Err(Refusal::NameAtTable)
            }
            Entry::Join { .. } => Ok(None),
        }
    }

    /// The member with this name or one like it. A held seat keeps its name.
    pub(super) fn named(&self, name: &Name) -> Option<MemberId> {
        let member = self.members.iter().find(|member| member.person.name.looks_like(name));
        member.map(|member| member.id)
    }

    pub(super) fn enter(
        &mut self,
        entry: Entry,
        step: &mut Step,
    ) -> Result<Option<MemberHandle>, Refusal> {
        let holder = self.admits(&entry)?.map(|(id, _)| id);
        Ok(match (entry, holder) {
            (Entry::Join { person, token }, _) => Some(self.join(person, token, step)),
            (Entry::Reclaim { token, .. }, Some(id)) => {
                self.member_mut(id).tokens.splice(1.., [token]);
                Some(self.resume(id, step))
            }
            (_, Some(id)) => Some(self.resume(id, step)),
            (_, None) => {
                step.effects.extend(self.spectators_view(step).into_iter().map(Effect::ToSender));
                None
            }
        })
    }

    /// Someone is now waiting for the absent members, so their seats are held for less long.
    fn mark_open(&mut self, now: Time) {
        if self.is_restored() {
            self.restart_turn(now);
        }
        self.phase = Phase::Open;
        for absence in self.members.iter_mut().filter_map(|member| member.absence.as_mut()) {
            absence.held_until = absence.held_until.min(now + self.timing.reconnect);
        }
    }

    pub(super) fn index_of(&self, id: MemberId) -> usize {
        let index = self.members.iter().position(|member| member.id == id);
        index.expect("an id is used only while its member is here")
    }

    pub(super) fn member(&self, id: MemberId) -> &Member {
        &self.members[self.index_of(id)]
    }

    pub(super) fn member_mut(&mut self, id: MemberId) -> &mut Member {
        let index = self.index_of(id);
        &mut self.members[index]
    }

    fn join(&mut self, person: Person, token: Digest, step: &mut Step) -> MemberHandle {
        self.mark_open(step.now);
        let (id, name) = (self.next_member, person.name.clone());
        self.next_member.0 += 1;
        let member = Member::new(id, person, token);
        let handle = member.handle();
        self.members.push(member);

        if self.kind == Kind::Private {
            self.tell(id, self.table_event(), step);
            self.announce(id, Event::Joined { name }, step);
        }
        if self.is_full_and_present() {
            self.start_round(step);
        } else if self.kind == Kind::Match || self.round.is_some() {
            self.catch_up(id, step);
        } else {
            self.announce_room(step);
        }
        handle
    }

    pub fn resume(&mut self, id: MemberId, step: &mut Step) -> MemberHandle {
        self.mark_open(step.now);
        let was_awaited = self.awaited_mover() == Some(id);
        let member = self.member_mut(id);
        member.epoch = member.epoch.wrapping_add(1);
        let (handle, name, absence) = (member.handle(), member.name(), member.absence.take());
        if was_awaited {
            self.restart_turn(step.now);
        }
        self.catch_up(id, step);
        for (name, text) in absence.into_iter().flat_map(|absence| absence.missed_chat) {
            self.tell(id, Event::Chat { name, text }, step);
        }
        if let Some(seat) = self.place_of(id) {
            self.announce(id, Event::Back { seat, name }, step);
        }
        if self.round.is_none() && self.is_full_and_present() {
            self.start_round(step);
        }
        handle
    }

    /// The member's seat or, before the first round, their place in order of arrival.
    fn place_of(&self, id: MemberId) -> Option<Seat> {
        match self.round {
            Some(_) => self.seat_of(id),
            None => Seat::try_from(self.index_of(id)).ok(),
        }
    }

    /// Holds the seat. Unlike an input, this settles no deadline, so it is safe during a pause.
    pub fn disconnect(&mut self, id: MemberId, server_fault: bool, step: &mut Step) {
        if self.kind == Kind::Match && self.round.is_none() {
            return self.leave(id, step);
        }
        let unfinished = self.round.is_none() || self.running().is_some();
        let alone = self.members.len() == 1 && self.kind != Kind::Pairing;
        let hold = if alone && unfinished { self.timing.hold } else { self.timing.reconnect };
        let member = self.member_mut(id);
        member.absence = Some(Box::new(Absence {
            held_until: step.now + hold,
            missed_chat: Vec::new(),
            server_fault,
        }));
        // No clock should start on someone who is not there.
        member.wants_rematch = false;
        let name = member.name();
        if let Some(seat) = self.place_of(id) {
            self.announce(id, Event::Away { seat, name, seconds: seconds(hold) }, step);
        }
    }

    pub fn leave(&mut self, id: MemberId, step: &mut Step) {
        self.depart(id, EndReason::Resign, None, step);
    }

    /// Forfeits the member's round for `reason`, if they are playing one, and frees their seat.
    pub(super) fn depart(
        &mut self,
        id: MemberId,
        reason: EndReason,
        dismissal: Option<Dismissal>,
        step: &mut Step,
    ) {
        // Taken first, or the round's end would settle it as a pair played out.
        let pair = self.pair.take();
        if let Some(seat) = self.playing_seat(id) {
            self.forfeit(seat, reason, step);
        }
        self.forfeit_second_game(id, reason, step);
        if let Some(pair) = pair {
            self.forfeit_pair(&pair, id, step);
        }
        if let Some(reason) = dismissal {
            self.tell(id, Event::Dismissed { reason }, step);
        }
        self.announce(id, Event::Left { name: self.member(id).name(), spectator: false }, step);
        let index = self.index_of(id);
        self.members.remove(index);
        if self.members.is_empty() {
            return self.close();
        }
        if self.kind == Kind::Private {
            if index == 0 {
                let host = &self.members[0];
                let (host, event) = (host.id, Event::Host { name: host.name() });
                self.tell(host, event.clone(), step);
                self.announce(host, event, step);
            }
            if self.round.is_none() {
                self.announce_room(step);
            }
        }
        self.start_if_agreed(step);
    }

    /// The round under way still counts for whoever began it.
    pub(super) fn identify(&mut self, id: MemberId, person: Person, step: &mut Step) {
        let (to, is_program) = (person.name.clone(), person.program);
        let from = std::mem::replace(&mut self.member_mut(id).person, person).name;
        if let Some(seat) = self.seat_of(id) {
            let chair = &mut self.chairs[usize::from(seat)];
            (chair.name, chair.program) = (to.clone(), is_program);
        }
        if from != to {
            self.announce_rename(Some(id), from, to, step);
        }
    }
}
