//! nginx serving Pinloft's answers as static files: the most that the machine can do.

use std::{fs, os::unix::fs::PermissionsExt, time::Duration};

use anyhow::Result;
use xtask::{
    needs::Program,
    server::{Berth, Server},
};

use crate::{http::Request, load::Clients, timings::Timings};

pub const NGINX: Program = Program("nginx", "Debian's nginx-light");

/// Serves each answer for a copy of its request, headers and all.
pub fn measure(answers: &[(Request, Vec<u8>)], clients: usize, span: Duration) -> Result<Timings> {
    let berth = Berth::new()?;
    let folder = berth.folder.path();
    // Started as root, its workers run as nobody.
    fs::set_permissions(folder, fs::Permissions::from_mode(0o755))?;
    let mut requests = Vec::new();
    for (number, (request, body)) in answers.iter().enumerate() {
        let file = folder.join(number.to_string());
        fs::write(&file, body)?;
        fs::set_permissions(file, fs::Permissions::from_mode(0o644))?;
        requests.push(Request { path: format!("/{number}"), ..request.clone() });
    }
    fs::write(folder.join("nginx.conf"), configuration(&berth))?;
    let mut nginx = NGINX.command()?;
    nginx.arg("-p").arg(folder).args(["-e", "stderr", "-c", "nginx.conf"]);
    let server = Server::start(&mut nginx, berth)?;
    let mut clients = Clients::new(server.berth.address, clients)?;
    let mut turn = 0;
    let mut next = |_| {
        turn += 1;
        requests[turn % requests.len()].clone()
    };
    clients.load(span / 10, &mut next)?;
    clients.load(span, &mut next)
}

fn configuration(Berth { address, .. }: &Berth) -> String {
    let spools = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"];
    let spools = spools.map(|spool| format!("{spool}_temp_path spool;")).concat();
    format!(
        "daemon off; pid pid; worker_processes auto; events {{}}
         http {{
             access_log off; sendfile on; tcp_nopush on; keepalive_requests 1000000000; {spools}
             server {{ listen {address} reuseport; root .; }}
         }}"
    )
}
