//! An account's place in the courses and the daily puzzle, as one row of JSON. An update is merged
//! into what is stored, since one account can play on several connections.

use super::{Result, Store, json, sql::Connection};
use crate::protocol::{DailyTry, PlayerId, Progress};

async fn read(db: &mut Connection<'_>, player: PlayerId) -> Result<Progress> {
    let row = db
        .row::<(String,)>("SELECT body FROM progress WHERE account = $1", params![player])
        .await?;
    Ok(row.and_then(|(body,)| serde_json::from_str(&body).ok()).unwrap_or_default())
}

pub async fn update(db: &mut Connection<'_>, player: PlayerId, later: Progress) -> Result<()> {
    let mut progress = read(db, player).await?;
    progress.update(later);
    let sql = "INSERT INTO progress (account, body) SELECT id, $2 FROM accounts WHERE id = $1 \
               ON CONFLICT (account) DO UPDATE SET body = $2";
    db.execute(sql, params![player, json(&progress)]).await.map(drop)
}

impl Store {
    /// Counts the puzzle's next game as begun, unless all have been. Returns the try as it was before.
    /// It is one transaction, so no two connections of an account are given the same game.
    pub async fn begin_puzzle_game(&self, player: PlayerId, today: u32) -> Result<DailyTry> {
        let mut db = self.pool.begin().await?;
        db.execute("UPDATE accounts SET epoch = epoch WHERE id = $1", params![player]).await?;
        let so_far = DailyTry::on(today, read(&mut db, player).await?.daily);
        if !so_far.is_finished() {
            let daily = Some(DailyTry { begun: so_far.begun + 1, ..so_far });
            update(&mut db, player, Progress { daily, ..Progress::default() }).await?;
        }
        db.commit().await.map(|()| so_far)
    }
    pub async fn progress(&self, player: PlayerId) -> Result<Progress> {
        read(&mut self.pool.connect().await?, player).await
    }
}
