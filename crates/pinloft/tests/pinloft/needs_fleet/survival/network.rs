//! A network that can be cut. Each MySQL host is reached only through a relay.

use std::{
    fs,
    io::{Read, Write},
    net::{Shutdown, SocketAddr, TcpListener, TcpStream},
    sync::{Arc, RwLock},
    thread::{self, sleep},
    time::Duration,
};

/// Nothing passes to or from one host, except between it and the spared process.
#[derive(Copy, Clone, PartialEq)]
pub struct Cut {
    pub host: SocketAddr,
    pub its_process: u32,
    pub spared: Option<u32>,
}

#[derive(Default, Clone)]
pub struct Network(Arc<RwLock<Option<Cut>>>);

impl Network {
    pub fn set(&self, cut: Option<Cut>) {
        *self.0.write().unwrap() = cut;
    }

    /// The address at which everyone is to reach this host.
    pub fn relay(&self, host: SocketAddr) -> SocketAddr {
        let listener = TcpListener::bind(xtask::server::free_address().unwrap()).unwrap();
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
        let ports = (client.peer_addr()?.port(), client.local_addr()?.port());
        let server = TcpStream::connect(host)?;
        let pump = |mut from: &TcpStream, mut to: &TcpStream| {
            let (mut buffer, mut let_through) = (vec![0; 1 << 16], None);
            to.set_nodelay(true).ok();
            loop {
                let count = from.read(&mut buffer).unwrap_or(0);
                let cut = *self.0.read().unwrap();
                if cut != let_through && cut.is_some_and(|cut| cut.stops(host, ports)) {
                    while *self.0.read().unwrap() == cut {
                        sleep(Duration::from_millis(20));
                    }
                } else {
                    let_through = cut;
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

impl Cut {
    fn stops(self, host: SocketAddr, ports: (u16, u16)) -> bool {
        let dialled = |process| has_dialled(process, ports);
        if host == self.host {
            !self.spared.is_some_and(dialled)
        } else {
            dialled(self.its_process)
        }
    }
}

fn has_dialled(process: u32, (from, to): (u16, u16)) -> bool {
    let ends = format!("0100007F:{from:04X} 0100007F:{to:04X}");
    let sockets = fs::read_to_string("/proc/net/tcp").unwrap();
    let inode = sockets
        .lines()
        .find(|line| line.contains(&ends))
        .and_then(|line| line.split_whitespace().nth(9));
    let socket = format!("socket:[{}]", inode.unwrap_or_default());
    let mut files = fs::read_dir(format!("/proc/{process}/fd")).into_iter().flatten().flatten();
    files.any(|file| fs::read_link(file.path()).is_ok_and(|link| link.as_os_str() == &*socket))
}
