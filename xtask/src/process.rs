//! The programs that a run starts.

use anyhow::{Context, Result, bail, ensure};
use packager::tools::cannot_start;
pub use packager::tools::{output, repository, work_folder};
use std::io::Read;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

/// Generous, because a busy machine must not fail a run. Nothing that passes waits for it.
const PATIENCE: Duration = Duration::from_secs(60);

/// Tries until `attempt` gives something.
pub fn wait_for<T>(what: &str, mut attempt: impl FnMut() -> Result<Option<T>>) -> Result<T> {
    let start = Instant::now();
    while start.elapsed() < PATIENCE {
        if let Some(found) = attempt()? {
            return Ok(found);
        }
        sleep(Duration::from_millis(40));
    }
    bail!("waited {PATIENCE:?} in vain for {what}")
}

/// The `emberloop` command that `EMBERLOOP_COMMAND` names, or else one built in this program's profile.
pub fn command_under_test() -> Result<PathBuf> {
    if let Some(given) = std::env::var_os("EMBERLOOP_COMMAND") {
        return Ok(given.into());
    }
    let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.current_dir(repository());
    cargo.args([
        "build",
        "--package",
        "emberloop-cli",
        "--message-format",
        "json-render-diagnostics",
    ]);
    if !cfg!(debug_assertions) {
        cargo.arg("--release");
    }
    let report = output(cargo.stderr(Stdio::inherit()))?;
    let messages = serde_json::Deserializer::from_slice(&report).into_iter::<serde_json::Value>();
    let mut programs =
        messages.flatten().filter_map(|message| message["executable"].as_str().map(PathBuf::from));
    programs.next().context("cargo built no program")
}

/// A running program, which is ended when this is dropped.
pub struct Process(pub Child);

impl Process {
    pub fn start(command: &mut Command) -> Result<Self> {
        command.spawn().map(Self).with_context(|| cannot_start(command))
    }

    /// The seconds of processor time that it has used, and how often its main thread has slept.
    pub fn usage(&self) -> Result<(f64, u64)> {
        let read = |file| std::fs::read_to_string(format!("/proc/{}/{file}", self.0.id()));
        let (stat, status) = (read("stat")?, read("status")?);
        // After the name come the state and ten more fields, then user and system hundredths.
        let fields = stat.rsplit(')').next().unwrap_or_default().split_whitespace();
        let hundredths: f64 =
            fields.skip(11).take(2).map(str::parse::<f64>).sum::<Result<_, _>>()?;
        let sleeps = status.lines().find_map(|line| line.strip_prefix("voluntary_ctxt_switches:"));
        Ok((
            hundredths / 100.0,
            sleeps.context("the kernel counts no context switches")?.trim().parse()?,
        ))
    }

    /// Waits for it to end well with no error, and gives its standard output and its log.
    pub fn finish(mut self) -> Result<(String, String)> {
        let status = wait_for("the program to end", || Ok(self.0.try_wait()?))?;
        let (mut stdout, mut stderr) = (String::new(), String::new());
        self.0.stdout.take().context("no standard output")?.read_to_string(&mut stdout)?;
        self.0.stderr.take().context("no standard error")?.read_to_string(&mut stderr)?;
        ensure!(status.success() && !stderr.contains("error"), "it ended with {status}: {stderr}");
        Ok((stdout, stderr))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if let Ok(None) = self.0.try_wait() {
            // Asked politely first, because a killed X server leaves its socket behind.
            let _ = Command::new("sh").args(["-c", &format!("kill {}", self.0.id())]).status();
            if wait_for("it to end", || Ok(self.0.try_wait()?)).is_err() {
                let _ = self.0.kill().and_then(|()| self.0.wait());
            }
        }
    }
}
