//! The web transport: the page's files, and JSON mode over a WebSocket at `/ws`.

mod assets;
mod frames;
mod headers;
mod loader;
mod shrink;
mod socket;

use std::{
    convert::Infallible,
    net::{IpAddr, SocketAddr},
    pin::pin,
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
use super::{
    Admission, Door,
    admission::{Purpose, Slot},
    driver,
};
use crate::{
    protocol::source_of,
    session::{PeerInfo, Session},
    text::Rejection,
};

/// For a request's headers, and for the wait between two requests.
const HEADER_TIMEOUT: Duration = Duration::from_secs(5);
/// For all of a connection that does not become a WebSocket.
const HTTP_TIMEOUT: Duration = Duration::from_secs(60);
const MAX_HEADERS: usize = 16 * 1024;
/// A browser that finds no room asks again after this long.
const RETRY_SECS: u16 = 3;
/// About what a request costs, with the connection that a proxy may open for it.
const PROXIED_REQUEST_CPU: Duration = Duration::from_micros(150);

type Response = hyper::Response<Full<Bytes>>;

struct HttpConnection {
    slot: Slot,
    /// Who opened it: the client, or an HTTP proxy.
    peer: SocketAddr,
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
    let (source, is_http_proxy) = (source_of(slot.address.ip()), slot.is_http_proxy);
    let connection =
        Mutex::new(HttpConnection { peer: slot.address, slot, reached, upgrade: None });
    let service = service_fn(|request| respond(&connection, &admission, request));
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(HEADER_TIMEOUT).max_buf_size(MAX_HEADERS);
    let requests = http.half_close(true).serve_connection(TokioIo::new(stream), service);
    let requests = timeout(HTTP_TIMEOUT, requests.with_upgrades());
    // A proxy's connection carries many clients' requests, so `respond` charges those one by one.
    if is_http_proxy {
        let _ = requests.await;
    } else {
        let share = admission.server.cpu_share(source);
        let _ = share.run_each_step(&admission.server, pin!(requests)).await;
    }

    let HttpConnection { slot, upgrade, .. } = connection.into_inner();
    let (upgrade, peer) = upgrade?;
    let parts =
        timeout(HEADER_TIMEOUT, upgrade).await.ok()?.ok()?.downcast::<TokioIo<TcpStream>>().ok()?;
    let (session, reader) =
        socket::open(&slot, peer, parts.io.into_inner(), parts.read_buf[..].into());
    Some((slot, session, reader))
}

async fn respond(
    connection: &Mutex<HttpConnection>,
    admission: &Admission,
    request: Request<Incoming>,
) -> Result<Response, Infallible> {
    let (client, is_http_proxy) = {
        let mut connection = connection.lock();
        if let Err(why) = connection.admit(&request) {
            return Ok(headers::secure(connection.refuse(why)));
        }
        (connection.slot.address, connection.slot.is_http_proxy)
    };
    if is_http_proxy {
        admission.charge_in_turn(client, PROXIED_REQUEST_CPU).await;
    }
    Ok(headers::secure(connection.lock().answer(request)))
}

impl HttpConnection {
    /// Counts the connection against the client whose request this is.
    fn admit(&mut self, request: &Request<Incoming>) -> Result<(), Rejection> {
        if self.slot.is_http_proxy {
            let named =
                headers::forwarded_for(request.headers(), &self.slot.admission.server.config());
            let client = named.map_or(self.peer, |address| SocketAddr::new(address, 0));
            self.slot.count_against(client, Purpose::Fetching)
        } else {
            self.slot.admission.refuse_if_banned(self.peer.ip())
        }
    }

    fn refuse(&self, why: Rejection) -> Response {
        self.slot.admission.server.backend.metrics.refused(why.name());
        let mut response = plain(StatusCode::FORBIDDEN, &why.explain());
        if !matches!(why, Rejection::Banned { .. }) {
            *response.status_mut() = StatusCode::TOO_MANY_REQUESTS;
            response.headers_mut().insert(header::RETRY_AFTER, RETRY_SECS.into());
            response.headers_mut().insert(header::REFRESH, RETRY_SECS.into());
        }
        // It may no longer count against any address, so it must not stay open.
        closing(response)
    }

    fn answer(&mut self, request: Request<Incoming>) -> Response {
        match (request.method(), request.uri().path()) {
            (&Method::GET | &Method::HEAD, "/ws") => self.open_socket(request),
            (&Method::GET | &Method::HEAD, path) => {
                match assets::respond(path, request.headers()) {
                    Some(file) if self.slot.admission.is_crowded() => closing(file),
                    Some(file) => file,
                    None => plain(StatusCode::NOT_FOUND, "no such page"),
                }
            }
            _ => {
                let mut response = plain(StatusCode::METHOD_NOT_ALLOWED, "only GET and HEAD");
                response.headers_mut().insert(header::ALLOW, HeaderValue::from_static("GET, HEAD"));
                response
            }
        }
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
        if let Err(why) = self.slot.count_against(self.slot.address, Purpose::Playing) {
            return self.refuse(why);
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

/// Makes it the last response on its connection.
fn closing(mut response: Response) -> Response {
    response.headers_mut().insert(header::CONNECTION, HeaderValue::from_static("close"));
    response
}

/// For a connection that is turned away before its request is read.
fn refusal(why: Rejection) -> Vec<u8> {
    let headers = "Content-Type: text/plain; charset=utf-8\r\nX-Content-Type-Options: nosniff\r\nConnection: close";
    let start = if let Rejection::Banned { .. } = why {
        "403 Forbidden".into()
    } else {
        format!("503 Service Unavailable\r\nRetry-After: {RETRY_SECS}\r\nRefresh: {RETRY_SECS}")
    };
    format!("HTTP/1.1 {start}\r\n{headers}\r\n\r\n{}", why.explain()).into()
}
