//! What outlives the process: open tables, accounts and records. One set of queries serves SQLite
//! and PostgreSQL. `docs/storage.md` describes the format.

/// A statement's parameters, `$1` and on.
macro_rules! params {
    ($($value:expr),* $(,)?) => {
        vec![$($crate::store::sql::Param::from($value)),*]
    };
}

mod accounts;
mod bans;
mod batch;
mod keys;
mod migrations;
mod orders;
pub mod postgres;
mod progress;
mod ratings;
mod records;
mod schema;
mod sql;
mod sqlite;
mod sweep;
mod tournaments;

pub use self::{
    accounts::{Account, Credential, Profile, UNDO_DAYS},
    bans::{Ban, BanTarget},
    batch::{Batch, SavedTable},
    orders::{Connected, Order},
    sqlite::{backup, restore},
};
use self::{sql::Pool, sqlite::FileLock};
use crate::config::StoreUrl;

/// The message is for the operator, and holds no secret.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct StoreError(String);

impl StoreError {
    pub fn new(message: &str) -> Self {
        Self(message.into())
    }
}

type Result<T> = std::result::Result<T, StoreError>;

/// The server that writes a table. A SQLite file has just the one. On PostgreSQL no number is used
/// twice, which makes it the fencing number too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct NodeId(pub i64);

pub struct Store {
    pool: Pool,
    lock: Option<FileLock>,
}

impl Store {
    /// Opens the store, creating or upgrading it if need be. `None` if it is off.
    pub async fn open(url: &StoreUrl) -> Result<Option<Self>> {
        let store = match url {
            StoreUrl::Off => return Ok(None),
            StoreUrl::File(path) => sqlite::open(path).await,
            StoreUrl::Postgres(url) => postgres::open(url).await,
        };
        let cannot_open =
            |why| StoreError(format!("cannot open the store {}: {why}", full_name(url)));
        store.map(Some).map_err(cannot_open)
    }

    /// Opens the store of a running server, for the operator's commands.
    pub async fn attach(url: &StoreUrl) -> Result<Self> {
        let attached = async {
            let pool = match url {
                StoreUrl::Off => {
                    return Err(StoreError::new(
                        "there is no store, and that is how commands reach a server",
                    ));
                }
                StoreUrl::File(path) => sqlite::attach(path)?,
                StoreUrl::Postgres(url) => postgres::pool(url).await?,
            };
            schema::require_current(&pool).await.map(|()| Self { pool, lock: None })
        };
        attached.await.map_err(|why| StoreError(format!("cannot use the store {url}: {why}")))
    }

    /// The server's own secret of this name. The first that is ever made is kept for good.
    pub async fn secret(&self, name: &str, make: impl Future<Output = String>) -> Result<String> {
        let sql = "SELECT value FROM secrets WHERE name = $1";
        if let Some((kept,)) = self.pool.connect().await?.row(sql, params![name]).await? {
            return Ok(kept);
        }
        let candidate = make.await;
        let mut db = self.pool.begin().await?;
        let sql = "INSERT INTO secrets (name, value) VALUES ($1, $2) \
               ON CONFLICT (name) DO UPDATE SET value = secrets.value RETURNING value";
        let kept = db.row::<(String,)>(sql, params![name, candidate]).await?;
        db.commit().await.map(|()| kept.unwrap_or_default().0)
    }

    /// Call it often. Every few seconds it moves what a SQLite store has committed into its file.
    pub async fn checkpoint_if_due(&self) -> Result<()> {
        match &self.pool.file {
            Some(file) if file.is_checkpoint_due() => file.checkpoint(&self.pool).await,
            _ => Ok(()),
        }
    }

    /// Leaves a SQLite store as one file, with its log folded in.
    pub async fn close(&self) {
        self.pool.close().await;
        if let Some(lock) = &self.lock {
            lock.release();
        }
    }
}

fn full_name(url: &StoreUrl) -> String {
    match url {
        StoreUrl::File(path) => {
            std::path::absolute(path).as_ref().unwrap_or(path).display().to_string()
        }
        _ => url.to_string(),
    }
}

/// A server that is started in another folder makes another store, so the log must say which it has.
fn log_opening(store: &str, format_found: usize) {
    if format_found == 0 {
        tracing::info!(store, "made a new, empty store");
    } else {
        tracing::info!(store, "opened the existing store");
    }
}

fn json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("what is stored holds only what JSON can")
}

#[cfg(test)]
mod tests;
