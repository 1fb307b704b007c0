//! A folder of numbered pictures.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

pub(super) fn path(folder: &Path, index: u64) -> PathBuf {
    folder.join(format!("{index:06}.png"))
}

/// The frames of earlier runs. After a gap in the numbers, a file counts only if it is of the first
/// one's size and kind, since `202401.png` may be anything.
pub(super) fn earlier(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut numbers = Vec::new();
    for entry in fs::read_dir(folder)? {
        let file = entry?.path();
        let number = file.file_stem().and_then(|stem| stem.to_str()?.parse().ok());
        numbers.extend(number.filter(|number| path(folder, *number) == file && file.is_file()));
    }
    numbers.sort_unstable();
    let first = png_header(&path(folder, 0));
    let is_frame = |(place, number): &(u64, u64)| {
        place == number || first.is_some() && png_header(&path(folder, *number)) == first
    };
    Ok((0..).zip(numbers).filter(is_frame).map(|(_, number)| path(folder, number)).collect())
}

fn png_header(file: &Path) -> Option<[u8; 33]> {
    let mut header = [0; 33];
    file.is_file().then(|| File::open(file).ok()?.read_exact(&mut header).ok())??;
    Some(header)
}
