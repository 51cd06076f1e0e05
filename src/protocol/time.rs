use std::time::{Duration, SystemTime};

/// Monotonic time since the server started.
pub type Time = Duration;

/// Seconds since 1970.
pub type UnixTime = i64;

pub fn unix_now() -> UnixTime {
    SystemTime::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_secs() as UnixTime)
}
