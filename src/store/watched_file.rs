//! Noticing that the SQLite file has been deleted, replaced or written over. SQLite itself would go
//! on committing to a file that nobody can open again.

use std::{
    fs::{self, File},
    io::{self, Read, Seek},
    path::{Path, PathBuf},
};

use parking_lot::Mutex;
use rand::RngExt;
use sqlx::AssertSqlSafe;

use super::{Result, StoreError, sql::Pool, sqlite::beside};

/// Where the header has its file format, which is 2 in write-ahead mode and 1 in a backup.
const FORMAT_AT: usize = 18;
/// Where it has the default cache size. We override that, so it can hold a stamp for this run.
const STAMP_AT: usize = 48;

pub struct WatchedFile {
    path: PathBuf,
    /// Kept open, since closing any descriptor of the file would release SQLite's locks on it.
    file: Mutex<File>,
    /// The new stamp, and the one in the file, which a reader may keep there for a while.
    stamps: [u32; 2],
}

impl WatchedFile {
    pub async fn stamp(pool: &Pool, path: &Path) -> Result<Self> {
        let stamp = rand::rng().random_range(2000..100_000);
        let sql = format!(
            "PRAGMA default_cache_size = {stamp}; PRAGMA cache_size = -500; PRAGMA wal_checkpoint(TRUNCATE)"
        );
        pool.connect().await?.script(AssertSqlSafe(sql)).await?;
        let mut watched =
            Self { path: path.into(), file: File::open(path)?.into(), stamps: [stamp; 2] };
        watched.stamps[1] = watched.header()?.1;
        Ok(watched)
    }

    fn header(&self) -> io::Result<(u8, u32)> {
        let (mut header, mut file) = ([0; STAMP_AT + 4], self.file.lock());
        file.rewind().and_then(|()| file.read_exact(&mut header))?;
        let [.., a, b, c, d] = header;
        Ok((header[FORMAT_AT], u32::from_be_bytes([a, b, c, d])))
    }

    pub fn check(&self) -> Result<()> {
        let is_ours = || {
            let (format, stamp) = self.header()?;
            let is_same = inode(&fs::metadata(&self.path)?) == inode(&self.file.lock().metadata()?);
            io::Result::Ok(is_same && format == 2 && self.stamps.contains(&stamp))
        };
        if is_ours().unwrap_or(false) { Ok(()) } else { Err(Self::lost(&self.path)) }
    }

    /// A commit is in the write-ahead log, which must be there too.
    pub fn check_after_commit(&self) -> Result<()> {
        let log = beside(&self.path, "-wal");
        if log.exists() { self.check() } else { Err(Self::lost(&log)) }
    }

    fn lost(file: &Path) -> StoreError {
        let advice = "Move it back; or stop the server, and then restore a backup";
        StoreError(format!(
            "{} has been deleted or replaced, so nothing is being stored. {advice}",
            file.display()
        ))
    }
}

#[cfg(unix)]
fn inode(file: &fs::Metadata) -> (u64, u64) {
    use std::os::unix::fs::MetadataExt;
    (file.dev(), file.ino())
}

/// Elsewhere an open file cannot be deleted or renamed.
#[cfg(not(unix))]
fn inode(_: &fs::Metadata) -> bool {
    true
}
