//! `pinloft serve`: running the site until it is told to stop.

use std::{
    io::{self, Write},
    net::SocketAddr,
    path::Path,
};

use anyhow::{Context, Result};
use pinloft_store::DataDir;
use pinloft_web::Options;
use tokio::{
    net::TcpListener,
    signal::unix::{SignalKind, signal},
};

use crate::{cli::Serve, control, open};

pub async fn serve(data: &Path, options: Serve) -> Result<()> {
    let (mut terminate, mut interrupt) =
        (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
    let dir = DataDir::lock(data)?;
    let listener = TcpListener::bind(&options.listen).await.with_context(|| {
        format!("cannot listen on {}; choose another address with --listen", options.listen)
    })?;
    let site = open::site(&dir, options.cache_mb)?;
    site.watch_index();
    control::listen(data, site.clone())?;

    let address = listener.local_addr()?;
    tracing::info!(%address, data = %data.display(), "listening");
    let url = options.url.as_ref().map_or_else(|| local_url(address), ToString::to_string);
    let set_up = site.set_up_secret().await?.map_or_else(String::new, |secret| {
        format!("Open this link to make the admin's account. It works once.\n{url}/join/{secret}\n")
    });
    let _ = write!(io::stdout(), "Pinloft is at {url}\n{set_up}");

    let stop = async {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
        tracing::info!("stopping");
    };
    let options = Options { origin: options.url, trusted_proxies: options.trusted_proxy };
    pinloft_web::serve(site.clone(), options, listener, stop).await;
    Ok(site.stop().await?)
}

fn local_url(address: SocketAddr) -> String {
    if address.ip().is_unspecified() {
        format!("http://localhost:{}", address.port())
    } else {
        format!("http://{address}")
    }
}
