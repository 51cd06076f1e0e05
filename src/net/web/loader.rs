//! Puts `web/loader.js` inside the page. It reports files that fail to load, so it cannot be one.

use std::sync::LazyLock;

use data_encoding::BASE64;
use serde_json::{Map, Value};
use sha2::{Digest, Sha256};

use super::shrink::shrink;
use crate::{protocol::Lang, text};

const TAG: &str = r#"<script src="loader.js"></script>"#;

/// A browser hashes it with its line ends as line feeds, whatever a checkout has made of them.
static SCRIPT: LazyLock<String> =
    LazyLock::new(|| shrink("loader.js", include_str!("../../../web/loader.js")).replace('\r', ""));

/// How a Content-Security-Policy allows this script and no other inside the page.
pub fn policy_source() -> String {
    format!("'sha256-{}'", BASE64.encode(&Sha256::digest(SCRIPT.as_bytes())))
}

/// Replaces the loader's tag with the script itself, and its words in every language.
pub fn embed(html: &str) -> String {
    let mut words = Map::new();
    for lang in Lang::ALL {
        let texts: Value = serde_json::from_str(&text::page_texts(lang)).expect("it is our JSON");
        words.insert(lang.code().into(), texts["load-failed"].clone());
    }
    let words = Value::Object(words).to_string().replace('&', "&amp;").replace('\'', "&#39;");
    html.replace(TAG, &format!("<script data-words='{words}'>{}</script>", *SCRIPT))
}
