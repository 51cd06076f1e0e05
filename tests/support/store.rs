//! A SQLite store in a temporary folder, and ways to look into either database from outside.

use std::{collections::BTreeMap, ffi::OsString, fs, path::PathBuf};

use sqlx::{AnyConnection, AssertSqlSafe, Connection, Row};
use tempfile::TempDir;
use tokio::runtime::Runtime;

use super::{Server, laststick, variable};

/// A folder for a SQLite store.
pub struct Disk(pub TempDir);

impl Disk {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn file(&self) -> PathBuf {
        self.0.path().join("laststick.db")
    }

    pub fn url(&self) -> String {
        self.file().to_str().unwrap().into()
    }

    /// Every file in the folder, by its name.
    pub fn contents(&self) -> BTreeMap<OsString, Vec<u8>> {
        let files = fs::read_dir(self.0.path()).unwrap().map(Result::unwrap);
        files.map(|file| (file.file_name(), fs::read(file.path()).unwrap())).collect()
    }

    pub fn serve(&self) -> Server {
        self.serve_with(&[])
    }

    pub fn serve_with(&self, settings: &[(&str, &str)]) -> Server {
        Server::with(&[&[("store.url", &*self.url())], settings].concat())
    }

    pub fn database(&self) -> Database {
        Database::connect(&format!("sqlite:{}?mode=rwc", self.url()))
    }
}

/// A look behind the server's back.
pub struct Database {
    connection: Option<AnyConnection>,
    runtime: Runtime,
}

impl Database {
    pub fn connect(url: &str) -> Self {
        sqlx::any::install_default_drivers();
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
        Self { connection: Some(runtime.block_on(AnyConnection::connect(url)).unwrap()), runtime }
    }

    /// Runs statements, and returns the first column of their rows as text.
    #[track_caller]
    pub fn run(&mut self, sql: &str) -> Vec<String> {
        let query = sqlx::raw_sql(AssertSqlSafe(sql)).fetch_all(self.connection.as_mut().unwrap());
        let rows = self.runtime.block_on(query).unwrap();
        let text = |row: &sqlx::any::AnyRow| {
            row.try_get(0).unwrap_or_else(|_| row.get::<i64, _>(0).to_string())
        };
        rows.iter().map(text).collect()
    }

    #[track_caller]
    pub fn count(&mut self, rows: &str) -> usize {
        self.run(&format!("SELECT count(*) FROM {rows}"))[0].parse().unwrap()
    }
}

impl Drop for Database {
    fn drop(&mut self) {
        let _ = self.runtime.block_on(self.connection.take().unwrap().close());
    }
}

/// Why a server does not start on this store.
pub fn complaint(url: &str) -> String {
    let mut server = laststick();
    for door in ["web", "ssh", "admin"] {
        server.env(variable(&format!("listen.{door}")), "off");
    }
    let output =
        server.args(["--listen", "127.0.0.1:0"]).env(variable("store.url"), url).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    String::from_utf8(output.stderr).unwrap()
}

/// Runs `laststick admin`. Returns what it printed or, if it failed, its complaint.
pub fn admin(url: &str, arguments: &str) -> Result<String, String> {
    let mut command = laststick();
    command.arg("admin").args(arguments.split(' ')).env(variable("store.url"), url);
    let output = command.env(variable("proxy.trusted"), "192.0.2.1").output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}
