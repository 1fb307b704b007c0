//! A web server of plain files, on this computer alone.

use anyhow::{Result, anyhow};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use tiny_http::{Header, Response, Server};

/// It serves until it is dropped.
pub struct Files {
    /// It ends in a slash.
    pub url: String,
    server: Arc<Server>,
}

impl Files {
    /// Each of `roots` is the start of some addresses, and the folder that they are in.
    pub fn serve(roots: Vec<(String, PathBuf)>) -> Result<Self> {
        let server = Arc::new(Server::http("127.0.0.1:0").map_err(|error| anyhow!(error))?);
        let serving = server.clone();
        std::thread::spawn(move || serve(&serving, &roots));
        Ok(Self { url: format!("http://{}/", server.server_addr()), server })
    }
}

impl Drop for Files {
    fn drop(&mut self) {
        self.server.unblock();
    }
}

fn serve(server: &Server, roots: &[(String, PathBuf)]) {
    for request in server.incoming_requests() {
        let address = request.url().split('?').next().unwrap_or_default();
        let address = percent_encoding::percent_decode_str(address).decode_utf8_lossy();
        let path =
            roots.iter().find_map(|(start, root)| Some(root.join(address.strip_prefix(start)?)));
        let path = path.filter(|_| !address.contains("..") && !address.contains("//"));
        // A page that has closed is no failure.
        let _ = match path.as_ref().and_then(|path| Some((path, std::fs::read(path).ok()?))) {
            Some((path, bytes)) => {
                let kind = Header::from_bytes("Content-Type", media_type(path));
                request.respond(
                    kind.into_iter().fold(Response::from_data(bytes), Response::with_header),
                )
            }
            None => request.respond(Response::empty(404)),
        };
    }
}

fn media_type(path: &Path) -> &'static str {
    match path.extension().and_then(|it| it.to_str()) {
        Some("html") => "text/html; charset=utf-8",
        Some("js" | "mjs") => "text/javascript; charset=utf-8",
        Some("css") => "text/css",
        Some("wasm") => "application/wasm",
        Some("svg") => "image/svg+xml",
        _ => "application/octet-stream",
    }
}
