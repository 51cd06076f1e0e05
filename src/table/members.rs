//! People coming, going and coming back, and the host's powers over that.

use super::{Kind, MemberId, Pass, Step, Table, Time, seconds};
use crate::protocol::{Dismissal, EndReason, Event, Name, Refusal, Seat, Token};

#[derive(Debug)]
pub struct Member {
    pub id: MemberId,
    pub name: Name,
    pub token: Token,
    pub epoch: u32,
    pub absence: Option<Absence>,
    pub wants_rematch: bool,
}

#[derive(Debug)]
pub struct Absence {
    pub held_until: Time,
    pub missed_chat: Vec<Event>,
}

impl Member {
    pub fn is_present(&self) -> bool {
        self.absence.is_none()
    }

    fn pass(&self) -> Pass {
        Pass { member: self.id, epoch: self.epoch }
    }
}

impl Table {
    /// Whose pass this is, if it is still good.
    pub fn check(&self, pass: Pass) -> Result<MemberId, Refusal> {
        let valid = self.members.iter().any(|m| m.pass() == pass && m.is_present());
        valid.then_some(pass.member).ok_or(Refusal::NotAtTable)
    }

    /// Whether a `join` would succeed now.
    pub fn admits(&self) -> Result<(), Refusal> {
        self.is_open()?;
        let seats_are_given_out = self.kind != Kind::Private && self.round.is_some();
        if self.is_full() || seats_are_given_out { Err(Refusal::TableFull) } else { Ok(()) }
    }

    /// Whether a `watch` would succeed now.
    pub fn is_open(&self) -> Result<(), Refusal> {
        match self.locked {
            _ if self.is_closed() => Err(Refusal::NoSuchTable),
            true => Err(Refusal::TableLocked),
            false => Ok(()),
        }
    }

    /// Who holds this token, and the name on their seat.
    pub fn holder_of(&self, token: Token) -> Result<(MemberId, &Name), Refusal> {
        let member = self.members.iter().find(|member| member.token == token);
        member.map(|member| (member.id, &member.name)).ok_or(Refusal::BadToken)
    }

    fn index_of(&self, id: MemberId) -> usize {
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

    pub(super) fn join(
        &mut self,
        name: Name,
        token: Token,
        step: &mut Step,
    ) -> Result<Pass, Refusal> {
        self.admits()?;
        // Whoever is away now keeps a person waiting.
        for absence in self.members.iter_mut().filter_map(|member| member.absence.as_mut()) {
            absence.held_until = absence.held_until.min(step.now + self.timing.reconnect);
        }
        let id = self.next_member;
        self.next_member.0 += 1;
        let member =
            Member { id, name: name.clone(), token, epoch: 0, absence: None, wants_rematch: false };
        let pass = member.pass();
        self.members.push(member);

        if self.kind == Kind::Private {
            self.tell(id, self.table_event(Some(token)), step);
            self.announce(id, Event::Joined { name }, step);
        }
        if self.is_full_and_present() {
            self.start_round(step);
        } else if self.kind == Kind::Match {
            let seconds = seconds(self.fallback_time().saturating_sub(step.now));
            self.tell(id, Event::Waiting { game: self.setup.game, seconds }, step);
        } else if self.round.is_some() {
            self.catch_up(id, step);
        } else {
            self.announce_room(step);
        }
        Ok(pass)
    }

    pub(super) fn resume(&mut self, token: Token, step: &mut Step) -> Result<Pass, Refusal> {
        let (id, _) = self.holder_of(token)?;
        let member = self.member_mut(id);
        member.epoch = member.epoch.wrapping_add(1);
        let (pass, name, absence) = (member.pass(), member.name.clone(), member.absence.take());
        self.catch_up(id, step);
        for chat in absence.into_iter().flat_map(|absence| absence.missed_chat) {
            self.tell(id, chat, step);
        }
        if let Some(seat) = self.place_of(id) {
            self.announce(id, Event::Back { seat, name }, step);
        }
        if self.round.is_none() && self.is_full_and_present() {
            self.start_round(step);
        }
        Ok(pass)
    }

    /// The member's seat or, before the first round, their place in order of arrival.
    fn place_of(&self, id: MemberId) -> Option<Seat> {
        match self.round {
            Some(_) => self.seat_of(id),
            None => Seat::try_from(self.index_of(id)).ok(),
        }
    }

    pub(super) fn disconnect(&mut self, id: MemberId, step: &mut Step) {
        if self.kind == Kind::Match && self.round.is_none() {
            return self.leave(id, step);
        }
        let unfinished = self.round.is_none() || self.running().is_some();
        let alone = self.members.len() == 1;
        let hold = if alone && unfinished { self.timing.hold } else { self.timing.reconnect };
        let member = self.member_mut(id);
        member.absence = Some(Absence { held_until: step.now + hold, missed_chat: Vec::new() });
        // No clock should start on someone who is not there.
        member.wants_rematch = false;
        let name = member.name.clone();
        if let Some(seat) = self.place_of(id) {
            self.announce(id, Event::Away { seat, name, seconds: seconds(hold) }, step);
        }
    }

    pub(super) fn leave(&mut self, id: MemberId, step: &mut Step) {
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
        if let Some(seat) = self.playing_seat(id) {
            self.forfeit(seat, reason, step);
        }
        if let Some(reason) = dismissal {
            self.tell(id, Event::Dismissed { reason }, step);
        }
        self.announce(id, Event::Left { name: self.member(id).name.clone() }, step);
        let index = self.index_of(id);
        self.members.remove(index);
        if self.kind == Kind::Private
            && let Some(host) = self.members.first()
        {
            if index == 0 {
                let (host, event) = (host.id, Event::Host { name: host.name.clone() });
                self.tell(host, event.clone(), step);
                self.announce(host, event, step);
            }
            if self.round.is_none() {
                self.announce_room(step);
            }
        }
        self.start_if_agreed(step);
    }

    pub(super) fn rename(&mut self, id: MemberId, to: Name, step: &mut Step) {
        let from = std::mem::replace(&mut self.member_mut(id).name, to.clone());
        if let Some(seat) = self.seat_of(id) {
            self.chairs[usize::from(seat)].name = to.clone();
        }
        let event = Event::Renamed { from, to };
        self.tell(id, event.clone(), step);
        self.announce(id, event, step);
    }

    pub(super) fn is_host(&self, id: MemberId) -> bool {
        self.kind == Kind::Private && self.index_of(id) == 0
    }

    pub(super) fn require_host(&self, id: MemberId) -> Result<(), Refusal> {
        self.is_host(id).then_some(()).ok_or(Refusal::NotHost)
    }

    pub(super) fn lock(
        &mut self,
        id: MemberId,
        locked: bool,
        step: &mut Step,
    ) -> Result<(), Refusal> {
        self.require_host(id)?;
        if std::mem::replace(&mut self.locked, locked) != locked {
            self.announce(id, Event::Locked { locked }, step);
        }
        self.tell(id, Event::Locked { locked }, step);
        Ok(())
    }

    pub(super) fn remove(
        &mut self,
        host: MemberId,
        name: Name,
        step: &mut Step,
    ) -> Result<(), Refusal> {
        self.require_host(host)?;
        let target = self.members.iter().find(|member| member.name.matches(&name));
        let id = target.ok_or(Refusal::NoSuchPlayer { name })?.id;
        // Removing the opponent would be a way to win a duel.
        if id == host || (self.is_duel() && self.playing_seat(id).is_some()) {
            return Err(Refusal::CannotRemove);
        }
        self.depart(id, EndReason::Resign, Some(Dismissal::Removed), step);
        Ok(())
    }
}
