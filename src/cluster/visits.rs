//! This replica's players at tables elsewhere, and bringing them back after a fault.

use std::{collections::HashMap, sync::Arc};

use super::{
    Cluster,
    message::{Message, VisitorId},
};
use crate::{
    client::Client,
    lobby::{Answer, Attendee, Request},
    protocol::{Code, Dismissal, Event, Refusal},
    store::{
        NodeId, StoreError,
        postgres::{Lane, Owner},
    },
    table::{Action, Entry},
};

/// How many visits look for their tables at one time.
const MAX_RETURNS: usize = 2000;

pub type Visits = HashMap<VisitorId, Visit>;

pub struct Visit {
    client: Arc<Client>,
    code: Code,
    way_back: Entry,
    /// Where the table was last known to be, unless that was here.
    host: Option<NodeId>,
    stage: Stage,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Settled,
    Adrift,
    Returning,
}

impl Visit {
    fn new(client: Arc<Client>, code: Code, watching: bool, host: Option<NodeId>) -> Self {
        let token =
            client.lock().player.table().and_then(|table| table.token).filter(|_| !watching);
        let way_back = token.map_or(Entry::Watch, |token| Entry::Resume { token: token.digest() });
        Self { client, code, way_back, host, stage: Stage::Settled }
    }

    fn cast_adrift(&mut self) {
        self.stage = Stage::Adrift;
        self.client.tell(Event::Paused);
    }

    /// Takes the table's answer to a return. Returns whether there is still a visit.
    fn land(&mut self, answer: Answer, is_here: bool) -> bool {
        let reason = match answer {
            Ok(_) => {
                self.stage = Stage::Settled;
                return !is_here;
            }
            Err(Refusal::Paused) => {
                self.stage = Stage::Adrift;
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
    fn id_of(&self, client: &Client) -> VisitorId {
        self.origin ^ client.id.0
    }

    pub fn is_visiting(&self, client: &Client) -> bool {
        self.visits.lock().contains_key(&self.id_of(client))
    }

    pub(super) async fn arrive_at(
        &self,
        host: NodeId,
        client: &Arc<Client>,
        code: Code,
        request: Request,
    ) -> Answer {
        let from = self.id_of(client);
        let entering = match &request {
            Request::Enter(entry) => Some(matches!(entry, Entry::Watch)),
            _ => None,
        };
        // In place before the first events come.
        let earlier = entering.map(|watching| {
            self.visits.lock().insert(from, Visit::new(client.clone(), code, watching, Some(host)))
        });
        let call = self.call(host, |call| Message::Ask { call, from, code, request });
        match (call.answer().await, earlier) {
            (Err(Refusal::Unconfirmed), None) => Err(Refusal::Paused),
            // Returning will show whether they got in.
            (Err(Refusal::Unconfirmed), Some(_)) => {
                self.visits.lock().entry(from).and_modify(Visit::cast_adrift);
                Ok(None)
            }
            (Err(refusal), Some(earlier)) => {
                let mut visits = self.visits.lock();
                visits.remove(&from);
                visits.extend(earlier.map(|visit| (from, visit)));
                Err(refusal)
            }
            (answer, _) => answer,
        }
    }

    /// A request to the table that the client is at.
    pub(super) async fn act(&self, client: &Arc<Client>, code: Code, request: Request) -> Answer {
        let from = self.id_of(client);
        let is_leaving = matches!(request, Request::Act(Action::Leave | Action::MoveOn));
        let call = match self.visits.lock().get(&from) {
            None => return self.ask_here(&Attendee::Local(client.clone()), code, request),
            Some(&Visit { host: Some(host), stage: Stage::Settled, .. }) => {
                self.call(host, |call| Message::Ask { call, from, code, request })
            }
            Some(_) => return Err(Refusal::Paused),
        };
        let answer = call.answer().await;
        match answer {
            Err(Refusal::Unconfirmed) => {
                _ = self.visits.lock().entry(from).and_modify(Visit::cast_adrift)
            }
            Ok(_) | Err(Refusal::NotAtTable) if is_leaving => _ = self.visits.lock().remove(&from),
            _ => {}
        }
        answer
    }

    /// Leaves without waiting for the table's answer.
    pub fn walk_out(&self, client: &Arc<Client>, code: Code, how: Action) {
        let (from, mut visits) = (self.id_of(client), self.visits.lock());
        match visits.remove(&from).and_then(|visit| visit.host) {
            Some(host) => self.post.send(host, &Message::WalkOut { from, code, how }),
            None => self.walk_out_here(&Attendee::Local(client.clone()), code, how),
        }
    }

    pub(super) fn pass_on(&self, host: NodeId, to: VisitorId, code: Code, events: &[Event]) {
        let mut visits = self.visits.lock();
        let Some(visit) = visits.get(&to).filter(|v| (v.host, v.code) == (Some(host), code)) else {
            return;
        };
        // Nothing may follow a loss but the whole position.
        let whole = |event: &Event| {
            matches!(event, Event::Start(_) | Event::Table { .. } | Event::Waiting { .. })
        };
        let is_dismissed = events.iter().any(|event| matches!(event, Event::Dismissed { .. }));
        match visit.stage {
            Stage::Settled => visit.client.deliver(events),
            Stage::Returning if !visit.client.lock().player.is_paused() => {
                visit.client.deliver(events)
            }
            Stage::Returning if events.first().is_some_and(whole) => visit.client.deliver(events),
            Stage::Returning | Stage::Adrift => return,
        }
        if is_dismissed {
            visits.remove(&to);
        }
    }

    pub(super) fn returned(&self, host: NodeId, to: VisitorId, code: Code, answer: Answer) {
        let mut visits = self.visits.lock();
        if let Some(visit) = visits.get_mut(&to)
            && (visit.host, visit.code, visit.stage) == (Some(host), code, Stage::Returning)
            && !visit.land(answer, false)
        {
            visits.remove(&to);
        }
    }

    /// What this host last said may no longer hold.
    pub(super) fn doubt_host(&self, host: NodeId) {
        let mut visits = self.visits.lock();
        visits.values_mut().filter(|visit| visit.host == Some(host)).for_each(Visit::cast_adrift);
        self.calls.give_up(|peer| peer == host);
    }

    pub(super) fn doubt_every_host(&self) {
        self.visits.lock().values_mut().for_each(Visit::cast_adrift);
        self.calls.give_up(|_| true);
    }

    /// This replica's tables are another's now, so its players at them become visitors too.
    pub(super) fn give_up_tables(&self) {
        let mut visits = self.visits.lock();
        for (client, code, watching) in self.lobby.retire() {
            visits.insert(self.id_of(&client), Visit::new(client, code, watching, None));
        }
        drop(visits);
        self.doubt_every_host();
    }

    /// Sends each visit that is adrift to its table, if that has a live owner.
    pub(super) async fn bring_visits_back(&self) -> Result<(), StoreError> {
        let (ids, codes): (Vec<VisitorId>, Vec<Code>) = (self.visits.lock().iter())
            .filter(|(_, visit)| visit.stage == Stage::Adrift)
            .map(|(&id, visit)| (id, visit.code))
            .take(MAX_RETURNS)
            .unzip();
        if ids.is_empty() {
            return Ok(());
        }
        let owners = self.store.owners(&codes, Lane::Batches).await?;
        for (from, code) in ids.into_iter().zip(codes) {
            let mut visits = self.visits.lock();
            let visit =
                visits.get_mut(&from).filter(|v| (v.code, v.stage) == (code, Stage::Adrift));
            let Some(visit) = visit else { continue };
            let entry = visit.way_back.clone();
            let goes_on = match owners.get(&code) {
                None => visit.land(Err(Refusal::NoSuchTable), false),
                Some(Owner::Missing) => true,
                Some(&Owner::Live(host)) if host == self.node() => {
                    let who = Attendee::Local(visit.client.clone());
                    visit.land(self.return_here(&who, code, entry), true)
                }
                Some(&Owner::Live(host)) => {
                    (visit.host, visit.stage) = (Some(host), Stage::Returning);
                    self.post.send(host, &Message::Return { from, code, entry });
                    true
                }
            };
            if !goes_on {
                visits.remove(&from);
            }
        }
        Ok(())
    }
}
