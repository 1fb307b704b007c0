//! Addresses that a game gives to its host.

use std::fmt::Write;

const MAX_BYTES: usize = 8000;

/// Makes any text, such as a player's name, safe as one part of an address: `&`, `#`, `/` and the
/// like are escaped, as by JavaScript's `encodeURIComponent`.
pub fn encode_url_component(text: &str) -> String {
    text.bytes().fold(String::new(), |mut all, byte| {
        match byte.is_ascii_alphanumeric() || b"-._~".contains(&byte) {
            true => all.push(byte.into()),
            false => _ = write!(all, "%{byte:02X}"),
        }
        all
    })
}

/// The address in plain ASCII, which every system reads alike and none can take for two words. Each
/// of `schemes` is in lower case, with what must follow it. An error does not quote the address,
/// which may hold a secret.
pub(crate) fn clean_url(url: &str, schemes: &[&str]) -> Result<String, String> {
    let url = url.trim();
    let begins =
        |scheme: &&&str| url.get(..scheme.len()).is_some_and(|s| s.eq_ignore_ascii_case(scheme));
    let Some(scheme) = schemes.iter().find(begins) else {
        return Err(format!("its address must begin with {}", schemes.join(" or ")));
    };
    let (mut clean, rest) = (String::from(*scheme), &url[scheme.len()..]);
    if scheme.ends_with('/') {
        let server = rest.split(['/', '?', '#']).next().unwrap_or_default();
        let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b".-_:[]".contains(&byte);
        if server.is_empty() || !server.bytes().all(is_plain) {
            return Err("its address must name a server, in ASCII and with no user".into());
        }
    }
    for (place, byte) in rest.bytes().enumerate().take(MAX_BYTES) {
        let is_escape = || {
            let digits = rest.as_bytes().get(place + 1..place + 3);
            digits.is_some_and(|digits| digits.iter().all(u8::is_ascii_hexdigit))
        };
        match byte.is_ascii_graphic() && !b"\"<>\\^`{|}".contains(&byte) {
            true if byte != b'%' || is_escape() => clean.push(byte.into()),
            _ => _ = write!(clean, "%{byte:02X}"),
        }
    }
    if clean.len() > MAX_BYTES {
        return Err(format!("its address is over the limit of {MAX_BYTES} bytes"));
    }
    Ok(clean)
}

#[cfg(test)]
mod tests {
    use crate::Rng;

    fn clean(url: &str) -> Result<String, String> {
        super::clean_url(url, &["https://", "mailto:"])
    }

    #[test]
    fn text_is_escaped_once_and_other_schemes_are_refused() {
        let url = clean(" HTTPS://a.test:8/星 \"x\"?q=100%&r=%41#top\n").unwrap();
        assert_eq!(url, "https://a.test:8/%E6%98%9F%20%22x%22?q=100%25&r=%41#top");
        assert_eq!(clean("mailto:me@a.test?body=a\nb").unwrap(), "mailto:me@a.test?body=a%0Ab");
        let long = format!("https://a.test/{}", "x".repeat(8000));
        let servers = ["https://", "https:///x", "https://me@a.test", "https://a.test\\b", &long];
        for url in
            ["", "星星星", "file:///a", "javascript:0", "-x", "a.test"].iter().chain(&servers)
        {
            assert!(clean(url).is_err(), "{url}");
        }
    }

    #[test]
    fn whatever_passes_is_one_word_and_passes_again_unchanged() {
        let (mut rng, letters) = (Rng::new(1), Vec::from_iter("a4F%%/?# \0\n\"'\\星".chars()));
        for _ in 0..2000 {
            let rest = String::from_iter((0..rng.range(0..12)).filter_map(|_| rng.pick(&letters)));
            let url = clean(&format!("https://a.test/{rest}")).unwrap();
            assert!(url.bytes().all(|byte| byte.is_ascii_graphic() && byte != b'"'), "{url}");
            assert_eq!(clean(&url).unwrap(), url);
        }
    }
}
