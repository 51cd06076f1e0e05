//! A numbered stream of notes to and from each other replica. Messages are cut to fit the notes,
//! and a skipped number shows that some were lost.

use std::{collections::HashMap, fmt::Write};

use parking_lot::Mutex;
use tokio::sync::Notify;

use super::message::Message;
use crate::store::{
    NodeId,
    postgres::{MAX_PAYLOAD, Roster, SEPARATOR, channel},
};

/// Leaves room for a note's channel, sender and number.
const MAX_TEXT: usize = MAX_PAYLOAD - 80;
/// For each peer, in each direction. More than this is dropped, and repaired like any loss.
const MAX_WAITING: usize = 8 << 20;

#[derive(Default)]
pub struct Post {
    peers: Mutex<HashMap<NodeId, Peer>>,
    pub filled: Notify,
}

#[derive(Default)]
struct Peer {
    unsent: String,
    notes_sent: u64,
    /// The start of a message whose end is in a later note.
    partial: String,
    notes_received: u64,
    is_silent: bool,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Delivery {
    pub from: NodeId,
    pub after_loss: bool,
    /// Whole messages, a line each.
    pub lines: String,
}

impl Post {
    pub fn send(&self, to: NodeId, message: &Message) {
        let line = serde_json::to_string(message).expect("a message holds only what JSON can");
        let mut peers = self.peers.lock();
        let peer = peers.entry(to).or_default();
        if peer.unsent.len() > MAX_WAITING {
            peer.unsent.clear();
            peer.notes_sent += 1;
        }
        peer.unsent.extend([&*line, "\n"]);
        drop(peers);
        self.filled.notify_one();
    }

    /// All that waits, for the sender. With `everyone`, a peer who is owed nothing gets an empty
    /// note, which shows whether the one before it was lost.
    pub fn take_notes(&self, from: NodeId, everyone: bool) -> String {
        let (mut notes, mut peers) = (String::new(), self.peers.lock());
        peers.entry(from).or_default();
        for (&to, peer) in peers.iter_mut().filter(|(_, p)| everyone || !p.unsent.is_empty()) {
            let unsent = std::mem::take(&mut peer.unsent);
            let mut rest = &*unsent;
            loop {
                let text;
                (text, rest) = rest.split_at(rest.floor_char_boundary(MAX_TEXT));
                let (channel, from, number) = (channel(to), from.0, peer.notes_sent);
                let _infallible = write!(notes, "{channel} {from} {number} {text}{SEPARATOR}");
                peer.notes_sent += 1;
                if rest.is_empty() {
                    break;
                }
            }
        }
        notes
    }

    /// `None` for a note that is not ours, or has been overtaken.
    ///
    /// The notes of one message are sent in one transaction, so after a loss the next note always
    /// begins a message.
    pub fn receive(&self, note: &str) -> Option<Delivery> {
        let mut fields = note.splitn(4, ' ').skip(1);
        let from = NodeId(fields.next()?.parse().ok()?);
        let (number, text) = (fields.next()?.parse::<u64>().ok()?, fields.next()?);
        let mut peers = self.peers.lock();
        let peer = peers.entry(from).or_default();
        let skipped = number.checked_sub(peer.notes_received)?;
        let after_loss = skipped > 0 || peer.partial.len() > MAX_WAITING;
        if after_loss {
            peer.partial.clear();
        }
        (peer.notes_received, peer.is_silent) = (number.saturating_add(1), false);
        peer.partial.push_str(text);
        let partial = peer.partial.split_off(peer.partial.rfind('\n').map_or(0, |at| at + 1));
        Some(Delivery { from, after_loss, lines: std::mem::replace(&mut peer.partial, partial) })
    }

    /// Returns the peers that have fallen silent or gone since the last roster.
    pub fn follow(&self, roster: &Roster) -> Vec<NodeId> {
        let (mut peers, mut lost) = (self.peers.lock(), Vec::new());
        roster.nodes.iter().for_each(|&(node, _)| _ = peers.entry(node).or_default());
        peers.retain(|&node, peer| {
            let listed = roster.nodes.iter().find(|(listed, _)| *listed == node);
            let is_new = node.0 > roster.newest.0;
            let is_silent = !is_new && listed.is_none_or(|&(_, is_live)| !is_live);
            let is_just_lost = !std::mem::replace(&mut peer.is_silent, is_silent) && is_silent;
            if is_just_lost {
                lost.push(node);
            }
            // Kept for one more roster, or telling it of the loss would make it a new, live peer.
            is_just_lost || is_new || listed.is_some()
        });
        lost
    }

    pub fn live_peers(&self, own: NodeId) -> Vec<NodeId> {
        let peers = self.peers.lock();
        peers.iter().filter(|(node, p)| **node != own && !p.is_silent).map(|(&n, _)| n).collect()
    }

    /// For a replica with a new number, all of whose streams start afresh.
    pub fn clear(&self) {
        self.peers.lock().clear();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::protocol::{Code, Event, Name};

    const ONE: NodeId = NodeId(i64::MAX);
    const TWO: NodeId = NodeId(i64::MAX - 1);

    fn notes_to_two(post: &Post, everyone: bool) -> Vec<String> {
        let notes = post.take_notes(ONE, everyone);
        let to_two = notes.split(SEPARATOR).filter(|note| note.starts_with(&channel(TWO)));
        to_two.map(String::from).collect()
    }

    #[test]
    fn a_long_message_is_cut_to_fit_and_arrives_whole() {
        let (sender, receiver) = (Post::default(), Post::default());
        let chat = Event::Chat { name: Name::trusted("Аня"), text: "한 \x1e\n".repeat(5000) };
        let long = Message::Tell { to: 1, code: Code::from_number(7).unwrap(), events: vec![chat] };
        sender.send(TWO, &long);
        sender.send(TWO, &Message::Reset);
        let notes = notes_to_two(&sender, false);
        assert!(notes.len() > 5 && notes.iter().all(|note| note.len() <= MAX_PAYLOAD));
        let lines: String =
            notes.iter().map(|note| receiver.receive(note).unwrap().lines).collect();
        assert_eq!(lines, serde_json::to_string(&long).unwrap() + "\n\"Reset\"\n");
    }

    #[test]
    fn a_lost_note_is_noticed_even_if_it_was_the_last_and_is_ignored_if_it_comes_late() {
        let (sender, receiver) = (Post::default(), Post::default());
        sender.send(TWO, &Message::Leaving);
        let lost = notes_to_two(&sender, false);
        let next = || receiver.receive(&notes_to_two(&sender, true)[0]).unwrap();
        assert_eq!(next(), Delivery { from: ONE, after_loss: true, lines: String::new() });
        assert_eq!(receiver.receive(&lost[0]), None);
        assert!(!next().after_loss);
    }

    #[test]
    fn a_peer_is_lost_once_and_never_before_the_roster_knows_it() {
        let (post, [a, b, c]) = (Post::default(), [1, 2, 3].map(NodeId));
        post.send(c, &Message::Reset);
        let roster = |nodes: &[_]| Roster { nodes: nodes.to_vec(), newest: b, has_expired: false };
        assert_eq!(post.follow(&roster(&[(a, true), (b, true)])), []);
        assert_eq!(post.follow(&roster(&[(a, true), (b, false)])), [b]);
        assert_eq!(post.follow(&roster(&[(a, true)])), []);
        assert_eq!(post.live_peers(a), [c]);
    }

    #[test]
    fn a_peer_that_has_left_is_forgotten_although_it_is_told_so() {
        let (post, [a, b]) = (Post::default(), [1, 2].map(NodeId));
        let roster = |nodes: &[_]| Roster { nodes: nodes.to_vec(), newest: b, has_expired: false };
        post.follow(&roster(&[(a, true), (b, true)]));
        assert_eq!(post.follow(&roster(&[(a, true)])), [b]);
        post.send(b, &Message::Reset);
        assert_eq!(post.live_peers(a), []);
        assert_eq!(post.follow(&roster(&[(a, true)])), []);
        assert!(!post.take_notes(a, true).contains(&channel(b)));
    }
}
