//! The two things that we read from a SQLite file's header, past SQLite itself.
//!
//! One is a stamp of our own, kept where the header has the default cache size, which we override.
//! A new store gets a random stamp, and the first commit after each checkpoint raises it by one. So
//! the stamp in the log is the file's own or the next, and any other shows that the file was replaced.

use std::{
    fs::File,
    io::{self, Read, Seek},
};

use sqlx::AssertSqlSafe;

use crate::store::{Result, sql::Connection};

const JOURNAL_MODE_AT: usize = 18;
const WRITE_AHEAD: u8 = 2;
const STAMP_AT: usize = 48;

#[derive(Clone, Copy)]
pub struct Header {
    /// False in a backup, which no server has run on.
    pub uses_log: bool,
    pub stamp: i64,
}

impl Header {
    pub fn read(file: &mut File) -> io::Result<Self> {
        let mut bytes = [0; STAMP_AT + 4];
        file.rewind()?;
        file.read_exact(&mut bytes)?;
        let [.., a, b, c, d] = bytes;
        let stamp = u32::from_be_bytes([a, b, c, d]).into();
        Ok(Self { uses_log: bytes[JOURNAL_MODE_AT] == WRITE_AHEAD, stamp })
    }

    /// Whether a log whose latest stamp is this one was written for this file.
    pub fn goes_with(self, latest_stamp: i64) -> bool {
        // Where there is no stamp, SQLite gives its own default, which is negative.
        self.uses_log && [self.stamp, self.stamp + 1].contains(&latest_stamp.max(0))
    }

    /// The stamp as of the latest commit, which may still be in the log.
    pub async fn latest_stamp(db: &mut Connection<'_>) -> Result<i64> {
        db.number("PRAGMA default_cache_size", params![]).await
    }

    pub async fn write_stamp(db: &mut Connection<'_>, stamp: i64) -> Result<()> {
        let sql = format!("PRAGMA default_cache_size = {stamp}; PRAGMA cache_size = -500");
        db.script(AssertSqlSafe(sql)).await
    }
}
