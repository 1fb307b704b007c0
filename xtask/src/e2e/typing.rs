//! Text fields in a real window, with keys that come through the X server and its clipboard.

#[path = "../../games/probe/src/form.rs"]
mod form;

use crate::process::{Process, output, wait_for, work_folder};
use crate::x11::{Display, Window};
use anyhow::{Context, Result, ensure};
use std::fs::{self, File};
use std::path::Path;
use std::process::{ExitCode, Stdio};

/// With this set, this program is the game.
pub const VARIABLE: &str = "EMBERLOOP_FORM";

pub fn play() -> ExitCode {
    form::app(|_, text| println!("{text}")).run()
}

/// Runs xdotool commands, and waits for the form to say a line.
fn after(window: &Window, log: &Path, commands: &str, expected: &str) -> Result<()> {
    let start = fs::read(log)?.len();
    window.act(commands)?;
    let news = || String::from_utf8_lossy(&fs::read(log).unwrap_or_default()[start..]).into_owned();
    wait_for(expected, || Ok(news().lines().any(|line| line == expected).then_some(())))
        .with_context(|| format!("after `{commands}` it said {:.500}", news()))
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
    let after = |commands: &str, expected: &str| after(&window, &log, commands, expected);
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

pub fn run_input_method() -> Result<()> {
    let display = Display::start(work_folder("e2e/ime")?)?;
    [false, true].into_iter().try_for_each(|is_in_place| check_input_method(&display, is_in_place))
}

/// Pinyin through Fcitx 5, which shows the composition itself or else has the game show it.
fn check_input_method(display: &Display, is_in_place: bool) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let (log, settings) = (folder.path().join("said"), folder.path().join("fcitx5"));
    fs::create_dir_all(settings.join("conf"))?;
    let profile = "[Groups/0]\nName=Default\nDefault Layout=us\nDefaultIM=pinyin\n\
        [Groups/0/Items/0]\nName=keyboard-us\n[Groups/0/Items/1]\nName=pinyin\n[GroupOrder]\n0=Default\n";
    fs::write(settings.join("profile"), profile)?;
    fs::write(settings.join("config"), "[Behavior]\nActiveByDefault=True\n")?;
    let spot = if is_in_place { "True" } else { "False" };
    fs::write(settings.join("conf/xim.conf"), format!("UseOnTheSpot={spot}\n"))?;
    let command = |program: &Path| {
        let mut command = display.command(program);
        command.env("XDG_CONFIG_HOME", folder.path()).env("XMODIFIERS", "@im=fcitx");
        command.env("LC_ALL", "C.UTF-8").env("WINIT_X11_SCALE_FACTOR", "1");
        command
    };
    let notes = folder.path().join("notes");
    let mut fcitx = command(Path::new("fcitx5"));
    let _fcitx = Process::start(fcitx.arg("--disable=dbus").stderr(File::create(&notes)?))?;
    wait_for("Fcitx", || Ok(fs::read_to_string(&notes)?.contains("addon xim").then_some(())))?;
    let mut game = command(&std::env::current_exe()?);
    let _game = Process::start(
        game.env(VARIABLE, "").args(["--renderer", "cpu"]).stdout(File::create(&log)?),
    )?;
    let window = display.window("Form")?;
    let after = |commands: &str, expected: &str| after(&window, &log, commands, expected);

    // Outside a field the keys are the game's.
    after("key q", "key KeyQ")?;
    after("mousemove --window @ 200 90 click 1", "editing chat")?;
    window.act("sleep 2 type --delay 100 nihao")?;
    window.act("sleep 1")?;
    display.screenshot(&format!("input-method-{spot}"))?;
    after("key space", "chat=你好")?;
    after("key Return", "sent chat=你好")?;
    // A click ends a composition that the game shows. One in Fcitx's own window goes on.
    window.act("type --delay 100 ni")?;
    after("sleep 0.5 mousemove --window @ 200 40 click 1", "editing name")?;
    window.act("sleep 0.5 type --delay 100 hao")?;
    after("key space", if is_in_place { "name=Ann好" } else { "name=Ann你好" })?;
    after("key Escape", "editing nothing")?;
    after("key w", "key KeyW")?;
    // A key that is let go during a composition can be pressed again.
    after("keydown d mousemove --window @ 200 90 click 1", "editing chat")?;
    window.act("sleep 1 type --delay 100 ni")?;
    after("sleep 0.5 keyup d key Escape sleep 0.5 key Escape", "editing nothing")?;
    after("sleep 0.5 key d", "key KeyD")?;
    println!("ok  a field takes Pinyin from Fcitx (in place: {is_in_place})");
    Ok(())
}
