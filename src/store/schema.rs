//! The format's version, and getting from an older one to this one.

use std::{pin::pin, time::Duration};

use tokio::time::{Instant, timeout};

use super::{
    Result, StoreError,
    sql::{Connection, Dialect, Pool},
};

/// Format `n` is what the first `n` of these make, on SQLite and on PostgreSQL. Each records its
/// own number. What a released one does never changes.
const MIGRATIONS: [(&str, &str); 2] = [
    (include_str!("migrations/1-sqlite.sql"), include_str!("migrations/1-postgres.sql")),
    (include_str!("migrations/2-sqlite.sql"), include_str!("migrations/2-postgres.sql")),
];
const PROGRESS_INTERVAL: Duration = Duration::from_secs(2);
/// "lstk": the mark in a SQLite file's header, and the key of PostgreSQL's migration lock.
const APPLICATION_ID: i64 = 0x6c73_746b;

/// The format that a store is in, 0 for an empty one, provided that this release can read it.
pub async fn version(db: &mut Connection<'_>) -> Result<usize> {
    let stored = match db.dialect() {
        Dialect::Sqlite => sqlite_version(db).await?,
        Dialect::Postgres => postgres_version(db).await?,
    };
    match stored.and_then(|stored| usize::try_from(stored).ok()) {
        Some(newer) if newer > MIGRATIONS.len() => Err(StoreError(format!(
            "it is in format {newer}, from a newer release, and this one reads up to format {}. \
             Run the newer release, or restore a backup",
            MIGRATIONS.len()
        ))),
        Some(version) => Ok(version),
        None => Err(StoreError::new("it is some other program's database")),
    }
}

/// For a command that works beside a running server, and so must not migrate.
pub async fn require_current(pool: &Pool) -> Result<()> {
    match version(&mut pool.connect().await?).await? {
        0 => Err(StoreError::new("it is empty: no server has run on it")),
        older if older < MIGRATIONS.len() => Err(StoreError::new(
            "unavailable: its servers are of an earlier release. Upgrade them first",
        )),
        _ => Ok(()),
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

/// All or nothing, however long it takes. Replicas that start together take turns.
pub async fn migrate(pool: &Pool) -> Result<()> {
    let (started, mut work) = (Instant::now(), pin!(run_migrations(pool)));
    loop {
        match timeout(PROGRESS_INTERVAL, &mut work).await {
            Ok(outcome) => return outcome,
            Err(_) => tracing::info!(
                seconds = started.elapsed().as_secs(),
                format = MIGRATIONS.len(),
                "still migrating the store"
            ),
        }
    }
}

async fn run_migrations(pool: &Pool) -> Result<()> {
    let mut db = pool.begin_batch().await?;
    db.lift_timeouts().await?;
    if db.dialect() == Dialect::Postgres {
        db.number("SELECT count(pg_advisory_xact_lock($1))", params![APPLICATION_ID]).await?;
    }
    let from = version(&mut db).await?;
    for (format, (sqlite, postgres)) in (1..).zip(MIGRATIONS).skip(from) {
        if from > 0 {
            tracing::info!(format, "migrating the store");
        }
        db.script(if db.dialect() == Dialect::Sqlite { sqlite } else { postgres }).await?;
    }
    db.commit().await
}
