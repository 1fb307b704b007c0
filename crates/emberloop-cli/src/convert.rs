//! `emberloop convert`: rewrites another tool's effect in our format.

use crate::build::hash;
use crate::file::GivenFile;
use crate::print;
use emberloop::particles::Effect;
use emberloop::{Error, Result};
use emberloop_import::ImportedEffect;
use std::fs;
use std::path::{Path, PathBuf};

/// The last line of what it writes has the hash of the rest, which shows whether that has been edited.
const SEAL: &str = "# emberloop convert ";

#[derive(clap::Args)]
pub struct Args {
    /// A Particle Designer or Cocos plist, a Starling pex, or a PixiJS emitter
    file: PathBuf,
    /// The effect file to write. Its textures go beside it, and replace no other file
    #[arg(long, value_name = "FILE.toml", value_parser = toml_path)]
    out: PathBuf,
    /// Replace that file even if it was written or edited by hand
    #[arg(long)]
    force: bool,
}

fn toml_path(text: &str) -> Result<PathBuf, &'static str> {
    let is_toml =
        Path::new(text).extension().is_some_and(|ending| ending.eq_ignore_ascii_case("toml"));
    if is_toml { Ok(text.into()) } else { Err("the name must end in .toml") }
}

pub fn run(Args { file, out, force }: Args) -> Result<()> {
    let file = GivenFile::read(file)?;
    file.load::<Effect>()?;
    if !emberloop_import::is_foreign(&file.bytes) {
        return Err(file.fail("it is in Emberloop's format already"));
    }
    if fs::canonicalize(&out)
        .is_ok_and(|out| fs::canonicalize(&file.path).is_ok_and(|given| given == out))
    {
        return Err(file.fail("--out would replace it"));
    }
    if !force && !is_replaceable(&out) {
        return Err(Error::new(format!(
            "{} is there already, and is not as this command wrote it; --force replaces it",
            out.display()
        )));
    }
    file.with(|effect: &ImportedEffect, _| {
        let failure =
            |path: &Path, cause| Error::new(format!("cannot write {}: {cause}", path.display()));
        out.parent().map_or(Ok(()), fs::create_dir_all).map_err(|cause| failure(&out, cause))?;
        let mut names = Vec::new();
        for image in &effect.textures {
            let png = image.encode_png()?;
            let name = free_name(&out.with_extension("png"), &png, |_| false);
            let path = out.with_file_name(&name);
            fs::write(&path, png).map_err(|cause| failure(&path, cause))?;
            names.push(name);
        }
        let text = effect.to_toml(|index| names[index].clone()) + "\n";
        fs::write(&out, format!("{text}{SEAL}{:016x}\n", hash(text.as_bytes())))
            .map_err(|cause| failure(&out, cause))?;
        print(format!("Wrote {}, with {}", out.display(), names.join(", ")))
    })
}

fn is_replaceable(out: &Path) -> bool {
    let is_untouched = |text: &str| {
        let sealed = text.rsplit_once(SEAL);
        text.is_empty()
            || sealed.is_some_and(|(rest, seal)| {
                u64::from_str_radix(seal.trim(), 16) == Ok(hash(rest.as_bytes()))
            })
    };
    // What is no file gets the system's own refusal.
    !out.is_file() || fs::read_to_string(out).is_ok_and(|text| is_untouched(&text))
}

/// The name of `like`, with a number if that is reserved or a different file has it.
pub fn free_name(like: &Path, contents: &[u8], is_reserved: impl Fn(&str) -> bool) -> String {
    let [stem, ending] = [like.file_stem(), like.extension()].map(|part| {
        let part = part.unwrap_or_default().to_string_lossy();
        part.replace(|letter: char| letter.is_control() || ":\\".contains(letter), "_")
    });
    let mut names = (1..).map(|number| match number {
        1 => format!("{stem}.{ending}"),
        _ => format!("{stem}-{number}.{ending}"),
    });
    let suits = |name: &String| !is_reserved(name) && is_free(&like.with_file_name(name), contents);
    names.find(suits).unwrap_or_default()
}

/// Whether writing there would lose nothing.
pub fn is_free(path: &Path, contents: &[u8]) -> bool {
    path.symlink_metadata().map_or(true, |found| {
        found.is_file() && fs::read(path).is_ok_and(|found| found == contents)
    })
}
