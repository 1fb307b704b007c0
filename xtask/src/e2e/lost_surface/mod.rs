//! Plays on OpenGL through an EGL whose swaps fail.

use crate::process::{Process, output, work_folder};
use crate::x11::Display;
use anyhow::{Result, ensure};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// One failure must open the GPU again, and lasting ones must hand over to the CPU.
pub fn check(display: &Display, program: &Path) -> Result<()> {
    let libraries = build_failing_egl()?;
    for (failures, reopenings, renderer) in [("1", 1, "gpu"), ("1000000", 2, "cpu")] {
        let mut command = display.command(program);
        command.args("demo ball --size 90x150 --seconds 4 --renderer gpu --stats".split(' '));
        command.env("WGPU_BACKEND", "gl").env("LD_LIBRARY_PATH", &libraries);
        command.env("FAILED_SWAPS", failures).stdout(Stdio::piped()).stderr(Stdio::piped());
        let (stdout, log) = Process::start(&mut command)?.finish()?;
        ensure!(log.matches("was lost; it has been opened again").count() == reopenings, "{log}");
        ensure!(stdout.contains(&format!(r#""renderer":"{renderer}""#)), "{stdout}");
        println!("ok  {failures} failed swaps end on the {renderer} renderer");
    }
    Ok(())
}

/// Gives the folder that it is in.
fn build_failing_egl() -> Result<PathBuf> {
    let folder = work_folder("e2e/failing-egl")?;
    let cc = |arguments: &[&str]| output(Command::new("cc").args(arguments).current_dir(&folder));
    let real = String::from_utf8(cc(&["-print-file-name=libEGL.so.1"])?)?;
    let real = std::fs::canonicalize(real.trim())?.display().to_string();
    std::fs::write(folder.join("egl.c"), include_str!("failing_egl.c"))?;
    // Both have the same name, so ours needs the real one by its path, which this empty one lends.
    cc(&["-shared", "-xc", "/dev/null", &format!("-Wl,-soname,{real}"), "-oalias.so"])?;
    let define = format!("-DREAL_EGL=\"{real}\"");
    let link = ["-Wl,--no-as-needed", "alias.so", "-ldl", "-olibEGL.so.1"];
    cc(&[&["-shared", "-fPIC", &define, "egl.c"][..], &link].concat())?;
    Ok(folder)
}
