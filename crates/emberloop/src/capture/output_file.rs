//! A file that replaces an older one only once it is whole.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

pub(super) struct OutputFile {
    writer: BufWriter<File>,
    // After the writer, so that the file is closed before it is removed.
    draft: Draft,
    destination: PathBuf,
}

/// The file being written, if that is not the destination. It is removed unless committed.
struct Draft(Option<PathBuf>);

impl Drop for Draft {
    fn drop(&mut self) {
        if let Some(path) = &self.0 {
            // A failure is already on its way to the user, and this one would add nothing.
            let _ = fs::remove_file(path);
        }
    }
}

impl OutputFile {
    pub fn create(path: &Path) -> io::Result<Self> {
        // A link stays a link, and what it leads to is replaced.
        let destination = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        // Renaming would get past a read-only file, so it is tried first.
        let existing = match File::options().write(true).open(&destination) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            opened => Some(opened?),
        };
        let (file, draft) = match existing {
            Some(device) if !device.metadata()?.is_file() => (device, None),
            _ => {
                let draft =
                    destination.with_file_name(format!(".emberloop-{}.part", std::process::id()));
                (File::create(&draft)?, Some(draft))
            }
        };
        Ok(Self { writer: BufWriter::new(file), draft: Draft(draft), destination })
    }

    pub fn commit(self) -> io::Result<()> {
        let Self { writer, mut draft, destination } = self;
        drop(writer.into_inner()?);
        if let Some(path) = &draft.0 {
            fs::rename(path, destination)?;
            draft.0 = None;
        }
        Ok(())
    }
}

impl Write for OutputFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}
