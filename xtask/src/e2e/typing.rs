//! Text fields in a real window, with keys that come through the X server and its clipboard.

#[path = "../../games/probe/src/form.rs"]
mod form;

use crate::process::{Process, output, wait_for};
use crate::x11::Display;
use anyhow::{Context, Result, ensure};
use std::fs::{self, File};
use std::process::{ExitCode, Stdio};

/// With this set, this program is the game.
pub const VARIABLE: &str = "EMBERLOOP_FORM";

pub fn play() -> ExitCode {
    form::app(|_, text| println!("{text}")).run()
}

pub fn check(display: &Display) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let [log, pasted] = ["said", "pasted"].map(|name| folder.path().join(name));
    let program = std::env::current_exe()?;
    let game = |options: &str| {
        let mut command = display.command(&program);
        command.env(VARIABLE, "").env("WINIT_X11_SCALE_FACTOR", "1").env("LC_ALL", "C.UTF-8");
        command.env("XMODIFIERS", "@im=none").args(options.split(' ')).current_dir(folder.path());
        command
    };
    let mut playing =
        Process::start(game("--renderer cpu --record run.replay").stdout(File::create(&log)?))?;
    let window = display.window("Form")?;
    let after = |commands: &str, expected: &str| {
        let start = fs::read(&log)?.len();
        window.act(commands)?;
        let news =
            || String::from_utf8_lossy(&fs::read(&log).unwrap_or_default()[start..]).into_owned();
        wait_for(expected, || Ok(news().lines().any(|line| line == expected).then_some(())))
            .with_context(|| format!("after `{commands}` it said {:.500}", news()))
    };
    let clipboard = || output(display.command("xclip").args(["-selection", "clipboard", "-o"]));
    let offer = |text: String| {
        fs::write(&pasted, &text)?;
        let mut xclip = display.command("xclip");
        xclip.args(["-quiet", "-selection", "clipboard"]).arg(&pasted).stderr(Stdio::null());
        let owner = Process::start(&mut xclip)?;
        wait_for("the clipboard", || Ok(clipboard().ok().filter(|it| *it == text.as_bytes())))?;
        anyhow::Ok(owner)
    };

    after("mousemove --window @ 200 40 click 1", "editing name")?;
    after("key ctrl+a key ctrl+k key alt+j key w", "name=w")?;
    after("key dead_acute key e", "name=wé")?;
    // xdotool maps a spare key for each of these, and soon maps it back.
    after("type --delay 600 你好", "name=wé你好")?;
    after("key ctrl+a key ctrl+x", "name=")?;
    wait_for("the cut text", || Ok(clipboard().ok().filter(|it| it == "wé你好".as_bytes())))?;
    after("key ctrl+v", "name=wé你好")?;
    let owner = offer("星\r\n".repeat(30_000))?;
    after("key shift+Insert", "name=wé你好星 星 ")?;
    drop(owner);
    window.screenshot("typing")?;
    after("keydown BackSpace", "name=")?;
    after("keyup BackSpace key o key Tab", "editing chat")?;
    after("key h key i key Return", "sent chat=hi")?;
    after("key Escape", "editing nothing")?;
    // The key that begins editing neither submits nor types as it repeats.
    for key in ["Return", "space"] {
        after(&format!("keydown {key} sleep 1.2 keyup {key} key x"), "chat=x")?;
        after("key BackSpace key Escape", "editing nothing")?;
    }
    after("key q", "key KeyQ")?;
    window.act("key alt+F4")?;
    wait_for("the game to end", || Ok(playing.0.try_wait()?))?;

    let said = fs::read_to_string(&log)?;
    ensure!(said.matches("sent").count() == 1 && !said.contains("key KeyW"), "it said {said}");
    let again = output(&mut game("--headless --replay run.replay"))?;
    ensure!(again == said.as_bytes(), "its replay went otherwise");
    println!("ok  a field takes accents, Chinese, repeats and the clipboard, and replays");
    Ok(())
}
