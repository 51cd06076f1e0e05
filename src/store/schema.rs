//! The format's version, and getting from an older one to this one.

use sqlx::AssertSqlSafe;

use super::{
    Result, StoreError,
    sql::{Connection, Pool},
};

/// Format `n` is what the first `n` of these make. A released one never changes.
const MIGRATIONS: [&str; 1] = [include_str!("migrations/1.sql")];
/// "lstk", in the header of a SQLite file.
const APPLICATION_ID: i64 = 0x6c73_746b;

/// The format that a store is in, 0 for an empty one, provided that this release can read it.
pub async fn version(db: &mut Connection<'_>) -> Result<usize> {
    let is_ours = db.number("PRAGMA application_id", params![]).await? == APPLICATION_ID;
    let version = db.number("PRAGMA user_version", params![]).await?;
    let is_empty = db.number("SELECT count(*) FROM sqlite_schema", params![]).await? == 0;
    match usize::try_from(version) {
        Ok(newer) if newer > MIGRATIONS.len() => Err(StoreError(format!(
            "it is in format {newer}, from a newer release, and this one reads up to format {}. \
             Run the newer release, or restore a backup",
            MIGRATIONS.len()
        ))),
        Ok(version) if is_ours || (is_empty && version == 0) => Ok(version),
        _ => Err(StoreError::new("it is some other program's database")),
    }
}

/// All or nothing.
pub async fn migrate(pool: &Pool) -> Result<()> {
    let mut db = pool.begin_batch().await?;
    let from = version(&mut db).await?;
    for (version, sql) in (1..).zip(MIGRATIONS).skip(from) {
        db.script(sql).await?;
        let stamp =
            format!("PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {version}");
        db.script(AssertSqlSafe(stamp)).await?;
    }
    db.commit().await
}
