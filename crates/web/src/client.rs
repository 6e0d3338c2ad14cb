//! Where a request came from, and the address by which it reached the site.

use std::{
    convert::Infallible,
    fmt,
    net::{IpAddr, Ipv4Addr},
    str::FromStr,
};

use axum::{
    extract::FromRequestParts,
    http::{
        HeaderMap,
        header::{AsHeaderName, HOST, ORIGIN, USER_AGENT},
        request::Parts,
        uri::Authority,
    },
};
use ipnet::IpNet;
use url::Url;

use crate::App;

/// The other end of the connection.
#[derive(Copy, Clone)]
pub struct Peer(pub IpAddr);

/// A scheme and a host, such as `https://pins.example.com`.
#[derive(Debug, Clone)]
pub struct Origin(String);

pub struct Client {
    pub address: IpAddr,
    pub browser: String,
    pub origin: Origin,
    /// The browser is on HTTPS, whatever lies between it and this process.
    pub is_secure: bool,
}

impl Origin {
    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub(crate) fn of(app: &App, request: &Parts) -> Self {
        app.options.origin.clone().unwrap_or_else(|| {
            let proxied = is_among(&app.options.trusted_proxies, peer(request));
            let secure = proxied && text(&request.headers, "x-forwarded-proto") == "https";
            let host = Authority::from_str(text(&request.headers, HOST));
            let host = host.as_ref().map_or("localhost", Authority::as_str);
            Self([if secure { "https://" } else { "http://" }, host].concat())
        })
    }
}

impl FromStr for Origin {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let url = Url::parse(text).ok();
        url.filter(|url| matches!(url.scheme(), "http" | "https") && url.path() == "/")
            .map(|url| Self(url.origin().ascii_serialization()))
            .ok_or("give an address without a path, such as https://pins.example.com")
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl FromRequestParts<App> for Client {
    type Rejection = Infallible;

    async fn from_request_parts(request: &mut Parts, app: &App) -> Result<Self, Infallible> {
        let (origin, headers) = (Origin::of(app, request), &request.headers);
        Ok(Self {
            address: first_untrusted(peer(request), headers, &app.options.trusted_proxies),
            browser: text(headers, USER_AGENT).into(),
            is_secure: [origin.as_str(), text(headers, ORIGIN)]
                .iter()
                .any(|origin| origin.starts_with("https:")),
            origin,
        })
    }
}

/// A header's value, or nothing.
pub fn text(headers: &HeaderMap, name: impl AsHeaderName) -> &str {
    headers.get(name).and_then(|value| value.to_str().ok()).unwrap_or_default()
}

fn peer(request: &Parts) -> IpAddr {
    request.extensions.get().map_or(Ipv4Addr::UNSPECIFIED.into(), |&Peer(address)| address)
}

fn is_among(proxies: &[IpNet], address: IpAddr) -> bool {
    proxies.iter().any(|proxy| proxy.contains(&address.to_canonical()))
}

/// Each proxy appends its own peer, so what stands left of the last trusted one is hearsay.
fn first_untrusted(peer: IpAddr, headers: &HeaderMap, proxies: &[IpNet]) -> IpAddr {
    let lines = headers.get_all("x-forwarded-for").iter().rev();
    let hops = lines.flat_map(|line| line.to_str().unwrap_or_default().rsplit(','));
    let mut hops = hops.map_while(|hop| hop.trim().parse().ok());
    let mut client = peer;
    while is_among(proxies, client)
        && let Some(hop) = hops.next()
    {
        client = hop;
    }
    client
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_forwarded_address_is_believed_only_from_a_named_proxy() {
        let proxies = ["10.0.0.0/8".parse().unwrap()];
        for (peer, forwarded, client) in [
            ("192.0.2.1", "192.0.2.9", "192.0.2.1"),
            ("10.0.0.1", "192.0.2.9, 192.0.2.2, 10.0.0.2", "192.0.2.2"),
            ("::ffff:10.0.0.1", "192.0.2.2", "192.0.2.2"),
            ("10.0.0.1", "192.0.2.9, unknown", "10.0.0.1"),
        ] {
            let mut headers = HeaderMap::new();
            headers.insert("x-forwarded-for", forwarded.parse().unwrap());
            let found = first_untrusted(peer.parse().unwrap(), &headers, &proxies);
            assert_eq!(found.to_string(), client);
        }
    }
}
