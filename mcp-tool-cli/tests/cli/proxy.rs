//! The proxy variables, against proxies and servers that are all mocks on the loopback interface.

use std::io::{self, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::thread;

use serde_json::json;

use crate::mock::{named, names, reply, serve};
use crate::support::{Folder, Ran, finish};

/// A mock that lists one tool called `name`. As a proxy, it answers in the server's place.
fn listing(name: &'static str) -> String {
    serve(move |seen| (200, vec![], reply(seen, json!({ "tools": [named(name)] })))).0
}

fn list(url: &str, variables: &[(&str, &str)]) -> Ran {
    let folder = Folder::new();
    let mut command = folder.command(&["list", url, "-H", "Authorization: Bearer x"]);
    finish(command.env_clear().envs(variables.iter().copied()))
}

#[test]
fn each_variable_applies_to_its_own_scheme() {
    let (server, proxy) = (listing("server"), listing("proxy"));
    for (variables, expected) in [
        (&[("HTTPS_PROXY", &*proxy), ("https_proxy", &proxy)][..], "server"),
        (&[("HTTP_PROXY", &proxy)], "server"),
        (&[("http_proxy", &proxy)], "proxy"),
        (&[("http_proxy", ""), ("ALL_PROXY", &proxy)], "proxy"),
        (&[("http_proxy", &proxy), ("all_proxy", "nonsense://")], "proxy"),
        (&[("http_proxy", &proxy), ("no_proxy", "example.com,127.0.0.0/8")], "server"),
        (&[("http_proxy", &proxy), ("no_proxy", "example.com"), ("NO_PROXY", "*")], "proxy"),
    ] {
        assert_eq!(names(&list(&server, variables)), [expected], "{variables:?}");
    }
}

#[test]
fn an_unusable_proxy_is_not_bypassed() {
    let ran = list(&listing("server"), &[("http_proxy", "ftp://me:hunter2@127.0.0.1:1")]);
    ran.assert_refused("http_proxy is not");
    assert!(!ran.stderr.contains("hunter2"));
}

#[test]
fn a_socks_proxy_is_used() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let proxy = format!("socks5://{}", listener.local_addr().unwrap());
    let behind = listing("behind");
    thread::spawn(move || -> io::Result<()> {
        let (mut client, _) = listener.accept()?;
        let mut greeting = [0; 2];
        client.read_exact(&mut greeting)?;
        client.read_exact(&mut vec![0; greeting[1].into()])?;
        client.write_all(&[5, 0])?;
        // Whichever IPv4 address is asked for, the connection goes to the other mock.
        client.read_exact(&mut [0; 10])?;
        client.write_all(&[5, 0, 0, 1, 0, 0, 0, 0, 0, 0])?;
        let mut server = TcpStream::connect(behind.split('/').nth(2).unwrap())?;
        let (mut from_client, mut to_server) = (client.try_clone()?, server.try_clone()?);
        thread::spawn(move || io::copy(&mut from_client, &mut to_server));
        io::copy(&mut server, &mut client).map(drop)
    });
    assert_eq!(names(&list(&listing("server"), &[("ALL_PROXY", &proxy)])), ["behind"]);
}
