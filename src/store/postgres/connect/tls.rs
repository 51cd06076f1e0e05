//! Deciding whether a connection uses TLS, whom it trusts, and which certificate it shows.

use std::{fs, path::Path};

use super::{Environment, authorities, parameters::Parameters};
use crate::store::{Result, StoreError};

const MODES: [&str; 6] = ["disable", "allow", "prefer", "require", "verify-ca", "verify-full"];

/// Sets `sslmode` and the files so that the driver checks at least what libpq would.
pub fn settle(
    parameters: &mut Parameters,
    environment: &Environment,
    home: Option<&Path>,
) -> Result<()> {
    let wants_system = parameters.get("sslrootcert") == Some("system");
    let default_mode = if wants_system { "verify-full" } else { "prefer" };
    let mut mode = parameters.get("sslmode").unwrap_or(default_mode).to_lowercase();
    if !MODES.contains(&mode.as_str()) {
        return Err(StoreError(format!("sslmode must be one of {}", MODES.join(", "))));
    }
    if wants_system && mode != "verify-full" {
        return Err(StoreError::new("sslrootcert=system needs sslmode=verify-full"));
    }
    // PostgreSQL never uses TLS on a Unix socket, so libpq disregards the mode there.
    if mode == "disable" || parameters.is_socket() {
        parameters.set("sslmode", "disable");
        return Ok(());
    }

    let root = given_or_usual(parameters, "sslrootcert", home, "root.crt");
    if let Some(file) = root.filter(|_| !wants_system) {
        check_root(&file, home)?;
        parameters.set("sslrootcert", &file);
        // In the weaker modes the driver would not look at the file.
        if mode != "verify-full" {
            mode = "verify-ca".into();
        }
    } else if mode == "verify-full" {
        parameters.set("sslrootcert", &authorities::public_file(environment)?);
    } else if mode == "verify-ca" {
        return Err(StoreError::new(
            "sslmode=verify-ca needs sslrootcert. For a public authority, use verify-full",
        ));
    }
    parameters.set("sslmode", &mode);
    settle_client_certificate(parameters, home)
}

fn check_root(file: &str, home: Option<&Path>) -> Result<()> {
    if !read("sslrootcert", file)?.contains("-----BEGIN CERTIFICATE-----") {
        return Err(StoreError(format!("{file} holds no certificate in PEM form (sslrootcert)")));
    }
    if let Some(list) = usual_file(home, "root.crl") {
        return Err(StoreError(format!(
            "the revocation list {list} is not supported, and ignoring it could be unsafe. \
             Move it away, and put only authorities that you still trust in sslrootcert"
        )));
    }
    authorities::require_none_built_into_driver()
}

fn settle_client_certificate(parameters: &mut Parameters, home: Option<&Path>) -> Result<()> {
    let certificate = given_or_usual(parameters, "sslcert", home, "postgresql.crt");
    let key = given_or_usual(parameters, "sslkey", home, "postgresql.key");
    if certificate.is_none() && parameters.get("sslkey").is_none() {
        return Ok(());
    }
    let (Some(certificate), Some(key)) = (certificate, key) else {
        return Err(StoreError::new("a client certificate needs both sslcert and sslkey"));
    };
    read("sslcert", &certificate)?;
    read("sslkey", &key)?;
    #[cfg(unix)]
    require_private(&key)?;
    parameters.set("sslcert", &certificate);
    parameters.set("sslkey", &key);
    Ok(())
}

/// libpq's rule: only the owner has access to a key, but root may let a group read it.
#[cfg(unix)]
fn require_private(key: &str) -> Result<()> {
    use std::os::unix::fs::MetadataExt;

    let file = fs::metadata(key).map_err(|error| StoreError(format!("{key}: {error}")))?;
    let forbidden = if file.uid() == 0 { 0o037 } else { 0o077 };
    if file.mode() & forbidden != 0 {
        return Err(StoreError(format!(
            "others have access to the key {key}. Give it mode 0600, or 0640 if root owns it"
        )));
    }
    Ok(())
}

fn given_or_usual(
    parameters: &Parameters,
    name: &str,
    home: Option<&Path>,
    usual_name: &str,
) -> Option<String> {
    parameters.get(name).map(String::from).or_else(|| usual_file(home, usual_name))
}

/// The file of this name that libpq uses unasked, if it exists.
fn usual_file(home: Option<&Path>, name: &str) -> Option<String> {
    let file = home?.join(".postgresql").join(name);
    file.exists().then(|| file.to_string_lossy().into())
}

/// The driver reads the file too, but its errors do not say which one failed.
fn read(parameter: &str, file: &str) -> Result<String> {
    // A key pasted in place of its file's name must not get into the message.
    if file.contains("-----BEGIN") {
        return Err(StoreError(format!("{parameter} must be the name of a file, not its text")));
    }
    match fs::read(file) {
        Ok(bytes) => Ok(String::from_utf8_lossy(&bytes).into()),
        Err(error) => Err(StoreError(format!("cannot read {file} ({parameter}): {error}"))),
    }
}
