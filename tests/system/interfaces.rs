//! Chromium abandons whatever it is loading when Docker adds or removes a network interface, so
//! browsers and containers take turns. Any number of one kind may run together.

use std::sync::{Condvar, Mutex};

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Browser,
    Docker,
}

static RUNNING: Mutex<Vec<Kind>> = Mutex::new(Vec::new());
static ENDED: Condvar = Condvar::new();

/// Lasts until dropped.
pub struct Turn(());

impl Turn {
    pub fn wait(kind: Kind) -> Self {
        let is_others_turn = |running: &mut Vec<Kind>| running.iter().any(|&other| other != kind);
        ENDED.wait_while(RUNNING.lock().unwrap(), is_others_turn).unwrap().push(kind);
        Self(())
    }
}

impl Drop for Turn {
    fn drop(&mut self) {
        RUNNING.lock().unwrap().pop();
        ENDED.notify_all();
    }
}
