//! The web transport: the page's files, and JSON mode over a WebSocket at `/ws`.

mod assets;
mod frames;
mod headers;
mod shrink;
mod socket;

use std::{
    convert::Infallible,
    net::{IpAddr, SocketAddr},
    sync::Arc,
    time::Duration,
};

use bytes::Bytes;
use http_body_util::Full;
use hyper::{
    Method, Request, StatusCode, Uri,
    body::Incoming,
    header::{self, HeaderValue},
    server::conn::http1,
    service::service_fn,
    upgrade::OnUpgrade,
};
use hyper_util::rt::{TokioIo, TokioTimer};
use parking_lot::Mutex;
use tokio::{net::TcpStream, time::timeout};

use tungstenite::handshake::server::create_response_with_body;

use self::socket::MessageReader;
use super::{Admission, Door, admission::Slot, driver};
use crate::{
    session::{PeerInfo, Session},
    text::Rejection,
};

/// For a request's headers, and for the wait between two requests.
const HEADER_TIMEOUT: Duration = Duration::from_secs(5);
/// For all of a connection that does not become a WebSocket.
const HTTP_TIMEOUT: Duration = Duration::from_secs(60);
const MAX_HEADERS: usize = 16 * 1024;

type Response = hyper::Response<Full<Bytes>>;

struct HttpConnection {
    slot: Slot,
    reached: Option<IpAddr>,
    upgrade: Option<(OnUpgrade, PeerInfo)>,
}

/// One connection's task. HTTP is boxed, so that a WebSocket does not hold room for it.
pub fn serve(
    stream: TcpStream,
    address: SocketAddr,
    admission: Arc<Admission>,
) -> impl Future<Output = ()> {
    let upgraded = Box::pin(serve_http(stream, address, admission));
    async {
        let Some((_slot, mut session, mut reader)) = upgraded.await else { return };

        let ending = driver::run(&mut session, &mut reader).await;
        Box::pin(socket::close(session, &mut reader, ending)).await;
    }
}

/// Answers requests until the connection ends, or becomes a WebSocket.
async fn serve_http(
    stream: TcpStream,
    address: SocketAddr,
    admission: Arc<Admission>,
) -> Option<(Slot, Session, MessageReader)> {
    let (slot, stream) = admission.admit(Door::Web, stream, address, refusal).await?;
    let reached = admission.reached_by(&stream, Door::Web);
    let connection = Mutex::new(HttpConnection { slot, reached, upgrade: None });
    let service = service_fn(|request| {
        std::future::ready(Ok::<_, Infallible>(headers::secure(connection.lock().answer(request))))
    });
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(HEADER_TIMEOUT).max_buf_size(MAX_HEADERS);
    let requests = http.half_close(true).serve_connection(TokioIo::new(stream), service);
    let _ = timeout(HTTP_TIMEOUT, requests.with_upgrades()).await;

    let HttpConnection { slot, upgrade, .. } = connection.into_inner();
    let (upgrade, peer) = upgrade?;
    let parts =
        timeout(HEADER_TIMEOUT, upgrade).await.ok()?.ok()?.downcast::<TokioIo<TcpStream>>().ok()?;
    let (session, reader) =
        socket::open(&slot, peer, parts.io.into_inner(), parts.read_buf[..].into());
    Some((slot, session, reader))
}

impl HttpConnection {
    fn answer(&mut self, request: Request<Incoming>) -> Response {
        let admission = &self.slot.admission;
        let client = self.forwarded_client(&request).unwrap_or(self.slot.address);
        if let Err(ban) = admission.refuse_if_banned(client.ip()) {
            return plain(StatusCode::FORBIDDEN, &ban.explain());
        }
        match (request.method(), request.uri().path()) {
            (&Method::GET | &Method::HEAD, "/ws") => self.open_socket(request),
            (&Method::GET | &Method::HEAD, path) => assets::respond(path, request.headers())
                .unwrap_or_else(|| plain(StatusCode::NOT_FOUND, "no such page")),
            _ => {
                let mut response = plain(StatusCode::METHOD_NOT_ALLOWED, "only GET and HEAD");
                response.headers_mut().insert(header::ALLOW, HeaderValue::from_static("GET, HEAD"));
                response
            }
        }
    }

    /// `None` unless the request comes from a trusted proxy.
    fn forwarded_client(&self, request: &Request<Incoming>) -> Option<SocketAddr> {
        let (config, peer) = (self.slot.admission.server.config(), self.slot.address);
        let client = || {
            headers::forwarded_for(request.headers(), &config)
                .map(|address| SocketAddr::new(address, 0))
        };
        self.slot.is_http_proxy.then(|| client().unwrap_or(peer))
    }

    fn open_socket(&mut self, request: Request<Incoming>) -> Response {
        let server = self.slot.admission.server.clone();
        let Ok(response) = create_response_with_body(&request, Full::default) else {
            return bad_handshake(&request);
        };
        let Ok(page) = headers::origin(request.headers(), &server.config()) else {
            server.backend.metrics.refused("bad_origin");
            return plain(StatusCode::FORBIDDEN, "only this server's own page may connect");
        };
        if let Some(client) = self.forwarded_client(&request)
            && let Err(why) = self.slot.count_against(client)
        {
            server.backend.metrics.refused(why.name());
            return plain(StatusCode::TOO_MANY_REQUESTS, &why.explain());
        }
        let encrypted = page.as_ref().is_some_and(|origin| origin.starts_with("https:"));
        let reached = self
            .reached
            .filter(|&reached| !headers::shows_proxy(request.headers(), reached, page.as_deref()));
        let peer = PeerInfo {
            encrypted,
            page: page.map(|origin| (origin + folder(request.uri())).into()),
            reached,
            ssh_key: None,
        };
        self.upgrade = Some((hyper::upgrade::on(request), peer));
        response
    }
}

/// It names the version that we speak (RFC 6455, section 4.4).
fn bad_handshake(request: &Request<Incoming>) -> Response {
    let mut response = plain(StatusCode::BAD_REQUEST, "this is a WebSocket, of version 13");
    response.headers_mut().insert(header::SEC_WEBSOCKET_VERSION, HeaderValue::from_static("13"));
    if request.headers().get(header::SEC_WEBSOCKET_VERSION).is_some_and(|asked| asked != "13") {
        *response.status_mut() = StatusCode::UPGRADE_REQUIRED;
        response.headers_mut().insert(header::UPGRADE, HeaderValue::from_static("websocket"));
        response.headers_mut().insert(header::CONNECTION, HeaderValue::from_static("upgrade"));
    }
    response
}

/// Where a proxy has put the page, such as `/games`. Only the page itself knows.
fn folder(uri: &Uri) -> &str {
    let is_safe = |c: char| c.is_ascii_alphanumeric() || "/-_.~%".contains(c);
    let folder = uri.query().and_then(|query| query.strip_prefix("page="));
    folder
        .filter(|path| path.starts_with('/') && path.len() <= 200 && path.chars().all(is_safe))
        .unwrap_or_default()
}

fn plain(status: StatusCode, text: &str) -> Response {
    let response = hyper::Response::builder().status(status);
    let response = response.header(header::CONTENT_TYPE, "text/plain; charset=utf-8");
    response.body(format!("{text}\n").into()).expect("constant headers are valid")
}

fn refusal(why: Rejection) -> Vec<u8> {
    let headers = "Content-Type: text/plain; charset=utf-8\r\nX-Content-Type-Options: nosniff\r\nConnection: close";
    let status = if let Rejection::Banned { .. } = why {
        "403 Forbidden"
    } else {
        "503 Service Unavailable"
    };
    format!("HTTP/1.1 {status}\r\n{headers}\r\n\r\n{}", why.explain()).into()
}
