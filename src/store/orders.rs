//! Orders to every running server, and their answers. Going through the store, they reach all
//! replicas, and only someone who may write to it can give them.

use std::net::IpAddr;

use serde::{Deserialize, Serialize};

use super::{Ban, BanTarget, NodeId, Result, Store, json, sql::Connection};
use crate::protocol::{Code, Name, PlayerId, UnixTime, unix_now};

/// An order is deleted after this many seconds, if whoever gave it has not done so.
const LIFETIME: UnixTime = 600;

/// A change to the store has been made by the time of its order.
#[derive(Debug, Serialize, Deserialize)]
pub enum Order {
    Who,
    Find(Name),
    Kick(Name),
    Ban(Ban),
    Unban(BanTarget),
    Announce(String),
    Rename {
        player: PlayerId,
        from: Name,
        to: Name,
    },
    ResetKey {
        player: PlayerId,
        name: Name,
    },
    /// From a server, and not answered: the account was deleted, or its keys have changed.
    AccountChanged(PlayerId),
}

/// One connection, in an answer.
#[derive(Debug, Serialize, Deserialize)]
pub struct Connected {
    pub name: Name,
    pub address: IpAddr,
    pub door: String,
    pub table: Option<Code>,
    pub player: PlayerId,
}

/// It must be the last statement of its transaction, since it locks the counter. That makes orders
/// commit in the order of their ids.
pub(super) async fn insert(db: &mut Connection<'_>, order: &Order) -> Result<i64> {
    let next = "UPDATE counters SET value = value + 1 WHERE name = 'orders' RETURNING value";
    let id = db.number(next, params![]).await?;
    let sql = "INSERT INTO orders (id, issued, body) VALUES ($1, $2, $3)";
    db.execute(sql, params![id, unix_now(), json(order)]).await.map(|_| id)
}

pub(super) async fn delete_old(db: &mut Connection<'_>, now: UnixTime) -> Result<()> {
    db.execute("DELETE FROM orders WHERE issued < $1", params![now - LIFETIME]).await?;
    db.script("DELETE FROM answers WHERE id NOT IN (SELECT id FROM orders)").await
}

impl Store {
    pub async fn give_order(&self, order: &Order) -> Result<i64> {
        let mut db = self.pool.begin().await?;
        let id = insert(&mut db, order).await?;
        db.commit().await.map(|()| id)
    }

    pub async fn delete_order(&self, id: i64) -> Result<()> {
        let mut db = self.pool.begin().await?;
        db.execute("DELETE FROM orders WHERE id = $1", params![id]).await?;
        db.execute("DELETE FROM answers WHERE id = $1", params![id]).await?;
        db.commit().await
    }

    pub async fn latest_order(&self) -> Result<i64> {
        let sql = "SELECT value FROM counters WHERE name = 'orders'";
        self.pool.connect().await?.number(sql, params![]).await
    }

    /// An order that cannot be read is `None`.
    pub async fn orders_after(&self, id: i64) -> Result<Vec<(i64, Option<Order>)>> {
        let sql = "SELECT id, body FROM orders WHERE id > $1 ORDER BY id LIMIT 1000";
        let rows: Vec<(i64, String)> = self.pool.connect().await?.rows(sql, params![id]).await?;
        Ok(rows.into_iter().map(|(id, body)| (id, serde_json::from_str(&body).ok())).collect())
    }

    pub async fn answer_order(&self, id: i64, node: NodeId, answer: &[Connected]) -> Result<()> {
        let mut db = self.pool.begin().await?;
        let sql = "INSERT INTO answers (id, node_id, body) VALUES ($1, $2, $3)";
        db.execute(sql, params![id, node, json(&answer)]).await?;
        db.commit().await
    }

    pub async fn answers(&self, id: i64) -> Result<Vec<(NodeId, Vec<Connected>)>> {
        let sql = "SELECT node_id, body FROM answers WHERE id = $1";
        let rows: Vec<(i64, String)> = self.pool.connect().await?.rows(sql, params![id]).await?;
        let answer =
            |(node, body): (i64, String)| Some((NodeId(node), serde_json::from_str(&body).ok()?));
        Ok(rows.into_iter().filter_map(answer).collect())
    }
}
