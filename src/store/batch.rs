//! Everything that play changes, committed together. A round's result and its table's state are
//! always in the same batch, so no crash can count a result twice.

use std::collections::BTreeMap;

use super::{
    NodeId, Profile, Result, Store, json, progress, ratings,
    sql::{CHUNKS, Connection},
    tournaments,
};
use crate::{
    protocol::{Code, PlayerId, Progress, UnixTime},
    table::{GameRecord, GameResult},
};

#[derive(Debug, Default)]
pub struct Batch {
    /// `None` for a table that is gone.
    pub tables: BTreeMap<Code, Option<SavedTable>>,
    pub results: Vec<(UnixTime, GameResult)>,
    /// How many results this node has had before these.
    pub earlier_results: i64,
    /// In order, so that two replicas cannot deadlock over them.
    pub profiles: BTreeMap<PlayerId, Profile>,
    /// This node's holds on names that have ended.
    pub released: Vec<i64>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SavedTable {
    pub state: String,
    /// What `tables` shows of it, if anything.
    pub listing: Option<String>,
}

impl Batch {
    pub fn len(&self) -> usize {
        self.tables.len() + self.results.len() + self.profiles.len() + self.released.len()
    }

    /// Makes it the batch that follows this one.
    pub fn advance(&mut self) {
        *self = Self {
            earlier_results: self.earlier_results + self.results.len() as i64,
            ..Self::default()
        };
    }
}

impl Store {
    /// Safe to repeat, with or without more in the batch, when its outcome is unknown.
    pub async fn commit(&self, batch: &Batch) -> Result<()> {
        if batch.len() == 0 {
            return self.pool.check_file();
        }
        let mut db = self.pool.begin_batch().await?;
        write(&mut db, NodeId::default(), batch).await?;
        db.commit().await
    }
}

/// Returns whether every open table was this node's to write.
pub(super) async fn write(db: &mut Connection<'_>, node: NodeId, batch: &Batch) -> Result<bool> {
    let save = "INSERT INTO open_tables (code, node, state, listing) \
        VALUES {} ON CONFLICT (code) DO UPDATE \
                SET state = excluded.state, listing = excluded.listing \
                WHERE open_tables.node = excluded.node";
    let (mut open, mut gone, mut saved) = (Vec::new(), Vec::new(), 0);
    for (&code, table) in &batch.tables {
        match table.clone() {
            Some(table) => open.push(params![code, node, table.state, table.listing]),
            None => gone.push(params![code, node]),
        }
        // So that the batch is never in memory twice.
        if open.len() == CHUNKS[0] {
            saved += db.execute_for(save, std::mem::take(&mut open)).await?;
        }
    }
    saved += db.execute_for(save, open).await?;
    let delete =
        "DELETE FROM open_tables WHERE (code, node) IN (SELECT * FROM (VALUES {}) AS gone)";
    db.execute_for(delete, gone).await?;
    let release =
        "DELETE FROM held_names WHERE (node, hold) IN (SELECT * FROM (VALUES {}) AS ended)";
    db.execute_for(release, batch.released.iter().map(|&hold| params![node, hold]).collect())
        .await?;

    if !batch.results.is_empty() {
        let counted = db.number("SELECT counted FROM nodes WHERE id = $1", params![node]).await?;
        let stored = usize::try_from(counted - batch.earlier_results).unwrap_or(0);
        write_results(db, batch.results.get(stored..).unwrap_or_default()).await?;
        let counted = batch.earlier_results + batch.results.len() as i64;
        db.execute("UPDATE nodes SET counted = $2 WHERE id = $1", params![node, counted]).await?;
    }
    for (&player, profile) in &batch.profiles {
        let sql = "UPDATE accounts SET lang = coalesce($2, lang), last_table = coalesce($3, last_table) WHERE id = $1";
        db.execute(
            sql,
            params![player, profile.lang.map(|lang| lang.code().to_owned()), profile.table],
        )
        .await?;
        if profile.progress != Progress::default() {
            progress::update(db, player, profile.progress).await?;
        }
    }
    Ok(saved == batch.tables.values().flatten().count() as u64)
}

async fn write_results(db: &mut Connection<'_>, results: &[(UnixTime, GameResult)]) -> Result<()> {
    let mut games = Vec::new();
    let mut pairs = Vec::new();
    let mut finished = Vec::new();
    for (ended, result) in results {
        match result {
            GameResult::Game(game) => games.push((*ended, game)),
            GameResult::Pair(pair) => pairs.push((*ended, pair)),
            GameResult::Tournament(record) => finished.push((*ended, record)),
        }
    }
    // This row's lock also makes replicas take turns at the totals and the ratings.
    let number = "UPDATE counters SET value = value + $1 WHERE name = 'games' RETURNING value - $1";
    let last_id = db.number(number, params![games.len() as i64]).await?;
    write_games(db, last_id + 1, &games).await?;
    for (ended, pair) in pairs {
        ratings::rate(db, pair, ended).await?;
    }
    for (ended, record) in finished {
        tournaments::write(db, record, ended).await?;
    }
    Ok(())
}

async fn write_games(
    db: &mut Connection<'_>,
    first_id: i64,
    records: &[(UnixTime, &GameRecord)],
) -> Result<()> {
    let (mut games, mut seats) = (Vec::new(), Vec::new());
    let mut totals = BTreeMap::<_, (i64, i64, UnixTime)>::new();
    for (id, &(ended, record)) in (first_id..).zip(records) {
        let (game, reason) = (record.game.name(), record.reason.name());
        let (rules, moves) = (json(&record.rules), json(&record.moves));
        games.push(params![id, ended, game, rules, moves, reason, record.public]);
        for (number, seat) in (0..).zip(&record.seats) {
            seats.push(params![id, number, seat.player.map(|p| p.0), &*seat.name, seat.won]);
            if let Some(player) = seat.player {
                let total = totals.entry((player, game)).or_default();
                *total = (total.0 + 1, total.1 + i64::from(seat.won), ended);
            }
        }
    }
    let totals = (totals.into_iter())
        .map(|((player, game), (played, won, ended))| params![player, game, played, won, ended])
        .collect();
    let sql = "INSERT INTO games (id, ended, game, rules, moves, reason, public) VALUES {}";
    db.execute_for(sql, games).await?;
    db.execute_for("INSERT INTO seats (game, seat, player, name, won) VALUES {}", seats).await?;
    let add = "INSERT INTO totals (player, game, played, won, last_played) \
        VALUES {} ON CONFLICT (player, game) DO UPDATE \
               SET played = totals.played + excluded.played, won = totals.won + excluded.won, \
               last_played = excluded.last_played";
    db.execute_for(add, totals).await.map(drop)
}
