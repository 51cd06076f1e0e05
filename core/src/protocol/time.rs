//! The two kinds of time: monotonic for deadlines, and the calendar's for what is stored.

use std::time::{Duration, SystemTime};

/// Monotonic time since the server started.
pub type Time = Duration;

/// Seconds since 1970.
pub type UnixTime = i64;

pub fn unix_now() -> UnixTime {
    SystemTime::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_secs() as UnixTime)
}

/// In UTC, such as `2026-01-31T12:00:00Z`.
pub fn rfc3339(time: UnixTime) -> String {
    const YEAR_9999: UnixTime = 253_370_764_800;
    let since_epoch = Duration::from_secs(time.clamp(0, YEAR_9999) as u64);
    humantime::format_rfc3339_seconds(SystemTime::UNIX_EPOCH + since_epoch).to_string()
}
