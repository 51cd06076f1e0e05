//! Keeping a guest's chosen name from the guests of other replicas.

use std::{collections::HashMap, sync::Arc};

use super::Cluster;
use crate::{
    protocol::Person,
    store::{StoreError, postgres::Lane},
};

#[derive(Default)]
pub struct Holds {
    last: i64,
    held: HashMap<i64, Person>,
    /// Those that the database forgot when this replica was replaced.
    lapsed: Vec<i64>,
}

/// Dropping it frees the name.
pub struct NameHold {
    cluster: Arc<Cluster>,
    id: i64,
}

impl Drop for NameHold {
    fn drop(&mut self) {
        self.cluster.holds.lock().held.remove(&self.id);
        self.cluster.pending.release_name(self.id);
    }
}

impl Cluster {
    /// `None` if another player has the name.
    pub async fn hold_name(
        self: Arc<Self>,
        person: &Person,
    ) -> Result<Option<NameHold>, StoreError> {
        let id = {
            let mut holds = self.holds.lock();
            holds.last += 1;
            let id = holds.last;
            holds.held.insert(id, person.clone());
            id
        };
        let hold = NameHold { cluster: self.clone(), id };
        if self.store.hold_name(self.node(), id, person, Lane::Players).await? {
            return Ok(Some(hold));
        }
        // Its holder may have only just left.
        self.flush_all().await;
        Ok(self.store.hold_name(self.node(), id, person, Lane::Players).await?.then_some(hold))
    }

    pub(super) fn mark_holds_lapsed(&self) {
        let mut holds = self.holds.lock();
        holds.lapsed = holds.held.keys().copied().collect();
    }

    /// Holds a few lapsed names again. One that was taken meanwhile stays with both players.
    pub(super) async fn renew_holds(&self) -> Result<(), StoreError> {
        for _ in 0..32 {
            let next = {
                let holds = self.holds.lock();
                holds.lapsed.last().map(|&id| (id, holds.held.get(&id).cloned()))
            };
            let Some((id, person)) = next else { break };
            if let Some(person) = person {
                self.store.hold_name(self.node(), id, &person, Lane::Batches).await?;
            }
            self.holds.lock().lapsed.pop();
        }
        Ok(())
    }
}
