//! `--out` and `--frames`: a run as a picture, an animation or a folder of pictures.

mod frames;
mod output_file;

use super::options::has_extension;
use crate::Headless;
use emberloop_core::{Error, Result};
use emberloop_platform::Inputs;
use output_file::OutputFile;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

pub(crate) struct Capture {
    path: PathBuf,
    format: Format,
}

enum Format {
    Png(OutputFile),
    Frames,
    #[cfg(feature = "gif")]
    Gif(Box<emberloop_canvas::GifWriter>, OutputFile),
}

impl Format {
    #[cfg(feature = "gif")]
    fn gif(file: OutputFile, fps: f64) -> Result<Self> {
        Ok(Self::Gif(Box::new(emberloop_canvas::GifWriter::new(fps)), file))
    }

    #[cfg(not(feature = "gif"))]
    fn gif(_: OutputFile, _fps: f64) -> Result<Self> {
        Err(emberloop_core::missing_feature("writing a GIF", "gif"))
    }
}

fn failure(path: &Path, cause: io::Error) -> Error {
    Error::new(format!("cannot write {}: {cause}", path.display()))
}

impl Capture {
    pub fn create(path: &Path, fps: f64) -> Result<Self> {
        let file = OutputFile::create(path).map_err(|cause| failure(path, cause))?;
        let format = match has_extension(path, "gif") {
            true => Format::gif(file, fps)?,
            false => Format::Png(file),
        };
        Ok(Self { path: path.to_owned(), format })
    }

    pub fn frames(folder: &Path) -> Result<Self> {
        std::fs::create_dir_all(folder).map_err(|cause| failure(folder, cause))?;
        Ok(Self { path: folder.to_owned(), format: Format::Frames })
    }

    /// Clears away an earlier run's frames. It comes once the game has loaded what it starts with.
    pub fn begin(&self, inputs: &Inputs) -> Result<()> {
        inputs.check(&self.path).map_err(|cause| failure(&self.path, cause))?;
        if matches!(self.format, Format::Frames) {
            let earlier =
                frames::earlier(&self.path).map_err(|cause| failure(&self.path, cause))?;
            let for_each = |act: &dyn Fn(&Path) -> io::Result<()>| {
                earlier.iter().try_for_each(|file| act(file).map_err(|cause| failure(file, cause)))
            };
            for_each(&|file| inputs.check(file))?;
            for_each(&|file| std::fs::remove_file(file))?;
        }
        Ok(())
    }

    /// Offers the run's frame number `index`, counted from 0.
    pub fn add_frame(&mut self, index: u64, run: &mut Headless, inputs: &Inputs) -> Result<()> {
        match &mut self.format {
            #[cfg(feature = "gif")]
            Format::Gif(animation, file) if animation.wants(index) => {
                animation.push(run.screenshot(), file).map_err(|cause| failure(&self.path, cause))
            }
            Format::Frames => {
                let (path, png) = (frames::path(&self.path, index), run.screenshot().encode_png()?);
                (inputs.check(&path).and_then(|()| std::fs::write(&path, png)))
                    .map_err(|cause| failure(&path, cause))
            }
            _ => Ok(()),
        }
    }

    pub fn finish(self, run: &mut Headless, inputs: &Inputs) -> Result<()> {
        inputs.check(&self.path).map_err(|cause| failure(&self.path, cause))?;
        let written = match self.format {
            Format::Frames => return Ok(()),
            Format::Png(mut file) => file.write_all(&run.screenshot().encode_png()?).map(|()| file),
            #[cfg(feature = "gif")]
            Format::Gif(animation, mut file) => animation.finish(&mut file).map(|()| file),
        };
        written.and_then(OutputFile::commit).map_err(|cause| failure(&self.path, cause))
    }
}
