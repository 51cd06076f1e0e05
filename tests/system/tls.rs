//! TLS to PostgreSQL, which must never be weaker than `psql`'s with the same URL.

use std::{fs, process::Command};

use tempfile::TempDir;

use crate::{
    support::{DataFolder, Postgres, Server, complaint, postgres_program},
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

    fn root(&self, name: &str) -> String {
        format!("sslrootcert={}/{name}.crt", self.0.path().display())
    }
}

fn psql_connects(url: &str) -> bool {
    Command::new(postgres_program("psql"))
        .env_clear()
        .args([url, "-c", "SELECT"])
        .output()
        .unwrap()
        .status
        .success()
}

#[test]
fn what_psql_refuses_is_refused_and_so_is_what_cannot_be_honoured() {
    let certificates = Certificates::new();
    let (postgres, url) = certificates.serve(&format!(
        "{NEW} -x509 -subj /CN=db -keyout server.key -out server.crt -CA root.crt -CAkey root.key \
         -addext subjectAltName=DNS:localhost -addext basicConstraints=CA:FALSE"
    ));
    let (right, wrong) = (certificates.root("root"), certificates.root("stranger"));
    for (parameters, why, is_fine_by_psql) in [
        (format!("sslmode=require&{wrong}"), "not signed by the authority", false),
        (format!("{wrong}&sslmode=verify-full"), "not signed by the authority", false),
        ("sslmode=verify-ca".into(), "needs sslrootcert", false),
        ("ssl_mode=verify-full".into(), "ssl_mode is not supported", false),
        ("SSLMODE=require".into(), "SSLMODE is not supported", false),
        ("useTLS=1".into(), "useTLS is not supported", false),
        ("gssencmode=require".into(), "gssencmode is not supported", false),
        ("channel_binding=require".into(), "channel_binding is not supported", true),
        ("host=localhost,localhost".into(), "several hosts", true),
    ] {
        let url = format!("{url}?{parameters}");
        assert!(complaint(&url).contains(why), "{}", complaint(&url));
        assert_eq!(psql_connects(&url), is_fine_by_psql, "{parameters}");
    }
    assert!(complaint(&url.replace("@", "@localhost:1,")).contains("several hosts"));

    for parameters in
        ["ssl=true", "ssl-mode=require&channel_binding=prefer", &format!("sslmode=require&{right}")]
    {
        Server::with(&[("store.url", &format!("{url}?{parameters}"))]).stop();
    }
    let url = format!("{url}?sslmode=verify-full&{right}&connect_timeout=5");
    let [one, other] = postgres.replicas(&[("store.url", &url)]);
    assert!(one.await_log("unknown parameter").contains("connect_timeout"));
    let mut guest = other.json();
    one.json().invite("", [&mut guest]);
    assert_eq!(guest.expect("turn")["left"], 21);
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
