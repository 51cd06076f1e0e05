//! The `laststick` command, and its allocator.

use std::{process::ExitCode, thread, time::Duration};

/// Saves 7% of a move and a sixth of an idle connection's memory, against glibc's.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const RETURN_MEMORY_EVERY: Duration = Duration::from_secs(10);

fn main() -> ExitCode {
    // Only a page's own thread can return it, so a thread that goes idle must not own many.
    // Without this limit, 17 MB more remain after a burst of 15,000 players.
    mimalloc::option_set(mimalloc::sys::mi_option_page_max_reclaim, 2);
    // mimalloc returns free memory only as it allocates, so a quiet server would stay at its peak.
    thread::spawn(|| {
        loop {
            thread::sleep(RETURN_MEMORY_EVERY);
            mimalloc::collect(true);
        }
    });
    laststick::run_command_line()
}
