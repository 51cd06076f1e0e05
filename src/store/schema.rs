//! Which format a store is in, and whether this release can read it. This is asked before anything
//! is written, so that a newer release's store, or another program's database, is left alone.

use super::{
    Result, StoreError,
    sql::{Connection, Dialect, Pool},
};

/// The format that this release reads and writes.
pub const FORMAT: usize = 3;
/// "lstk": the mark in a SQLite file's header, and the key of PostgreSQL's migration lock.
pub const APPLICATION_ID: i64 = 0x6c73_746b;

/// The format that a store is in, 0 for an empty one, provided that this release can read it.
pub async fn version(db: &mut Connection<'_>) -> Result<usize> {
    let stored = match db.dialect() {
        Dialect::Sqlite => sqlite_version(db).await?,
        Dialect::Postgres => postgres_version(db).await?,
    };
    match stored.and_then(|stored| usize::try_from(stored).ok()) {
        Some(newer) if newer > FORMAT => Err(StoreError(format!(
            "it is in format {newer}, from a newer release, and this one reads up to format \
             {FORMAT}. Run the newer release, or restore a backup"
        ))),
        Some(version) => Ok(version),
        None => Err(StoreError::new("it is some other program's database")),
    }
}

/// For a command that works beside a running server, and so must not migrate.
pub async fn require_current(pool: &Pool) -> Result<()> {
    match version(&mut pool.connect().await?).await? {
        0 => Err(StoreError::new("it is empty: no server has run on it")),
        FORMAT => Ok(()),
        older => Err(StoreError(format!(
            "it is in format {older}. Use the release that its servers run, or upgrade them"
        ))),
    }
}

async fn sqlite_version(db: &mut Connection<'_>) -> Result<Option<i64>> {
    let is_ours = db.number("PRAGMA application_id", params![]).await? == APPLICATION_ID;
    let version = db.number("PRAGMA user_version", params![]).await?;
    let is_empty = db.number("SELECT count(*) FROM sqlite_schema", params![]).await? == 0;
    Ok((is_ours || (is_empty && version == 0)).then_some(version))
}

async fn postgres_version(db: &mut Connection<'_>) -> Result<Option<i64>> {
    let ours = "SELECT count(*) FROM pg_tables \
                WHERE schemaname = current_schema() AND tablename = 'laststick_format'";
    match db.number(ours, params![]).await? {
        0 => Ok(Some(0)),
        _ => db.number("SELECT version FROM laststick_format", params![]).await.map(Some),
    }
}
