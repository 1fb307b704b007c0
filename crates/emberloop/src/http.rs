//! Requests to servers, with the `http` feature. Start at `Tick::fetch`.

#[cfg(not(feature = "http"))]
pub use crate::missing::http::*;
#[cfg(feature = "http")]
pub use emberloop_core::http::{Fetch, FetchError, Request, Response, SentRequest};
