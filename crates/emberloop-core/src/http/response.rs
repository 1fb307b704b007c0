//! What comes of a request.

use super::{MAX_HEADER_BYTES, MAX_RESPONSE_BYTES};
use crate::{Error, HttpAnswer, StateHash, StateHasher};
use std::sync::Arc;

/// A server's answer, whatever its status. Clones share the body.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Response {
    status: u16,
    /// A line of `name:value` for each.
    headers: String,
    body: Arc<[u8]>,
    /// Kept, since a game's state is hashed in every tick.
    body_hash: u64,
}

impl Response {
    /// One for a test to answer with. The status is kept within 100 to 999.
    pub fn new(status: u16, body: impl AsRef<[u8]>) -> Self {
        Self::of(status.clamp(100, 999), String::new(), body.as_ref().into())
    }

    fn of(status: u16, headers: String, body: Arc<[u8]>) -> Self {
        let (mut hasher, (words, rest)) = (StateHasher::new(), body.as_chunks());
        words.iter().for_each(|word| hasher.add(&u64::from_le_bytes(*word)));
        hasher.add(rest);
        Self { status, headers, body, body_hash: hasher.finish() }
    }

    /// Adds a header, for a test.
    #[must_use]
    pub fn with_header(mut self, name: &str, value: &str) -> Self {
        self.headers += &format!("{}:{value}\n", name.to_ascii_lowercase());
        self
    }

    /// The status, such as 200 or 404. Redirections have been followed.
    pub fn status(&self) -> u16 {
        self.status
    }

    /// Whether the status is from 200 to 299.
    pub fn is_success(&self) -> bool {
        self.status / 100 == 2
    }

    /// Each header's name, in lower case, and its value. Cookies are left out, and a browser hides
    /// those that another site has not chosen to show.
    pub fn headers(&self) -> impl Iterator<Item = (&str, &str)> {
        self.headers.lines().filter_map(|line| line.split_once(':'))
    }

    /// The value of the header of this name, in any case.
    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers().find(|it| it.0.eq_ignore_ascii_case(name)).map(|it| it.1)
    }

    /// The body, after any decompression.
    pub fn bytes(&self) -> &[u8] {
        &self.body
    }

    /// The body as UTF-8, without any byte order mark. What is not UTF-8 becomes U+FFFD.
    pub fn text(&self) -> String {
        String::from_utf8_lossy(self.unmarked()).into()
    }

    /// The body as a value in JSON.
    pub fn json<T: serde_core::de::DeserializeOwned>(&self) -> Result<T, Error> {
        serde_json::from_slice(self.unmarked()).map_err(|cause| {
            Error::new(format!(
                "the answer, of status {}, is not the JSON wanted: {cause}",
                self.status
            ))
        })
    }

    fn unmarked(&self) -> &[u8] {
        self.body.strip_prefix(b"\xef\xbb\xbf").unwrap_or(&self.body)
    }
}

impl StateHash for Response {
    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.add(&(self.status, &self.headers, self.body_hash));
    }
}

/// Why a request has no answer.
#[derive(Clone, Debug, PartialEq, Eq, StateHash, thiserror::Error)]
#[non_exhaustive]
pub enum FetchError {
    /// The server could not be reached or trusted, or the connection broke. With the host's words.
    #[error("the connection failed: {0}")]
    Connection(String),
    /// The whole answer did not come within the request's timeout.
    #[error("the server did not answer in time")]
    TimedOut,
    /// The answer's body is over 4 MiB, or its headers are over 64 KiB.
    #[error("the answer is over the limit of 4 MiB, or 64 KiB of headers")]
    TooLarge,
    /// The request has a mistake in it, or too many were waiting, and it was not sent.
    #[error("the request was not sent: {0}")]
    NotSent(String),
}

impl HttpAnswer {
    /// What is recorded of an outcome: nothing over the limits, and no cookies.
    pub fn new(request: u32, outcome: Result<Response, FetchError>) -> Self {
        match outcome {
            Ok(response) => {
                Self::from_host(request, response.status, &response.headers, &response.body)
            }
            Err(FetchError::Connection(cause)) => Self::from_host(request, 0, &cause, &[]),
            Err(FetchError::TimedOut) => Self::from_host(request, 1, "", &[]),
            Err(FetchError::TooLarge) => Self::from_host(request, 2, "", &[]),
            Err(FetchError::NotSent(cause)) => Self::from_host(request, 3, &cause, &[]),
        }
    }

    /// The same, from the fields as a host has them.
    pub fn from_host(request: u32, status: u16, text: &str, body: &[u8]) -> Self {
        if body.len() > MAX_RESPONSE_BYTES || text.len() > MAX_HEADER_BYTES {
            return Self::new(request, Err(FetchError::TooLarge));
        }
        let headers = text.lines().filter_map(|line| line.split_once(':'));
        let headers = headers.map(|(name, value)| (name.trim().to_ascii_lowercase(), value.trim()));
        let lines = headers
            .filter(|it| it.0 != "set-cookie")
            .map(|(name, value)| name + ":" + value + "\n");
        let text = if status < 100 { text.into() } else { lines.collect() };
        Self { request, status, text, body: body.into() }
    }

    pub(super) fn outcome(&self) -> Result<Response, FetchError> {
        match self.status {
            1 => Err(FetchError::TimedOut),
            2 => Err(FetchError::TooLarge),
            3 => Err(FetchError::NotSent(self.text.clone())),
            ..100 => Err(FetchError::Connection(self.text.clone())),
            status => Ok(Response::of(status, self.text.clone(), self.body.clone())),
        }
    }
}
