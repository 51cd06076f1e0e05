//! Reading settings from a file and from the environment.

use std::{ffi::OsString, fs::File, io::Read, path::Path};

use toml::{Table, Value};

use super::{Config, ConfigError, unknown_key};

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
        self.read_toml(&encoding_rs::UTF_8.decode(&bytes).0, &source)
    }

    pub(super) fn read_toml(&mut self, text: &str, source: &str) -> Result<(), ConfigError> {
        let file: Table = text.parse().map_err(|error: toml::de::Error| {
            // The line is not quoted, since it may hold a password.
            let before = error.span().and_then(|span| text.get(..span.start)).unwrap_or_default();
            let line = before.rsplit('\n').next().unwrap_or_default();
            let key =
                line.split_once('=').map(|(key, _)| format!(", in {}", key.trim().escape_debug()));
            let (number, key) = (before.matches('\n').count() + 1, key.unwrap_or_default());
            ConfigError(format!(
                "{source} is not valid TOML at line {number}{key}: {}",
                error.message()
            ))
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
                    let kind = value.type_str();
                    return Err(match self.clone().assign(&key, "://\0") {
                        Some(Err(expected)) => ConfigError(format!(
                            "{key} (from {source}) cannot be a TOML {kind}: expected {expected}"
                        )),
                        _ => ConfigError(unknown_key(&key, source)),
                    });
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
            if Self::KEYS.contains(&key.as_str()) {
                self.set_from(&key, &value.to_string_lossy(), &source)?;
            } else {
                warnings.push(unknown_key(&key, &source));
            }
        }
        Ok(warnings)
    }
}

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
