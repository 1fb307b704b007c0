//! What a game asks of a server.

use crate::url::{clean_url, encode_url_component};

const MAX_BODY_BYTES: usize = 1 << 20;
const MAX_HEADER_BYTES: usize = 16 << 10;
const MAX_TIMEOUT: f32 = 300.0;
/// These describe the connection, so the host writes them.
const HOSTS_OWN: [&str; 4] = ["connection", "content-length", "host", "transfer-encoding"];

/// A request for [`Tick::fetch`](crate::Tick::fetch). Its address is a whole one, with `https://`
/// or `http://`. A mistake in it becomes the answer's error.
#[derive(Clone, Debug)]
#[must_use]
pub struct Request {
    sent: SentRequest,
    problem: Option<String>,
}

/// A request as it leaves the game, for a test to look at and answer.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SentRequest {
    /// How many requests the game had made before it.
    pub number: u32,
    /// `"GET"`, `"POST"`, `"PUT"` or `"DELETE"`.
    pub method: &'static str,
    /// The address, with spaces and all that is not ASCII escaped.
    pub url: String,
    /// Each header's name, in lower case, and its value.
    pub headers: Vec<(String, String)>,
    /// What it carries.
    pub body: Vec<u8>,
    /// The seconds within which the whole answer must come.
    pub timeout: f32,
}

impl Request {
    fn new(method: &'static str, url: &str) -> Self {
        let (url, headers, body) = (url.into(), Vec::new(), Vec::new());
        let sent = SentRequest { number: 0, method, url, headers, body, timeout: 30.0 };
        Self { sent, problem: None }
    }

    /// A `GET`, which has no body.
    pub fn get(url: impl AsRef<str>) -> Self {
        Self::new("GET", url.as_ref())
    }

    /// A `POST`.
    pub fn post(url: impl AsRef<str>) -> Self {
        Self::new("POST", url.as_ref())
    }

    /// A `PUT`.
    pub fn put(url: impl AsRef<str>) -> Self {
        Self::new("PUT", url.as_ref())
    }

    /// A `DELETE`, which has no body.
    pub fn delete(url: impl AsRef<str>) -> Self {
        Self::new("DELETE", url.as_ref())
    }

    /// Adds a parameter to the address. Any text is safe here.
    pub fn query(mut self, name: &str, value: impl std::fmt::Display) -> Self {
        let url = self.sent.url.trim().split('#').next().unwrap_or_default();
        let [name, value] = [name, &value.to_string()].map(encode_url_component);
        self.sent.url = format!("{url}{}{name}={value}", if url.contains('?') { '&' } else { '?' });
        self
    }

    /// Sets a header, in place of any of that name. Both are ASCII, and all together at most 16 KiB.
    pub fn header(mut self, name: &str, value: impl AsRef<str>) -> Self {
        let name = name.to_ascii_lowercase();
        self.sent.headers.retain(|(other, _)| *other != name);
        self.sent.headers.push((name, value.as_ref().trim().into()));
        self
    }

    /// Sets the body, of up to 1 MiB. Unless a header says otherwise, its type is plain text if it
    /// is UTF-8, and else `application/octet-stream`.
    pub fn body(mut self, body: impl Into<Vec<u8>>) -> Self {
        self.sent.body = body.into();
        self
    }

    /// Sets the body to a value as JSON, and its type to match.
    pub fn json(mut self, value: &(impl serde_core::Serialize + ?Sized)) -> Self {
        match serde_json::to_vec(value) {
            Ok(json) => self.sent.body = json,
            Err(error) => self.problem = Some(format!("its body cannot be JSON: {error}")),
        }
        self.header("content-type", "application/json")
    }

    /// Sets the seconds within which the whole answer must come, up to 300. The default is 30.
    pub fn timeout(mut self, seconds: f32) -> Self {
        self.sent.timeout = seconds;
        self
    }

    /// Refuses what any host would, so that all behave alike.
    pub(super) fn check(self, number: u32) -> Result<SentRequest, String> {
        let mut sent = self.problem.map_or(Ok(SentRequest { number, ..self.sent }), Err)?;
        sent.url = clean_url(&sent.url, &["https://", "http://"])?;
        if !(sent.timeout > 0.0 && sent.timeout <= MAX_TIMEOUT) {
            return Err(format!("its timeout must be over 0 and at most {MAX_TIMEOUT} seconds"));
        }
        if sent.body.len() > MAX_BODY_BYTES {
            return Err(format!(
                "its body of {} bytes is over the limit of 1 MiB",
                sent.body.len()
            ));
        }
        if !sent.body.is_empty() && matches!(sent.method, "GET" | "DELETE") {
            return Err(format!("a {} cannot have a body", sent.method));
        }
        let lengths = sent.headers.iter().map(|(name, value)| name.len() + value.len() + 4);
        if lengths.sum::<usize>() > MAX_HEADER_BYTES {
            return Err("its headers are over the limit of 16 KiB".into());
        }
        sent.headers.iter().try_for_each(|(name, value)| check_header(name, value))?;
        if !sent.body.is_empty() && sent.header("content-type").is_none() {
            let kind = match str::from_utf8(&sent.body) {
                Ok(_) => "text/plain;charset=UTF-8",
                Err(_) => "application/octet-stream",
            };
            sent.headers.push(("content-type".into(), kind.into()));
        }
        Ok(sent)
    }
}

fn check_header(name: &str, value: &str) -> Result<(), String> {
    let is_token = |byte: u8| byte.is_ascii_alphanumeric() || b"!#$%&'*+-.^_`|~".contains(&byte);
    let cause = if name.is_empty() || !name.bytes().all(is_token) {
        "has no valid name"
    } else if !value.bytes().all(|byte| byte.is_ascii_graphic() || byte == b' ') {
        "must be one line of ASCII"
    } else if HOSTS_OWN.contains(&name) {
        "is set by the host"
    } else {
        return Ok(());
    };
    Err(format!("its header {name:?} {cause}"))
}

impl SentRequest {
    /// The value of the header of this name, in any case.
    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.iter().find(|it| it.0.eq_ignore_ascii_case(name)).map(|it| &*it.1)
    }
}
