//! The page's files, compiled into the binary.

use std::{collections::HashMap, sync::LazyLock};

use bytes::Bytes;
use data_encoding::HEXLOWER;
use hyper::{StatusCode, header, header::HeaderValue};
use sha2::{Digest, Sha256};

use super::Response;
use crate::{protocol::Lang, text};

macro_rules! files {
    ($($name:literal),* $(,)?) => {
        [$(($name, include_str!(concat!("../../../web/", $name)))),*]
    };
}

const FILES: &[(&str, &str)] = &files![
    "index.html",
    "icon.svg",
    "style.css",
    "account.js",
    "board.js",
    "chat.js",
    "dom.js",
    "home.js",
    "line.js",
    "main.js",
    "records.js",
    "review.js",
    "room.js",
    "round.js",
    "state.js",
    "text.js",
];

struct Asset {
    body: Bytes,
    kind: &'static str,
    tag: String,
}

static ASSETS: LazyLock<HashMap<String, Asset>> = LazyLock::new(|| {
    let files = FILES.iter().map(|&(name, body)| (name.to_owned(), Bytes::from(body)));
    let texts =
        Lang::ALL.map(|lang| (format!("{}.json", lang.code()), text::page_texts(lang).into()));
    let asset = |(name, body): (String, Bytes)| {
        let kind = match name.rsplit('.').next() {
            Some("html") => "text/html; charset=utf-8",
            Some("css") => "text/css; charset=utf-8",
            Some("js") => "text/javascript; charset=utf-8",
            Some("svg") => "image/svg+xml",
            _ => "application/json",
        };
        let tag = format!("\"{}\"", HEXLOWER.encode(&Sha256::digest(&body)[..8]));
        (format!("/{name}"), Asset { body, kind, tag })
    };
    files.chain(texts).map(asset).collect()
});

/// Browsers check back every time, so an upgrade never leaves them with a mix of old and new.
pub fn respond(path: &str, cached: Option<&HeaderValue>) -> Option<Response> {
    let asset = ASSETS.get(if path == "/" { "/index.html" } else { path })?;
    let response = hyper::Response::builder()
        .header(header::CONTENT_TYPE, asset.kind)
        .header(header::CACHE_CONTROL, "no-cache")
        .header(header::ETAG, &asset.tag);
    match cached.is_some_and(|tag| *tag == asset.tag) {
        true => response.status(StatusCode::NOT_MODIFIED).body(Bytes::new().into()).ok(),
        false => response.body(asset.body.clone().into()).ok(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_whole_page_in_all_languages_is_under_100_kb() {
        let size: usize = ASSETS.values().map(|asset| asset.body.len()).sum();
        assert!(size < 100_000, "{size} bytes");
    }
}
