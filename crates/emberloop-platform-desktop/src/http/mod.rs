//! HTTP through ureq, with a thread for each request. A game has at most sixteen at once.

mod redirect;
#[cfg(test)]
mod tests;

use emberloop_core::HttpAnswer;
use emberloop_core::http::{FetchError, MAX_RESPONSE_BYTES, Response, SentRequest};
use std::io::Read;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};
use ureq::tls::{RootCerts, TlsConfig};
use ureq::{Agent, Error, http};

/// How long a game that has ended waits for its requests, such as the one with its last score.
const PARTING: Duration = Duration::from_secs(2);
/// As in a browser.
const MAX_REDIRECTS: usize = 20;

/// Makes requests, and gathers their answers.
pub struct Network {
    /// The first request's thread makes it, since reading the system's certificates takes a while.
    agent: Arc<OnceLock<Agent>>,
    sender: Sender<HttpAnswer>,
    answers: Receiver<HttpAnswer>,
}

impl Default for Network {
    fn default() -> Self {
        let (sender, answers) = mpsc::channel();
        Self { agent: Arc::default(), sender, answers }
    }
}

impl Network {
    /// Starts a request, and returns at once.
    pub fn send(&mut self, request: SentRequest) {
        let (agent, sender, number) = (self.agent.clone(), self.sender.clone(), request.number);
        let work = move || {
            let outcome = run(agent.get_or_init(|| new_agent(tls())), request).map_err(explain);
            let _ = sender.send(HttpAnswer::new(number, outcome));
        };
        if let Err(error) = std::thread::Builder::new().name("http".into()).spawn(work) {
            let refusal = FetchError::NotSent(format!("cannot start a thread: {error}"));
            let _ = self.sender.send(HttpAnswer::new(number, Err(refusal)));
        }
    }

    /// The answers that have come since the last call.
    pub fn answers(&self) -> impl Iterator<Item = HttpAnswer> {
        self.answers.try_iter()
    }

    /// Gives the requests that are under way up to two seconds to end.
    pub fn finish(self) {
        let end = Instant::now() + PARTING;
        drop(self.sender);
        while self.answers.recv_timeout(end.saturating_duration_since(Instant::now())).is_ok() {}
    }
}

fn new_agent(tls: TlsConfig) -> Agent {
    Agent::config_builder()
        .http_status_as_error(false)
        .max_redirects(0)
        .tls_config(tls)
        .build()
        .new_agent()
}

#[cfg(target_os = "linux")]
fn tls() -> TlsConfig {
    let found = rustls_native_certs::load_native_certs().certs;
    trusting(found.iter().map(|der| ureq::tls::Certificate::from_der(der).to_owned()).collect())
}

#[cfg(target_os = "linux")]
#[allow(deprecated, reason = "ring has no post-quantum keys, but aws-lc is far more C to build")]
fn provider() -> Arc<rustls::crypto::CryptoProvider> {
    rustls::crypto::ring::default_provider().into()
}

#[cfg(target_os = "linux")]
fn trusting(roots: Vec<ureq::tls::Certificate<'static>>) -> TlsConfig {
    TlsConfig::builder()
        .unversioned_rustls_crypto_provider(provider())
        .root_certs(RootCerts::Specific(roots.into()))
        .build()
}

#[cfg(not(target_os = "linux"))]
fn tls() -> TlsConfig {
    let builder = TlsConfig::builder().provider(ureq::tls::TlsProvider::NativeTls);
    builder.root_certs(RootCerts::PlatformVerifier).build()
}

fn run(agent: &Agent, mut sent: SentRequest) -> Result<Response, Error> {
    let deadline = Instant::now() + Duration::from_secs_f32(sent.timeout);
    for _ in 0..=MAX_REDIRECTS {
        let from: http::Uri = sent.url.parse().map_err(http::Error::from)?;
        let mut request = http::Request::builder().method(sent.method).uri(&from);
        for (name, value) in &sent.headers {
            request = request.header(name, value);
        }
        let response = match sent.method {
            "GET" | "DELETE" => run_with(agent, request.body(())?, deadline),
            _ => run_with(agent, request.body(&sent.body[..])?, deadline),
        }?;
        let (status, location) = (response.status().as_u16(), response.headers().get("location"));
        let location = location.map(|value| String::from_utf8_lossy(value.as_bytes()));
        if !location.is_some_and(|location| redirect::follow(&mut sent, &from, status, &location)) {
            return read(response);
        }
    }
    Err(Error::TooManyRedirects)
}

fn read(mut response: http::Response<ureq::Body>) -> Result<Response, Error> {
    // Counted after decompression. The byte too many is what has the answer refused.
    let mut body = Vec::new();
    response.body_mut().as_reader().take(MAX_RESPONSE_BYTES as u64 + 1).read_to_end(&mut body)?;
    let bare = Response::new(response.status().as_u16(), body);
    Ok(response.headers().iter().fold(bare, |all, (name, value)| {
        all.with_header(name.as_str(), &String::from_utf8_lossy(value.as_bytes()))
    }))
}

fn run_with(
    agent: &Agent,
    request: http::Request<impl ureq::AsSendBody>,
    deadline: Instant,
) -> Result<http::Response<ureq::Body>, Error> {
    // As in a browser, this machine is never reached through a proxy.
    let is_local = matches!(request.uri().host(), Some("localhost" | "127.0.0.1" | "[::1]"));
    let proxy = agent.config().proxy().filter(|_| !is_local).cloned();
    let settings = agent.configure_request(request).proxy(proxy);
    agent.run(
        settings.timeout_global(Some(deadline.saturating_duration_since(Instant::now()))).build(),
    )
}

fn explain(error: Error) -> FetchError {
    match error {
        Error::Timeout(_) => FetchError::TimedOut,
        Error::LargeResponseHeader(..) => FetchError::TooLarge,
        // Their own words can quote the address, which is to stay out of replays.
        Error::Http(_) | Error::BadUri(_) => {
            FetchError::Connection("the address is not valid".into())
        }
        Error::Io(cause) => FetchError::Connection(cause.to_string()),
        other => FetchError::Connection(other.to_string()),
    }
}
