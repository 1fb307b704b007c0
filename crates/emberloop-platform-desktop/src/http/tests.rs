//! Against servers on this machine.

use super::*;
use emberloop_core::http::Request;
use emberloop_core::{TickRecord, Ticker};
use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::thread::JoinHandle;

/// Gives each connection the next reply, and at the end gives all that it was sent.
fn serve(replies: Vec<Vec<u8>>) -> (String, JoinHandle<String>) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    let work = move || {
        let mut heard = String::new();
        for (reply, stream) in replies.iter().zip(listener.incoming()) {
            let (mut stream, mut head) = (BufReader::new(stream.unwrap()), String::new());
            while stream.read_line(&mut head).unwrap() > 2 {}
            let length = head.lines().find_map(|line| line.strip_prefix("content-length: "));
            let mut body = vec![0; length.map_or(0, |length| length.parse().unwrap())];
            stream.read_exact(&mut body).unwrap();
            heard += &(head + &String::from_utf8_lossy(&body));
            let _ = stream.get_mut().write_all(reply);
            if !reply.ends_with(b"cut") {
                let _ = stream.read(&mut [0]);
            }
        }
        heard
    };
    (url, std::thread::spawn(work))
}

fn reply(head: &str, body: &[u8]) -> Vec<u8> {
    let length = body.len();
    let head = format!("HTTP/1.1 {head}\r\nConnection: close\r\nContent-Length: {length}\r\n\r\n");
    [head.as_bytes(), body].concat()
}

fn sent(request: Request) -> SentRequest {
    let mut ticker = Ticker::new(60, 0, &TickRecord::default());
    ticker.tick_mut().fetch(request);
    ticker.take_requests().remove(0)
}

fn answer(request: Request) -> HttpAnswer {
    let mut network = Network::default();
    network.send(sent(request));
    network.answers.recv().unwrap()
}

#[test]
fn a_post_arrives_whole_and_any_status_is_an_answer() {
    let (url, server) = serve(vec![reply("404 No\r\nX-Rank: 7\r\nSet-Cookie: id=1", b"\xff\0")]);
    let got = answer(
        Request::post(url + "/星?a=b c#top").query("n", "C++&d=#").header("X-Key", "k").body("名"),
    );
    assert_eq!((got.status, &*got.body), (404, &b"\xff\0"[..]));
    assert!(got.text.contains("x-rank:7\n") && !got.text.contains("cookie"), "{}", got.text);
    let heard = server.join().unwrap();
    assert!(
        heard.starts_with("POST /%E6%98%9F?a=b%20c&n=C%2B%2B%26d%3D%23 HTTP/1.1\r\n"),
        "{heard}"
    );
    assert!(heard.contains("x-key: k\r\n") && heard.ends_with("\r\n\r\n名"), "{heard}");
}

#[test]
fn a_redirection_to_another_server_is_followed_without_the_password() {
    let (there, server) = serve(vec![reply("200 OK", b"here")]);
    let (url, _) = serve(vec![reply(&format!("302 Found\r\nLocation: {there}/new"), b"")]);
    assert_eq!(&*answer(Request::get(url).header("Authorization", "secret")).body, b"here");
    assert!(!server.join().unwrap().contains("secret"));
}

#[test]
fn a_redirected_write_keeps_its_body_when_a_browser_would() {
    for (is_put, status, method) in
        [(true, 301, "PUT"), (false, 307, "POST"), (false, 302, "GET"), (true, 303, "GET")]
    {
        let moved = reply(&format!("{status} Moved\r\nLocation: new"), b"");
        let (url, server) = serve(vec![moved, reply("200 OK", b"")]);
        let request = if is_put { Request::put(url) } else { Request::post(url) };
        assert_eq!(answer(request.header("Authorization", "secret").body("save")).status, 200);
        let heard = server.join().unwrap();
        let (_, second) = heard.split_once(&format!("save{method} /new ")).expect(&heard);
        assert!(second.contains("secret") && second.ends_with("save") == (method != "GET"));
    }
    let endless = serve(vec![reply("302 Found\r\nLocation: /", b""); 21]).0;
    assert!(answer(Request::get(endless)).text.contains("redirects"));
}

#[test]
fn the_limit_counts_the_body_after_decompression() {
    for (length, status) in [(MAX_RESPONSE_BYTES, 200), (MAX_RESPONSE_BYTES + 1, 2)] {
        let mut packed = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
        packed.write_all(&vec![7; length]).unwrap();
        let zipped = reply("200 OK\r\nContent-Encoding: gzip", &packed.finish().unwrap());
        let got = answer(Request::get(serve(vec![zipped]).0));
        assert_eq!((got.status, got.body.len()), (status, if status == 2 { 0 } else { length }));
    }
}

#[test]
fn a_server_that_stalls_times_out_and_one_that_breaks_off_fails() {
    let partial = |body: &str| format!("HTTP/1.1 200 OK\r\nContent-Length: 9\r\n\r\n{body}");
    for (reply, timeout, status) in
        [(String::new(), 0.2, 1), (partial("slow"), 0.2, 1), (partial("cut"), 30.0, 0)]
    {
        let got = answer(Request::get(serve(vec![reply.into()]).0).timeout(timeout));
        assert_eq!((got.status, got.text.is_empty()), (status, status == 1), "{got:?}");
    }
}

#[test]
fn the_end_waits_for_a_last_request() {
    let (url, server) = serve(vec![Vec::new()]);
    let (mut network, start) = (Network::default(), Instant::now());
    network.send(sent(Request::put(url).body("last").timeout(1.0)));
    network.finish();
    assert!(start.elapsed() > Duration::from_millis(900));
    assert!(server.join().unwrap().ends_with("last"));
}

/// The files are a self-signed certificate for `localhost`, and its key, made for this test alone.
#[cfg(target_os = "linux")]
#[test]
fn https_works_with_a_trusted_certificate_and_with_no_other() {
    use rustls::pki_types::PrivateKeyDer;
    let certificate = include_bytes!("localhost.crt.der");
    let key = PrivateKeyDer::try_from(&include_bytes!("localhost.key.der")[..]).unwrap();
    let config = rustls::ServerConfig::builder_with_provider(provider());
    let config = config.with_safe_default_protocol_versions().unwrap().with_no_client_auth();
    let config = Arc::new(config.with_single_cert(vec![certificate.to_vec().into()], key).unwrap());
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = listener.local_addr().unwrap().port();
    std::thread::spawn(move || {
        for stream in listener.incoming().take(3) {
            let connection = rustls::ServerConnection::new(config.clone()).unwrap();
            let mut stream = rustls::StreamOwned::new(connection, stream.unwrap());
            let _ =
                stream.read(&mut [0; 4096]).and_then(|_| stream.write_all(&reply("200 OK", b"hi")));
        }
    });
    let trusted = || trusting(vec![ureq::tls::Certificate::from_der(certificate)]);
    let get = |tls, host: &str| {
        run(&new_agent(tls), sent(Request::get(format!("https://{host}:{port}")))).map_err(explain)
    };
    assert_eq!(get(trusted(), "localhost").unwrap().text(), "hi");
    for refused in [get(tls(), "localhost"), get(trusted(), "127.0.0.1")] {
        assert!(refused.unwrap_err().to_string().contains("certificate"));
    }
}
