//! Deleting what has expired: guests' old games, old tournaments, and accounts whose deletion can no longer be undone.

use super::{
    Result, Store, UNDO_DAYS, orders,
    sql::{Connection, Dialect},
};
use crate::protocol::UnixTime;

const DAY: UnixTime = 86_400;
/// About how many games one sweep touches, so that it never holds up a batch for long.
const STEP: i64 = 1000;

impl Store {
    /// With `guest_days` at 0, guests' games are kept for good. Returns whether there may be more to do.
    pub async fn sweep(&self, now: UnixTime, guest_days: u32) -> Result<bool> {
        let mut db = self.pool.begin_batch().await?;
        if db.dialect() == Dialect::Postgres {
            // Replicas take turns at the records by this row's lock.
            db.script("SELECT 1 FROM counters WHERE name = 'games' FOR UPDATE").await?;
        }
        let more_accounts = erase_account(&mut db, now - UnixTime::from(UNDO_DAYS) * DAY).await?;
        let mut more_games = false;
        if guest_days > 0 {
            let ended_by = now - UnixTime::from(guest_days) * DAY;
            more_games = delete_guest_games(&mut db, ended_by).await?;
            db.execute("DELETE FROM tournaments WHERE ended <= $1", params![ended_by]).await?;
        }
        db.execute("DELETE FROM bans WHERE until <= $1", params![now]).await?;
        orders::delete_old(&mut db, now).await?;
        db.commit().await.map(|()| more_accounts || more_games)
    }
}

async fn erase_account(db: &mut Connection<'_>, deleted_by: UnixTime) -> Result<bool> {
    let sql = "SELECT id FROM accounts WHERE deleted <= $1 ORDER BY deleted LIMIT 1";
    let Some((id,)) = db.row::<(i64,)>(sql, params![deleted_by]).await? else { return Ok(false) };
    // Its games are guests' games again, unless another account is in them.
    let unkeep = "UPDATE games SET kept = 0 WHERE id IN \
                  (SELECT game FROM seats WHERE player = $1 ORDER BY game LIMIT $2)";
    let unname = "UPDATE seats SET player = NULL, name = NULL WHERE player = $1 AND game IN \
                  (SELECT game FROM seats WHERE player = $1 ORDER BY game LIMIT $2)";
    db.execute(unkeep, params![id, STEP]).await?;
    db.execute(unname, params![id, STEP]).await?;
    let left = "SELECT game FROM seats WHERE player = $1 LIMIT 1";
    if db.row::<(i64,)>(left, params![id]).await?.is_none() {
        for sql in [
            "DELETE FROM totals WHERE player = $1",
            "DELETE FROM ratings WHERE account = $1",
            "DELETE FROM ssh_keys WHERE account = $1",
            "DELETE FROM pending_keys WHERE account = $1",
            "DELETE FROM progress WHERE account = $1",
            "DELETE FROM former_names WHERE account = $1",
            "DELETE FROM account_names WHERE account = $1",
            "DELETE FROM accounts WHERE id = $1",
        ] {
            db.execute(sql, params![id]).await?;
        }
    }
    Ok(true)
}

async fn delete_guest_games(db: &mut Connection<'_>, ended_by: UnixTime) -> Result<bool> {
    let sql =
        "SELECT ended FROM games WHERE kept = 0 AND ended <= $1 ORDER BY ended LIMIT 1 OFFSET $2";
    let step_ends = db.row::<(UnixTime,)>(sql, params![ended_by, STEP]).await?;
    let ended_by = step_ends.map_or(ended_by, |(ended,)| ended);
    for sql in [
        "DELETE FROM totals WHERE last_played <= $1 AND player IN \
         (SELECT player FROM games g JOIN seats s ON s.game = g.id WHERE kept = 0 AND ended <= $1) \
         AND NOT EXISTS (SELECT 1 FROM accounts WHERE id = totals.player)",
        "UPDATE games SET kept = 1 WHERE kept = 0 AND ended <= $1 AND EXISTS \
         (SELECT 1 FROM seats s JOIN accounts a ON a.id = s.player WHERE s.game = games.id)",
        "DELETE FROM seats WHERE game IN (SELECT id FROM games WHERE kept = 0 AND ended <= $1)",
        "DELETE FROM games WHERE kept = 0 AND ended <= $1",
    ] {
        db.execute(sql, params![ended_by]).await?;
    }
    Ok(step_ends.is_some())
}
