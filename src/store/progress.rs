//! An account's place in the courses and the daily puzzle.

use super::{Result, Store, json, sql::Connection};
use crate::protocol::{PlayerId, Progress};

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
    pub async fn progress(&self, player: PlayerId) -> Result<Progress> {
        read(&mut self.pool.connect().await?, player).await
    }
}
