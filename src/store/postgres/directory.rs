//! What replicas look up in common: who owns each table, the match queue, and guests' names.

use std::collections::HashMap;

use super::{
    Lane, PostgresStore,
    leases::{SILENCE_MS, listed, now_ms},
};
use crate::{
    protocol::{Code, Listing, MatchQueue, Person},
    store::{NodeId, Result},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    Live(NodeId),
    /// Silent, or gone with no successor yet.
    Missing,
}

impl PostgresStore {
    /// A code that no table has is left out.
    pub async fn owners(&self, codes: &[Code], lane: Lane) -> Result<HashMap<Code, Owner>> {
        let sql = concat!(
            "SELECT code, id FROM open_tables LEFT JOIN nodes ON id = node AND renewed_ms + $2 > ",
            now_ms!(),
            " WHERE code = ANY (string_to_array($1, ',')::bigint[])"
        );
        let mut db = self.pool().connect_in(lane).await?;
        let rows: Vec<(i64, Option<i64>)> =
            db.rows(sql, params![listed(codes), SILENCE_MS]).await?;
        let owner = |(code, node): (i64, Option<i64>)| {
            Some((Code::from_number(code)?, node.map(NodeId).map_or(Owner::Missing, Owner::Live)))
        };
        Ok(rows.into_iter().filter_map(owner).collect())
    }

    /// Takes the table that is waiting for a stranger or, if there is none, leaves `offer` waiting.
    pub async fn take_or_offer(&self, queue: MatchQueue, offer: Code) -> Result<Option<Code>> {
        let sql = "INSERT INTO match_queue AS queue (game, waiting) VALUES ($1, $2) \
            ON CONFLICT (game) DO UPDATE \
                   SET taken = queue.waiting, waiting = CASE WHEN queue.waiting IS NULL THEN $2 END \
                   RETURNING taken";
        let mut db = self.pool().connect().await?;
        let name =
            queue.game.name().to_owned() + if queue.is_for_programs { " programs" } else { "" };
        let row = db.row::<(Option<i64>,)>(sql, params![name, offer]).await?;
        Ok(row.and_then(|(taken,)| Code::from_number(taken?)))
    }

    /// The first `limit` running public tables, and how many there are.
    pub async fn listings(&self, limit: usize) -> Result<(Vec<Listing>, usize)> {
        let sql = "SELECT listing, (SELECT count(*) FROM open_tables WHERE listing IS NOT NULL) \
                   FROM open_tables WHERE listing IS NOT NULL ORDER BY code LIMIT $1";
        let mut db = self.pool().connect().await?;
        let rows: Vec<(String, i64)> = db.rows(sql, params![limit as i64]).await?;
        let tables = rows.iter().filter_map(|(listing, _)| serde_json::from_str(listing).ok());
        Ok((tables.collect(), rows.first().map_or(0, |&(_, total)| total as usize)))
    }

    /// Returns whether no other player was holding the name, or one like it.
    pub async fn hold_name(
        &self,
        node: NodeId,
        hold: i64,
        person: &Person,
        lane: Lane,
    ) -> Result<bool> {
        let mut keys: Vec<String> = person.name.keys().collect();
        // Locks taken in order cannot deadlock.
        keys.sort();
        let mut db = self.pool().connect_in(lane).await?.begin("BEGIN").await?;
        let mut is_free = true;
        for key in &keys {
            let lock = "SELECT count(pg_advisory_xact_lock(hashtextextended($1, 0)))";
            db.number(lock, params![&**key]).await?;
            let others = "SELECT count(*) FROM held_names WHERE folded = $1 AND player <> $2";
            is_free &= db.number(others, params![&**key, person.player]).await? == 0;
        }
        if is_free {
            let rows = keys.into_iter().map(|key| params![node, hold, key, person.player]);
            let sql = "INSERT INTO held_names (node, hold, folded, player) \
                VALUES {} ON CONFLICT DO NOTHING";
            db.execute_for(sql, rows.collect()).await?;
        }
        db.commit().await.map(|()| is_free)
    }
}
