//! Time that the servers lost is never charged to a player.

use super::{Effect, Member, MemberId, Step, Table};

impl Table {
    /// The member whose turn it is, if a server's fault keeps them away.
    pub(super) fn awaited_mover(&self) -> Option<MemberId> {
        let is_cut_off = |m: &&Member| m.absence.as_ref().is_some_and(|away| away.server_fault);
        let to_move = || self.chairs[usize::from(self.running()?.to_move())].holder;
        self.members
            .iter()
            .filter(is_cut_off)
            .map(|member| member.id)
            .find(|&id| Some(id) == to_move())
    }

    /// Counts every absence as the fault of a server, which stops the turn clock for it.
    pub fn mark_server_fault(&mut self) {
        let absences = self.members.iter_mut().filter_map(|member| member.absence.as_mut());
        absences.for_each(|absence| absence.server_fault = true);
    }

    /// After a pause: the turn, the held seats and the wait for a stranger start again.
    pub fn restart_clocks(&mut self, step: &mut Step) {
        self.opened = step.now;
        self.restart_turn(step.now);
        for absence in self.members.iter_mut().filter_map(|member| member.absence.as_mut()) {
            absence.held_until = absence.held_until.max(step.now + self.timing.reconnect);
        }
    }

    /// Shows everyone where things stand.
    pub fn recap(&mut self, step: &mut Step) {
        self.members.iter().for_each(|member| self.catch_up(member.id, step));
        step.effects.extend(self.spectators_view(step).into_iter().map(Effect::ToSpectators));
    }
}
