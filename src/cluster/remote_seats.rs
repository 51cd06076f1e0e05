//! This replica's players at tables elsewhere, and reconnecting them after a fault.

use std::{collections::HashMap, sync::Arc};

use super::{
    Cluster,
    message::{Message, RemoteId},
    sink,
};
use crate::{
    client::Client,
    lobby::{Answer, TableRequest},
    protocol::{Code, Dismissal, Event, Refusal},
    store::{
        NodeId, StoreError,
        postgres::{Lane, Owner},
    },
    table::{Action, Entry},
};

/// How many seats look for their tables at one time.
const MAX_RETURNS: usize = 2000;

pub type RemoteSeats = HashMap<RemoteId, RemoteSeat>;

pub struct RemoteSeat {
    client: Arc<Client>,
    code: Code,
    reentry: Entry,
    /// Where the table was last known to be, unless that was here.
    owner: Option<NodeId>,
    stage: Stage,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Connected,
    Disconnected,
    Reconnecting,
}

impl RemoteSeat {
    /// `None` if the client is at no table.
    fn new(client: Arc<Client>, owner: Option<NodeId>) -> Option<Self> {
        let (code, token) = client.lock().player.table().map(|table| (table.code, table.token))?;
        let reentry = token.map_or(Entry::Watch, |token| Entry::Resume { token: token.digest() });
        Some(Self { client, code, reentry, owner, stage: Stage::Connected })
    }

    fn disconnect(&mut self) {
        self.stage = Stage::Disconnected;
        self.client.tell(Event::Paused);
    }

    /// Takes the table's answer to a `Return`. Returns whether the seat is still a remote one.
    fn finish_reconnect(&mut self, answer: Answer, is_here: bool) -> bool {
        let reason = match answer {
            Ok(_) => {
                self.stage = Stage::Connected;
                return !is_here;
            }
            Err(Refusal::Paused) => {
                self.stage = Stage::Disconnected;
                return true;
            }
            Err(Refusal::AlreadyHere) => Dismissal::Displaced,
            Err(_) => Dismissal::Lost,
        };
        self.client.tell(Event::Dismissed { reason });
        false
    }
}

impl Cluster {
    fn id_of(&self, client: &Client) -> RemoteId {
        self.origin ^ client.id.0
    }

    pub(super) fn has_remote_seat(&self, client: &Client) -> bool {
        self.seats.lock().contains_key(&self.id_of(client))
    }

    pub(super) async fn arrive_at(
        &self,
        owner: NodeId,
        client: &Arc<Client>,
        code: Code,
        request: TableRequest,
    ) -> Answer {
        let from = self.id_of(client);
        let seat = RemoteSeat::new(client.clone(), Some(owner))
            .filter(|_| matches!(request, TableRequest::Enter(_)));
        // In place before the first events come.
        let earlier = seat.map(|seat| self.seats.lock().insert(from, seat));
        let call = self.call(owner, |call| Message::Ask { call, from, code, request });
        match (call.answer().await, earlier) {
            (Err(Refusal::Unconfirmed), None) => Err(Refusal::Paused),
            // Reconnecting will show whether they got in.
            (Err(Refusal::Unconfirmed), Some(_)) => {
                self.seats.lock().entry(from).and_modify(RemoteSeat::disconnect);
                Ok(None)
            }
            (Err(refusal), Some(earlier)) => {
                let mut seats = self.seats.lock();
                seats.remove(&from);
                seats.extend(earlier.map(|seat| (from, seat)));
                Err(refusal)
            }
            (answer, _) => answer,
        }
    }

    /// A request to the table that the client is at.
    pub(super) async fn act(
        &self,
        client: &Arc<Client>,
        code: Code,
        request: TableRequest,
    ) -> Answer {
        let from = self.id_of(client);
        let is_leaving = matches!(
            request,
            TableRequest::Act(Action::Leave | Action::LeaveUnlessPlaying | Action::Withdraw)
        );
        let call = match self.seats.lock().get(&from) {
            None => return self.ask_here(&sink(client), code, request),
            Some(&RemoteSeat { owner: Some(owner), stage: Stage::Connected, .. }) => {
                self.call(owner, |call| Message::Ask { call, from, code, request })
            }
            Some(_) => return Err(Refusal::Paused),
        };
        let answer = call.answer().await;
        match answer {
            Err(Refusal::Unconfirmed) => {
                _ = self.seats.lock().entry(from).and_modify(RemoteSeat::disconnect)
            }
            Ok(_) | Err(Refusal::NotAtTable) if is_leaving => {
                self.seats.lock().remove(&from);
            }
            _ => {}
        }
        answer
    }

    /// Leaves without waiting for the table's answer.
    pub fn detach(&self, client: &Arc<Client>, code: Code, how: Action) {
        let (from, mut seats) = (self.id_of(client), self.seats.lock());
        match seats.remove(&from).and_then(|seat| seat.owner) {
            Some(owner) => self.streams.send(owner, &Message::Detach { from, code, how }),
            None => self.lobby.detach(code, &sink(client), how),
        }
    }

    pub(super) fn forward_events(&self, owner: NodeId, to: RemoteId, code: Code, events: &[Event]) {
        let mut seats = self.seats.lock();
        let Some(seat) =
            seats.get(&to).filter(|seat| (seat.owner, seat.code) == (Some(owner), code))
        else {
            return;
        };
        // After a loss, events are dropped until one shows the whole position.
        let whole = |event: &Event| {
            event.opens_scene() || matches!(event, Event::Lesson { .. } | Event::Daily { .. })
        };
        let is_dismissed = events.iter().any(|event| matches!(event, Event::Dismissed { .. }));
        match seat.stage {
            Stage::Connected => seat.client.deliver(events),
            Stage::Reconnecting if !seat.client.lock().player.is_paused() => {
                seat.client.deliver(events)
            }
            Stage::Reconnecting if events.first().is_some_and(whole) => seat.client.deliver(events),
            Stage::Reconnecting | Stage::Disconnected => return,
        }
        if is_dismissed {
            seats.remove(&to);
        }
    }

    pub(super) fn returned(&self, owner: NodeId, to: RemoteId, code: Code, answer: Answer) {
        let mut seats = self.seats.lock();
        if let Some(seat) = seats.get_mut(&to)
            && (seat.owner, seat.code, seat.stage) == (Some(owner), code, Stage::Reconnecting)
            && !seat.finish_reconnect(answer, false)
        {
            seats.remove(&to);
        }
    }

    /// Events from this owner may have been lost.
    pub(super) fn mark_owner_lost(&self, owner: NodeId) {
        let mut seats = self.seats.lock();
        for seat in seats.values_mut().filter(|seat| seat.owner == Some(owner)) {
            seat.disconnect();
        }
        self.calls.give_up(|peer| peer == owner);
    }

    pub(super) fn mark_all_owners_lost(&self) {
        for seat in self.seats.lock().values_mut() {
            seat.disconnect();
        }
        self.calls.give_up(|_| true);
    }

    /// These tables are no longer this replica's, so its players at them get remote seats too.
    pub(super) fn give_up_tables(&self, codes: &[Code]) {
        let mut seats = self.seats.lock();
        for client in
            self.lobby.give_up_tables(codes).into_iter().filter_map(|id| self.clients.get(id))
        {
            let id = self.id_of(&client);
            if let Some(mut seat) = RemoteSeat::new(client, None) {
                seat.disconnect();
                seats.insert(id, seat);
            }
        }
    }

    /// Sends each disconnected seat back to its table, if that has a live owner.
    pub(super) async fn reconnect_seats(&self) -> Result<(), StoreError> {
        let (ids, codes): (Vec<RemoteId>, Vec<Code>) = (self.seats.lock().iter())
            .filter(|(_, seat)| seat.stage == Stage::Disconnected)
            .map(|(&id, seat)| (id, seat.code))
            .take(MAX_RETURNS)
            .unzip();
        if ids.is_empty() {
            return Ok(());
        }
        let owners = self.store.owners(&codes, Lane::Batches).await?;
        for (from, code) in ids.into_iter().zip(codes) {
            let mut seats = self.seats.lock();
            let seat = seats
                .get_mut(&from)
                .filter(|seat| (seat.code, seat.stage) == (code, Stage::Disconnected));
            let Some(seat) = seat else { continue };
            let entry = seat.reentry.clone();
            let goes_on = match owners.get(&code) {
                None => seat.finish_reconnect(Err(Refusal::NoSuchTable), false),
                Some(Owner::Missing) => true,
                Some(&Owner::Live(owner)) if owner == self.node() => {
                    let answer =
                        self.ask_here(&sink(&seat.client), code, TableRequest::Return(entry));
                    seat.finish_reconnect(answer, true)
                }
                Some(&Owner::Live(owner)) => {
                    (seat.owner, seat.stage) = (Some(owner), Stage::Reconnecting);
                    self.streams.send(owner, &Message::Return { from, code, entry });
                    true
                }
            };
            if !goes_on {
                seats.remove(&from);
            }
        }
        Ok(())
    }
}
