//! `cargo xtask e2e`: drives the real build on a host, and checks what it shows.

mod demos;
mod desktop;
mod editor;
pub mod errand;
pub mod har;
mod install;
pub mod keeping;
mod lost_surface;
mod npm;
pub mod ohos;
mod server;
mod shooter;
mod site;
pub mod steps;
pub mod typing;
pub mod web;

use anyhow::{Result, bail};

/// Runs every check for `host`, and fails at the first that does not hold.
pub fn run(host: &str, aarch64: bool, web: &steps::Options) -> Result<()> {
    match host {
        _ if host != "web" && web.shipping => bail!("--shipping goes with web alone"),
        _ if !matches!(host, "web" | "npm") && web.firefox => {
            bail!("--firefox goes with web and npm alone")
        }
        _ if !matches!(host, "web" | "npm" | "har" | "editor") && !web.only.is_empty() => {
            bail!("--only goes with web, npm, har and editor alone")
        }
        "ohos" => ohos::run(if aarch64 { "aarch64" } else { "x86_64" }),
        _ if aarch64 => bail!("--aarch64 goes with ohos alone"),
        "desktop" => desktop::run(),
        "ime" => typing::run_input_method(),
        "install" => install::run(),
        "web" => web::run(web),
        "npm" => npm::run(web),
        "editor" => editor::run(&web.only),
        "site" => site::run(),
        "har" => har::run(&web.only),
        _ => bail!("there is no host called {host}"),
    }
}
