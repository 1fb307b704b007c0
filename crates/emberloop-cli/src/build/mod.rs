//! `emberloop build`: the game in the current folder, for a host that is not the desktop.

mod cargo;
mod fonts;
mod ohos;
mod output;
mod project;
mod web;

pub use output::hash;

use emberloop::{Error, Result};
use std::path::Path;

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    host: Host,
}

#[derive(clap::Subcommand)]
enum Host {
    /// Write a static site that plays it in a browser
    Web(web::Args),
    /// Write a project for DevEco Studio that runs it on HarmonyOS
    Ohos(ohos::Args),
}

pub fn run(Args { host }: Args) -> Result<()> {
    match host {
        Host::Web(arguments) => web::run(arguments),
        Host::Ohos(arguments) => ohos::run(arguments),
    }
}

/// For `map_err`: says what could not be done to which file, as in `cannot("read", path)`.
pub fn cannot<'a>(verb: &'a str, path: &'a Path) -> impl Fn(std::io::Error) -> Error + 'a {
    move |cause| Error::new(format!("cannot {verb} {}: {cause}", path.display()))
}
