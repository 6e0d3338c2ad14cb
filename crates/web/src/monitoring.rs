//! What load balancers and Prometheus are told.

use std::time::Instant;

use axum::{
    Router,
    extract::State,
    http::{Request, StatusCode},
    routing::get,
};
use metrics::histogram;
use tokio::net::TcpListener;

use crate::{App, server::accept};

pub async fn readiness(State(app): State<App>) -> (StatusCode, &'static str) {
    if (app.options.is_ready)() {
        (StatusCode::OK, "ready\n")
    } else {
        (StatusCode::SERVICE_UNAVAILABLE, "not ready\n")
    }
}

/// Serves what `render` gives at `/metrics`, for ever.
pub async fn serve_metrics<Text: Future<Output = String> + Send>(
    listener: TcpListener,
    render: impl Fn() -> Text + Clone + Send + Sync + 'static,
) {
    let router = Router::new().route("/metrics", get(render));
    accept(router, listener, std::future::pending::<()>()).await;
}

/// The time to a response's first byte. Its labels have few values, and none of a user's text.
pub struct Timing {
    started: Instant,
    area: &'static str,
    access: &'static str,
}

impl Timing {
    pub fn start<B>(request: &Request<B>) -> Self {
        let area = match request.uri().path().split('/').nth(1) {
            Some("v5") => "api",
            Some("media") => "media",
            Some("healthz" | "readyz" | "metrics") => "monitoring",
            _ => "pages",
        };
        let access = if request.method().is_safe() { "read" } else { "write" };
        Self { started: Instant::now(), area, access }
    }

    pub fn finish(self, status: StatusCode) {
        let Self { started, area, access } = self;
        let outcome = match status.as_u16() {
            ..400 => "ok",
            400..500 => "refused",
            _ => "failed",
        };
        histogram!("pinloft_request_seconds", "area" => area, "access" => access, "outcome" => outcome)
            .record(started.elapsed());
    }
}
