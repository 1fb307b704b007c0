//! A private X server with a window manager, and the windows on it.

use crate::picture::wait_for_picture;
use crate::process::{Process, output, wait_for};
use anyhow::{Result, ensure};
use emberloop::Image;
use std::ffi::OsStr;
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

const RETRY: Duration = Duration::from_millis(200);

pub struct Display {
    // In this order, so that the manager ends before its server.
    manager: Option<Process>,
    _server: Process,
    name: String,
    screenshots: PathBuf,
    data: tempfile::TempDir,
}

impl Display {
    pub fn start(screenshots: PathBuf) -> Result<Self> {
        std::fs::create_dir_all(&screenshots)?;
        // With -displayfd the server picks a free number, and prints it once it is ready.
        let arguments = "-displayfd 1 -screen 0 1600x1400x24 -nolisten tcp -noreset".split(' ');
        let mut server = Process::start(
            Command::new("Xvfb").args(arguments).stdout(Stdio::piped()).stderr(Stdio::null()),
        )?;
        let mut number = String::new();
        server
            .0
            .stdout
            .as_mut()
            .map(|out| BufReader::new(out).read_line(&mut number))
            .transpose()?;
        ensure!(!number.trim().is_empty(), "Xvfb did not start");

        let mut display = Self {
            data: tempfile::tempdir()?,
            manager: None,
            _server: server,
            name: format!(":{}", number.trim()),
            screenshots,
        };
        let mut openbox = display.command("openbox");
        // The user's own key bindings and themes must not come into it.
        openbox
            .env("XDG_CONFIG_HOME", &display.screenshots)
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        display.manager = Some(Process::start(&mut openbox)?);
        let desktops = || output(display.command("xdotool").arg("get_num_desktops"));
        wait_for("the window manager", || Ok(desktops().ok()))?;
        Ok(display)
    }

    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        // The user's own saves are not for tests.
        command.env("XDG_DATA_HOME", self.data.path());
        // Without this, Mesa prints an error while it looks for Wayland.
        command.env("XDG_RUNTIME_DIR", &self.screenshots);
        command
            .env("DISPLAY", &self.name)
            .env_remove("WAYLAND_DISPLAY")
            .env_remove("WAYLAND_SOCKET");
        command
    }

    /// Waits for a window with exactly this title to have the keyboard.
    pub fn window(&self, title: &str) -> Result<Window<'_>> {
        wait_for(&format!("the window \"{title}\""), || {
            let active = self.xdotool("getactivewindow").ok();
            let named = active.filter(|id| {
                self.xdotool(&format!("getwindowname {id}")).is_ok_and(|name| name == title)
            });
            Ok(named.map(|id| Window { display: self, id }))
        })
    }

    /// Keeps a picture of the whole screen, with the windows of other programs.
    pub fn screenshot(&self, name: &str) -> Result<()> {
        let path = self.screenshots.join(format!("{name}.png"));
        output(self.command("import").args(["-silent", "-window", "root"]).arg(path)).map(drop)
    }

    fn xdotool(&self, arguments: &str) -> Result<String> {
        let answer = output(self.command("xdotool").args(arguments.split(' ')))?;
        Ok(String::from_utf8(answer)?.trim().to_owned())
    }
}

pub struct Window<'a> {
    display: &'a Display,
    id: String,
}

impl Window<'_> {
    /// Runs xdotool commands, in which `@` stands for this window.
    pub fn act(&self, commands: &str) -> Result<()> {
        self.display.xdotool(&commands.replace('@', &self.id)).map(drop)
    }

    /// What the server is showing of it. The latest picture of each name is kept.
    pub fn screenshot(&self, name: &str) -> Result<Image> {
        let arguments = ["-silent", "-window", &self.id, "-quality", "10", "png24:-"];
        // It fails while the window manager is moving the window into place.
        let capture = || output(self.display.command("import").args(arguments));
        let png = (0..20)
            .find_map(|_| capture().inspect_err(|_| sleep(RETRY)).ok())
            .map_or_else(capture, Ok)?;
        std::fs::write(self.display.screenshots.join(format!("{name}.png")), &png)?;
        Ok(Image::decode(&png)?)
    }

    /// Waits until a screenshot passes `test`.
    pub fn expect(&self, name: &str, test: impl FnMut(&Image) -> bool) -> Result<Image> {
        wait_for_picture(name, || self.screenshot(name), test)
    }
}
