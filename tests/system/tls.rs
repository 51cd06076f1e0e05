//! TLS to PostgreSQL, which must never be weaker than `psql`'s with the same URL.

use std::{fs, process::Command};

use tempfile::TempDir;

use crate::{
    support::{
        BINARY, DataFolder, PASSWORD, Postgres, Server, complaint, laststick, postgres_program,
        variable,
    },
    tools::succeed,
};

const NEW: &str = "req -new -newkey rsa:2048 -nodes";

struct Certificates(TempDir);

impl Certificates {
    fn new() -> Self {
        let all = Self(TempDir::new().unwrap());
        for name in ["root", "stranger"] {
            all.openssl(&format!(
                "{NEW} -x509 -subj /CN={name} -keyout {name}.key -out {name}.crt"
            ));
        }
        all
    }

    fn openssl(&self, arguments: &str) {
        succeed(Command::new("openssl").args(arguments.split_whitespace()).current_dir(&self.0));
    }

    /// A database with the certificate that the command makes, and its URL less the parameters.
    fn serve(&self, command: &str) -> (Postgres, String) {
        self.openssl(command);
        let data = DataFolder::new("fsync = off\nssl = on");
        for file in ["server.key", "server.crt"] {
            data.write(&format!("data/{file}"), &fs::read(self.0.path().join(file)).unwrap());
        }
        data.write("data/pg_hba.conf", b"local all all trust\nhostssl all all all scram-sha-256\n");
        let postgres = Postgres::on(data);
        let url = postgres.url().replace("127.0.0.1", "localhost");
        (postgres, url)
    }

    fn file(&self, name: &str) -> String {
        format!("{}/{name}", self.0.path().display())
    }

    fn root(&self, name: &str) -> String {
        format!("sslrootcert={}.crt", self.file(name))
    }

    /// The command for a certificate that `root` signs.
    fn signed(name: &str, subject: &str) -> String {
        format!(
            "{NEW} -x509 -subj /CN={subject} -keyout {name}.key -out {name}.crt -CA root.crt -CAkey root.key \
             -addext subjectAltName=DNS:localhost -addext basicConstraints=CA:FALSE"
        )
    }
}

type Variables<'a> = &'a [(&'a str, &'a str)];

fn starts(url: &str, variables: Variables) {
    let mut command = laststick();
    command.envs(variables.iter().copied());
    Server::launch(command, &[("store.url", url)]).stop();
}

/// Why `laststick admin` cannot connect. Unlike a server, it would end even if it could.
fn refusal(url: &str, variables: Variables) -> String {
    let mut command = laststick();
    command.args(["admin", "bans"]).envs(variables.iter().copied()).env(variable("store.url"), url);
    String::from_utf8(command.output().unwrap().stderr).unwrap()
}

fn psql_connects(url: &str, variables: Variables) -> bool {
    Command::new(postgres_program("psql"))
        .env_clear()
        .envs(variables.iter().copied())
        .args([url, "-c", "SELECT"])
        .output()
        .unwrap()
        .status
        .success()
}

#[test]
fn what_psql_refuses_is_refused_and_so_is_what_cannot_be_honoured() {
    let certificates = Certificates::new();
    let (postgres, url) = certificates.serve(&Certificates::signed("server", "db"));
    let (right, wrong) = (certificates.root("root"), certificates.root("stranger"));
    for (parameters, why, is_fine_by_psql) in [
        (wrong.clone(), "not signed by the authority", false),
        (format!("sslmode=allow&{wrong}"), "not signed by the authority", false),
        (format!("sslmode=require&{wrong}"), "not signed by the authority", false),
        (format!("{wrong}&sslmode=verify-full"), "not signed by the authority", false),
        ("sslmode=verify-ca".into(), "needs sslrootcert", false),
        ("ssl_mode=verify-full".into(), "ssl_mode is not known", false),
        ("SSLMODE=require".into(), "SSLMODE is not known", false),
        ("useTLS=1".into(), "useTLS is not known", false),
        ("gssencmode=require".into(), "gssencmode is not supported", false),
        ("channel_binding=require".into(), "channel_binding is not supported", true),
        ("host=localhost,localhost".into(), "several hosts", true),
    ] {
        let url = format!("{url}?{parameters}");
        assert!(complaint(&url).contains(why), "{}", complaint(&url));
        assert_eq!(psql_connects(&url, &[]), is_fine_by_psql, "{parameters}");
    }
    assert!(complaint(&url.replace("@", "@localhost:1,")).contains("several hosts"));

    for parameters in [
        "ssl=true",
        "sslmode=require&channel_binding=prefer",
        &right,
        &format!("sslmode=require&{right}"),
    ] {
        Server::with(&[("store.url", &format!("{url}?{parameters}"))]).stop();
    }
    let url = format!("{url}?sslmode=verify-full&{right}&connect_timeout=5");
    let [one, other] = postgres.replicas(&[("store.url", &url)]);
    assert!(one.await_log("has no effect").contains("connect_timeout"));
    let mut guest = other.json();
    one.json().invite("", [&mut guest]);
    assert_eq!(guest.expect("turn")["left"], 21);
}

#[test]
fn the_environment_and_the_home_folder_count_as_for_psql() {
    let certificates = Certificates::new();
    let (_postgres, url) = certificates.serve(&Certificates::signed("server", "db"));
    let (right, wrong) = (certificates.file("root.crt"), certificates.file("stranger.crt"));
    let home = certificates.file("");
    fs::create_dir(certificates.file(".postgresql")).unwrap();
    fs::copy(&wrong, certificates.file(".postgresql/root.crt")).unwrap();
    for (name, value, why, is_fine_by_psql) in [
        ("PGSSLROOTCERT", &*wrong, "UnknownIssuer", false),
        ("HOME", &home, "UnknownIssuer", false),
        ("PGSSLMODE", "verify_full", "sslmode must be one of", false),
        ("PGGSSENCMODE", "require", "PGGSSENCMODE is not supported", false),
        ("PGSERVICE", "games", "PGSERVICE is not supported", false),
        ("PGCHANNELBINDING", "require", "PGCHANNELBINDING is not supported", true),
        ("PGSSLMINPROTOCOLVERSION", "TLSv1.3", "Set it in postgresql.conf", true),
    ] {
        let refusal = refusal(&url, &[(name, value)]);
        assert!(refusal.contains(why), "{name}: {refusal}");
        assert_eq!(psql_connects(&url, &[(name, value)]), is_fine_by_psql, "{name}");
    }
    fs::copy(&right, certificates.file(".postgresql/root.crt")).unwrap();
    starts(&url, &[("HOME", &home), ("PGSSLMODE", "verify-full")]);
}

#[test]
fn the_systems_authorities_are_trusted_only_without_a_root_certificate() {
    let certificates = Certificates::new();
    let (_postgres, url) = certificates.serve(&Certificates::signed("server", "db"));
    let (right, wrong) = (certificates.file("root.crt"), certificates.file("stranger.crt"));
    let (system, public) = (("PGSSLROOTCERT", "system"), ("SSL_CERT_FILE", &*right));
    starts(&url, &[public, system]);
    starts(&url, &[public, ("PGSSLMODE", "verify-full")]);
    assert!(refusal(&url, &[system]).contains("UnknownIssuer"));
    assert!(refusal(&url, &[public, ("PGSSLROOTCERT", &wrong)]).contains("UnknownIssuer"));
    let by_address = url.replace("localhost", "127.0.0.1");
    assert!(refusal(&by_address, &[public, system]).contains("not valid for name"));
}

#[test]
fn a_system_with_no_authorities_gets_those_in_the_program() {
    let certificates = Certificates::new();
    let (_postgres, url) = certificates.serve(&Certificates::signed("server", "db"));
    let mut command = Command::new("unshare");
    let script = format!("mount -t tmpfs none /etc/ssl && exec {BINARY} admin bans");
    command.args(["--map-root-user", "--mount", "sh", "-c", &script]).env_clear();
    command.env(variable("store.url"), format!("{url}?sslmode=verify-full"));
    // The handshake gets this far only if the driver could read the whole list.
    let refusal = String::from_utf8(command.output().unwrap().stderr).unwrap();
    assert!(refusal.contains("UnknownIssuer"), "{refusal}");
}

#[test]
fn a_client_certificate_in_the_home_folder_logs_in() {
    let certificates = Certificates::new();
    let (mut postgres, url) = certificates.serve(&Certificates::signed("server", "db"));
    fs::create_dir(certificates.file(".postgresql")).unwrap();
    certificates.openssl(&Certificates::signed(".postgresql/postgresql", "postgres"));
    postgres.database().run("ALTER SYSTEM SET ssl_ca_file = 'root.crt'");
    postgres.data.write("data/root.crt", &fs::read(certificates.file("root.crt")).unwrap());
    postgres.admit_only("hostssl all all all cert");
    let (url, home) = (url.replace(PASSWORD, ""), certificates.file(""));
    assert!(psql_connects(&url, &[("HOME", &home)]) && !psql_connects(&url, &[]));
    starts(&url, &[("HOME", &home)]);
}

#[test]
fn allow_connects_with_tls_or_without_as_the_database_demands() {
    let certificates = Certificates::new();
    let (mut postgres, url) = certificates.serve(&Certificates::signed("server", "db"));
    let url = format!("{url}?sslmode=allow");
    for kind in ["hostssl", "hostnossl"] {
        postgres.admit_only(&format!("{kind} all all all scram-sha-256"));
        assert!(psql_connects(&url, &[]));
        starts(&url, &[]);
    }
}

#[test]
fn a_database_without_tls_is_refused_whenever_tls_is_asked_for() {
    let (certificates, postgres) = (Certificates::new(), Postgres::start());
    for asking in [("PGREQUIRESSL", "1"), ("PGSSLROOTCERT", &certificates.file("root.crt"))] {
        assert!(refusal(&postgres.url(), &[asking]).contains("does not support TLS"));
    }
    assert!(!psql_connects(&postgres.url(), &[("PGREQUIRESSL", "1")]));
}

#[test]
fn socket_folders_and_plus_signs_are_read_as_by_psql() {
    let postgres = Postgres::start();
    postgres.database().run("CREATE ROLE \"a+b\" SUPERUSER LOGIN PASSWORD 'c+d#e'");
    let (folder, port) = (postgres.data.path().display(), postgres.port());
    for url in [
        format!("postgres:///postgres?host={folder}&port={port}&user=postgres"),
        format!("postgres://postgres@/postgres?host={folder}&port={port}"),
        format!("postgres://postgres:unused@:{port}/postgres?host={folder}&sslmode=require"),
        format!("postgres://postgres@localhost:{port}?host={folder}"),
        format!("postgres://127.0.0.1:{port}/postgres?user=a+b&password=c+d#e"),
        format!("postgres://a+b:c+d#e@127.0.0.1:{port}/postgres"),
    ] {
        assert!(psql_connects(&url, &[]), "{url}");
        starts(&url, &[]);
    }
}

#[test]
fn the_certificates_of_postgresqls_manual_connect_or_the_message_says_what_to_change() {
    let certificates = Certificates::new();
    let self_signed = format!("{NEW} -x509 -subj /CN=localhost -keyout server.key -out server.crt");
    let verified = |url| format!("{url}?sslmode=verify-full&{}", certificates.root("server"));
    let (_postgres, url) = certificates.serve(&self_signed);
    Server::with(&[("store.url", &url)]).stop();
    let advice = complaint(&verified(url));
    let mended = advice.split('`').nth(1).unwrap().replace("HOST", "localhost");
    let (_postgres, url) = certificates.serve(&format!("{self_signed} {mended}"));
    Server::with(&[("store.url", &verified(url))]).stop();

    certificates.openssl(&format!("{NEW} -subj /CN=localhost -keyout server.key -out server.csr"));
    let sign = "x509 -req -in server.csr -CA root.crt -CAkey root.key -out server.crt";
    let (_postgres, url) = certificates.serve(sign);
    assert!(complaint(&url).contains("Sign it again with an extension"));
    fs::write(certificates.0.path().join("names"), "subjectAltName=DNS:other").unwrap();
    let (_postgres, url) = certificates.serve(&format!("{sign} -extfile names"));
    Server::with(&[("store.url", &url)]).stop();
    assert!(
        complaint(&format!("{url}?sslmode=verify-full&{}", certificates.root("root")))
            .contains("in subjectAltName")
    );
}
