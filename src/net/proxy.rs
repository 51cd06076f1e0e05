//! Who is believed about the real client, and the PROXY protocol header that names one.

use std::{
    io,
    net::{IpAddr, SocketAddr},
    time::Duration,
};

use proxy_header::{Error, ParseConfig, ProxyHeader};
use tokio::{io::AsyncReadExt, net::TcpStream};

use crate::{config::Config, protocol::canonical_network};

const TIMEOUT: Duration = Duration::from_secs(5);
/// Enough for version 2 with the TLS details that balancers add.
const MAX_HEADER: usize = 4096;

/// Whether an address that a proxy has named is a proxy in turn. It must be listed by itself, since
/// a listed range may hold clients too.
pub fn is_chained_proxy(config: &Config, named: IpAddr) -> bool {
    config.trusted_proxies.iter().any(|listed| canonical_network(*listed) == named.into())
}

/// Reads the header and not a byte more. `None` is the proxy's own connection, a health check.
///
/// The header can be `optional` only where the client speaks first.
pub async fn read_header(stream: &mut TcpStream, optional: bool) -> io::Result<Option<SocketAddr>> {
    tokio::time::timeout(TIMEOUT, read(stream, optional)).await?
}

async fn read(stream: &mut TcpStream, optional: bool) -> io::Result<Option<SocketAddr>> {
    let config = ParseConfig { include_tlvs: false, ..ParseConfig::default() };
    let mut buffer = vec![0; MAX_HEADER];
    let mut consumed = 0;
    loop {
        let seen = consumed + stream.peek(&mut buffer[consumed..]).await?;
        let (client, end) = match ProxyHeader::parse(&buffer[..seen], config) {
            Ok((header, length)) => (Some(header.proxied_address().map(|at| at.source)), length),
            Err(Error::BufferTooShort) if seen > consumed => (None, seen),
            Err(_) if optional && consumed == 0 => return Ok(None),
            Err(_) => return Err(io::ErrorKind::InvalidData.into()),
        };
        stream.read_exact(&mut buffer[consumed.min(end)..end]).await?;
        consumed = end;
        if let Some(client) = client {
            return Ok(client.map(|at| SocketAddr::new(at.ip().to_canonical(), at.port())));
        }
    }
}
