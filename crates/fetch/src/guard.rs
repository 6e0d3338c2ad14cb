//! Which addresses may be dialled. The guard is the client's resolver, so what it checked is what
//! is dialled, and a name cannot answer one way to the check and another to the connection.

use std::{
    net::{IpAddr, Ipv4Addr, Ipv6Addr},
    sync::Arc,
};

use ipnet::IpNet;
use reqwest::dns::{Addrs, Name, Resolve, Resolving};
use url::{Host, Url};

use crate::Error;

/// The ranges that may be dialled besides the public ones.
#[derive(Clone, Default)]
pub(crate) struct Guard(pub Arc<[IpNet]>);

impl Guard {
    fn allows(&self, address: IpAddr) -> bool {
        let address = address.to_canonical();
        let is_public = match address {
            IpAddr::V4(address) => is_public_v4(address),
            IpAddr::V6(address) => is_public_v6(address),
        };
        is_public || self.0.iter().any(|range| range.contains(&address))
    }

    /// For a host that is written as an address, which no resolver is asked about.
    pub fn check(&self, url: &Url) -> Result<(), Error> {
        let address: IpAddr = match url.host().ok_or(Error::BadAddress)? {
            Host::Domain(_) => return Ok(()),
            Host::Ipv4(address) => address.into(),
            Host::Ipv6(address) => address.into(),
        };
        self.allows(address).then_some(()).ok_or_else(|| Error::NotPublic(address.to_string()))
    }
}

impl Resolve for Guard {
    fn resolve(&self, name: Name) -> Resolving {
        let guard = self.clone();
        Box::pin(async move {
            let name = name.as_str();
            let unknown = |_| Error::Unreachable(format!("the name {name} was not found"));
            let found = tokio::net::lookup_host((name, 0)).await.map_err(unknown)?;
            let allowed: Vec<_> = found.filter(|address| guard.allows(address.ip())).collect();
            if allowed.is_empty() {
                return Err(Error::NotPublic(name.into()).into());
            }
            Ok(Box::new(allowed.into_iter()) as Addrs)
        })
    }
}

fn is_public_v4(address: Ipv4Addr) -> bool {
    let is_special = matches!(
        address.octets(),
        // This network, carriers' NAT, protocol assignments, 6to4 relays, benchmarks, and from
        // multicast upwards.
        [0, ..] | [100, 64..=127, ..] | [192, 0, 0, _] | [192, 88, 99, _] | [198, 18..=19, ..] | [224..=255, ..]
        // Azure's platform services, which lie in a public range.
        | [168, 63, 129, 16]
    );
    !(is_special
        || address.is_private()
        || address.is_loopback()
        || address.is_link_local()
        || address.is_documentation())
}

fn is_public_v6(address: Ipv6Addr) -> bool {
    let inner = |high: u16, low: u16| Ipv4Addr::from(u32::from(high) << 16 | u32::from(low));
    match address.segments() {
        // NAT64 and 6to4 lead to the IPv4 address that they hold.
        [0x64, 0xff9b, 0, 0, 0, 0, high, low] | [0x2002, high, low, ..] => {
            is_public_v4(inner(high, low))
        }
        // Protocol assignments, Teredo among them, and documentation.
        [0x2001, 0..0x200 | 0xdb8, ..] | [0x3fff, 0..0x1000, ..] => false,
        [first, ..] => (0x2000..0x4000).contains(&first),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Only the check is run: nothing is looked up or dialled.
    fn passes(guard: &Guard, host: &str) -> bool {
        guard.check(&Url::parse(&format!("http://{host}/")).unwrap()).is_ok()
    }

    #[test]
    fn no_spelling_of_a_private_address_passes() {
        let hosts = "0.0.0.0 0 10.0.0.1 100.64.0.1 100.127.255.255 127.0.0.1 127.1 2130706433 \
            0x7f.1 0177.0.0.1 127.0.0.1. １２７.0.0.1 169.254.1.1 172.16.0.1 172.31.255.255 \
            192.0.0.8 192.0.2.1 192.168.0.1 198.19.0.1 203.0.113.1 224.0.0.1 255.255.255.255 \
            [::] [::1] [::10.0.0.1] [::ffff:10.0.0.1] [::ffff:0:10.0.0.1] [64:ff9b::10.0.0.1] \
            [64:ff9b:1::1] [2002:a00:1::] [2001::1] [2001:db8::1] [fc00::1] [fd00::1] [fe80::1] \
            [fec0::1] [ff02::1] [100::1] [3fff::1] a.example@10.0.0.1";
        for host in hosts.split(' ') {
            assert!(!passes(&Guard::default(), host), "{host}");
        }
    }

    #[test]
    fn the_public_addresses_beside_them_pass() {
        let hosts = "9.255.255.255 11.0.0.0 100.63.255.255 100.128.0.0 172.15.255.255 172.32.0.0 \
            198.20.0.0 223.255.255.255 [::ffff:11.0.0.0] [64:ff9b::11.0.0.0] [2002:b00::] \
            [2001:200::] [2a00::]";
        for host in hosts.split(' ') {
            assert!(passes(&Guard::default(), host), "{host}");
        }
    }

    #[test]
    fn an_allowed_range_opens_only_itself() {
        let guard = Guard(["10.1.0.0/16".parse().unwrap()].into());
        assert!(passes(&guard, "10.1.2.3") && passes(&guard, "[::ffff:10.1.2.3]"));
        assert!(!passes(&guard, "10.2.0.0") && !passes(&guard, "127.0.0.1"));
    }
}
