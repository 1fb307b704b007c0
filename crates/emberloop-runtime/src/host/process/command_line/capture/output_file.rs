//! A file that replaces an older one only once it is whole.

use std::fs::{self, File};
use std::io::{self, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};

pub(super) struct OutputFile {
    /// A file with no name, so that a run which is interrupted leaves nothing behind.
    spool: BufWriter<File>,
    draft: PathBuf,
    destination: PathBuf,
}

impl OutputFile {
    pub fn create(path: &Path) -> io::Result<Self> {
        // A link stays a link, and what it leads to is replaced.
        let destination = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        match fs::metadata(&destination) {
            Ok(found) if !found.is_file() => return Err(io::Error::other("it is not a file")),
            // Renaming would get past a read-only file, so it is tried first.
            Ok(_) => drop(File::options().write(true).open(&destination)?),
            Err(error) if error.kind() == io::ErrorKind::NotFound => {}
            Err(error) => return Err(error),
        }
        let beside = |ending| {
            destination.with_file_name(format!(".emberloop-{}.{ending}", std::process::id()))
        };
        let (spool_path, draft) = (beside("spool"), beside("part"));
        let spool = File::options().read(true).write(true).create_new(true).open(&spool_path)?;
        fs::remove_file(spool_path)?;
        Ok(Self { spool: BufWriter::new(spool), draft, destination })
    }

    pub fn commit(self) -> io::Result<()> {
        let mut spool = self.spool.into_inner()?;
        spool.rewind()?;
        let copied = io::copy(&mut spool, &mut File::create(&self.draft)?);
        copied.and_then(|_| fs::rename(&self.draft, &self.destination)).inspect_err(|_| {
            // The failure is already on its way to the user, and another would add nothing.
            let _ = fs::remove_file(&self.draft);
        })
    }
}

impl Write for OutputFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.spool.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.spool.flush()
    }
}
