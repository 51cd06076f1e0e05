//! Copying a SQLite store into PostgreSQL.

use std::path::Path;

use sqlx::{AssertSqlSafe, Row, any::AnyRow};

use super::{
    Result, Store, StoreError,
    sql::{Connection, Param},
};
use crate::config::StoreUrl;

const PAGE: i64 = 2000;

struct Copy {
    table: &'static str,
    /// The first column, which leads the primary key.
    key: &'static str,
    /// A letter a column: integer, real, text, or `-` for an integer that is left behind.
    columns: &'static str,
    insert: &'static str,
}

macro_rules! copies {
    ($($table:literal $key:literal $columns:literal,)*) => {
        [$(Copy {
            table: $table,
            key: $key,
            columns: $columns,
            insert: concat!("INSERT INTO ", $table, " VALUES {}"),
        }),*]
    };
}

/// Every table but `nodes`, which tells only of running servers.
const COPIES: [Copy; 10] = copies! {
    "counters" "name" "ti",
    "secrets" "name" "tt",
    "open_tables" "code" "i-tt",
    "accounts" "id" "itttiii",
    "account_names" "folded" "ti",
    "ssh_keys" "fingerprint" "ti",
    "games" "id" "iittttii",
    "seats" "game" "iiiti",
    "totals" "player" "itiii",
    "ratings" "account" "itrrri",
};

/// Copies all of a file that no server is using into an unused database, or nothing. Returns how
/// many rows that was.
pub async fn import(file: &Path, url: &StoreUrl) -> Result<usize> {
    let StoreUrl::Postgres(_) = url else {
        return Err(StoreError(format!(
            "store.url is {url}: set it to the postgres:// URL to fill"
        )));
    };
    let unreadable = |why| StoreError(format!("cannot read {}: {why}", file.display()));
    std::fs::metadata(file).map_err(|error| unreadable(error.into()))?;
    let source = super::file::open(file).await.map_err(unreadable)?;
    let copied = async {
        let target = Store::open(url).await?.expect("it is not off");
        let copied = copy_all(&source, &target).await;
        copied.map_err(|why| StoreError(format!("cannot import into {url}: {why}")))
    };
    let copied = copied.await;
    source.close().await;
    copied
}

async fn copy_all(source: &Store, target: &Store) -> Result<usize> {
    target.evict().await?;
    let (mut from, mut to) = (source.pool.connect().await?, target.pool.begin_batch().await?);
    to.script("SET LOCAL idle_in_transaction_session_timeout = 0; LOCK nodes").await?;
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
    for copy in &COPIES {
        rows += copy.run(&mut from, &mut to).await?;
    }
    to.execute("UPDATE counters SET value = $1 WHERE name = 'nodes'", params![nodes]).await?;
    to.commit().await.map(|()| rows)
}

impl Copy {
    async fn run(&self, from: &mut Connection<'_>, to: &mut Connection<'_>) -> Result<usize> {
        let Self { table, key, .. } = self;
        to.script(AssertSqlSafe(format!("DELETE FROM {table}"))).await?;
        let page = format!(
            "SELECT * FROM {table} WHERE {key} > $1 AND {key} <= (SELECT max({key}) FROM \
             (SELECT {key} FROM {table} WHERE {key} > $1 ORDER BY {key} LIMIT $2)) ORDER BY {key}"
        );
        let mut after =
            if self.columns.starts_with('t') { "".into() } else { Param::from(i64::MIN) };
        let mut count = 0;
        loop {
            let rows = from.raw_rows(AssertSqlSafe(&*page), params![after, PAGE]).await?;
            let rows: Vec<_> = rows.iter().map(|row| self.read(row)).collect::<Result<_>>()?;
            let Some(last) = rows.last() else { return Ok(count) };
            (after, count) = (last[0].clone(), count + rows.len());
            to.execute_for(self.insert, rows).await?;
        }
    }

    fn read(&self, row: &AnyRow) -> Result<Vec<Param>> {
        let value = |(index, kind)| {
            Ok(match kind {
                'i' => Param::Integer(row.try_get(index)?),
                'r' => Param::Real(row.try_get(index)?),
                't' => Param::Text(row.try_get(index)?),
                _ => Param::Integer(None),
            })
        };
        self.columns.char_indices().map(value).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn every_table_and_column_is_copied() {
        let folder = tempfile::TempDir::new().unwrap();
        let store = crate::store::file::open(&folder.path().join("store")).await.unwrap();
        let sql = "SELECT t.name, count(*) FROM sqlite_schema t, pragma_table_info(t.name) \
                   WHERE t.type = 'table' AND t.name <> 'nodes' GROUP BY t.name ORDER BY t.name";
        let mut db = store.pool.connect().await.unwrap();
        let stored: Vec<(String, i64)> = db.rows(sql, params![]).await.unwrap();
        let mut copied = COPIES.map(|copy| (copy.table.to_owned(), copy.columns.len() as i64));
        copied.sort();
        assert_eq!(stored, copied);
    }
}
