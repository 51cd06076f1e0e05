//! `laststick import`: copying a SQLite store into an unused PostgreSQL database. It reads a copy
//! of the file that has been migrated to the current format, and writes every table in one
//! transaction.

use std::{path::Path, sync::Arc};

use sqlx::{AssertSqlSafe, Row, any::AnyRow};

use super::PostgresStore;
use crate::{
    config::StoreUrl,
    store::{
        Result, Store, StoreError,
        sql::{Connection, Param, Pool},
        sqlite,
    },
};

const PAGE: i64 = 2000;

/// Copies all of a file that no server is using into an unused database, or nothing. The file
/// is not changed. Returns how many rows were copied.
pub async fn import(file: &Path, url: &StoreUrl) -> Result<usize> {
    let StoreUrl::Postgres(_) = url else {
        return Err(StoreError(format!(
            "store.url is {url}: set it to the postgres:// URL to fill"
        )));
    };
    let unreadable = |why| StoreError(format!("cannot read {}: {why}", file.display()));
    let (source, _folder) = sqlite::open_migrated_copy(file).await.map_err(unreadable)?;
    let copied = async {
        let target = PostgresStore(Arc::new(Store::open(url).await?.expect("it is not off")));
        let copied = copy_all(&source, &target).await;
        copied.map_err(|why| StoreError(format!("cannot import into {url}: {why}")))
    };
    let copied = copied.await;
    source.close().await;
    copied
}

async fn copy_all(source: &Pool, target: &PostgresStore) -> Result<usize> {
    target.evict().await?;
    let (mut from, mut to) = (source.connect().await?, target.pool().begin_batch().await?);
    to.script("LOCK nodes").await?;
    to.lift_timeouts().await?;
    if to.number("SELECT count(*) FROM nodes", params![]).await? > 0 {
        return Err(StoreError::new("a server is using it. Stop every replica first"));
    }
    let in_use = "SELECT count(*) WHERE EXISTS (SELECT FROM accounts) OR EXISTS (SELECT FROM games) \
                  OR EXISTS (SELECT FROM open_tables WHERE state IS NOT NULL)";
    if to.number(in_use, params![]).await? > 0 {
        return Err(StoreError::new("it already holds games or accounts. Use an empty database"));
    }
    let nodes = to.number("SELECT value FROM counters WHERE name = 'nodes'", params![]).await?;
    let mut rows = 0;
    let tables = "SELECT name FROM sqlite_schema WHERE type = 'table' AND name <> 'nodes'";
    for (table,) in from.rows::<(String,)>(tables, params![]).await? {
        rows += copy_table(&table, &mut from, &mut to).await?;
    }
    to.execute("UPDATE counters SET value = $1 WHERE name = 'nodes'", params![nodes]).await?;
    to.commit().await.map(|()| rows)
}

/// Copies a table in pages, by its first column, which leads its primary key.
async fn copy_table(
    table: &str,
    from: &mut Connection<'_>,
    to: &mut Connection<'_>,
) -> Result<usize> {
    // Only names that the target has too can get into a statement. No server owns a copied table.
    let known = "SELECT column_name::text FROM information_schema.columns \
        WHERE table_schema = current_schema() AND table_name = $1 AND column_name <> 'node'";
    let known: Vec<(String,)> = to.rows(known, params![table]).await?;
    let mut columns: Vec<(String, String)> =
        from.rows("SELECT name, type FROM pragma_table_info($1)", params![table]).await?;
    columns.retain(|(name, _)| known.iter().any(|(known,)| known == name));
    let Some((key, key_type)) = columns.first() else { return Ok(0) };
    let names = columns.iter().map(|(name, _)| &**name).collect::<Vec<_>>().join(", ");

    to.script(AssertSqlSafe(format!("DELETE FROM {table}"))).await?;
    let insert = format!("INSERT INTO {table} ({names}) VALUES {{}}");
    let page = format!(
        "SELECT {names} FROM {table} WHERE {key} > $1 AND {key} <= (SELECT max({key}) FROM \
        (SELECT {key} FROM {table} WHERE {key} > $1 ORDER BY {key} LIMIT $2)) ORDER BY {key}"
    );
    let mut after = if key_type == "TEXT" { "".into() } else { Param::from(i64::MIN) };
    let mut count = 0;
    loop {
        let rows = from.raw_rows(AssertSqlSafe(&*page), params![after, PAGE]).await?;
        let rows: Vec<_> = rows.iter().map(|row| values(row, &columns)).collect::<Result<_>>()?;
        let Some(last) = rows.last() else { return Ok(count) };
        (after, count) = (last[0].clone(), count + rows.len());
        to.execute_for(&insert, rows).await?;
    }
}

fn values(row: &AnyRow, columns: &[(String, String)]) -> Result<Vec<Param>> {
    let value = |(index, (_, sql_type)): (usize, &(String, String))| {
        Ok(match &**sql_type {
            "INTEGER" => Param::Integer(row.try_get(index)?),
            "REAL" => Param::Real(row.try_get(index)?),
            _ => Param::Text(row.try_get(index)?),
        })
    };
    columns.iter().enumerate().map(value).collect()
}
