//! The real transport, against sockets on loopback. Each call gets one attempt, so nothing waits.

use std::sync::Arc;

use aws_client::credentials::keys;
use aws_client::transport::{Http, HttpSettings};
use aws_client::{Api, Client, CustomEndpoints, Endpoints, ErrorKind, Settings};
use serde_json::json;
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::{TcpListener, TcpSocket};
use tokio::task::JoinHandle;

use crate::server::call;

fn client(endpoint: &str, http: &HttpSettings) -> Client {
    let endpoints = Endpoints(vec![CustomEndpoints::All(endpoint.to_owned())]);
    let settings = Settings { endpoints, max_attempts: 1, ..Settings::default() };
    Client::new(settings, Arc::new(Http::new(http).unwrap()))
        .signing_with(Box::new(keys("KEY", "secret", None)))
}

/// Answers one request. Gives its own URL, and later the request's bytes.
pub async fn serve_once(reply: &'static str) -> (String, JoinHandle<Vec<u8>>) {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    let task = tokio::spawn(async move {
        let mut stream = BufReader::new(listener.accept().await.unwrap().0);
        let mut head = String::new();
        while !head.ends_with("\r\n\r\n") && stream.read_line(&mut head).await.unwrap() > 0 {}
        let length = head.lines().find_map(|line| line.strip_prefix("content-length: "));
        let mut body = vec![0; length.map_or(0, |length| length.parse().unwrap())];
        stream.read_exact(&mut body).await.unwrap();
        stream.write_all(reply.as_bytes()).await.unwrap();
        [head.into_bytes(), body].concat()
    });
    (url, task)
}

async fn first_line(request: JoinHandle<Vec<u8>>) -> String {
    String::from_utf8(request.await.unwrap()).unwrap().lines().next().unwrap().to_owned()
}

fn get_object(key: &str) -> aws_client::Call {
    call("s3", "GetObject", json!({ "Bucket": "bucket", "Key": key }))
}

#[tokio::test]
async fn an_awkward_key_arrives_as_it_was_signed() {
    let (url, request) = serve_once("HTTP/1.1 200 OK\r\ncontent-length: 2\r\n\r\nhi").await;
    let output = client(&url, &HttpSettings::default()).call(&get_object("a b//.././é?#\\")).await.unwrap();
    assert_eq!(output["Body"], "aGk=");
    assert_eq!(first_line(request).await, "GET /bucket/a%20b//.././%C3%A9%3F%23%5C HTTP/1.1");
}

#[tokio::test]
async fn a_body_that_is_cut_short_is_a_lost_reply() {
    let (url, _) = serve_once("HTTP/1.1 200 OK\r\ncontent-length: 9\r\n\r\nhi").await;
    let error = client(&url, &HttpSettings::default()).call(&get_object("a")).await.unwrap_err();
    assert_eq!((error.kind, error.after_lost_reply), (ErrorKind::Unreachable, true));
}

#[tokio::test]
async fn nothing_is_sent_to_a_closed_port() {
    let closed = TcpSocket::new_v4().unwrap();
    closed.bind("127.0.0.1:0".parse().unwrap()).unwrap();
    let address = closed.local_addr().unwrap();
    let client = client(&format!("http://{address}"), &HttpSettings::default());

    let error = client.call(&get_object("a")).await.unwrap_err();
    assert!(
        error.message.starts_with(&format!("cannot reach {address}")) && !error.after_lost_reply,
        "{error}"
    );
}

#[tokio::test]
async fn a_proxy_carries_the_request() {
    let (proxy, request) = serve_once("HTTP/1.1 200 OK\r\ncontent-length: 0\r\n\r\n").await;
    let settings = HttpSettings { http_proxy: Some(proxy), ..HttpSettings::default() };
    client("http://s3.localhost", &settings).call(&get_object("a")).await.unwrap();
    assert_eq!(first_line(request).await, "GET http://bucket.s3.localhost/a HTTP/1.1");
}

#[test]
fn bad_settings_are_refused_without_being_quoted() {
    let error = |settings| Http::new(&settings).err().unwrap();
    let proxy = HttpSettings { https_proxy: Some("http://me:hush@:x".to_owned()), ..HttpSettings::default() };
    assert_eq!(error(proxy), "the HTTPS proxy is not a valid URL");
    let bundle = HttpSettings { ca_bundle: Some(b"text".to_vec()), ..HttpSettings::default() };
    assert_eq!(error(bundle), "the CA bundle holds no valid PEM certificate");
}

#[tokio::test]
async fn calls_share_a_connection() {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let client = client(&format!("http://{}", listener.local_addr().unwrap()), &HttpSettings::default());
    // The listener ends with its first connection, so a second would be refused.
    tokio::spawn(async move {
        let mut stream = BufReader::new(listener.accept().await.unwrap().0);
        drop(listener);
        let mut line = String::new();
        while stream.read_line(&mut line).await.unwrap() > 0 {
            if line.ends_with("\r\n\r\n") {
                stream.write_all(b"HTTP/1.1 200 OK\r\ncontent-length: 0\r\n\r\n").await.unwrap();
                line.clear();
            }
        }
    });
    for key in ["a", "b", "c"] {
        client.call(&get_object(key)).await.unwrap();
    }
}
