//! Which members and spectators are sent which events.

use super::{Effect, Hearers, Member, MemberId, Step, Table, seconds};
use crate::protocol::{Event, Name, SeatInfo, Start, Time};

/// How many lines of chat wait for a player who is away.
const MISSED_CHAT: usize = 10;

impl Table {
    pub(super) fn tell(&self, id: MemberId, event: Event, step: &mut Step) {
        if self.roster.is_present(id) {
            step.effects.push(Effect::ToMember(id, event));
        }
    }

    /// Tells the spectators, and the present members that `hears` picks.
    fn send_to(&self, event: Event, hears: impl Fn(&Member) -> bool, step: &mut Step) {
        let mut hearers = Hearers::new();
        for member in self.roster.iter() {
            if member.is_present() && hears(member) {
                hearers.push(member.id);
            }
        }
        step.effects.push(Effect::ToTable(hearers, event));
    }

    pub(super) fn broadcast(&self, event: Event, step: &mut Step) {
        self.send_to(event, |_| true, step);
    }

    /// Tells the others something about a member. In mid-round the players hear nothing of
    /// someone who has no seat in it, since even a name can carry a hint.
    pub(super) fn announce(&self, about: MemberId, event: Event, step: &mut Step) {
        let outsider = self.seat_of(about).is_none();
        let hears = |m: &Member| m.id != about && !(outsider && self.playing_seat(m.id).is_some());
        self.send_to(event, hears, step);
    }

    /// As [`Table::announce`], for a member or a spectator. It always reaches whoever has muted
    /// them, so that the mute can follow.
    pub(super) fn announce_rename(
        &mut self,
        about: Option<MemberId>,
        from: Name,
        to: Name,
        step: &mut Step,
    ) {
        let has_seat = about.and_then(|id| self.seat_of(id)).is_some();
        let hears = |m: &Member| {
            has_seat || self.playing_seat(m.id).is_none() || m.person.mutes.contains(&from)
        };
        self.send_to(Event::Renamed { from: from.clone(), to: to.clone() }, hears, step);
        for member in self.roster.members_mut() {
            member.person.mutes.follow_rename(&from, &to);
        }
    }

    /// Makes up for what [`Table::announce`] held back.
    pub(super) fn introduce_latecomers(&self, step: &mut Step) {
        if self.has_latecomers() {
            self.announce_room(step);
        }
    }

    pub(super) fn announce_room(&self, step: &mut Step) {
        for member in self.roster.iter() {
            self.tell(member.id, self.room_event(Some(member.id)), step);
        }
        step.effects.push(Effect::to_spectators(self.room_event(None)));
    }

    pub(super) fn announce_start(&self, step: &mut Step) {
        for member in self.roster.present() {
            let start = self.start_event(Some(member));
            step.effects.extend(start.map(|event| Effect::ToMember(member.id, event)));
        }
        step.effects.extend(self.start_event(None).map(Effect::to_spectators));
    }

    pub(super) fn say(&mut self, id: MemberId, text: String, step: &mut Step) {
        let playing = self.playing_seat(id).is_some();
        self.chat(self.roster[id].name(), text, playing, step);
    }

    pub(super) fn spectator_chat(&mut self, name: Name, text: String, step: &mut Step) {
        self.chat(name, text, false, step);
    }

    /// In mid-round, those who are playing hear only each other.
    fn chat(&mut self, name: Name, text: String, from_player: bool, step: &mut Step) {
        let hears = |table: &Self, id| from_player || table.playing_seat(id).is_none();
        let misses = |member: &&Member| {
            !member.is_present() && hears(self, member.id) && !member.person.mutes.contains(&name)
        };
        let absent: Vec<MemberId> =
            self.roster.iter().filter(misses).map(|member| member.id).collect();
        for id in absent {
            let missed = &mut self.roster[id].state.missed_chat;
            if missed.len() == MISSED_CHAT {
                missed.remove(0);
            }
            missed.push((name.clone(), text.clone()));
        }
        self.send_to(Event::Chat { name, text }, |member| hears(self, member.id), step);
    }

    pub fn spectators_view(&self, step: &Step) -> Vec<Event> {
        self.state_of_play(None, step)
    }

    pub(super) fn show_state_of_play(&self, id: MemberId, step: &mut Step) {
        for event in self.state_of_play(Some(&self.roster[id]), step) {
            self.tell(id, event, step);
        }
    }

    /// All that a newcomer needs: a member or, with `None`, a spectator.
    pub(super) fn state_of_play(&self, member: Option<&Member>, step: &Step) -> Vec<Event> {
        if self.is_match_queue() && member.is_some() {
            let seconds = seconds(self.fallback_time().saturating_sub(step.now));
            return vec![Event::Waiting { game: self.setup.game, seconds }];
        }
        let mut events = match (&self.round, self.start_event(member)) {
            (Some(round), Some(start)) => match round.outcome {
                None => vec![start, Event::Turn(round.turn(step.now))],
                Some(outcome) => vec![start, outcome.event(round.seats), self.score()],
            },
            _ => vec![self.table_event(), self.room_event(member.map(|member| member.id))],
        };
        events.splice(..0, self.series.introduction());
        events.extend(self.series_event(step.now));
        events.extend(self.pending(member.map(|member| member.id), step.now));
        events
    }

    /// What has been announced and still holds, beyond the position.
    fn pending(&self, hearer: Option<MemberId>, now: Time) -> Vec<Event> {
        let mut events = Vec::new();
        if self.round.is_none() {
            events.extend((0..).zip(self.roster.iter()).filter_map(|(seat, member)| {
                let seconds = seconds(member.state.held_until?.saturating_sub(now));
                Some(Event::Away { seat, name: member.name(), seconds })
            }));
        } else {
            let has_latecomers = self.running().is_none() && self.has_latecomers();
            events.extend(has_latecomers.then(|| self.room_event(hearer)));
            events.extend(self.next_setup.is_some().then(|| self.next_rules()));
        }
        events.extend(self.roster.locked.then_some(Event::Locked { locked: true }));
        let askers = self.roster.iter().filter(|member| member.state.wants_rematch);
        events.extend(askers.map(|asker| self.rematch_event(asker.id)));
        events
    }

    pub(super) fn rematch_event(&self, asker: MemberId) -> Event {
        let waiting = self.roster.iter().filter(|member| !member.state.wants_rematch);
        Event::Rematch {
            name: self.roster[asker].name(),
            waiting_for: waiting.map(Member::name).collect(),
        }
    }

    fn has_latecomers(&self) -> bool {
        self.roster.iter().any(|member| self.seat_of(member.id).is_none())
    }

    pub(super) fn table_event(&self) -> Event {
        let (code, setup) = (self.code, self.coming_setup());
        Event::Table { code, resume: None, game: setup.game, rules: setup.rules }
    }

    pub(super) fn next_rules(&self) -> Event {
        let setup = self.coming_setup();
        Event::Rules { game: setup.game, rules: setup.rules, next: true }
    }

    fn room_event(&self, hearer: Option<MemberId>) -> Event {
        Event::Room {
            players: self.roster.iter().map(|member| member.name()).collect(),
            seats: self.coming_setup().capacity(),
            party: self.coming_setup().is_party,
            hosting: hearer.is_some_and(|id| self.is_host(id)),
        }
    }

    fn start_event(&self, member: Option<&Member>) -> Option<Event> {
        let round = self.round.as_ref()?;
        let is_away = |id| self.roster.iter().any(|m| Some(m.id) == id && !m.is_present());
        let players = (self.chairs.iter())
            .map(|c| SeatInfo {
                name: c.name.clone(),
                bot: c.bot,
                away: is_away(c.holder),
                program: c.program,
            })
            .collect();
        Some(Event::Start(Box::new(Start {
            code: self.code,
            game: self.setup.game,
            rules: round.position.rules(),
            players,
            you: member.and_then(|member| self.seat_of(member.id)),
            moves: round.moves.clone(),
            resume: None,
            level: self.setup.level,
            round: self.rounds_begun,
            people: self.roster.len() as u8,
            hosting: member.is_some_and(|member| self.is_host(member.id)),
            pairing: self.is_pairing().then_some(self.rounds_begun as u8),
        })))
    }
}
