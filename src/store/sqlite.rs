//! The SQLite file: opening it safely, and backing it up.

use std::{
    fs::{self, File, OpenOptions, TryLockError},
    io,
    path::{Path, PathBuf},
};

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

use super::{
    Result, Store, StoreError, schema,
    sql::{Dialect, Pool},
    watched_file::WatchedFile,
};
use crate::config::StoreUrl;

/// Of a larger file only the open tables are checked, so that a start does not grow with finished games.
const MAX_FULLY_CHECKED: u64 = 16 << 20;

/// Keeps a second server off the file. The system releases it however the process ends.
pub struct FileLock(File);

impl FileLock {
    pub fn release(&self) {
        let _closing_would_too = self.0.unlock();
    }
}

impl From<io::Error> for StoreError {
    fn from(error: io::Error) -> Self {
        Self(error.to_string())
    }
}

/// For a file that only its owner may read.
fn private() -> OpenOptions {
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true);
    options
}

pub fn beside(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

fn as_text(path: &Path) -> Result<String> {
    let text = std::path::absolute(path)?.into_os_string().into_string();
    text.map_err(|_| StoreError::new("its path is not UTF-8"))
}

fn pool(path: &Path) -> Result<Pool> {
    let encoded = utf8_percent_encode(&as_text(path)?, NON_ALPHANUMERIC).to_string();
    Ok(Pool::new(format!("sqlite:{encoded}?mode=rw"), Dialect::Sqlite))
}

fn unwritable(error: io::Error) -> StoreError {
    let advice =
        "Set store.url to a file in a folder that exists and can be written, or to \"off\"";
    StoreError(format!("cannot write there: {error}. {advice}"))
}

pub async fn open(path: &Path) -> Result<Store> {
    // Two names for one file must meet at one lock.
    let path = &fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let lock_path = beside(path, "-lock");
    let made: Vec<&Path> = [path, &*lock_path].into_iter().filter(|file| !file.exists()).collect();
    let lock = private().create(true).open(&lock_path).map_err(unwritable)?;
    lock.try_lock().map_err(|error| match error {
        TryLockError::WouldBlock => {
            StoreError::new("another laststick is using it. Stop that one first")
        }
        TryLockError::Error(error) => error.into(),
    })?;
    let mut store = Store { pool: pool(path)?, lock: Some(FileLock(lock)) };
    match prepare(&store.pool, path).await {
        Ok(file) => {
            store.pool.file = Some(file);
            Ok(store)
        }
        Err(error) => {
            store.pool.close().await;
            made.into_iter().for_each(|file| drop(fs::remove_file(file)));
            Err(error)
        }
    }
}

/// Writes nothing until the file is known to be sound and ours.
async fn prepare(pool: &Pool, path: &Path) -> Result<WatchedFile> {
    let size = private().create(true).open(path).map_err(unwritable)?.metadata()?.len();
    let sql = if size <= MAX_FULLY_CHECKED {
        "PRAGMA quick_check(1)"
    } else {
        "SELECT * FROM pragma_quick_check('open_tables')"
    };
    let damaged = |detail: &str| {
        let detail = detail.replace('\n', " ");
        StoreError(format!("it is damaged ({detail}). Restore a backup, or move the file away"))
    };
    let check = async { pool.connect().await?.row::<(String,)>(sql, params![]).await };
    match check.await {
        Ok(Some((verdict,))) if verdict != "ok" => return Err(damaged(&verdict)),
        Err(error) if error.0.contains("no such table") => None,
        Err(error) if error.0.contains("malformed") || error.0.contains("not a database") => {
            return Err(damaged(&error.0));
        }
        other => other?,
    };
    let mut db = pool.connect().await?;
    schema::version(&mut db).await?;
    db.script("PRAGMA journal_mode = WAL").await?;
    drop(db);
    schema::migrate(pool).await?;
    WatchedFile::stamp(pool, path).await
}

/// Refuses unless a server is using the file.
pub fn attach(path: &Path) -> Result<Pool> {
    let advice = "Run this in the server's working folder, with its settings";
    let path = fs::canonicalize(path)
        .map_err(|error| StoreError(format!("no store is there: {error}. {advice}")))?;
    let is_locked = |lock: File| matches!(lock.try_lock_shared(), Err(TryLockError::WouldBlock));
    match File::open(beside(&path, "-lock")) {
        Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error.into()),
        lock => match lock.is_ok_and(is_locked) {
            true => pool(&path),
            false => Err(StoreError::new("no server is running on it")),
        },
    }
}

/// Opens a store that a server may be using, to read it.
async fn open_to_read(path: &Path) -> Result<Pool> {
    fs::metadata(path)?;
    let pool = pool(path)?;
    let version = schema::version(&mut pool.connect().await?).await?;
    match version {
        0 => Err(StoreError::new("it is empty")),
        _ => Ok(pool),
    }
}

/// Writes a consistent copy to a new file, which appears only once it is whole.
pub async fn backup(url: &StoreUrl, target: &Path) -> Result<()> {
    let source = match url {
        StoreUrl::File(path) => path,
        StoreUrl::Off => return Err(StoreError::new("store.url is \"off\": nothing is stored")),
        StoreUrl::Postgres(_) => {
            let advice = "back it up with pg_dump --format=custom --file=FILE URL";
            return Err(StoreError(format!("the store is PostgreSQL: {advice}")));
        }
    };
    if target.exists() {
        return Err(StoreError(format!("{} exists: choose a new name", target.display())));
    }
    let unreadable = |why| StoreError(format!("cannot read the store {url}: {why}"));
    let pool = open_to_read(source).await.map_err(unreadable)?;
    let partial = beside(target, ".partial");
    let copy = async {
        private().create(true).truncate(true).open(&partial)?;
        pool.connect().await?.execute("VACUUM INTO $1", params![as_text(&partial)?]).await?;
        private().open(&partial)?.sync_all()?;
        Ok(fs::rename(&partial, target)?)
    };
    let copied: Result<()> = copy.await;
    pool.close().await;
    copied.map_err(|why| {
        let _may_not_exist = fs::remove_file(&partial);
        StoreError(format!("cannot write {}: {why}", target.display()))
    })
}

impl Store {
    /// Becomes the one server of this store, and returns the state of each open table.
    pub async fn take_over(&self) -> Result<Vec<(i64, String)>> {
        let mut db = self.pool.begin_batch().await?;
        db.script("DELETE FROM nodes").await?;
        db.script("INSERT INTO nodes (id, counted, renewed_ms) VALUES (0, 0, 0)").await?;
        let tables = db.rows("SELECT code, state FROM open_tables", params![]).await?;
        db.commit().await?;
        Ok(tables)
    }
}
