//! A PostgreSQL server of a test's own, which it can stop, copy and fail over.

use std::{
    fs,
    io::Write,
    net::TcpListener,
    os::unix::{fs::MetadataExt, process::CommandExt},
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
    sync::OnceLock,
};

use tempfile::TempDir;

use super::{Database, Server, eventually};

pub const PASSWORD: &str = "open-sesame";

/// A PostgreSQL data folder of our own, made with Debian's programs.
pub struct DataFolder {
    folder: TempDir,
    /// PostgreSQL will not run as root.
    pub owner: u32,
}

/// The newest version's program of this name.
pub fn postgres_program(name: &str) -> PathBuf {
    let versions = fs::read_dir("/usr/lib/postgresql").expect("the postgresql package");
    versions.map(|version| version.unwrap().path()).max().unwrap().join("bin").join(name)
}

impl DataFolder {
    pub fn new(settings: &str) -> Self {
        const NOBODY: u32 = 65534;
        let folder = TempDir::new().unwrap();
        let user = folder.path().metadata().unwrap().uid();
        let data = Self { folder, owner: if user == 0 { NOBODY } else { user } };
        std::os::unix::fs::chown(data.path(), Some(data.owner), None).unwrap();
        data.fill();
        data.write(
            "data/pg_hba.conf",
            b"local all all trust\nlocal replication all trust\nhost all all all scram-sha-256\n",
        );
        let sockets = format!("unix_socket_directories = '{}'", data.path().display());
        data.write("data/postgresql.auto.conf", format!("{sockets}\n{settings}\n").as_bytes());
        data
    }

    /// `initdb` is slow, so it runs once, and every folder gets a copy of what it made.
    fn fill(&self) {
        static ARCHIVE: OnceLock<Vec<u8>> = OnceLock::new();
        let tar = || {
            let mut tar = Command::new("tar");
            tar.current_dir(self.path());
            tar
        };
        self.write("password", PASSWORD.as_bytes());
        let archive = ARCHIVE.get_or_init(|| {
            let options = "-D data -U postgres -E UTF8 --no-locale --no-sync --pwfile=password";
            let made = self.command("initdb").args(options.split(' ')).output().unwrap();
            assert!(made.status.success(), "{made:?}");
            tar().args(["-cf", "-", "data"]).output().unwrap().stdout
        });
        let mut unpacking = tar().args(["-xf", "-"]).stdin(Stdio::piped()).spawn().unwrap();
        unpacking.stdin.take().unwrap().write_all(archive).unwrap();
        assert!(unpacking.wait().unwrap().success());
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    /// Writes a file that only PostgreSQL's user may read.
    pub fn write(&self, name: &str, contents: &[u8]) {
        let file = self.path().join(name);
        fs::write(&file, contents).unwrap();
        fs::set_permissions(&file, std::os::unix::fs::PermissionsExt::from_mode(0o600)).unwrap();
        std::os::unix::fs::chown(file, Some(self.owner), None).unwrap();
    }

    fn command(&self, name: &str) -> Command {
        let mut command = Command::new(postgres_program(name));
        command.env_clear().uid(self.owner).current_dir(self.path());
        command
    }

    /// Waits for the server, and connects by its socket file.
    pub fn database(&self, port: u16) -> Database {
        let (folder, port) = (self.path().to_str().unwrap(), port.to_string());
        eventually("PostgreSQL", || {
            let ready = self.command("pg_isready").args(["-h", folder, "-p", &port]).output();
            ready.unwrap().status.success().then_some(())
        });
        Database::connect(&format!("postgres:///postgres?user=postgres&host={folder}&port={port}"))
    }
}

/// A PostgreSQL server on loopback, stopped when dropped.
pub struct Postgres {
    process: Option<Child>,
    port: u16,
    pub data: DataFolder,
}

impl Postgres {
    /// It does not wait for the disk, which other tests may be keeping busy.
    pub fn start() -> Self {
        Self::on(DataFolder::new("fsync = off"))
    }

    pub fn on(data: DataFolder) -> Self {
        let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
        let mut postgres = Self { process: None, port, data };
        postgres.start_again();
        postgres
    }

    pub fn start_again(&mut self) {
        let mut command = self.data.command("postgres");
        command.args(["-D", "data", "-h", "127.0.0.1", "-p", &self.port.to_string()]);
        self.process = Some(command.stderr(Stdio::null()).spawn().unwrap());
        self.database();
    }

    pub fn stop(&mut self) {
        if let Some(mut process) = self.process.take() {
            let _ = self.data.command("pg_ctl").args(["stop", "-D", "data", "-m", "fast"]).output();
            process.wait().unwrap();
        }
    }

    /// What a standby that stops following now would have.
    pub fn copy(&self) -> DataFolder {
        let copy = DataFolder::new("");
        fs::remove_dir_all(copy.path().join("data")).unwrap();
        let options =
            format!("-D data -U postgres --checkpoint=fast --no-sync -p {} -h", self.port);
        let made = copy
            .command("pg_basebackup")
            .args(options.split(' '))
            .arg(self.data.path())
            .output()
            .unwrap();
        assert!(made.status.success(), "{made:?}");
        copy.write(
            "data/postgresql.auto.conf",
            format!("fsync = off\nunix_socket_directories = '{}'\n", copy.path().display())
                .as_bytes(),
        );
        copy
    }

    /// Starts the copy at this server's address.
    pub fn fail_over_to(&mut self, copy: DataFolder) {
        self.stop();
        self.data = copy;
        self.start_again();
    }

    /// Restarts with this one line of `pg_hba.conf` for the network.
    pub fn admit_only(&mut self, line: &str) {
        self.stop();
        self.data.write("data/pg_hba.conf", format!("local all all trust\n{line}\n").as_bytes());
        self.start_again();
    }

    pub fn port(&self) -> u16 {
        self.port
    }

    pub fn pid(&self) -> u32 {
        self.process.as_ref().unwrap().id()
    }

    /// The URL, less the database's name.
    pub fn server_url(&self) -> String {
        format!("postgres://postgres:{PASSWORD}@127.0.0.1:{}", self.port)
    }

    pub fn url(&self) -> String {
        self.server_url() + "/postgres"
    }

    pub fn database(&self) -> Database {
        self.data.database(self.port)
    }

    /// Starts replicas all at once, and waits until each knows of the others.
    pub fn replicas<const N: usize>(&self, settings: &[(&str, &str)]) -> [Server; N] {
        let url = self.url();
        let settings =
            [&[("store.url", &*url), ("limits.connections_per_ip", "0")], settings].concat();
        let replicas = std::thread::scope(|scope| {
            [(); N].map(|()| scope.spawn(|| Server::with(&settings))).map(|new| new.join().unwrap())
        });
        for replica in &replicas {
            eventually("the roster", || (replica.metric("replicas") >= N as f64).then_some(()));
        }
        replicas
    }
}

impl Drop for Postgres {
    fn drop(&mut self) {
        self.stop();
    }
}
