//! The setting `store.url`. It can hold a password, which must never be printed, nor become part of
//! a file's name.

use std::{fmt, path::PathBuf};

use super::values::{Value, quoted};

#[derive(Clone, PartialEq, Eq)]
pub enum StoreUrl {
    Off,
    File(PathBuf),
    Postgres(String),
}

impl Value for StoreUrl {
    const EXPECTED: &str = "a URL of the form postgres://USER:PASSWORD@HOST/DATABASE with nothing \
        before it, the path of a SQLite file such as laststick.db, or \"off\". Begin a path with ./ if \
        it holds any of : = @ $ or a quote";

    fn read(text: &str) -> Option<Self> {
        if let Some((scheme, rest)) = text.split_once("://") {
            let is_postgres = matches!(&*scheme.to_lowercase(), "postgres" | "postgresql");
            return is_postgres.then(|| Self::Postgres(format!("postgres://{rest}")));
        }
        if text.eq_ignore_ascii_case("off") {
            return Some(Self::Off);
        }
        is_path(text).then(|| Self::File(text.into()))
    }

    fn to_toml(&self) -> String {
        quoted(self)
    }
}

/// Almost any text could name a file, so this rules out what is more likely a way to name a
/// database: `host=db`, `sqlite:games.db`, `me@db`, or a variable that was not expanded.
fn is_path(text: &str) -> bool {
    if text.is_empty() || names_password(text) {
        return false;
    }
    let has_drive =
        text.starts_with(char::is_alphabetic) && matches!(text.get(1..3), Some(":\\" | ":/"));
    let has_folder =
        ["/", "./", "../", "\\", ".\\", "..\\"].iter().any(|start| text.starts_with(start));
    // Two slashes begin a URL that has lost its scheme.
    let is_surely_path = (has_drive || has_folder) && !text.starts_with("//");
    is_surely_path || !text.contains([':', '=', '@', '$', '"', '\'', '`'])
}

fn names_password(text: &str) -> bool {
    text.to_lowercase().replace(' ', "").contains("password=")
}

impl fmt::Display for StoreUrl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Off => f.write_str("off"),
            Self::File(path) => path.display().fmt(f),
            Self::Postgres(url) => {
                write!(f, "postgres://{}", public_part(url).as_deref().unwrap_or("***"))
            }
        }
    }
}

/// The host, port and database, with `***` for the rest. `None` if the URL is so odd that a password
/// could be anywhere in it.
fn public_part(url: &str) -> Option<String> {
    let (_scheme, rest) = url.split_once("://")?;
    let (login, rest) = match rest.rsplit_once('@') {
        // The `@` may be in a password that is a parameter.
        Some((before, _)) if before.contains('?') || names_password(before) => return None,
        Some((_, rest)) => ("***@", rest),
        None => ("", rest),
    };
    let (place, parameters) = match rest.split_once('?') {
        Some((place, _)) => (place, "?***"),
        None => (rest, ""),
    };
    let is_plain = place.chars().all(|c| c.is_alphanumeric() || "-._%:/[]".contains(c));
    // Where the host was left out, what looks like a port is a password.
    let after_ipv6 = place.rsplit(']').next()?;
    let port = after_ipv6.split_once(':').and_then(|(_, rest)| rest.split('/').next());
    let is_port = port.is_none_or(|port| port.parse::<u16>().is_ok());
    (is_plain && is_port).then(|| format!("{login}{place}{parameters}"))
}

impl fmt::Debug for StoreUrl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
