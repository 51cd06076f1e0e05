//! Taking a `postgres://` URL apart as libpq does. Unlike in a web address, the host may be empty,
//! and `+` and `#` stand for themselves. No message quotes the URL, since any part of a mistyped
//! one may be a password.

use percent_encoding::percent_decode_str;

use crate::store::{Result, StoreError};

/// Names and values in the order given. The parts before the `?` get their parameters' names.
pub fn read(url: &str) -> Result<Vec<(String, String)>> {
    let rest = url.split_once("://").map_or(url, |(_scheme, rest)| rest);
    let first_slash = rest.find('/').unwrap_or(rest.len());
    let (login, rest) = match rest[..first_slash].rfind('@') {
        Some(at) => (&rest[..at], &rest[at + 1..]),
        None => ("", rest),
    };
    let (user, password) = login.split_once(':').unwrap_or((login, ""));
    let (place, query) = rest.split_once('?').unwrap_or((rest, ""));
    let (address, database) = place.split_once('/').unwrap_or((place, ""));

    // Otherwise a protection could be lost in a name, or the database could quote a password back.
    let is_at_in_query = login.split_once('?').is_some_and(|(_, after)| after.contains('='));
    if is_at_in_query || place.contains('@') {
        return Err(StoreError::new(
            "it is unclear where the host and port are. In a name or a password, write @ as %40, / as %2F and ? as %3F",
        ));
    }
    if place.contains('=') || user.contains('=') {
        return Err(misplaced_parameter());
    }

    let (host, port) = split_address(address);
    let parts = [
        ("user", user),
        ("password", password),
        ("host", host),
        ("port", port),
        ("dbname", database),
    ];
    let mut pairs = Vec::new();
    for (name, value) in parts {
        pairs.push((name.to_owned(), decode(value)?));
    }
    for pair in query.split('&').filter(|pair| !pair.is_empty()) {
        let (name, value) = pair.split_once('=').ok_or_else(misplaced_parameter)?;
        // A second `=` is a parameter that lacks its `&`, except where values often have one.
        if value.contains('=') && !matches!(name, "password" | "options") {
            return Err(misplaced_parameter());
        }
        pairs.push((decode(name)?, decode(value)?));
    }
    Ok(pairs)
}

/// The host and the port, either of which may be empty. An IPv6 address is in brackets.
fn split_address(address: &str) -> (&str, &str) {
    if let Some((host, after)) = address.strip_prefix('[').and_then(|rest| rest.split_once(']')) {
        return (host, after.strip_prefix(':').unwrap_or(after));
    }
    address.split_once(':').unwrap_or((address, ""))
}

fn decode(text: &str) -> Result<String> {
    match percent_decode_str(text).decode_utf8() {
        Ok(decoded) if !decoded.contains('\0') => Ok(decoded.into()),
        _ => Err(StoreError::new("a % in it does not stand for text. Write % itself as %25")),
    }
}

fn misplaced_parameter() -> StoreError {
    StoreError::new(
        "its parameters must be written ?NAME=VALUE&NAME=VALUE. In a name or a value, write & as %26 and = as %3D",
    )
}
