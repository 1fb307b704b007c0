//! Builds the editor's site, and prints its folder. `emberloop edit` runs it.

fn main() -> anyhow::Result<()> {
    println!("{}", packager::editor::build(&packager::npm::package()?)?.display());
    Ok(())
}
