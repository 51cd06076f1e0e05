//! Glicko-2, for each game on its own. Each pair of rounds is one result and one rating period.

use skillratings::{
    Outcomes,
    glicko2::{Glicko2Config, Glicko2Rating, glicko2_rating_period},
};

use super::{Result, Store, sql::Connection};
use crate::{
    protocol::{Game, Leader, Name, PlayerId, Rating, UnixTime},
    table::PairRecord,
};

/// A rating with a greater deviation is provisional. The index `ratings_settled` repeats it.
const SETTLED_DEVIATION: f64 = 110.0;
/// Glickman's rating period, by which a deviation grows while its player is away.
const PERIOD_SECS: f64 = 86_400.0;
/// From Glicko-2's own scale to rating points.
const SCALE: f64 = 173.7178;
/// Until it has played this many pairs, an account may be a throwaway.
const NEWCOMER_PAIRS: i64 = 5;
/// Beating a provisional player who is rated this far below shows nothing.
const MISMATCH: f64 = 400.0;
const LEADERS: usize = 10;

/// `rating`, `deviation`, `volatility`, `pairs` and `rated`.
type Row = (f64, f64, f64, i64, Option<UnixTime>);

#[derive(Clone, Copy, Default)]
struct Standing {
    glicko: Glicko2Rating,
    pairs: i64,
}

impl Standing {
    fn at(now: UnixTime, (rating, deviation, volatility, pairs, rated): Row) -> Self {
        let periods = (rated.map_or(0, |then| now - then).max(0) as f64 / PERIOD_SECS).floor();
        let grown = deviation.hypot(SCALE * volatility * periods.sqrt());
        let deviation = grown.min(Glicko2Rating::new().deviation);
        Self { glicko: Glicko2Rating { rating, deviation, volatility }, pairs }
    }

    fn is_provisional(self) -> bool {
        self.glicko.deviation > SETTLED_DEVIATION
    }

    fn rounded(self) -> Rating {
        let (value, deviation) =
            (self.glicko.rating.round() as i32, self.glicko.deviation.round() as i32);
        Rating { value, deviation, pairs: self.pairs, provisional: self.is_provisional() }
    }

    /// An opponent who may exist only to lose moves nobody's rating but another newcomer's.
    fn after(self, opponent: Self, outcome: Outcomes) -> Glicko2Rating {
        let is_newer = opponent.pairs < self.pairs.min(NEWCOMER_PAIRS);
        let is_outclassed =
            opponent.is_provisional() && opponent.glicko.rating < self.glicko.rating - MISMATCH;
        if is_newer || (is_outclassed && outcome == Outcomes::WIN) {
            self.glicko
        } else {
            after(self.glicko, &[(opponent.glicko, outcome)])
        }
    }
}

fn after(player: Glicko2Rating, results: &[(Glicko2Rating, Outcomes)]) -> Glicko2Rating {
    glicko2_rating_period(&player, results, &Glicko2Config::new())
}

async fn standing(
    db: &mut Connection<'_>,
    player: PlayerId,
    game: Game,
    now: UnixTime,
) -> Result<Option<Standing>> {
    let sql = "SELECT rating, deviation, volatility, pairs, rated FROM ratings WHERE account = $1 AND game = $2";
    Ok(db.row(sql, params![player, game.name()]).await?.map(|row| Standing::at(now, row)))
}

pub async fn rating(
    db: &mut Connection<'_>,
    player: PlayerId,
    game: Game,
    now: UnixTime,
) -> Result<Option<Rating>> {
    Ok(standing(db, player, game, now).await?.map(Standing::rounded))
}

pub async fn rate(db: &mut Connection<'_>, pair: &PairRecord, now: UnixTime) -> Result<()> {
    let mut before = [Standing::default(); 2];
    for (player, slot) in pair.players.into_iter().zip(&mut before) {
        *slot = standing(db, player, pair.game, now).await?.unwrap_or_default();
    }
    for (side, player) in pair.players.into_iter().enumerate() {
        let outcome = match pair.winner {
            Some(winner) if winner == player => Outcomes::WIN,
            Some(_) => Outcomes::LOSS,
            None => Outcomes::DRAW,
        };
        let Glicko2Rating { rating, deviation, volatility } =
            before[side].after(before[1 - side], outcome);
        let sql = "INSERT INTO ratings (account, game, rating, deviation, volatility, pairs, rated) \
                   SELECT id, $2, $3, $4, $5, 1, $6 FROM accounts WHERE id = $1 \
                   ON CONFLICT (account, game) DO UPDATE SET rating = $3, deviation = $4, \
                   volatility = $5, pairs = ratings.pairs + 1, rated = $6";
        db.execute(sql, params![player, pair.game.name(), rating, deviation, volatility, now])
            .await?;
    }
    Ok(())
}

impl Store {
    /// The settled ratings, and then the provisional ones by how much they have proved.
    pub async fn top(&self, game: Game, now: UnixTime) -> Result<Vec<Leader>> {
        macro_rules! leaders {
            ($which:literal) => {
                concat!(
                    "SELECT name, rating, deviation, volatility, pairs, rated \
                     FROM ratings JOIN accounts ON id = account WHERE game = $1 AND deleted IS NULL \
                     AND NOT EXISTS (SELECT 1 FROM bans WHERE player = id AND until > $2) ",
                    $which,
                    " LIMIT $3"
                )
            };
        }
        // `Standing::at` in SQL, squared, so that those who have gone take no one's place.
        let settled = leaders!(
            "AND deviation <= 110 AND deviation * deviation + 30177.87 * volatility * volatility \
             * (($2 - coalesce(rated, $2)) / 86400) <= 12100 ORDER BY rating DESC"
        );
        let mut db = self.pool.connect().await?;
        let mut leaders = Vec::new();
        for (sql, is_provisional) in
            [(settled, false), (leaders!("ORDER BY rating - 2 * deviation DESC"), true)]
        {
            let rows = db.rows(sql, params![game.name(), now, LEADERS as i64]).await?;
            let leader =
                |(name, rating, deviation, volatility, pairs, rated): (String, _, _, _, _, _)| {
                    Leader {
                        name: Name::trusted(&name),
                        rating: Standing::at(now, (rating, deviation, volatility, pairs, rated))
                            .rounded(),
                    }
                };
            leaders.extend(
                rows.into_iter().map(leader).filter(|it| it.rating.provisional == is_provisional),
            );
        }
        leaders.truncate(LEADERS);
        Ok(leaders)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_worked_example_in_glickmans_paper_comes_out() {
        let rated = |rating, deviation| Glicko2Rating { rating, deviation, volatility: 0.06 };
        let results = [
            (rated(1400.0, 30.0), Outcomes::WIN),
            (rated(1550.0, 100.0), Outcomes::LOSS),
            (rated(1700.0, 300.0), Outcomes::LOSS),
        ];
        let new = after(rated(1500.0, 200.0), &results);
        // The paper rounds at each step.
        assert!((new.rating - 1464.06).abs() < 0.01, "{new:?}");
        assert!((new.deviation - 151.52).abs() < 0.005, "{new:?}");
    }
}
