//! A server on this machine, for games to make requests of.

use anyhow::{Context, Result, anyhow};
use std::sync::{Arc, Mutex};
use tiny_http::{Header, Request, Response};

pub struct Server {
    pub url: String,
    server: Arc<tiny_http::Server>,
    heard: Arc<Mutex<Vec<String>>>,
}

impl Server {
    /// It sends back a request's body, with status 201. `/stall` never answers, `/large` answers
    /// with too much, and `/closed` does not allow other sites.
    pub fn start() -> Result<Self> {
        let server = Arc::new(tiny_http::Server::http("127.0.0.1:0").map_err(|it| anyhow!(it))?);
        let url = format!("http://{}", server.server_addr().to_ip().context("it has no port")?);
        let heard = Arc::new(Mutex::new(Vec::new()));
        let (listener, log) = (server.clone(), heard.clone());
        std::thread::spawn(move || {
            let mut stalled = Vec::new();
            for request in listener.incoming_requests() {
                let key = request.headers().iter().find(|header| header.field.equiv("X-Key"));
                let key = key.map_or("-", |header| header.value.as_str());
                log.lock().unwrap().push(format!("{} {} {key}", request.method(), request.url()));
                if request.url() == "/stall" { stalled.push(request) } else { answer(request) }
            }
        });
        Ok(Self { url, server, heard })
    }

    /// How many requests it has had with this method, path and `X-Key`.
    pub fn count(&self, line: &str) -> usize {
        self.heard.lock().unwrap().iter().filter(|heard| *heard == line).count()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.server.unblock();
    }
}

fn answer(mut request: Request) {
    let mut body = vec![0; if request.url() == "/large" { (4 << 20) + 1 } else { 0 }];
    let _ = request.as_reader().read_to_end(&mut body);
    let allowed = ["Allow-Origin", "Allow-Headers", "Expose-Headers"];
    let allowed = allowed.iter().filter(|_| request.url() != "/closed");
    let lines = allowed.map(|name| format!("Access-Control-{name}: *")).chain(["X-Rank: 7".into()]);
    let headers = lines.filter_map(|line| line.parse::<Header>().ok());
    let response =
        headers.fold(Response::from_data(body).with_status_code(201), Response::with_header);
    let _ = request.respond(response);
}
