//! Who plays whom in a round.

use super::members::Member;
use crate::table::MemberId;

/// How many pairs are tried before a repeat is accepted.
const MAX_TRIES: u32 = 5000;

/// Takes the players best first. A pairing of one is with the bot.
pub fn pair(mut players: Vec<&Member>) -> Vec<Vec<MemberId>> {
    let mut pairings = Vec::new();
    if players.len() % 2 == 1 {
        // The lowest of those who have had the bot least.
        let odd = (0..players.len()).rev().min_by_key(|&index| players[index].state.bot_rounds);
        pairings.extend(odd.map(|index| vec![players.remove(index).id]));
    }
    if !pair_strangers(&mut players, &mut { MAX_TRIES }, &mut pairings) {
        while !players.is_empty() {
            let first = players.remove(0);
            let index =
                players.iter().position(|other| !first.state.met.contains(&other.id)).unwrap_or(0);
            pairings.push(vec![first.id, players.remove(index).id]);
        }
    }
    pairings
}

/// Gives the best player the nearest whom they have not met, and goes back on that if the rest
/// cannot be paired. If it fails, nothing has changed.
fn pair_strangers(
    players: &mut Vec<&Member>,
    tries: &mut u32,
    pairings: &mut Vec<Vec<MemberId>>,
) -> bool {
    if players.is_empty() {
        return true;
    }
    let first = players.remove(0);
    for index in 0..players.len() {
        if *tries > 0 && !first.state.met.contains(&players[index].id) {
            *tries -= 1;
            let second = players.remove(index);
            if pair_strangers(players, tries, pairings) {
                pairings.push(vec![first.id, second.id]);
                return true;
            }
            players.insert(index, second);
        }
    }
    players.insert(0, first);
    false
}
