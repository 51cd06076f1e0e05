//! What a replica's fault does to a room.

use std::sync::Arc;

use super::Room;
use crate::{
    client::Client,
    lobby::{Attendee, Lobby},
};

impl Room {
    /// Lets go of those who can no longer be reached, and holds their seats.
    pub fn strand(self: &Arc<Self>, lobby: &Arc<Lobby>, is_cut_off: impl Fn(&Attendee) -> bool) {
        self.run(lobby, |state, now| {
            if let Some(gallery) = &mut state.gallery {
                let gone = gallery.attendees().filter(|attendee| is_cut_off(attendee));
                let gone: Vec<_> = gone.map(Attendee::id).collect();
                gone.into_iter().for_each(|spectator| gallery.remove(spectator));
            }
            while let Some(at) = state.links.iter().position(|link| is_cut_off(&link.attendee)) {
                let member = state.links.remove(at).handle.member;
                self.step(state, lobby, now, |table, step| table.disconnect(member, true, step));
            }
        });
    }

    /// Gives the table up for good. Returns this replica's own clients at it, each with whether
    /// they were only watching.
    pub(in crate::lobby) fn retire(&self, lobby: &Lobby) -> Vec<(Arc<Client>, bool)> {
        let mut state = self.state.lock();
        state.retired = true;
        lobby.metrics.tables.dec_by(i64::from(!state.standing.closed));
        lobby.metrics.held_tables.dec_by(i64::from(state.standing.held_since.is_some()));
        let (links, gallery) = (std::mem::take(&mut state.links), state.gallery.take());
        state.alarm.take().inspect(|&set| lobby.alarms.cancel(set, self.code));
        drop(state);
        let players = links.iter().map(|link| (&link.attendee, false));
        let spectators = gallery.iter().flat_map(|gallery| gallery.attendees()).map(|a| (a, true));
        let local = |(attendee, watching): (&Attendee, bool)| match attendee {
            Attendee::Local(client) => Some((client.clone(), watching)),
            Attendee::Remote(_) => None,
        };
        players.chain(spectators).filter_map(local).collect()
    }
}
