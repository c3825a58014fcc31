//! The proxy variables, read as curl reads them. ureq's own reading takes any of them for any URL.

use std::env;
use std::net::IpAddr;

use anyhow::{Result, anyhow};
use ipnet::IpNet;
use ureq::Proxy;
use ureq::http::Uri;

pub fn for_uri(uri: &Uri) -> Result<Option<Proxy>> {
    let host = uri.host().unwrap_or_default();
    if first_set(&["no_proxy", "NO_PROXY"]).is_some_and(|(_, list)| is_exempt(host, &list)) {
        return Ok(None);
    }
    // Not HTTP_PROXY, which under CGI a request's `Proxy` header sets.
    let names: &[_] = match uri.scheme_str() {
        Some("https") => &["https_proxy", "HTTPS_PROXY", "all_proxy", "ALL_PROXY"],
        _ => &["http_proxy", "all_proxy", "ALL_PROXY"],
    };
    // The message leaves the value out, as it may hold a password.
    let parse = |(name, url): (&str, String)| {
        Proxy::new(&url).map_err(|_| anyhow!("{name} is not an http, https or socks URL"))
    };
    first_set(names).map(parse).transpose()
}

fn first_set(names: &[&'static str]) -> Option<(&'static str, String)> {
    names.iter().find_map(|name| Some((*name, env::var(name).ok().filter(|it| !it.is_empty())?)))
}

/// Whether `list` is `*`, or names `host`, a domain above it or a network around it.
fn is_exempt(host: &str, list: &str) -> bool {
    let bare = |name: &str| name.trim_matches(['[', ']', '.']).to_ascii_lowercase();
    let host = bare(host);
    let covers = |entry: String| match host.parse::<IpAddr>() {
        Ok(address) => {
            entry.parse() == Ok(address)
                || entry.parse().is_ok_and(|it: IpNet| it.contains(&address))
        }
        Err(_) => host == entry || host.ends_with(&format!(".{entry}")),
    };
    list == "*" || list.split([',', ' ']).map(bare).any(covers)
}

#[cfg(test)]
mod tests {
    use super::is_exempt;

    #[test]
    fn no_proxy_names_domains_and_networks() {
        let list = "Example.com, .test,10.0.0.0/8 ::1";
        for host in ["example.com", "a.example.com.", "test", "a.test", "10.1.2.3", "[::1]"] {
            assert!(is_exempt(host, list), "{host}");
        }
        for host in ["notexample.com", "example.com.au", "11.0.0.1", "[::2]"] {
            assert!(!is_exempt(host, list), "{host}");
        }
    }
}
