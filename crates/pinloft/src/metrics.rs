//! Prometheus metrics, on a port of their own.

use std::time::Duration;

use anyhow::Result;
use metrics_exporter_prometheus::{PrometheusBuilder, PrometheusHandle};
use pinloft_store::fleet::{Config, status::measure_replication};
use tokio::{net::TcpListener, task::spawn_blocking};

const SECONDS: [f64; 10] = [0.0003, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1.0, 3.0, 10.0];

/// Until this is called, measuring costs next to nothing.
pub fn serve(listener: TcpListener, fleet: Option<Config>) -> Result<()> {
    let recorded = PrometheusBuilder::new().set_buckets(&SECONDS)?.install_recorder()?;
    tokio::spawn(fold_samples(recorded.clone()));
    tokio::spawn(pinloft_web::serve_metrics(listener, move || {
        let (recorded, fleet) = (recorded.clone(), fleet.clone());
        async move {
            if let Some(fleet) = fleet {
                // With the directory down, the rest is still worth having.
                let _ = spawn_blocking(move || measure_replication(&fleet)).await;
            }
            recorded.render()
        }
    }));
    Ok(())
}

/// Or they would pile up while nobody asks for them.
async fn fold_samples(recorded: PrometheusHandle) {
    loop {
        tokio::time::sleep(Duration::from_secs(5)).await;
        recorded.run_upkeep();
    }
}
