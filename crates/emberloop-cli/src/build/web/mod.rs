//! `emberloop build web`: a static folder that plays the game.

mod module;
mod order;
mod site;

use super::cargo::BuildOptions;
use super::project::Project;
use emberloop::Result;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    /// The game's folder [default: the current one]
    project: Option<PathBuf>,
    /// Where to write the site [default: dist/web in the game's folder]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Then serve it on localhost
    #[arg(long)]
    serve: bool,
    /// The port to serve on; 0 picks a free one
    #[arg(long, default_value_t = 8000, requires = "serve")]
    port: u16,
    #[command(flatten)]
    build: BuildOptions,
}

pub fn run(arguments: Args) -> Result<()> {
    let project = Project::find(arguments.project.as_deref())?;
    let out = arguments.out.unwrap_or_else(|| project.root.join("dist/web"));
    // All that can fail quickly comes before the compiler.
    let server = arguments.serve.then(|| crate::serve::bind(arguments.port)).transpose()?;
    let mut site = site::Site::gather(&project, &out)?;
    let module = module::build(&project, &arguments.build)?;
    let size = module.wasm.len() as f64 / 1e6;
    site.add_game(&project, module);
    site.write()?;
    crate::print(format!("wrote {}; the wasm has {size:.1} MB before compression", out.display()))?;
    server.map_or(Ok(()), |server| crate::serve::run(&server, &out))
}
