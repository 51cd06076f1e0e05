//! The format's version, and getting from an older one to this one.

use sqlx::AssertSqlSafe;

use super::{
    Result, StoreError,
    sql::{Connection, Dialect, Pool},
};

/// Format `n` is what the first `n` of these make: the part for both databases, and PostgreSQL's
/// own. A released one never changes.
const MIGRATIONS: [(&str, &str); 1] =
    [(include_str!("migrations/1.sql"), include_str!("migrations/1-postgres.sql"))];
/// "lstk": the mark in a SQLite file's header, and the key of PostgreSQL's migration lock.
const APPLICATION_ID: i64 = 0x6c73_746b;

/// The format that a store is in, 0 for an empty one, provided that this release can read it.
pub async fn version(db: &mut Connection<'_>) -> Result<usize> {
    let stamp = match db.dialect() {
        Dialect::Sqlite => sqlite_stamp(db).await?,
        Dialect::Postgres => postgres_stamp(db).await?,
    };
    match stamp.and_then(|stamp| usize::try_from(stamp).ok()) {
        Some(newer) if newer > MIGRATIONS.len() => Err(StoreError(format!(
            "it is in format {newer}, from a newer release, and this one reads up to format {}. \
             Run the newer release, or restore a backup",
            MIGRATIONS.len()
        ))),
        Some(version) => Ok(version),
        None => Err(StoreError::new("it is some other program's database")),
    }
}

async fn sqlite_stamp(db: &mut Connection<'_>) -> Result<Option<i64>> {
    let is_ours = db.number("PRAGMA application_id", params![]).await? == APPLICATION_ID;
    let version = db.number("PRAGMA user_version", params![]).await?;
    let is_empty = db.number("SELECT count(*) FROM sqlite_schema", params![]).await? == 0;
    Ok((is_ours || (is_empty && version == 0)).then_some(version))
}

async fn postgres_stamp(db: &mut Connection<'_>) -> Result<Option<i64>> {
    let ours = "SELECT count(*) FROM pg_tables \
                WHERE schemaname = current_schema() AND tablename = 'laststick_format'";
    match db.number(ours, params![]).await? {
        0 => Ok(Some(0)),
        _ => db.number("SELECT version FROM laststick_format", params![]).await.map(Some),
    }
}

/// All or nothing. Replicas that start together take turns.
pub async fn migrate(pool: &Pool) -> Result<()> {
    let mut db = pool.begin_batch().await?;
    if db.dialect() == Dialect::Postgres {
        db.number("SELECT count(pg_advisory_xact_lock($1))", params![APPLICATION_ID]).await?;
    }
    let from = version(&mut db).await?;
    for (version, (common, postgres)) in (1..).zip(MIGRATIONS).skip(from) {
        let script = match db.dialect() {
            Dialect::Sqlite => format!(
                "{common} PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {version}"
            ),
            Dialect::Postgres => format!(
                "{} {postgres} UPDATE laststick_format SET version = {version}",
                in_postgres_words(common)
            ),
        };
        db.script(AssertSqlSafe(script)).await?;
    }
    db.commit().await
}

fn in_postgres_words(sql: &str) -> String {
    (sql.replace(" INTEGER", " BIGINT").replace(" REAL", " DOUBLE PRECISION"))
        .replace(" WITHOUT ROWID", "")
}
