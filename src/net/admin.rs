//! The operator's listener: `/healthz`, `/readyz` and `/metrics`.

use std::{convert::Infallible, sync::Arc, time::Duration};

use bytes::Bytes;
use http_body_util::Full;
use hyper::{
    Method, Request, Response, StatusCode, header, server::conn::http1, service::service_fn,
};
use hyper_util::rt::TokioIo;
use tokio::{net::TcpListener, sync::Semaphore};

use super::{accept_loop, proxy};
use crate::session::ServerContext;

const MAX_CONNECTIONS: usize = 32;
/// For the whole of a connection, which carries one request.
const TIMEOUT: Duration = Duration::from_secs(5);
const MAX_REQUEST: usize = 16 * 1024;

pub async fn serve_admin(listener: TcpListener, server: Arc<ServerContext>) {
    let slots = Arc::new(Semaphore::new(MAX_CONNECTIONS));
    accept_loop(listener, |mut stream, _| {
        let Ok(slot) = slots.clone().try_acquire_owned() else { return };
        let server = server.clone();
        tokio::spawn(async move {
            // Some balancers send it with health checks too. Nothing here depends on the address.
            if proxy::read_header(&mut stream, true).await.is_err() {
                return;
            }
            let service = service_fn(|request| {
                std::future::ready(Ok::<_, Infallible>(answer(&request, &server)))
            });
            let mut http = http1::Builder::new();
            http.keep_alive(false).half_close(true).max_buf_size(MAX_REQUEST);
            let _ =
                tokio::time::timeout(TIMEOUT, http.serve_connection(TokioIo::new(stream), service))
                    .await;
            drop(slot);
        });
    })
    .await;
}

fn answer<B>(request: &Request<B>, server: &ServerContext) -> Response<Full<Bytes>> {
    let path = request.uri().path();
    let (status, body) = match path {
        _ if ![Method::GET, Method::HEAD].contains(request.method()) => {
            (StatusCode::METHOD_NOT_ALLOWED, "only GET\n".into())
        }
        "/readyz" if server.backend.lobby.is_stopping() => {
            (StatusCode::SERVICE_UNAVAILABLE, "stopping\n".into())
        }
        "/readyz" if !server.backend.lobby.is_serving() => {
            (StatusCode::SERVICE_UNAVAILABLE, "the database is unreachable\n".into())
        }
        "/healthz" | "/readyz" => (StatusCode::OK, "ok\n".into()),
        "/metrics" => (StatusCode::OK, server.backend.metrics.render()),
        _ => (StatusCode::NOT_FOUND, "try /healthz, /readyz or /metrics\n".into()),
    };
    let content_type = match path {
        "/metrics" => "text/plain; version=0.0.4; charset=utf-8",
        _ => "text/plain; charset=utf-8",
    };
    let mut response = Response::new(Full::from(body));
    *response.status_mut() = status;
    response
        .headers_mut()
        .insert(header::CONTENT_TYPE, header::HeaderValue::from_static(content_type));
    response
}
