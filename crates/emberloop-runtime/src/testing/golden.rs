//! Pictures that a test expects.

use emberloop_canvas::Image;
use emberloop_core::{Color, Error, Result};
use std::path::{Path, PathBuf};

const UPDATE: &str = "EMBERLOOP_UPDATE_GOLDEN";

/// A PNG that a frame has to match.
///
/// With `EMBERLOOP_UPDATE_GOLDEN=1` in the environment, the frame is written in its place. Otherwise
/// a frame that differs is left beside it as `NAME.actual.png`, with `NAME.difference.png`, which
/// shows in red where.
#[derive(Clone, Debug)]
#[must_use]
pub struct Golden {
    path: PathBuf,
    channel: u8,
    share: f64,
    updates: bool,
}

impl Golden {
    /// The picture at `path`, which in a test counts from the package's folder.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        let updates =
            std::env::var_os(UPDATE).is_some_and(|value| !value.is_empty() && value != "0");
        Self { path: path.into(), channel: 8, share: 0.0005, updates }
    }

    /// Lets each channel differ by up to `channel` of 255, and this `share` of the pixels, from 0
    /// to 1, by more. The defaults of 8 and 0.0005 allow for other processors.
    pub fn tolerance(self, channel: u8, share: f64) -> Self {
        Self { channel, share, ..self }
    }

    /// Whether to write the frame as the picture, whatever the environment says.
    pub fn update(self, updates: bool) -> Self {
        Self { updates, ..self }
    }

    /// Compares a [screenshot](crate::Headless::screenshot) with it.
    pub fn check(&self, frame: &Image) -> Result<()> {
        let [actual, difference] =
            ["actual.png", "difference.png"].map(|ending| self.path.with_extension(ending));
        // They are absent unless the last run failed.
        [&actual, &difference].into_iter().for_each(|stale| _ = std::fs::remove_file(stale));
        if self.updates {
            return write(&self.path, frame);
        }
        let compare = || -> Result<()> {
            let golden = Image::decode(&std::fs::read(&self.path)?)?;
            let (width, height) = (frame.width(), frame.height());
            if golden.size() != frame.size() {
                return Err(Error::new(format!(
                    "it is {}x{}, and the frame is {width}x{height}",
                    golden.width(),
                    golden.height()
                )));
            }
            let mut wrong = 0u64;
            let map = Image::from_fn(width, height, |x, y| {
                let [wanted, seen] = [&golden, frame]
                    .map(|image| image.pixmap().get(x as i32, y as i32).to_le_bytes());
                let is_wrong = wanted
                    .iter()
                    .zip(seen)
                    .any(|(wanted, seen)| wanted.abs_diff(seen) > self.channel);
                let grey = f32::from(wanted[1]) / 765.0;
                wrong += u64::from(is_wrong);
                if is_wrong { Color::hex(0xff0000) } else { Color::rgb(grey, grey, grey) }
            })?;
            if wrong as f64 <= self.share * f64::from(width) * f64::from(height) {
                return Ok(());
            }
            write(&difference, &map)?;
            Err(Error::new(format!(
                "{wrong} pixels differ by more than {}, as {} shows",
                self.channel,
                difference.display()
            )))
        };
        compare().or_else(|cause| {
            write(&actual, frame)?;
            let (path, actual) = (self.path.display(), actual.display());
            Err(Error::new(format!(
                "{path}: {cause}. The frame is in {actual}; to accept it, run again with {UPDATE}=1"
            )))
        })
    }
}

fn write(path: &Path, image: &Image) -> Result<()> {
    let bytes = image.encode_png()?;
    let written = path
        .parent()
        .map_or(Ok(()), std::fs::create_dir_all)
        .and_then(|()| std::fs::write(path, bytes));
    written.map_err(|cause| Error::new(format!("cannot write {}: {cause}", path.display())))
}
