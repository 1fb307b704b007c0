//! The requests that the project's `Network.ets` makes. A listener takes text, so bodies cross in
//! base 64.

use base64::prelude::*;
use emberloop_core::HttpAnswer;
use emberloop_core::http::SentRequest;
use emberloop_platform_ohos::{Outcome, Value};

/// The JSON of a `GameRequest`.
pub(super) fn describe(request: SentRequest) -> String {
    let headers = request.headers.into_iter().map(|(name, value)| (name, value.into()));
    serde_json::json!({
        "number": request.number,
        "method": request.method,
        "url": request.url,
        "headers": serde_json::Map::from_iter(headers),
        "body": BASE64_STANDARD.encode(request.body),
        "timeout": (request.timeout * 1000.0).ceil() as u32,
    })
    .to_string()
}

/// From the arguments of `answer`.
pub(super) fn answer(number: Value, [status, text, body, _]: [Value; 4]) -> Outcome<HttpAnswer> {
    let body = BASE64_STANDARD.decode(body.text()?).map_err(|_| "the body is not in base 64")?;
    Ok(HttpAnswer::from_host(
        number.number()? as u32,
        status.number()? as u16,
        &text.text()?,
        &body,
    ))
}
