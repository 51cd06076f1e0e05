//! The web door: the page's files, and JSON mode over a WebSocket at `/ws`.

mod assets;
mod headers;
mod socket;

use std::{convert::Infallible, net::SocketAddr, sync::Arc, time::Duration};

use bytes::Bytes;
use http_body_util::Full;
use hyper::{
    Method, Request, StatusCode, body::Incoming, header, server::conn::http1, service::service_fn,
    upgrade::OnUpgrade,
};
use hyper_util::rt::{TokioIo, TokioTimer};
use parking_lot::Mutex;
use tokio::{net::TcpStream, time::timeout};
use tokio_tungstenite::tungstenite::handshake::server::create_response_with_body;
use tracing::Instrument;

use super::{Door, House, admission::Slot};
use crate::{client::ClientId, session::Doorway, text::Rejection};

/// For a request's headers, and for the wait between two requests.
const HEADER_TIMEOUT: Duration = Duration::from_secs(5);
/// For all of a connection that does not become a WebSocket.
const HTTP_TIMEOUT: Duration = Duration::from_secs(60);
const MAX_HEADERS: usize = 16 * 1024;

type Response = hyper::Response<Full<Bytes>>;

struct Visit {
    slot: Slot,
    peer: SocketAddr,
    upgrade: Option<(OnUpgrade, Doorway)>,
}

pub async fn serve(mut stream: TcpStream, peer: SocketAddr, house: Arc<House>) {
    let Some((slot, peer)) = house.admit(Door::Web, &mut stream, peer, refusal).await else {
        return;
    };
    let visit = Mutex::new(Visit { slot, peer, upgrade: None });
    let service = service_fn(|request| {
        std::future::ready(Ok::<_, Infallible>(headers::secure(visit.lock().answer(request))))
    });
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(HEADER_TIMEOUT).max_buf_size(MAX_HEADERS);
    let requests = http.half_close(true).serve_connection(TokioIo::new(stream), service);
    let _ = Box::pin(timeout(HTTP_TIMEOUT, requests.with_upgrades())).await;

    let Visit { slot: _slot, peer, upgrade } = visit.into_inner();
    if let Some((upgrade, doorway)) = upgrade
        && let Ok(Ok(stream)) = timeout(HEADER_TIMEOUT, upgrade).await
    {
        let id = ClientId::next();
        let span = tracing::info_span!("connection", id = id.0, door = "web", %peer);
        socket::play(&house.lobby, (id, peer), doorway, TokioIo::new(stream))
            .instrument(span)
            .await;
    }
}

impl Visit {
    fn answer(&mut self, request: Request<Incoming>) -> Response {
        match (request.method(), request.uri().path()) {
            (&Method::GET, "/ws") => self.open_socket(request),
            (&Method::GET | &Method::HEAD, path) => {
                let cached = request.headers().get(header::IF_NONE_MATCH);
                assets::respond(path, cached)
                    .unwrap_or_else(|| plain(StatusCode::NOT_FOUND, "no such page"))
            }
            _ => plain(StatusCode::METHOD_NOT_ALLOWED, "only GET"),
        }
    }

    fn open_socket(&mut self, request: Request<Incoming>) -> Response {
        let lobby = self.slot.house.lobby.clone();
        let Ok(response) = create_response_with_body(&request, Full::default) else {
            return plain(StatusCode::BAD_REQUEST, "this is a WebSocket");
        };
        let Ok(page) = headers::origin(request.headers(), &lobby.config) else {
            lobby.metrics.refused("bad_origin");
            return plain(StatusCode::FORBIDDEN, "only this server's own page may connect");
        };
        if lobby.config.trusts(self.peer.ip()) {
            let client = headers::forwarded_for(request.headers(), &lobby.config);
            self.peer = client.map_or(self.peer, |address| SocketAddr::new(address, 0));
            if let Err(why) = self.slot.count_against(self.peer.ip()) {
                lobby.metrics.refused(why.name());
                return plain(StatusCode::TOO_MANY_REQUESTS, &why.explain());
            }
        }
        let encrypted = page.as_ref().is_some_and(|origin| origin.starts_with("https:"));
        self.upgrade =
            Some((hyper::upgrade::on(request), Doorway { encrypted, page, ssh_key: None }));
        response
    }
}

fn plain(status: StatusCode, text: &str) -> Response {
    let response = hyper::Response::builder().status(status);
    let response = response.header(header::CONTENT_TYPE, "text/plain; charset=utf-8");
    response.body(format!("{text}\n").into()).expect("constant headers are valid")
}

fn refusal(why: Rejection) -> Vec<u8> {
    let headers = "Content-Type: text/plain; charset=utf-8\r\nConnection: close";
    format!("HTTP/1.1 503 Service Unavailable\r\n{headers}\r\n\r\n{}", why.explain()).into()
}
