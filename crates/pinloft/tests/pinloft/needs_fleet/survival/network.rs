//! A network that can be cut. Each MySQL host is reached only through a relay.

use std::{
    collections::HashSet,
    fs,
    io::{Read, Write},
    net::{Shutdown, SocketAddr, TcpListener, TcpStream},
    sync::{Arc, RwLock},
    thread::{self, sleep},
    time::Duration,
};

use xtask::server::{Server, free_address};

/// Connections are told apart by the port that they come from.
struct Cut {
    host: SocketAddr,
    its_own: HashSet<u16>,
    spared: HashSet<u16>,
}

#[derive(Default, Clone)]
pub struct Network(Arc<RwLock<Option<Cut>>>);

impl Network {
    /// Nothing passes to or from the host, except on the connections that `spared` has to it.
    pub fn cut(&self, host: &Server, spared: Option<&Server>) {
        let (its_own, spared) = (ports(host), spared.map(ports).unwrap_or_default());
        *self.0.write().unwrap() = Some(Cut { host: host.berth.address, its_own, spared });
    }

    pub fn mend(&self) {
        *self.0.write().unwrap() = None;
    }

    /// The address at which everyone is to reach this host.
    pub fn relay(&self, host: SocketAddr) -> SocketAddr {
        let listener = TcpListener::bind(free_address().unwrap()).unwrap();
        let (address, network) = (listener.local_addr().unwrap(), self.clone());
        thread::spawn(move || {
            for client in listener.incoming().flatten() {
                let network = network.clone();
                thread::spawn(move || network.carry(client, host));
            }
        });
        address
    }

    fn carry(&self, client: TcpStream, host: SocketAddr) -> std::io::Result<()> {
        let (port, server) = (client.peer_addr()?.port(), TcpStream::connect(host)?);
        let stops = |cut: &Cut| {
            if cut.host == host { !cut.spared.contains(&port) } else { cut.its_own.contains(&port) }
        };
        let pump = |mut from: &TcpStream, mut to: &TcpStream| {
            let mut buffer = vec![0; 1 << 16];
            to.set_nodelay(true).ok();
            loop {
                let count = from.read(&mut buffer).unwrap_or(0);
                while self.0.read().unwrap().as_ref().is_some_and(stops) {
                    sleep(Duration::from_millis(20));
                }
                if count == 0 || to.write_all(&buffer[..count]).is_err() {
                    return to.shutdown(Shutdown::Both);
                }
            }
        };
        thread::scope(|scope| {
            scope.spawn(|| pump(&client, &server));
            pump(&server, &client)
        })
    }
}

/// The local ports of a process's sockets.
fn ports(process: &Server) -> HashSet<u16> {
    let files = fs::read_dir(format!("/proc/{}/fd", process.id())).unwrap().flatten();
    let links: HashSet<_> = files.filter_map(|file| fs::read_link(file.path()).ok()).collect();
    let port = |line: &str| {
        let fields = Vec::from_iter(line.split_whitespace());
        let socket = std::path::PathBuf::from(format!("socket:[{}]", fields[9]));
        u16::from_str_radix(fields[1].split_once(':')?.1, 16)
            .ok()
            .filter(|_| links.contains(&socket))
    };
    fs::read_to_string("/proc/net/tcp").unwrap().lines().filter_map(port).collect()
}
