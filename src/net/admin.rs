//! The operator's listener: health checks and `/metrics`. It answers from the moment that its port
//! is bound, so that an orchestrator does not take a long migration for a dead server.

use std::{
    convert::Infallible,
    sync::{Arc, OnceLock},
    time::Duration,
};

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

/// Empty until the store is open and the server is running.
pub type RunningServer = Arc<OnceLock<Arc<ServerContext>>>;

pub async fn serve_admin(listener: TcpListener, server: RunningServer) {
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

fn answer<B>(request: &Request<B>, server: &RunningServer) -> Response<Full<Bytes>> {
    let path = request.uri().path();
    let (status, body) = if [Method::GET, Method::HEAD].contains(request.method()) {
        get(path, server)
    } else {
        (StatusCode::METHOD_NOT_ALLOWED, "only GET\n".into())
    };
    let content_type = match path {
        "/metrics" => "text/plain; version=0.0.4; charset=utf-8",
        _ => "text/plain; charset=utf-8",
    };
    let response = Response::builder().status(status).header(header::CONTENT_TYPE, content_type);
    response.header(header::ALLOW, "GET, HEAD").body(body.into()).expect("the headers are valid")
}

/// A failing store fails only `/storez`. An orchestrator restarts a server that fails `/healthz`, and
/// sends nobody to one that fails `/readyz`, and either would take away games that can still be played.
fn get(path: &str, server: &RunningServer) -> (StatusCode, String) {
    let failure = |why: &str| (StatusCode::SERVICE_UNAVAILABLE, format!("{why}\n"));
    match (path, server.get().map(|server| &server.backend)) {
        ("/readyz" | "/storez" | "/metrics", None) => failure("starting"),
        ("/readyz", Some(backend)) if backend.lobby.is_stopping() => failure("stopping"),
        ("/readyz", Some(backend)) if !backend.lobby.is_serving() => {
            failure("the database is unreachable")
        }
        ("/storez", Some(backend)) if !backend.is_saving() => failure("nothing is being saved"),
        ("/healthz" | "/readyz" | "/storez", _) => (StatusCode::OK, "ok\n".into()),
        ("/metrics", Some(backend)) => (StatusCode::OK, backend.metrics.render()),
        _ => (StatusCode::NOT_FOUND, "try /healthz, /readyz, /storez or /metrics\n".into()),
    }
}
