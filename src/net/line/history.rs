//! The lines typed earlier on one connection.

use std::collections::VecDeque;

const MAX_LINES: usize = 32;

#[derive(Default)]
pub struct History {
    /// Newest first.
    lines: VecDeque<String>,
    /// How far back the line being edited is from, where 0 is a new one.
    depth: usize,
    draft: String,
}

impl History {
    pub fn add(&mut self, line: &str) {
        self.depth = 0;
        if !line.trim().is_empty() && self.lines.front().is_none_or(|newest| newest != line) {
            self.lines.push_front(line.to_owned());
            self.lines.truncate(MAX_LINES);
        }
    }

    /// The line that is `steps` older than `current`, or `current` if there is none.
    pub fn recall(&mut self, steps: isize, current: String) -> String {
        let depth = self.depth.checked_add_signed(steps).filter(|&depth| depth <= self.lines.len());
        let Some(depth) = depth else { return current };
        if std::mem::replace(&mut self.depth, depth) == 0 {
            self.draft = current;
        }
        if depth == 0 { std::mem::take(&mut self.draft) } else { self.lines[depth - 1].clone() }
    }
}
