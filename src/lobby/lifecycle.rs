//! How far a server has got with stopping. The server advances it, and rooms read it before each
//! step. It only ever goes forward.

use std::sync::atomic::{AtomicU8, Ordering::SeqCst};

/// The stages of a server's life after running, in order.
#[derive(Clone, Copy)]
pub enum Stage {
    /// No new round may start.
    Stopping = 1,
    /// No table may change, so that the last write to the store is complete.
    Frozen,
}

#[derive(Default)]
pub struct Lifecycle(AtomicU8);

impl Lifecycle {
    pub fn advance_to(&self, stage: Stage) {
        self.0.fetch_max(stage as u8, SeqCst);
    }

    pub fn has_reached(&self, stage: Stage) -> bool {
        self.0.load(SeqCst) >= stage as u8
    }
}
