//! Redirections, by the Fetch standard's rules. ureq's own turn a `PUT` into a `GET`, which loses it.

use emberloop_core::http::SentRequest;
use ureq::http::Uri;

/// Makes `request` the one that this answer asks for, and gives whether the answer asks for any.
pub(super) fn follow(request: &mut SentRequest, from: &Uri, status: u16, location: &str) -> bool {
    if !matches!(status, 301..=303 | 307 | 308) {
        return false;
    }
    if status == 303 || status < 303 && request.method == "POST" {
        (request.method, request.body) = ("GET", Vec::new());
        request.headers.retain(|(name, _)| !name.starts_with("content-"));
    }
    request.url = resolve(from, location);
    let is_same_origin =
        |to: Uri| (to.scheme(), to.authority()) == (from.scheme(), from.authority());
    if !request.url.parse().is_ok_and(is_same_origin) {
        request.headers.retain(|(name, _)| name != "authorization" && name != "cookie");
    }
    true
}

fn resolve(from: &Uri, location: &str) -> String {
    let location = location.split('#').next().unwrap_or_default().replace(' ', "%20");
    let (scheme, path) = (from.scheme_str().unwrap_or_default(), from.path());
    let server = from.authority().map_or("", |authority| authority.as_str());
    match location.as_bytes() {
        _ if location.split(['/', '?']).next().is_some_and(|first| first.contains(':')) => location,
        [b'/', b'/', ..] => format!("{scheme}:{location}"),
        [b'/', ..] => format!("{scheme}://{server}{location}"),
        [] | [b'?', ..] => format!("{scheme}://{server}{path}{location}"),
        _ => {
            let folder = path.rsplit_once('/').unwrap_or_default().0;
            format!("{scheme}://{server}{folder}/{location}")
        }
    }
}

#[test]
fn a_location_is_relative_to_the_address_that_gave_it() {
    let from = Uri::from_static("https://a.test:8/b/c?d");
    for (location, whole) in [
        ("http://e.test/f#g", "http://e.test/f"),
        ("//e.test", "https://e.test"),
        ("/e f", "https://a.test:8/e%20f"),
        ("?at=1:30", "https://a.test:8/b/c?at=1:30"),
        ("e/f:g", "https://a.test:8/b/e/f:g"),
    ] {
        assert_eq!(resolve(&from, location), whole);
    }
}
