//! Serves a site to this machine alone.

use emberloop::{Error, Result};
use std::fs::File;
use std::path::{Component, Path, PathBuf};
use tiny_http::{Header, Response, Server};

pub fn bind(port: u16) -> Result<Server> {
    Server::http(("127.0.0.1", port)).map_err(|cause| {
        Error::new(format!("cannot serve on port {port}: {cause}; choose another with --port"))
    })
}

pub fn run(server: &Server, folder: &Path) -> Result<()> {
    crate::print(format!("serving it at http://{}/ until Ctrl+C", server.server_addr()))?;
    for request in server.incoming_requests() {
        let found =
            file_for(folder, request.url()).and_then(|path| Some((File::open(&path).ok()?, path)));
        // A slow reader must not hold up the others, and one that has gone is no failure.
        std::thread::spawn(move || match found {
            Some((file, path)) => {
                let headers = [("Content-Type", media_type(&path)), ("Cache-Control", "no-store")];
                let headers = headers
                    .into_iter()
                    .filter_map(|(name, value)| Header::from_bytes(name, value).ok());
                request.respond(headers.fold(Response::from_file(file), Response::with_header))
            }
            None => request.respond(Response::from_string("not found").with_status_code(404)),
        });
    }
    Ok(())
}

/// A part of an address, with its escapes undone.
pub fn decoded(text: &str) -> Option<String> {
    Some(percent_encoding::percent_decode_str(text).decode_utf8().ok()?.into())
}

/// The file that an address names, if it is within `folder`.
pub fn file_for(folder: &Path, url: &str) -> Option<PathBuf> {
    let name = decoded(url.split(['?', '#']).next()?)?;
    let relative = Path::new(name.trim_start_matches('/'));
    let path = relative
        .components()
        .all(|part| matches!(part, Component::Normal(_)))
        .then(|| folder.join(relative))?;
    Some(if path.is_dir() { path.join("index.html") } else { path }).filter(|path| path.is_file())
}

pub fn media_type(path: &Path) -> &'static str {
    match &*path.extension().unwrap_or_default().to_string_lossy().to_lowercase() {
        "html" => "text/html; charset=utf-8",
        "js" | "mjs" => "text/javascript; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "json" => "application/json",
        "wasm" => "application/wasm",
        "png" => "image/png",
        "jpg" | "jpeg" => "image/jpeg",
        "webp" => "image/webp",
        "txt" => "text/plain; charset=utf-8",
        "svg" => "image/svg+xml",
        _ => "application/octet-stream",
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn an_address_cannot_leave_the_folder() {
        let root = tempfile::tempdir().unwrap();
        let site = root.path().join("site");
        std::fs::create_dir(&site).unwrap();
        for name in ["secret", "site/index.html", "site/星 1.png"] {
            std::fs::write(root.path().join(name), "").unwrap();
        }
        let found = |url| super::file_for(&site, url);
        assert_eq!(found("/?seed=1"), Some(site.join("index.html")));
        assert_eq!(found("/%E6%98%9F%201.png"), Some(site.join("星 1.png")));
        assert_eq!(
            ["/../secret", "/%2e%2e/secret", "/..%2fsecret", "/%", "/%é", "/none"].map(found),
            [const { None }; 6]
        );
    }
}
