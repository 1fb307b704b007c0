//! `cargo xtask e2e`: drives the real build on a host, and checks what it shows.

mod desktop;
mod process;
mod x11;

use anyhow::{Result, bail};

/// Runs every check for `host`, and fails at the first that does not hold.
pub fn run(host: &str) -> Result<()> {
    match host {
        "desktop" => desktop::run(),
        _ => bail!("there is no host called {host}; the hosts are: desktop"),
    }
}
