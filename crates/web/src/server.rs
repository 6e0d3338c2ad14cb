//! Accepting connections, and ending them cleanly.

use std::{convert::Infallible, net::IpAddr, pin::pin, sync::Arc, time::Duration};

use axum::{
    Router,
    http::{HeaderValue, Request, StatusCode, header::X_CONTENT_TYPE_OPTIONS},
    response::{IntoResponse, Response},
};
use hyper::{body::Incoming, server::conn::http1, service::service_fn};
use hyper_util::{
    rt::{TokioIo, TokioTimer},
    server::graceful::GracefulShutdown,
};
use pinloft_domain::Site;
use tokio::{net::TcpListener, sync::Semaphore, time};
use tower_service::Service;

use crate::{
    App, Options, Shared, client::Peer, monitoring::Timing, routes, upload::LARGEST_IN_MEMORY,
};

/// Longer than proxies keep an idle connection, so that it is they who close it.
const IDLE: Duration = Duration::from_secs(120);
const DRAIN: Duration = Duration::from_secs(20);
/// What one connection may buffer, which also bounds a request's headers.
const BUFFER: usize = 128 * 1024;

/// Serves until `stop`, and then lets the requests under way finish.
pub async fn serve(site: Site, options: Options, listener: TcpListener, stop: impl Future) {
    let upload_memory = Semaphore::new(LARGEST_IN_MEMORY as usize);
    let router =
        routes::site().router.with_state(App(Arc::new(Shared { site, options, upload_memory })));
    accept(router, listener, stop).await;
}

pub async fn accept(router: Router, listener: TcpListener, stop: impl Future) {
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(IDLE).max_buf_size(BUFFER);
    let (connections, mut stop) = (GracefulShutdown::new(), pin!(stop));
    loop {
        let accepted = tokio::select! {
            accepted = listener.accept() => accepted,
            _ = &mut stop => break,
        };
        match accepted {
            Ok((stream, peer)) => {
                let _ = stream.set_nodelay(true);
                let router = router.clone();
                let service = service_fn(move |request| answer(router.clone(), peer.ip(), request));
                tokio::spawn(
                    connections.watch(http.serve_connection(TokioIo::new(stream), service)),
                );
            }
            Err(error) => {
                tracing::warn!(%error, "a connection could not be accepted");
                time::sleep(Duration::from_millis(100)).await;
            }
        }
    }
    drop(listener);
    if time::timeout(DRAIN, connections.shutdown()).await.is_err() {
        tracing::warn!("stopping with requests still under way");
    }
}

async fn answer(
    mut router: Router,
    peer: IpAddr,
    mut request: Request<Incoming>,
) -> Result<Response, Infallible> {
    request.extensions_mut().insert(Peer(peer));
    let timing = Timing::start(&request);
    let mut response = if request.method().is_safe() {
        router.call(request).await?
    } else {
        // A change runs to its end even if the client hangs up.
        let finished = tokio::spawn(router.call(request)).await;
        finished.unwrap_or_else(|_| Ok(StatusCode::INTERNAL_SERVER_ERROR.into_response()))?
    };
    response.headers_mut().insert(X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    timing.finish(response.status());
    Ok(response)
}
