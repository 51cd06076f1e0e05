//! Reading a URL as `psql` would. The driver ignores what it does not know, which could leave a
//! connection less safe than was asked for.

use std::{env, path::Path};

use ::url::Url;

use crate::store::{Result, StoreError};

const DRIVER_KNOWS: [&str; 18] = [
    "sslmode",
    "ssl-mode",
    "sslrootcert",
    "ssl-root-cert",
    "ssl-ca",
    "sslcert",
    "ssl-cert",
    "sslkey",
    "ssl-key",
    "statement-cache-capacity",
    "host",
    "hostaddr",
    "port",
    "dbname",
    "user",
    "password",
    "application_name",
    "options",
];

const SEVERAL_HOSTS: &str = "it names several hosts, and only one can be used. Give a name or a proxy that follows the primary";

pub fn for_driver(text: &str) -> Result<String> {
    let place = text.split(['/', '?']).nth(2).and_then(|place| place.rsplit('@').next());
    if place.is_some_and(|place| place.contains(',')) {
        return Err(StoreError::new(SEVERAL_HOSTS));
    }
    let mut url = Url::parse(text).map_err(|error| StoreError(format!("it is no URL: {error}")))?;
    let variable = |name| env::var(name).ok().filter(|value| !value.is_empty());
    let (mut mode, mut root, mut kept) =
        (variable("PGSSLMODE"), variable("PGSSLROOTCERT"), Vec::new());
    for (key, value) in url.query_pairs().into_owned() {
        match (&*key, &*value) {
            ("sslmode" | "ssl-mode", _) => mode = Some(value),
            ("ssl", "true") => mode = Some("require".into()),
            ("sslrootcert" | "ssl-root-cert" | "ssl-ca", _) => {
                root = Some(value).filter(|file| !file.is_empty())
            }
            ("host" | "hostaddr" | "port", _) if value.contains(',') => {
                return Err(StoreError::new(SEVERAL_HOSTS));
            }
            ("channel_binding" | "gssencmode", "prefer" | "disable") => {}
            _ if DRIVER_KNOWS.contains(&&*key) || key.starts_with("options[") => {
                kept.push((key, value))
            }
            _ => check_unknown(&key)?,
        }
    }
    let usual_root = || {
        Some(format!("{}/.postgresql/root.crt", variable("HOME")?))
            .filter(|file| Path::new(file).exists())
    };
    let (mode, root) = tls(mode, root.or_else(usual_root))?;
    kept.extend(
        [("sslmode".into(), mode)].into_iter().chain(root.map(|file| ("sslrootcert".into(), file))),
    );
    url.query_pairs_mut().clear().extend_pairs(kept);
    Ok(url.into())
}

fn check_unknown(key: &str) -> Result<()> {
    let lower = key.to_lowercase();
    // A password with an unescaped `?` or `&` spills into the parameters.
    let shown = if key.contains('@') { "***".into() } else { key.escape_debug().to_string() };
    if ["ssl", "tls", "channel_binding", "gssencmode", "require"]
        .iter()
        .any(|part| lower.contains(part))
    {
        let known = "sslmode, sslrootcert, sslcert and sslkey";
        return Err(StoreError(format!(
            "the parameter {shown} is not supported, and ignoring it could be unsafe. Take it out; TLS is set by {known}"
        )));
    }
    tracing::warn!(parameter = shown, "store.url has an unknown parameter, which is ignored");
    Ok(())
}

/// The driver's `sslmode` and `sslrootcert`, for those that were asked for.
fn tls(mode: Option<String>, root: Option<String>) -> Result<(String, Option<String>)> {
    let mode = mode.map(|mode| mode.to_lowercase());
    Ok(match (mode.as_deref(), root.as_deref()) {
        (None | Some("verify-full"), Some("system")) => ("verify-full".into(), None),
        (_, Some("system")) => {
            return Err(StoreError::new("sslrootcert=system needs sslmode=verify-full"));
        }
        (Some("require" | "verify-ca" | "verify-full"), Some(file))
            if !Path::new(file).is_file() =>
        {
            return Err(StoreError(format!("sslrootcert names no file: {}", file.escape_debug())));
        }
        (Some("require" | "verify-ca"), Some(_)) => {
            tracing::warn!(
                "with this sslmode a public authority's certificate for any host is trusted too: use verify-full"
            );
            ("verify-ca".into(), root)
        }
        (Some("verify-ca"), None) => {
            return Err(StoreError::new(
                "sslmode=verify-ca needs sslrootcert. For a public authority, use verify-full",
            ));
        }
        _ => (mode.unwrap_or("prefer".into()), root),
    })
}

/// Adds what to change, to the errors that say so only to an expert.
pub fn with_advice(StoreError(error): StoreError) -> StoreError {
    const ADVICE: [(&str, &str); 7] = [
        (
            "UnsupportedCertVersion",
            "The database's certificate is of X.509 version 1. Sign it again with an extension, \
          such as subjectAltName=DNS:HOST by `openssl x509 -extfile`; or, on a private network, add sslmode=disable",
        ),
        (
            "CaUsedAsEndEntity",
            "The database's certificate is marked as an authority's. Make it again with \
          `-addext basicConstraints=CA:FALSE -addext subjectAltName=DNS:HOST`",
        ),
        (
            "UnknownIssuer",
            "The database's certificate is not signed by the authority in sslrootcert",
        ),
        (
            "not valid for name",
            "The database's certificate must have its host in subjectAltName; a common name does not count",
        ),
        (
            "unsupported startup parameter",
            "In pgbouncer.ini set `ignore_startup_parameters = extra_float_digits`, and keep pool_mode at session",
        ),
        (
            "permission denied for schema",
            "As the database's owner, run `GRANT CREATE ON SCHEMA public TO ROLE` for the role in store.url",
        ),
        (
            "must be owner",
            "Connect as the role that made the tables, or run `REASSIGN OWNED BY THAT_ROLE TO THIS_ROLE`",
        ),
    ];
    match ADVICE.iter().find(|(symptom, _)| error.contains(symptom)) {
        Some((_, advice)) => StoreError(format!("{error}. {advice}")),
        None => StoreError(error),
    }
}
