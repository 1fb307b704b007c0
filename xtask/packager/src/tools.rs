//! Runs other programs, and knows where they work.

use anyhow::{Context, Result, ensure};
use std::path::{Path, PathBuf};
use std::process::Command;

/// What to say of a program that did not start.
pub fn cannot_start(command: &Command) -> String {
    format!(
        "cannot start {}; CONTRIBUTING.md lists what to install",
        command.get_program().display()
    )
}

/// Runs a program to its end, and gives its standard output.
pub fn output(command: &mut Command) -> Result<Vec<u8>> {
    let output = command.output().with_context(|| cannot_start(command))?;
    ensure!(
        output.status.success(),
        "{command:?} failed: {}",
        String::from_utf8_lossy(&output.stderr)
    );
    Ok(output.stdout)
}

/// The checkout that this program is run from, or else was built in.
pub fn repository() -> PathBuf {
    let own = std::env::var_os("CARGO_MANIFEST_DIR").unwrap_or(env!("CARGO_MANIFEST_DIR").into());
    let own = Path::new(&own);
    own.ancestors().find(|folder| folder.join("xtask").is_dir()).unwrap_or(own).into()
}

/// A folder within the target folder that this program was built in.
pub fn work_folder(name: &str) -> Result<PathBuf> {
    let program = std::env::current_exe()?;
    let folder = program.ancestors().nth(2).context("it is not in a target folder")?.join(name);
    std::fs::create_dir_all(&folder)?;
    Ok(folder)
}

/// Copies what is in one folder into another, which it makes if need be.
pub fn copy_folder(from: &Path, to: &Path) -> Result<()> {
    std::fs::create_dir_all(to).with_context(|| format!("cannot create {}", to.display()))?;
    for entry in std::fs::read_dir(from)? {
        let entry = entry?;
        let (from, to) = (entry.path(), to.join(entry.file_name()));
        if !entry.file_type()?.is_dir() {
            std::fs::copy(from, &to).with_context(|| format!("cannot write {}", to.display()))?;
        } else if entry.file_name() != "node_modules" {
            copy_folder(&from, &to)?;
        }
    }
    Ok(())
}

/// The command of npm, which on Windows is a batch file.
pub fn npm() -> Command {
    Command::new(if cfg!(windows) { "npm.cmd" } else { "npm" })
}
