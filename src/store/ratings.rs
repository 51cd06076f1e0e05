//! Glicko-2, for each game on its own. Each pair of rounds is one result and one rating period.

use skillratings::{
    Outcomes,
    glicko2::{Glicko2Config, Glicko2Rating, glicko2_rating_period},
};

use super::{Result, sql::Connection};
use crate::table::PairRecord;

fn after(player: Glicko2Rating, results: &[(Glicko2Rating, Outcomes)]) -> Glicko2Rating {
    glicko2_rating_period(&player, results, &Glicko2Config::new())
}

pub async fn rate(db: &mut Connection<'_>, pair: &PairRecord) -> Result<()> {
    let game = pair.game.name();
    let mut before = [Glicko2Rating::new(); 2];
    for (player, slot) in pair.players.into_iter().zip(&mut before) {
        let sql =
            "SELECT rating, deviation, volatility FROM ratings WHERE account = $1 AND game = $2";
        if let Some((rating, deviation, volatility)) = db.row(sql, params![player, game]).await? {
            *slot = Glicko2Rating { rating, deviation, volatility };
        }
    }
    for (side, player) in pair.players.into_iter().enumerate() {
        let outcome = match pair.winner {
            Some(winner) if winner == player => Outcomes::WIN,
            Some(_) => Outcomes::LOSS,
            None => Outcomes::DRAW,
        };
        let new = after(before[side], &[(before[1 - side], outcome)]);
        let sql = "INSERT INTO ratings (account, game, rating, deviation, volatility, pairs) \
            SELECT id, $2, $3, $4, $5, 1 FROM accounts WHERE id = $1 \
                   ON CONFLICT (account, game) DO UPDATE \
                   SET rating = $3, deviation = $4, volatility = $5, pairs = ratings.pairs + 1";
        db.execute(sql, params![player, game, new.rating, new.deviation, new.volatility]).await?;
    }
    Ok(())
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
