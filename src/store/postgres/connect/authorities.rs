//! The public certificate authorities. The driver is built with none (see `no-roots/lib.rs`), so
//! that a private authority can be the only one trusted. It takes the public ones as a file.

use super::Environment;
use crate::store::{Result, StoreError};

/// Cargo applies `[patch]` only in this project's own checkout, not in a package or a dependency.
pub fn require_none_built_into_driver() -> Result<()> {
    if webpki_roots::TLS_SERVER_ROOTS.is_empty() {
        return Ok(());
    }
    Err(StoreError::new(
        "this build would trust the public authorities beside sslrootcert. Build it from laststick's \
         repository, or copy the [patch] section of its Cargo.toml into your own",
    ))
}

/// The system's file of authorities, as OpenSSL finds it, or else the list in this program.
pub fn public_file(environment: &Environment) -> Result<String> {
    if let Some(file) = environment.get("SSL_CERT_FILE") {
        if let Err(error) = std::fs::File::open(file) {
            return Err(StoreError(format!("cannot read {file} (SSL_CERT_FILE): {error}")));
        }
        require_none_built_into_driver()?;
        return Ok(file.clone());
    }
    match openssl_probe::probe().cert_file {
        Some(file) => Ok(file.to_string_lossy().into()),
        None => built_in_file().map_err(|error| {
            StoreError(format!(
                "this system has no file of public authorities ({error}). Name one in sslrootcert"
            ))
        }),
    }
}

/// Mozilla's list, as a file in memory: a container may have no folder that can be written.
#[cfg(target_os = "linux")]
pub fn built_in_file() -> std::io::Result<String> {
    use std::{fs::File, io::Write, os::fd::AsRawFd, sync::OnceLock};

    use rustix::fs::{MemfdFlags, memfd_create};

    // It stays open, because the driver reads it for each new connection.
    static FILE: OnceLock<File> = OnceLock::new();

    let mut file = File::from(memfd_create("authorities", MemfdFlags::CLOEXEC)?);
    for certificate in webpki_root_certs::TLS_SERVER_ROOT_CERTS {
        let text = data_encoding::BASE64.encode(certificate);
        writeln!(file, "-----BEGIN CERTIFICATE-----\n{text}\n-----END CERTIFICATE-----")?;
    }
    Ok(format!("/proc/self/fd/{}", FILE.get_or_init(|| file).as_raw_fd()))
}

#[cfg(not(target_os = "linux"))]
fn built_in_file() -> std::io::Result<String> {
    Err(std::io::ErrorKind::NotFound.into())
}
