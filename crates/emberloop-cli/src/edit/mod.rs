//! `emberloop edit`: serves the effect editor to this machine, and saves its work to one file.

mod file;
mod server;
mod site;

use crate::{print, serve};
use emberloop::{Error, Result};
use file::EditedFile;
use server::Editor;
use std::path::PathBuf;

/// A browser keeps unsaved work by the page's address, so the port should seldom change.
const USUAL_PORTS: std::ops::Range<u16> = 8090..8110;

#[derive(clap::Args)]
pub struct Args {
    /// The effect to edit. One that is not there is made by the first save. Another tool's is only read
    file: Option<PathBuf>,
    /// The port to serve on; 0 takes any that is free [default: the first from 8090]
    #[arg(long)]
    port: Option<u16>,
    /// Only print the address, and open no browser
    #[arg(long)]
    no_open: bool,
    /// The folder that `cargo xtask package editor` wrote [default: built from this command's source]
    #[arg(long, value_name = "DIR")]
    site: Option<PathBuf>,
}

pub fn run(Args { file, port, no_open, site }: Args) -> Result<()> {
    let file = file.map(EditedFile::open).transpose()?;
    let site = site::find(site)?;
    let server = match port {
        Some(port) => serve::bind(port)?,
        None => USUAL_PORTS
            .into_iter()
            .find_map(|it| serve::bind(it).ok())
            .map_or_else(|| serve::bind(0), Ok)?,
    };
    let mut key = [0; 16];
    getrandom::fill(&mut key).map_err(|cause| Error::new(format!("cannot make a key: {cause}")))?;
    let key = format!("{:032x}", u128::from_le_bytes(key));
    let query = if file.is_some() { format!("?key={key}") } else { String::new() };
    let address = format!("http://{}/{query}", server.server_addr());
    print(format!("the editor is at {address} until Ctrl+C"))?;
    if !no_open {
        emberloop_platform_desktop::open_link(address);
    }
    let port = server.server_addr().to_ip().map_or(0, |address| address.port());
    let editor = Editor { site, port, key, file };
    std::thread::scope(|scope| {
        // A slow reader must not hold up the others.
        server.incoming_requests().for_each(|request| _ = scope.spawn(|| editor.answer(request)));
    });
    Ok(())
}
