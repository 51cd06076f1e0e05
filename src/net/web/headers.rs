//! What request headers are believed about, and what every response says.

use std::{
    net::{IpAddr, SocketAddr},
    sync::LazyLock,
};

use hyper::{HeaderMap, header, header::HeaderValue};

use super::{Response, loader};
use crate::{config::Config, net::proxy::is_chained_proxy, session::is_loopback_origin};

static POLICY: LazyLock<String> = LazyLock::new(|| {
    format!(
        "default-src 'none'; script-src 'self'; script-src-elem 'self' {}; style-src 'self'; \
        img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; \
        frame-ancestors 'none'; require-trusted-types-for 'script'",
        loader::policy_source()
    )
});

pub fn secure(mut response: Response) -> Response {
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, POLICY.as_str()),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "no-referrer"),
    ] {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

/// A page from somewhere else.
pub struct ForeignOrigin;

/// The origin of the page that is connecting. Programs have none.
pub fn origin(headers: &HeaderMap, config: &Config) -> Result<Option<String>, ForeignOrigin> {
    let Some(origin) = headers.get(header::ORIGIN) else { return Ok(None) };
    let origin = origin.to_str().map_err(|_| ForeignOrigin)?;
    let is_host = |host: &str| headers.get(header::HOST).is_some_and(|ours| ours == host);
    let same_host =
        matches!(origin.split_once("://"), Some(("http" | "https", host)) if is_host(host));
    let is_public = config.public_web.as_ref().is_some_and(|url| {
        let (url, origin) = (url.0.to_lowercase(), origin.to_lowercase());
        url.strip_prefix(&origin).is_some_and(|path| path.is_empty() || path.starts_with('/'))
            && origin.contains("://")
    });
    (same_host || is_public).then(|| Some(origin.to_owned())).ok_or(ForeignOrigin)
}

/// Whether a request came through a proxy, listed or not. Only a proxy brings a page of another
/// address to a loopback one.
pub fn shows_proxy(headers: &HeaderMap, reached: IpAddr, origin: Option<&str>) -> bool {
    ["x-forwarded-for", "forwarded", "x-real-ip"].iter().any(|name| headers.contains_key(*name))
        || (reached.is_loopback() && origin.is_some_and(|origin| !is_loopback_origin(origin)))
}

/// The last address in `X-Forwarded-For` that is not a proxy in a chain. What stands before it
/// came from the client, and may be a lie.
pub fn forwarded_for(headers: &HeaderMap, config: &Config) -> Option<IpAddr> {
    let lines = headers.get_all("x-forwarded-for").iter().rev();
    let hops = lines.flat_map(|line| line.to_str().unwrap_or_default().rsplit(','));
    let address = |hop: &str| {
        let with_port = || hop.trim().parse().ok().map(|at: SocketAddr| at.ip());
        hop.trim().parse().ok().or_else(with_port).map(|address: IpAddr| address.to_canonical())
    };
    let mut client = None;
    for hop in hops.map_while(address) {
        client = Some(hop);
        if !is_chained_proxy(config, hop) {
            break;
        }
    }
    client
}

#[cfg(test)]
mod tests {
    use super::*;

    fn headers(pairs: &[(&'static str, &'static str)]) -> HeaderMap {
        pairs.iter().map(|&(name, value)| (name.parse().unwrap(), value.parse().unwrap())).collect()
    }

    #[test]
    fn only_our_own_and_the_public_origin_may_connect() {
        let mut config = Config::default();
        config.set("public.web", "https://example.org/games").unwrap();
        let is_allowed =
            |from| origin(&headers(&[("host", "box:2180"), ("origin", from)]), &config).is_ok();
        assert!(is_allowed("http://box:2180") && is_allowed("https://example.org"));
        for from in [
            "http://box",
            "http://box:2180.evil.test",
            "https://example.or",
            "https:",
            "https://",
            "null",
            "",
        ] {
            assert!(!is_allowed(from), "{from}");
        }
    }

    #[test]
    fn a_client_cannot_choose_its_forwarded_address() {
        let mut config = Config::default();
        config.set("proxy.trusted", "10.0.0.0/8, 10.0.0.2").unwrap();
        let client = |value| forwarded_for(&headers(&[("x-forwarded-for", value)]), &config);
        assert_eq!(client("198.51.100.1, 192.0.2.7:80, 10.0.0.2"), Some([192, 0, 2, 7].into()));
        assert_eq!(client("192.0.2.7, 10.0.0.3"), Some([10, 0, 0, 3].into()));
        assert_eq!(client("192.0.2.7, nonsense"), None);
    }
}
