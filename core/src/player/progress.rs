//! Following a player's progress through the events that they are shown.

use super::PlayerState;
use crate::protocol::{Event, Progress};

#[derive(Debug, Default)]
pub struct Tracked {
    known: Progress,
    unsaved: Progress,
}

impl PlayerState {
    pub fn progress(&self) -> Progress {
        self.progress.as_ref().map(|tracked| tracked.known).unwrap_or_default()
    }

    /// For progress that was made before this connection.
    pub fn recall_progress(&mut self, earlier: Progress) {
        if earlier != Progress::default() {
            self.progress.get_or_insert_default().known.update(earlier);
        }
    }

    pub fn forget_progress(&mut self) {
        self.progress = None;
    }

    /// What has changed since the last call, if anything has.
    pub fn take_unsaved_progress(&mut self) -> Option<Progress> {
        Some(std::mem::take(&mut self.progress.as_mut()?.unsaved))
            .filter(|unsaved| *unsaved != Progress::default())
    }

    pub(super) fn follow_progress(&mut self, event: &Event) {
        let mut change = Progress::default();
        match event {
            Event::Lesson { course, number, .. } => {
                change.lessons[*course as usize] = Some(*number)
            }
            Event::Graduated { course } => change.lessons[*course as usize] = Some(1),
            Event::Daily { so_far, .. } => change.daily = Some(*so_far),
            Event::End { winners, .. }
                if self
                    .round()
                    .and_then(|round| round.you)
                    .is_some_and(|you| winners.contains(&you)) =>
            {
                change.daily = self.table().and_then(|table| table.daily());
                if let Some(so_far) = &mut change.daily {
                    so_far.win();
                }
            }
            _ => return,
        }
        // A spectator is shown another's progress.
        if change != Progress::default() && self.table().is_some_and(|table| table.token.is_some())
        {
            let tracked = self.progress.get_or_insert_default();
            tracked.known.update(change);
            tracked.unsaved.update(change);
        }
    }
}
