//! The kinds of value that a setting can have. Each reads itself from text, says what would be
//! right when it cannot, and writes itself as TOML for `check-config`. What is written must read
//! back the same.

use std::{
    fmt,
    net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr},
    time::Duration,
};

use ipnet::IpNet;
use tracing::level_filters::LevelFilter;

use crate::protocol::Endpoint;

pub trait Value: Sized {
    const EXPECTED: &str;

    fn read(text: &str) -> Option<Self>;

    fn to_toml(&self) -> String;
}

pub fn quoted(text: impl ToString) -> String {
    // A JSON string is a TOML string too.
    serde_json::Value::String(text.to_string()).to_string()
}

/// Where to listen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Listen {
    /// On every address of the host, IPv6 included if it has it. In a setting, it may stand for the
    /// telnet door's host instead: see `Config::listener`.
    Port(u16),
    Address(SocketAddr),
}

impl Listen {
    /// The server replaces each setting with the address that it has bound.
    pub fn bound(self) -> Option<SocketAddr> {
        if let Self::Address(address) = self { Some(address) } else { None }
    }

    /// How to reach this listener from the same host.
    pub fn locally(self) -> SocketAddr {
        match self {
            Self::Port(port) => (Ipv4Addr::LOCALHOST, port).into(),
            Self::Address(at) if !at.ip().is_unspecified() => at,
            // `[::]` takes IPv4 too.
            Self::Address(at) => (Ipv4Addr::LOCALHOST, at.port()).into(),
        }
    }
}

impl fmt::Display for Listen {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Port(port) => write!(f, "port {port}"),
            Self::Address(address) => address.fmt(f),
        }
    }
}

impl Value for Listen {
    const EXPECTED: &str = "a port such as 2131, or an address such as 127.0.0.1:2131";

    fn read(text: &str) -> Option<Self> {
        let port = text.strip_prefix(':').unwrap_or(text).parse().map(Self::Port);
        port.or_else(|_| text.replacen("localhost:", "127.0.0.1:", 1).parse().map(Self::Address))
            .ok()
    }

    fn to_toml(&self) -> String {
        match self {
            Self::Port(port) => port.to_string(),
            Self::Address(address) => quoted(address),
        }
    }
}

impl Value for Option<Listen> {
    const EXPECTED: &str = "a port such as 2180, an address such as 127.0.0.1:2180, or \"off\"";

    fn read(text: &str) -> Option<Self> {
        if text.eq_ignore_ascii_case("off") { Some(None) } else { Listen::read(text).map(Some) }
    }

    fn to_toml(&self) -> String {
        self.map_or_else(|| quoted("off"), |listen| listen.to_toml())
    }
}

impl Value for Option<Endpoint> {
    const EXPECTED: &str = "host:port, such as games.example.org:2131";

    fn read(text: &str) -> Option<Self> {
        if text.is_empty() {
            return Some(None);
        }
        let (host, port) = text.rsplit_once(':')?;
        let host = match host.strip_prefix('[').and_then(|host| host.strip_suffix(']')) {
            Some(literal) => literal.parse::<Ipv6Addr>().ok()?.to_string(),
            None if is_host_name(host) => host.to_owned(),
            None => return None,
        };
        Some(Some(Endpoint { host, port: port.parse().ok().filter(|&port| port != 0)? }))
    }

    fn to_toml(&self) -> String {
        quoted(match self {
            Some(Endpoint { host, port }) if host.contains(':') => format!("[{host}]:{port}"),
            Some(Endpoint { host, port }) => format!("{host}:{port}"),
            None => String::new(),
        })
    }
}

/// Friends paste the name into a shell, so it holds nothing a shell would act on.
fn is_host_name(host: &str) -> bool {
    host.starts_with(char::is_alphanumeric)
        && host.chars().all(|c| c.is_alphanumeric() || matches!(c, '.' | '-' | '_'))
}

/// The page's address, with no slash at its end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WebUrl(pub String);

impl Value for Option<WebUrl> {
    const EXPECTED: &str = "a URL such as https://games.example.org";

    fn read(text: &str) -> Option<Self> {
        if text.is_empty() {
            return Some(None);
        }
        let rest = text.strip_prefix("https://").or(text.strip_prefix("http://"))?;
        let odd = |c: char| c.is_whitespace() || c.is_control() || "#?@\"<>".contains(c);
        let valid = !rest.is_empty() && !rest.starts_with('/') && !rest.contains(odd);
        valid.then(|| Some(WebUrl(text.trim_end_matches('/').to_owned())))
    }

    fn to_toml(&self) -> String {
        quoted(self.as_ref().map_or("", |url| &url.0))
    }
}

impl Value for Duration {
    const EXPECTED: &str = "a whole number of seconds from 0 to 31536000";

    fn read(text: &str) -> Option<Self> {
        text.parse().ok().filter(|&seconds| seconds <= 31_536_000).map(Self::from_secs)
    }

    fn to_toml(&self) -> String {
        self.as_secs().to_string()
    }
}

impl Value for u32 {
    const EXPECTED: &str = "a whole number from 0 to 4294967295";

    fn read(text: &str) -> Option<Self> {
        text.parse().ok()
    }

    fn to_toml(&self) -> String {
        self.to_string()
    }
}

impl Value for Option<u32> {
    const EXPECTED: &str = "a whole number, or \"auto\"";

    fn read(text: &str) -> Option<Self> {
        let is_auto = text == "0" || text.eq_ignore_ascii_case("auto");
        if is_auto { Some(None) } else { text.parse().ok().map(Some) }
    }

    fn to_toml(&self) -> String {
        self.map_or_else(|| quoted("auto"), |number| number.to_string())
    }
}

/// A limit by address. Unless it is set, it follows `limits.connections_per_ip` in being on or off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ByAddress(pub Option<u32>);

impl Value for ByAddress {
    const EXPECTED: &str = <Option<u32>>::EXPECTED;

    fn read(text: &str) -> Option<Self> {
        Some(Self(if text.eq_ignore_ascii_case("auto") { None } else { Some(text.parse().ok()?) }))
    }

    fn to_toml(&self) -> String {
        self.0.to_toml()
    }
}

impl Value for String {
    const EXPECTED: &str = "text of up to 2000 characters";

    fn read(text: &str) -> Option<Self> {
        (text.chars().count() <= 2000 && !text.contains('\0')).then(|| text.into())
    }

    fn to_toml(&self) -> String {
        quoted(self)
    }
}

impl Value for Vec<String> {
    const EXPECTED: &str = "a list of words, such as [\"spam\", \"casino\"]";

    fn read(text: &str) -> Option<Self> {
        let words = text.split(',').map(str::trim).filter(|word| !word.is_empty());
        words.map(String::read).collect()
    }

    fn to_toml(&self) -> String {
        format!("[{}]", self.iter().map(quoted).collect::<Vec<_>>().join(", "))
    }
}

impl Value for bool {
    const EXPECTED: &str = "true or false";

    fn read(text: &str) -> Option<Self> {
        match text.to_ascii_lowercase().as_str() {
            "true" | "on" => Some(true),
            "false" | "off" => Some(false),
            _ => None,
        }
    }

    fn to_toml(&self) -> String {
        self.to_string()
    }
}

impl Value for Vec<IpNet> {
    const EXPECTED: &str = "a list of addresses or networks, such as 10.0.0.0/8,::1";

    fn read(text: &str) -> Option<Self> {
        let network = |item: &str| {
            item.parse().ok().or_else(|| Some(item.parse::<IpAddr>().ok()?.to_canonical().into()))
        };
        text.split([',', ' ']).filter(|item| !item.is_empty()).map(network).collect()
    }

    fn to_toml(&self) -> String {
        format!("[{}]", self.iter().map(quoted).collect::<Vec<_>>().join(", "))
    }
}

impl Value for LevelFilter {
    const EXPECTED: &str = "error, warn, info, debug, trace or off";

    fn read(text: &str) -> Option<Self> {
        text.parse().ok().filter(|_| text.starts_with(char::is_alphabetic))
    }

    fn to_toml(&self) -> String {
        quoted(self)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LogFormat {
    Text,
    Json,
}

impl Value for LogFormat {
    const EXPECTED: &str = "text or json";

    fn read(text: &str) -> Option<Self> {
        match text.to_ascii_lowercase().as_str() {
            "text" => Some(Self::Text),
            "json" => Some(Self::Json),
            _ => None,
        }
    }

    fn to_toml(&self) -> String {
        quoted(if *self == Self::Json { "json" } else { "text" })
    }
}
