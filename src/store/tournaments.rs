//! The results of tournaments that are over, which their organisers can still ask for.

use super::{Result, Store, StoreError, json, sql::Connection};
use crate::{
    protocol::{PlayerId, Token, TournamentResults, UnixTime},
    table::TournamentRecord,
};

/// A tournament is written when it is finished and again when it closes, which replaces the first.
pub async fn write(
    db: &mut Connection<'_>,
    record: &TournamentRecord,
    ended: UnixTime,
) -> Result<()> {
    let sql = "INSERT INTO tournaments (token_sha256, code, organiser, ended, results) \
               VALUES ($1, $2, $3, $4, $5) \
               ON CONFLICT (token_sha256) DO UPDATE SET organiser = $3, ended = $4, results = $5";
    let (code, results) = (record.results.info.code, json(&record.results));
    for &token in &record.tokens {
        db.execute(sql, params![token, code, record.organiser, ended, &*results]).await?;
    }
    Ok(())
}

impl Store {
    /// Those of the tournament that this token is for, if the token or the player is its organiser's.
    pub async fn tournament(
        &self,
        token: Token,
        player: PlayerId,
    ) -> Result<Option<TournamentResults>> {
        let sql = "SELECT results FROM tournaments WHERE code = $1 \
                   AND (token_sha256 = $2 OR organiser = $3) ORDER BY ended DESC LIMIT 1";
        let mut db = self.pool.connect().await?;
        let row = db.row::<(String,)>(sql, params![token.code(), token.digest(), player]).await?;
        let Some((results,)) = row else { return Ok(None) };
        serde_json::from_str(&results)
            .map_err(|_| StoreError(format!("tournament {} is damaged", token.code())))
    }
}
