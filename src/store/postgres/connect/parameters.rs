//! libpq's connection parameters, their environment variables, and what becomes of each. One that
//! asks for a protection is honoured or refused, and never ignored.

use std::collections::BTreeMap;

use ::url::form_urlencoded;

use super::Environment;
use crate::store::{Result, StoreError};

enum Support {
    /// The driver gets it.
    Passed,
    /// It asks for no protection, and has no effect.
    Ignored,
    /// These values describe what the driver does anyway. Any other is refused, with the advice.
    Only(&'static [&'static str], &'static str),
}

use Support::{Ignored, Only, Passed};

const VERIFY: &str = "sslmode=verify-full proves which server answers";
const NO_CRL: &str =
    "Revocation lists are not read: put only authorities that you still trust in sslrootcert";

/// Each parameter's name, its variable if it has one, and its support.
const KNOWN: &[(&str, &str, Support)] = &[
    ("host", "PGHOST", Passed),
    ("hostaddr", "PGHOSTADDR", Passed),
    ("port", "PGPORT", Passed),
    ("dbname", "PGDATABASE", Passed),
    ("user", "PGUSER", Passed),
    ("password", "PGPASSWORD", Passed),
    ("application_name", "PGAPPNAME", Passed),
    // The driver reads PGOPTIONS and PGPASSFILE by itself.
    ("options", "", Passed),
    ("passfile", "", Only(&[], "Name the file in PGPASSFILE")),
    ("sslmode", "PGSSLMODE", Passed),
    ("sslrootcert", "PGSSLROOTCERT", Passed),
    ("sslcert", "PGSSLCERT", Passed),
    ("sslkey", "PGSSLKEY", Passed),
    ("service", "PGSERVICE", Only(&[], "Write the service's parameters in store.url")),
    ("channel_binding", "PGCHANNELBINDING", Only(&["disable", "prefer"], VERIFY)),
    ("gssencmode", "PGGSSENCMODE", Only(&["disable", "prefer"], VERIFY)),
    ("require_auth", "PGREQUIREAUTH", Only(&[], VERIFY)),
    (
        "requirepeer",
        "PGREQUIREPEER",
        Only(&[], "Keep the socket in a folder that only PostgreSQL can write to"),
    ),
    ("sslcrl", "PGSSLCRL", Only(&[], NO_CRL)),
    ("sslcrldir", "PGSSLCRLDIR", Only(&[], NO_CRL)),
    ("sslpassword", "", Only(&[], "Give sslkey a key that is not encrypted")),
    (
        "sslcertmode",
        "PGSSLCERTMODE",
        Only(&["allow"], "Ask for a client certificate in pg_hba.conf, or give none"),
    ),
    ("sslsni", "PGSSLSNI", Only(&["1"], "To send no host name, give the host as an address")),
    (
        "sslnegotiation",
        "PGSSLNEGOTIATION",
        Only(&["postgres"], "sslmode=require rules out a connection without TLS"),
    ),
    (
        "ssl_min_protocol_version",
        "PGSSLMINPROTOCOLVERSION",
        Only(&["TLSv1", "TLSv1.1", "TLSv1.2"], "Set it in postgresql.conf"),
    ),
    (
        "ssl_max_protocol_version",
        "PGSSLMAXPROTOCOLVERSION",
        Only(&["TLSv1.3"], "Set it in postgresql.conf"),
    ),
    (
        "min_protocol_version",
        "PGMINPROTOCOLVERSION",
        Only(&["3.0"], "The server speaks version 3.0"),
    ),
    // A server writes as it starts, so it cannot start on a standby.
    (
        "target_session_attrs",
        "PGTARGETSESSIONATTRS",
        Only(&["any", "read-write", "primary"], "The server needs the primary"),
    ),
    ("client_encoding", "", Ignored),
    ("connect_timeout", "", Ignored),
    ("fallback_application_name", "", Ignored),
    ("gssdelegation", "", Ignored),
    ("gsslib", "", Ignored),
    ("keepalives", "", Ignored),
    ("keepalives_count", "", Ignored),
    ("keepalives_idle", "", Ignored),
    ("keepalives_interval", "", Ignored),
    ("krbsrvname", "", Ignored),
    ("load_balance_hosts", "", Ignored),
    ("max_protocol_version", "", Ignored),
    ("sslcompression", "", Ignored),
    ("tcp_user_timeout", "", Ignored),
];

/// The parameters that the driver gets. It has no `Debug`, since it holds the password.
#[derive(Default)]
pub struct Parameters(BTreeMap<String, String>);

impl Parameters {
    /// Takes each parameter from the URL's pairs or, failing that, from its variable.
    pub fn gather(pairs: Vec<(String, String)>, environment: &Environment) -> Result<Self> {
        let (in_url, mut passed) = (Self::from_pairs(pairs)?, Self::default());
        for (name, variable, support) in KNOWN {
            let (value, source) = match (in_url.get(name), environment.get(*variable)) {
                (Some(value), _) => (value, format!("the parameter {name}")),
                (None, Some(value)) => (value.as_str(), format!("the variable {variable}")),
                (None, None) => continue,
            };
            match support {
                Passed => passed.set(name, value),
                Ignored => {
                    tracing::warn!(parameter = name, "a parameter in store.url has no effect")
                }
                Only(values, _) if values.contains(&value) => {}
                Only(values, advice) => return Err(unsupported(&source, values, advice)),
            }
        }
        let requires_tls = environment.get("PGREQUIRESSL").is_some_and(|on| on.starts_with('1'));
        if requires_tls && passed.get("sslmode").is_none() {
            passed.set("sslmode", "require");
        }
        Ok(passed)
    }

    fn from_pairs(pairs: Vec<(String, String)>) -> Result<Self> {
        let (mut parameters, mut follows_password) = (Self::default(), false);
        for (name, value) in pairs {
            if matches!((&*name, &*value), ("ssl", "true") | ("requiressl", "1")) {
                // These are older ways to say `require`, which must not weaken a stricter mode.
                if !parameters.get("sslmode").is_some_and(|mode| mode.starts_with("verify")) {
                    parameters.set("sslmode", "require");
                }
            } else if !KNOWN.iter().any(|(known, ..)| *known == name) {
                return Err(unknown(&name, follows_password));
            } else if !value.is_empty() || name == "sslmode" {
                // An empty sslmode is kept to be refused: it is likely an unset shell variable.
                parameters.set(&name, &value);
            }
            follows_password = name.ends_with("password");
        }
        Ok(parameters)
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.0.get(name).map(String::as_str)
    }

    pub fn set(&mut self, name: &str, value: &str) {
        self.0.insert(name.into(), value.into());
    }

    /// Whether the host is the folder of a Unix socket.
    pub fn is_socket(&self) -> bool {
        self.get("host").is_some_and(|host| host.starts_with('/'))
    }

    /// In the form that the driver reads.
    pub fn to_url(&self) -> String {
        let query = form_urlencoded::Serializer::new(String::new()).extend_pairs(&self.0).finish();
        format!("postgres:///?{query}")
    }
}

fn unsupported(source: &str, values: &[&str], advice: &str) -> StoreError {
    let mut message = format!("{source} is not supported");
    if !values.is_empty() {
        message += &format!(" except as {}", values.join(" or "));
    }
    StoreError(format!("{message}, and ignoring it could be unsafe. Take it out. {advice}"))
}

/// It may be a protection that is misspelt.
fn unknown(name: &str, follows_password: bool) -> StoreError {
    if follows_password {
        // It may also be the rest of the password, so it is not shown.
        return StoreError::new(
            "the parameter after the password is not known. Take it out or, if it is part of the password, write & as %26",
        );
    }
    StoreError(format!(
        "the parameter {} is not known. Take it out; TLS is set by sslmode, sslrootcert, sslcert and sslkey",
        name.escape_debug()
    ))
}
