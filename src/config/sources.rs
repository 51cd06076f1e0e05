//! Reading settings from a file and from the environment. Each turns what it finds into a key and
//! a text for `Config::set_from`. No error quotes a line of the file, since it may hold a password.

use std::{ffi::OsString, fs::File, io::Read, path::Path};

use toml::{Table, Value};

use super::{Config, ConfigError, refusal, unknown_key};

const MAX_FILE_BYTES: u64 = 1 << 20;

impl Config {
    /// Applies a TOML file in UTF-8, or in UTF-16 with a byte-order mark. An unknown key is an error.
    pub fn read_file(&mut self, path: &Path) -> Result<(), ConfigError> {
        let source = path.display().to_string();
        let unreadable = |problem: String| ConfigError(format!("cannot read {source}: {problem}"));
        let mut bytes = Vec::new();
        (File::open(path).and_then(|file| file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)))
            .map_err(|error| unreadable(error.to_string()))?;
        if bytes.len() as u64 > MAX_FILE_BYTES {
            return Err(unreadable("it is too large to be a settings file".into()));
        }
        let (text, _encoding, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
        if is_malformed {
            let place = place(&text, text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0));
            return Err(ConfigError(format!("{source} is not UTF-8 at {place}: save it as UTF-8")));
        }
        self.read_toml(&text, &source)
    }

    pub(super) fn read_toml(&mut self, text: &str, source: &str) -> Result<(), ConfigError> {
        let file: Table = text.parse().map_err(|error: toml::de::Error| {
            let place = place(text, error.span().map_or(0, |span| span.start));
            ConfigError(format!("{source} is not valid TOML at {place}: {}", error.message()))
        })?;
        for (section, entries) in &file {
            let Value::Table(entries) = entries else {
                return Err(ConfigError(unknown_key(section, source)));
            };
            let known = Self::KEYS.iter().any(|key| key.split('.').next() == Some(section));
            if entries.is_empty() && !known {
                return Err(ConfigError(unknown_key(section, source)));
            }
            for (name, value) in entries {
                let key = format!("{section}.{name}");
                let Some(text) = as_text(value) else {
                    return Err(refusal(&key, source, &format!("a TOML {}", value.type_str())));
                };
                self.set_from(&key, &text, source)?;
            }
        }
        Ok(())
    }

    /// Applies each `LASTSTICK_SECTION__KEY`, and returns a warning for each unknown one.
    /// Other `LASTSTICK_*` variables are not ours: Kubernetes sets some by itself.
    pub(crate) fn read_environment(
        &mut self,
        variables: impl IntoIterator<Item = (OsString, OsString)>,
    ) -> Result<Vec<String>, ConfigError> {
        let mut warnings = Vec::new();
        for (name, value) in variables {
            let name = name.to_string_lossy();
            let Some((section, key)) =
                name.strip_prefix("LASTSTICK_").and_then(|n| n.split_once("__"))
            else {
                continue;
            };
            let key = format!("{section}.{key}").to_lowercase();
            let source = format!("the environment variable {name}");
            if !Self::KEYS.contains(&key.as_str()) {
                warnings.push(unknown_key(&key, &source));
                continue;
            }
            let Some(text) = value.to_str() else {
                return Err(refusal(&key, &source, "bytes that are not UTF-8 text"));
            };
            self.set_from(&key, text, &source)?;
        }
        Ok(warnings)
    }
}

/// Where a byte of a file is, such as `line 3, in level`.
fn place(text: &str, offset: usize) -> String {
    let before = text.get(..offset).unwrap_or_default();
    let number = before.matches('\n').count() + 1;
    let line = before.rsplit('\n').next().unwrap_or_default();
    match line.split_once('=') {
        Some((key, _)) if is_key(key.trim()) => format!("line {number}, in {}", key.trim()),
        _ => format!("line {number}"),
    }
}

/// What stands before a `=` may also be a comment, or the first part of a URL.
fn is_key(text: &str) -> bool {
    text.chars().all(|c| c.is_alphanumeric() || matches!(c, '_' | '-' | '.'))
}

/// A value as an environment variable would give it. `None` for a kind that no setting has.
fn as_text(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()),
        Value::Integer(number) => Some(number.to_string()),
        Value::Boolean(flag) => Some(flag.to_string()),
        Value::Array(items) => {
            Some(items.iter().map(Value::as_str).collect::<Option<Vec<_>>>()?.join(","))
        }
        _ => None,
    }
}
