//! Answers the editor's page, and no other.

use super::file::{EditedFile, Save, Saved};
use crate::serve::{decoded, file_for, media_type};
use serde_json::{Value, json};
use std::io::Read;
use std::path::PathBuf;
use tiny_http::{Header, Method, Request, Response};

/// The most that one save may send.
const MOST_BYTES: usize = 128 << 20;

/// A status, a media type and a body.
type Answer = (u16, &'static str, Vec<u8>);

pub struct Editor {
    pub site: PathBuf,
    pub port: u16,
    /// Only the page that was opened with this can reach the file.
    pub key: String,
    pub file: Option<EditedFile>,
}

fn refusal(status: u16, cause: impl ToString) -> Answer {
    (status, "text/plain; charset=utf-8", cause.to_string().into())
}

fn reply(status: u16, body: Value) -> Answer {
    (status, "application/json", body.to_string().into())
}

fn header<'a>(request: &'a Request, name: &'static str) -> Option<&'a str> {
    request.headers().iter().find(|it| it.field.equiv(name)).map(|it| it.value.as_str())
}

impl Editor {
    pub fn answer(&self, mut request: Request) {
        let (status, kind, body) = self.route(&mut request);
        let headers = [
            ("Content-Type", kind),
            ("Cache-Control", "no-store"),
            ("Cross-Origin-Resource-Policy", "same-origin"),
            ("X-Content-Type-Options", "nosniff"),
            ("X-Frame-Options", "DENY"),
        ];
        let headers =
            headers.into_iter().filter_map(|(name, it)| Header::from_bytes(name, it).ok());
        let response = Response::from_data(body).with_status_code(status);
        // A page that has closed is no failure.
        let _ = request.respond(headers.fold(response, Response::with_header));
    }

    /// Another site can point a name of its own at this machine, so the host is checked too.
    fn is_ours(&self, request: &Request) -> bool {
        let Some(host) = header(request, "Host") else { return false };
        let name = host.strip_suffix(&format!(":{}", self.port)).unwrap_or(host);
        let is_link = header(request, "Sec-Fetch-Dest") == Some("document");
        matches!(name, "127.0.0.1" | "localhost")
            && header(request, "Origin").is_none_or(|origin| origin == format!("http://{host}"))
            && (is_link || matches!(header(request, "Sec-Fetch-Site"), None | Some("same-origin")))
    }

    fn route(&self, request: &mut Request) -> Answer {
        if !self.is_ours(request) {
            return refusal(403, "the editor answers only its own page");
        }
        let (method, url) = (request.method().clone(), request.url().to_owned());
        let Some(call) = url.strip_prefix("/api/") else {
            let path = file_for(&self.site, &url).filter(|_| method == Method::Get);
            let found = path.and_then(|path| Some((media_type(&path), std::fs::read(path).ok()?)));
            return found.map_or(refusal(404, "not found"), |(kind, bytes)| (200, kind, bytes));
        };
        let has_key = header(request, "X-Emberloop-Key") == Some(&self.key);
        let Some(file) = self.file.as_ref().filter(|_| has_key) else {
            return refusal(
                403,
                "open the address that `emberloop edit` printed when it last started",
            );
        };
        let outcome = match (method, call, call.strip_prefix("file/").and_then(decoded)) {
            (Method::Get, "state", _) => file.state().map(|state| reply(200, state)),
            (Method::Get, _, Some(name)) => Ok(match file.read(&name) {
                Some(bytes) => (200, "application/octet-stream", bytes),
                None => refusal(404, "there is no such file"),
            }),
            (Method::Put, "file", _) => return save(file, request),
            _ => Ok(refusal(404, "not found")),
        };
        outcome.unwrap_or_else(|error| refusal(500, error))
    }
}

fn save(file: &EditedFile, request: &mut Request) -> Answer {
    let mut body = Vec::new();
    let read = request.as_reader().take(MOST_BYTES as u64 + 1).read_to_end(&mut body);
    if body.len() > MOST_BYTES {
        return refusal(413, format!("one save may send at most {} MiB", MOST_BYTES >> 20));
    }
    let Some(save) = read.ok().and_then(|_| Save::parse(&body)) else {
        return refusal(400, "this is not a save");
    };
    match file.save(&save) {
        Ok(Saved::Written(version)) => reply(200, json!({ "version": version })),
        Ok(Saved::Changed(version)) => reply(409, json!({ "version": version })),
        Ok(Saved::NameTaken { texture, free }) => {
            reply(409, json!({ "texture": texture, "free": free }))
        }
        Err(error) => refusal(422, error),
    }
}
