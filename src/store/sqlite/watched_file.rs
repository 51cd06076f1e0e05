//! The SQLite file of a running server. This keeps the file whole by itself, so that a plain copy
//! of it is a backup, and notices when it is deleted, replaced or written over. SQLite itself would
//! go on committing to a file that nobody can open again.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
    sync::atomic::{AtomicI64, Ordering::SeqCst},
    time::Duration,
};

use parking_lot::Mutex;
use tokio::time::Instant;

use super::{files, header::Header};
use crate::store::{
    Result, StoreError,
    sql::{Lane, Pool},
};

const CHECKPOINT_INTERVAL: Duration = Duration::from_secs(5);
/// A larger log gets its checkpoint at once.
const MAX_LOG_BYTES: u64 = 4 << 20;

pub struct WatchedFile {
    path: PathBuf,
    /// Kept open, since closing any descriptor of the file would release SQLite's locks on it.
    file: Mutex<File>,
    latest_stamp: AtomicI64,
    /// When the last checkpoint was, and how large it left the log.
    last_checkpoint: Mutex<(Instant, u64)>,
}

impl WatchedFile {
    pub async fn start(pool: &Pool, path: &Path) -> Result<Self> {
        let latest_stamp = Header::latest_stamp(&mut pool.connect().await?).await?;
        let watched = Self {
            path: path.into(),
            file: File::open(path)?.into(),
            latest_stamp: latest_stamp.into(),
            last_checkpoint: Mutex::new((Instant::now(), 0)),
        };
        // A full disk must not stop a start whose migration is already committed.
        if let Err(error) = watched.checkpoint(pool).await {
            tracing::warn!(%error, "cannot make a checkpoint");
        }
        Ok(watched)
    }

    fn log_size(&self) -> u64 {
        files::size(&files::log_of(&self.path))
    }

    pub fn is_checkpoint_due(&self) -> bool {
        let ((time, size_then), size) = (*self.last_checkpoint.lock(), self.log_size());
        size != size_then && (time.elapsed() >= CHECKPOINT_INTERVAL || size > MAX_LOG_BYTES)
    }

    /// Moves the log's commits into the file, and empties the log.
    pub async fn checkpoint(&self, pool: &Pool) -> Result<()> {
        *self.last_checkpoint.lock() = (Instant::now(), 0);
        let mut db = pool.connect_in(Lane::Batches).await?;
        // A backup that is under way keeps the log in use, and batches must not wait for it.
        db.script("PRAGMA busy_timeout = 50").await?;
        let counts =
            db.row::<(i64, i64, i64)>("PRAGMA wal_checkpoint(TRUNCATE)", params![]).await?;
        db.script("PRAGMA busy_timeout = 1000").await?;
        let Some((is_busy, pages, pages_moved)) = counts else { return Ok(()) };
        if pages_moved == pages {
            let stamp = Header::read(&mut self.file.lock())?.stamp + 1;
            Header::write_stamp(&mut db, stamp).await?;
            self.latest_stamp.store(stamp, SeqCst);
        }
        if is_busy == 0 {
            self.last_checkpoint.lock().1 = self.log_size();
        }
        Ok(())
    }

    pub fn check(&self) -> Result<()> {
        if self.is_ours().unwrap_or(false) { Ok(()) } else { Err(lost(&self.path)) }
    }

    fn is_ours(&self) -> io::Result<bool> {
        // Read before the header, since a checkpoint changes the header first.
        let latest_stamp = self.latest_stamp.load(SeqCst);
        let mut file = self.file.lock();
        let is_same_file = inode(&fs::metadata(&self.path)?) == inode(&file.metadata()?);
        Ok(is_same_file && Header::read(&mut file)?.goes_with(latest_stamp))
    }

    /// A commit is in the write-ahead log, which must be there too.
    pub fn check_after_commit(&self) -> Result<()> {
        let log = files::log_of(&self.path);
        if log.exists() { self.check() } else { Err(lost(&log)) }
    }
}

fn lost(file: &Path) -> StoreError {
    StoreError(format!(
        "{} has been deleted or replaced, so nothing is being stored. Move it back; or stop the \
         server, and then run `laststick restore` with a backup",
        file.display()
    ))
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
