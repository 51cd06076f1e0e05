//! Which replicas there are, and which owns each table. A row in `nodes` is a lease, timed by the
//! database's clock. Every write of a table first locks that row, so once the row is deleted its
//! node can write nothing.

use std::time::Duration;

use super::{Lane, PostgresStore};
use crate::{
    protocol::Code,
    store::{Batch, NodeId, Result, StoreError, batch, schema::FORMAT, sql::Connection},
};

/// A node that has not renewed for this long may be evicted.
pub const LEASE: Duration = Duration::from_secs(6);
/// A node that has not renewed for this long is not talked to.
pub(super) const SILENCE_MS: i64 = 2000;

/// The database's clock, in milliseconds.
macro_rules! now_ms {
    () => {
        "(extract(epoch FROM clock_timestamp()) * 1000)::bigint"
    };
}
pub(super) use now_ms;

#[derive(Debug)]
pub struct Roster {
    /// Each node, and whether it is live: not silent.
    pub nodes: Vec<(NodeId, bool)>,
    /// The roster knows nothing of any node that joined after this one.
    pub newest: NodeId,
    pub has_expired: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Committed {
    Whole,
    WithoutOthersTables,
    /// Nothing was written.
    LeaseEnded,
}

async fn renew(db: &mut Connection<'_>, node: NodeId) -> Result<bool> {
    let sql = concat!("UPDATE nodes SET renewed_ms = ", now_ms!(), " WHERE id = $1");
    db.execute(sql, params![node]).await
}

/// When the latest of the leases that are still in force was renewed, by the database's clock.
pub async fn latest_renewal(db: &mut Connection<'_>) -> Result<Option<i64>> {
    let sql = concat!("SELECT max(renewed_ms) FROM nodes WHERE renewed_ms + $1 > ", now_ms!());
    let row = db.row::<(Option<i64>,)>(sql, params![LEASE.as_millis() as i64]).await?;
    Ok(row.and_then(|(renewed,)| renewed))
}

/// For `string_to_array`, since a parameter cannot be a list.
pub(super) fn listed(codes: &[Code]) -> String {
    codes.iter().map(|code| code.number().to_string()).collect::<Vec<_>>().join(",")
}

fn as_codes(rows: Vec<(i64,)>) -> Vec<Code> {
    rows.into_iter().filter_map(|(number,)| Code::from_number(number)).collect()
}

impl PostgresStore {
    /// The number follows the clock, so that it is new even to a standby that has missed some.
    pub async fn join(&self) -> Result<NodeId> {
        let sql = concat!(
            "WITH new AS (UPDATE counters SET value = greatest(value + 1, ",
            now_ms!(),
            ") WHERE name = 'nodes' RETURNING value) \
             INSERT INTO nodes (id, format, counted, renewed_ms) SELECT value, $1, 0, ",
            now_ms!(),
            " FROM new RETURNING id"
        );
        let mut db = self.pool().connect_in(Lane::Batches).await?;
        db.number(sql, params![FORMAT as i64]).await.map(NodeId)
    }

    /// As [`Store::commit`](crate::store::Store::commit), and renews the node's lease.
    pub async fn commit(&self, node: NodeId, batch: &Batch) -> Result<Committed> {
        let mut db = self.pool().begin_batch().await?;
        if !renew(&mut db, node).await? {
            return Ok(Committed::LeaseEnded);
        }
        let owns_all = batch::write(&mut db, node, batch).await?;
        db.commit()
            .await
            .map(|()| if owns_all { Committed::Whole } else { Committed::WithoutOthersTables })
    }

    /// Those of the tables that are another node's, or wait to be adopted.
    pub async fn not_owned(&self, node: NodeId, codes: &[Code]) -> Result<Vec<Code>> {
        let sql = "SELECT code FROM open_tables JOIN unnest(string_to_array($2, ',')::bigint[]) AS code USING (code) \
               WHERE node IS DISTINCT FROM $1";
        let mut db = self.pool().connect_in(Lane::Batches).await?;
        db.rows(sql, params![node, listed(codes)]).await.map(as_codes)
    }

    /// Gives up the lease, and with it every table.
    pub async fn leave(&self, node: NodeId) -> Result<()> {
        let mut db = self.pool().connect_in(Lane::Batches).await?;
        db.execute("DELETE FROM nodes WHERE id = $1", params![node]).await.map(drop)
    }

    pub async fn roster(&self) -> Result<Roster> {
        let sql = concat!(
            "SELECT id, ",
            now_ms!(),
            " - renewed_ms, value FROM nodes JOIN counters ON name = 'nodes'"
        );
        let mut db = self.pool().connect_in(Lane::Batches).await?;
        let rows: Vec<(i64, i64, i64)> = db.rows(sql, params![]).await?;
        Ok(Roster {
            nodes: rows.iter().map(|&(id, age, _)| (NodeId(id), age < SILENCE_MS)).collect(),
            newest: NodeId(rows.first().map_or(0, |&(.., newest)| newest)),
            has_expired: rows.iter().any(|&(_, age, _)| age > LEASE.as_millis() as i64),
        })
    }

    /// Ends the leases that have expired, and returns whose they were.
    pub async fn evict(&self) -> Result<Vec<NodeId>> {
        let sql = concat!(
            "DELETE FROM nodes WHERE id IN (SELECT id FROM nodes WHERE renewed_ms + $1 < ",
            now_ms!(),
            " FOR UPDATE SKIP LOCKED) RETURNING id"
        );
        let mut db = self.pool().connect_in(Lane::Batches).await?;
        let rows: Vec<(i64,)> = db.rows(sql, params![LEASE.as_millis() as i64]).await?;
        Ok(rows.into_iter().map(|(id,)| NodeId(id)).collect())
    }

    /// Some tables that have no owner: different ones for each who asks, if there are many.
    pub async fn orphans(&self, limit: usize) -> Result<Vec<Code>> {
        let sql = "WITH unused AS (DELETE FROM open_tables WHERE code IN (SELECT code FROM \
                   open_tables WHERE node IS NULL AND state IS NULL FOR UPDATE SKIP LOCKED)) \
                   SELECT code FROM open_tables WHERE node IS NULL AND state IS NOT NULL \
                   ORDER BY random() LIMIT $1";
        let mut db = self.pool().connect_in(Lane::Batches).await?;
        db.rows(sql, params![limit as i64]).await.map(as_codes)
    }

    /// Takes those of the tables that no other node has, and returns their states. Safe to repeat.
    pub async fn adopt(&self, node: NodeId, codes: &[Code]) -> Result<Vec<(i64, String)>> {
        let mut db = self.pool().begin_batch().await?;
        if !renew(&mut db, node).await? {
            return Err(StoreError::new("the lease has ended"));
        }
        let sql = "UPDATE open_tables SET node = $1 WHERE code IN (SELECT code FROM open_tables \
                   WHERE code = ANY (string_to_array($2, ',')::bigint[]) AND state IS NOT NULL \
                   AND (node IS NULL OR node = $1) ORDER BY code FOR UPDATE) RETURNING code, state";
        let tables = db.rows(sql, params![node, listed(codes)]).await?;
        db.commit().await.map(|()| tables)
    }

    /// Keeps up to `count` new codes for this node, so that opening a table need not wait, and
    /// another replica can find the table before its first batch.
    pub async fn reserve_codes(&self, node: NodeId, count: usize, lane: Lane) -> Result<Vec<Code>> {
        let wanted: Vec<Code> = (0..count).map(|_| Code::random(&mut rand::rng())).collect();
        let sql = "INSERT INTO open_tables (code, node) \
            SELECT unnest(string_to_array($2, ',')::bigint[]), $1 \
                   ON CONFLICT DO NOTHING RETURNING code";
        let mut db = self.pool().connect_in(lane).await?;
        db.rows(sql, params![node, listed(&wanted)]).await.map(as_codes)
    }
}
