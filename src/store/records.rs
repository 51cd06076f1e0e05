//! The answers to `stats`, `history` and `replay`. Each reads a few rows by an index.

use super::{Result, Store, StoreError, ratings, sql::Connection};
use crate::{
    game::{Moves, Rules, review},
    protocol::{
        EndReason, Game, GameStats, Name, PastGame, PlayerId, Replay, Stats, UnixTime, rfc3339,
    },
};

const PAGE: usize = 10;

fn damaged(id: i64) -> StoreError {
    StoreError(format!("game {id} is damaged"))
}

impl Store {
    pub async fn stats(&self, player: PlayerId, name: Name, now: UnixTime) -> Result<Stats> {
        let (mut db, mut games) = (self.pool.connect().await?, Vec::new());
        let sql = "SELECT game, played, won FROM totals WHERE player = $1 ORDER BY game";
        for (game, played, won) in db.rows::<(String, _, _)>(sql, params![player]).await? {
            let Some(game) = Game::named(&game) else { continue };
            games.push(GameStats {
                game,
                played,
                won,
                rating: ratings::rating(&mut db, player, game, now).await?,
            });
        }
        let sum = |count: fn(&GameStats) -> i64| games.iter().map(count).sum();
        Ok(Stats { name, played: sum(|game| game.played), won: sum(|game| game.won), games })
    }

    /// A page of a player's games before `before`, newest first, and whether there are more.
    pub async fn history(&self, player: PlayerId, before: i64) -> Result<(Vec<PastGame>, bool)> {
        let sql = "SELECT DISTINCT game FROM seats WHERE player = $1 AND game < $2 \
                   ORDER BY game DESC LIMIT $3";
        let mut db = self.pool.connect().await?;
        let ids: Vec<(i64,)> = db.rows(sql, params![player, before, PAGE as i64 + 1]).await?;
        let mut games = Vec::new();
        for &(id,) in ids.iter().take(PAGE) {
            games.extend(summary(&mut db, id, player).await?);
        }
        Ok((games, ids.len() > PAGE))
    }

    /// `None` also for a private game that `reader` did not play.
    pub async fn replay(&self, id: i64, reader: PlayerId) -> Result<Option<Replay>> {
        let mut db = self.pool.connect().await?;
        let sql = "SELECT rules, moves, public FROM games WHERE id = $1";
        let row = db.row::<(String, String, i64)>(sql, params![id]).await?;
        let summary = summary(&mut db, id, reader).await?;
        let Some((summary, (rules, moves, public))) = summary.zip(row) else { return Ok(None) };
        if public == 0 && summary.you.is_none() {
            return Ok(None);
        }
        let rules: Rules = serde_json::from_str(&rules).map_err(|_| damaged(id))?;
        let moves: Moves = serde_json::from_str(&moves).map_err(|_| damaged(id))?;
        let mistakes = (summary.players.len() == 2).then(|| review(rules, &moves));
        Ok(Some(Replay { summary, rules, moves, mistakes }))
    }
}

async fn summary(db: &mut Connection<'_>, id: i64, reader: PlayerId) -> Result<Option<PastGame>> {
    type Row = (UnixTime, String, String, Option<i64>, Option<String>, i64);
    let sql = "SELECT ended, g.game, reason, player, name, won \
               FROM games g JOIN seats s ON s.game = g.id WHERE id = $1 ORDER BY seat";
    let seats: Vec<Row> = db.rows(sql, params![id]).await?;
    let Some((ended, game, reason, ..)) = seats.first() else { return Ok(None) };
    let seats_where = |test: &dyn Fn(&Row) -> bool| -> Vec<u8> {
        (0..).zip(&seats).filter(|(_, row)| test(row)).map(|(seat, _)| seat).collect()
    };
    Ok(Some(PastGame {
        id,
        ended: rfc3339(*ended),
        game: Game::named(game).ok_or_else(|| damaged(id))?,
        players: seats.iter().map(|(.., name, _)| name.as_deref().map(Name::trusted)).collect(),
        you: seats_where(&|(.., player, _, _)| *player == Some(reader.0)).pop(),
        winners: seats_where(&|(.., won)| *won == 1),
        reason: EndReason::ALL
            .into_iter()
            .find(|r| r.name() == reason)
            .ok_or_else(|| damaged(id))?,
    }))
}
