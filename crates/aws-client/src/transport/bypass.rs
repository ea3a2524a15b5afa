//! The hosts that are reached without a proxy, by the rules that Go's programs have for `NO_PROXY`.

use std::net::{IpAddr, SocketAddr};

use http::Uri;
use ipnet::IpNet;

use super::{bare_host, is_https};
use crate::credentials::is_container_agent;

pub(super) struct Bypass(Vec<Entry>);

struct Entry {
    hosts: Hosts,
    /// `None` for every port.
    port: Option<u16>,
}

enum Hosts {
    All,
    Network(IpNet),
    /// `example.com` covers its subdomains too. `.example.com` covers only those.
    Domain(String),
}

impl Bypass {
    pub fn parse(list: &str) -> Self {
        let list = list.to_lowercase();
        Self(list.split(',').map(str::trim).filter(|entry| !entry.is_empty()).map(Entry::parse).collect())
    }

    pub fn covers(&self, url: &Uri) -> bool {
        let host = bare_host(url).to_lowercase();
        let address = host.parse::<IpAddr>().ok();
        let port = url.port_u16().unwrap_or(if is_https(url) { 443 } else { 80 });
        let is_listed = |entry: &Entry| {
            entry.port.is_none_or(|listed| listed == port) && entry.hosts.include(&host, address)
        };
        // To a proxy, these would mean its own machine.
        let is_local = |address: IpAddr| address.is_loopback() || is_container_agent(address);
        host == "localhost" || address.is_some_and(is_local) || self.0.iter().any(is_listed)
    }
}

impl Entry {
    fn parse(text: &str) -> Self {
        let every_port = |hosts| Self { hosts, port: None };
        if text == "*" {
            every_port(Hosts::All)
        } else if let Ok(network) = text.parse() {
            every_port(Hosts::Network(network))
        } else if let Ok(address) = text.parse::<IpAddr>() {
            every_port(Hosts::Network(address.into()))
        } else if let Ok(socket) = text.parse::<SocketAddr>() {
            Self { hosts: Hosts::Network(socket.ip().into()), port: Some(socket.port()) }
        } else {
            let with_port = text.rsplit_once(':').and_then(|(name, port)| Some((name, port.parse().ok()?)));
            let name = with_port.map_or(text, |(name, _)| name);
            let name = name.strip_prefix("*.").map_or_else(|| name.to_owned(), |rest| format!(".{rest}"));
            Self { hosts: Hosts::Domain(name), port: with_port.map(|(_, port)| port) }
        }
    }
}

impl Hosts {
    fn include(&self, host: &str, address: Option<IpAddr>) -> bool {
        match self {
            Self::All => true,
            Self::Network(network) => address.is_some_and(|address| network.contains(&address)),
            Self::Domain(domain) => host
                .strip_suffix(domain)
                .is_some_and(|rest| rest.is_empty() || rest.ends_with('.') || domain.starts_with('.')),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_of_entry_covers_its_hosts_and_no_others() {
        let cases = [
            ("", "http://localhost:4566", "http://s3.localhost"),
            ("", "http://[::1]", "http://[::2]"),
            ("", "http://169.254.170.2", "http://169.254.170.3"),
            ("a.test", "https://a.test", "https://data.test"),
            ("b.test, A.test ,", "https://b.A.test", "https://a.test.org"),
            (".a.test", "https://b.a.test", "https://a.test"),
            ("*.a.test", "https://b.a.test", "https://a.test"),
            ("a.test:443", "https://b.a.test", "http://b.a.test"),
            ("10.0.0.0/8", "http://10.1.2.3:99", "http://11.0.0.1"),
            ("10.0.0.1", "http://10.0.0.1:99", "http://110.0.0.1"),
            ("fd00::1", "http://[fd00::1]", "http://[fd00::2]"),
            ("[fd00::1]:80", "http://[fd00::1]", "https://[fd00::1]"),
        ];
        for (list, covered, other) in cases {
            let covers = |url: &str| Bypass::parse(list).covers(&url.parse().unwrap());
            assert_eq!((covers(covered), covers(other)), (true, false), "{list:?} {covered} {other}");
        }
    }
}
