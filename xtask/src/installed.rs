//! The npm package, installed outside the checkout, and served with the pages that try it.

use crate::browser::{Browser, Page};
use crate::process::{output, repository};
use anyhow::{Context, Result, anyhow};
use packager::npm::pack;
use packager::tools::{copy_folder, npm};
use serde_json::Value;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use tiny_http::{Header, Response, Server};

pub struct Installed {
    /// It ends in a slash.
    pub url: String,
    folder: tempfile::TempDir,
    server: Arc<Server>,
}

impl Installed {
    /// Each of `more` is a further folder to serve, and the first part of its addresses.
    pub fn new(more: &[(&str, PathBuf)]) -> Result<Self> {
        let (folder, web) = (tempfile::tempdir()?, repository().join("packages/web"));
        let package = pack(folder.path())?;
        std::fs::write(
            folder.path().join("package.json"),
            r#"{ "private": true, "type": "module" }"#,
        )?;
        output(
            npm().args(["install", "--offline", "--no-audit"]).arg(package).current_dir(&folder),
        )?;
        for name in ["test", "examples"] {
            copy_folder(&web.join(name), &folder.path().join(name))?;
        }

        let server = Arc::new(Server::http("127.0.0.1:0").map_err(|error| anyhow!(error))?);
        let mut roots =
            Vec::from_iter(more.iter().map(|(name, path)| (format!("/{name}/"), path.clone())));
        roots.push(("/".into(), folder.path().into()));
        let serving = server.clone();
        std::thread::spawn(move || serve(&serving, &roots));
        Ok(Self { url: format!("http://{}/", server.server_addr()), folder, server })
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    /// A page from which [`call`] can reach the scripts of `packages/web/test`.
    pub fn open<'a>(&self, browser: &'a Browser) -> Result<Page<'a>> {
        browser.open(&format!("{}test/index.html", self.url), [1280, 720], 1.0)
    }
}

impl Drop for Installed {
    fn drop(&mut self) {
        self.server.unblock();
    }
}

/// Calls a function of one of those scripts. `arguments` is a list: the script, the function, and
/// then that's own.
pub fn call(page: &Page, arguments: Value) -> Result<Value> {
    // A call can outlast the patience of the browser's protocol, so it is not awaited there.
    page.run(&format!(
        "window.outcome = null; run(...{arguments}).then((value) => (outcome = {{ value }}), \
         (error) => (outcome = {{ error: `${{error}}\\n${{error.stack}}` }})); 0"
    ))?;
    let finished = "for (let tries = 0; tries < 2000 && !outcome; tries++) \
        await new Promise((resolve) => setTimeout(resolve, 10)); outcome";
    let mut outcomes = (0..15).map(|_| page.run(finished));
    let outcome = outcomes.find(|it| !matches!(it, Ok(Value::Null)));
    let mut outcome = outcome.context("it did not finish in five minutes")??;
    outcome["error"].take().as_str().map_or(Ok(outcome["value"].take()), |it| Err(anyhow!("{it}")))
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
