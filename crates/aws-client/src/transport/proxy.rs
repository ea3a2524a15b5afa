//! Which proxy, if any, a request goes through.

use base64::prelude::{BASE64_STANDARD, Engine};
use http::{HeaderValue, Uri};
use percent_encoding::percent_decode_str;

use super::bypass::Bypass;
use super::{HttpSettings, TransportError, is_https};

const SOCKS_PORT: u16 = 1080;

pub(super) struct Proxies {
    http: Option<Proxy>,
    https: Option<Proxy>,
    bypass: Bypass,
}

impl Proxies {
    pub fn new(settings: &HttpSettings) -> Result<Self, String> {
        let parse = |traffic: &str, url: &Option<String>| {
            let proxy = url.as_deref().map(Proxy::parse).transpose();
            proxy.map_err(|reason| format!("the {traffic} proxy {reason}"))
        };
        Ok(Self {
            http: parse("HTTP", &settings.http_proxy)?,
            https: parse("HTTPS", &settings.https_proxy)?,
            bypass: Bypass::parse(settings.no_proxy.as_deref().unwrap_or_default()),
        })
    }

    pub fn for_url(&self, url: &Uri) -> Option<&Proxy> {
        let proxy = if is_https(url) { &self.https } else { &self.http };
        proxy.as_ref().filter(|_| !self.bypass.covers(url))
    }
}

pub(super) struct Proxy {
    /// Without the login.
    pub url: Uri,
    pub login: Option<(String, String)>,
}

impl Proxy {
    /// A proxy without a scheme is plain HTTP. An error does not quote the text, which may hold a password.
    fn parse(text: &str) -> Result<Self, &'static str> {
        let (scheme, rest) = text.trim().split_once("://").unwrap_or(("http", text.trim()));
        let scheme = scheme.to_lowercase();
        if !matches!(scheme.as_str(), "http" | "https" | "socks5" | "socks5h") {
            return Err("must be an http://, https:// or socks5:// URL");
        }
        let (login, address) =
            rest.rsplit_once('@').map_or((None, rest), |(login, rest)| (Some(login), rest));
        let url = format!("{scheme}://{address}").parse().ok().filter(has_host_and_valid_port);
        let decoded = |text| percent_decode_str(text).decode_utf8_lossy().into_owned();
        let login = login.map(|login| login.split_once(':').unwrap_or((login, "")));
        let mut proxy = Self {
            url: url.ok_or("is not a valid URL")?,
            login: login.map(|(user, password)| (decoded(user), decoded(password))),
        };
        if proxy.is_socks() && proxy.url.port().is_none() {
            let url = format!("{scheme}://{}:{SOCKS_PORT}", proxy.url.host().unwrap_or_default());
            proxy.url = url.parse().map_err(|_| "is not a valid URL")?;
        }
        Ok(proxy)
    }

    pub fn is_socks(&self) -> bool {
        self.url.scheme_str().is_some_and(|scheme| scheme.starts_with("socks"))
    }

    /// Whether the proxy reads the request and sends it on, and does not just open a tunnel.
    pub fn forwards(&self, url: &Uri) -> bool {
        !self.is_socks() && !is_https(url)
    }

    pub fn authorization(&self) -> Option<HeaderValue> {
        let (user, password) = self.login.as_ref()?;
        format!("Basic {}", BASE64_STANDARD.encode(format!("{user}:{password}"))).try_into().ok()
    }

    /// Says that it was the proxy, and not the host behind it, that failed.
    pub fn blame(&self, error: TransportError) -> TransportError {
        let message = format!("the proxy {}: {error}", self.url.authority().map_or("", |it| it.as_str()));
        match error {
            TransportError::Unusable(_) => TransportError::Unusable(message),
            _ => TransportError::NotConnected(message),
        }
    }
}

fn has_host_and_valid_port(url: &Uri) -> bool {
    let is_host_alone = url.authority().map(|authority| authority.as_str()) == url.host();
    url.host().is_some_and(|host| !host.is_empty()) && (is_host_alone || url.port().is_some())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_proxy_is_read_as_people_write_it() {
        let cases = [
            ("proxy:3128", "http://proxy:3128/", None),
            (" HTTPS://proxy/ ", "https://proxy/", None),
            ("socks5://me@proxy", "socks5://proxy:1080/", Some(("me", ""))),
            (r"http://CORP\me:p@s%2Fs:#@[::1]:8080", "http://[::1]:8080/", Some((r"CORP\me", "p@s/s:#"))),
        ];
        for (text, url, login) in cases {
            let proxy = Proxy::parse(text).unwrap();
            assert_eq!(proxy.url.to_string(), url);
            assert_eq!(proxy.login.as_ref().map(|(user, password)| (&**user, &**password)), login);
        }
        for text in ["socks4://proxy", "http://", "proxy:port", "me:hush@:80", "a b"] {
            assert!(Proxy::parse(text).is_err(), "{text}");
        }
    }
}
