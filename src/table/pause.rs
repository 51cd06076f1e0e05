//! Time that the servers lost is never charged to a player.

use super::{Effect, MemberId, Step, Table};

impl Table {
    /// The member whose turn it is, if a replica's fault keeps them away.
    pub(super) fn stranded_mover(&self) -> Option<MemberId> {
        let mut stranded =
            self.members.iter().filter(|m| m.absence.as_ref().is_some_and(|away| away.stranded));
        let to_move = || self.chairs[usize::from(self.running()?.to_move())].holder;
        stranded.find(|member| Some(member.id) == to_move()).map(|member| member.id)
    }

    /// For a table that was restored because its replica is gone.
    pub fn strand_everyone(&mut self) {
        let absences = self.members.iter_mut().filter_map(|member| member.absence.as_mut());
        absences.for_each(|absence| absence.stranded = true);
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
        step.effects.extend(self.state_of_play(None, step).into_iter().map(Effect::Show));
    }
}
