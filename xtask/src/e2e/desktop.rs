//! Plays the demos in a real window, with events that come through the X server.

use super::shooter::*;
use crate::process::{Process, command_under_test, wait_for, work_folder};
use crate::x11::{Display, Window};
use anyhow::{Context, Result, ensure};
use emberloop::{Image, vec2};
use std::path::Path;
use std::process::Stdio;
use std::thread::sleep;
use std::time::{Duration, Instant};

pub fn run() -> Result<()> {
    let (program, screenshots) = (command_under_test()?, work_folder("e2e/desktop")?);
    let display = Display::start(screenshots.clone())?;
    super::errand::check(&display)?;
    super::typing::check(&display)?;
    super::demos::compare_renderers(&program, &screenshots)?;
    for renderer in ["cpu", "gpu"] {
        println!("--  on the {renderer} renderer");
        play_the_shooter(&display, &program, renderer)?;
        switch_on_the_shader(&display, &program, renderer)?;
    }
    super::keeping::hear_save_and_replay(&display, &program)?;
    super::keeping::tune_an_effect(&display, &program)?;
    super::lost_surface::check(&display, &program)?;
    check_pacing(&display, &program)?;
    use_the_chooser(&display, &program)?;
    println!("all passed; the screenshots are in {}", screenshots.display());
    Ok(())
}

pub fn launch(display: &Display, program: &Path, arguments: &str) -> Result<Process> {
    let mut command = display.command(program);
    command.args(arguments.split_whitespace()).env("WINIT_X11_SCALE_FACTOR", "1");
    Process::start(command.stdout(Stdio::piped()).stderr(Stdio::piped()))
}

pub fn statistic(stdout: &str, name: &str) -> Result<f64> {
    let stats: serde_json::Value = serde_json::from_str(stdout.lines().last().unwrap_or_default())?;
    stats[name].as_f64().with_context(|| format!("--stats has no {name}"))
}

fn play_the_shooter(display: &Display, program: &Path, renderer: &str) -> Result<()> {
    let arguments =
        format!("demo space-shooter --seed 1 --locale en --stats --renderer {renderer}");
    let game = launch(display, program, &arguments)?;
    let window = display.window("Space Shooter")?;
    window.expect("menu", |picture| picture.size() == GAME && shows_menu(picture))?;

    // The click is where the ship starts, since it steers the ship only if it outlasts a tick.
    window.act("mousemove --window @ 180 500 click 1")?;
    window.expect("play", |picture| {
        !shows_menu(picture) && shows_ship_at(picture, vec2(180.0, 500.0))
    })?;
    window.act("mousedown 1 mousemove --window @ 80 420")?;
    window.expect("dragged", |picture| shows_ship_at(picture, vec2(80.0, 420.0)))?;
    window.act("mouseup 1 keydown Right")?;
    window.expect("steered-by-key", |picture| shows_ship_at(picture, vec2(345.0, 420.0)))?;
    window.act("keyup Right")?;

    start_afresh(&window)?;
    // On its side, the ship flies to the right.
    window.act("windowmove @ 20 40 windowsize --sync @ 600 360 mousemove --window @ 100 260")?;
    window.expect("turned", |picture| {
        !shows_bars(picture) && shows_ship_at(&upright(picture), vec2(260.0, 500.0))
    })?;
    // Twice the size, and 45 of the game's pixels wider at each side.
    window.act("windowsize --sync @ 900 1200 mousemove --window @ 250 1000")?;
    window.expect("resized", |picture| {
        !shows_bars(picture) && shows_ship_at(picture, vec2(80.0, 500.0))
    })?;

    window.act("key Escape")?;
    let mut before = None;
    let paused = window.expect("paused", |picture| {
        let pixels = picture.encode_png().ok();
        shows_pause(picture) && std::mem::replace(&mut before, pixels.clone()) == pixels
    })?;
    window.act("key F3")?;
    window.expect("overlay", |picture| {
        (8..90).any(|x| (20..160).any(|y| picture.pixel(x, y)[2] > 100))
    })?;
    // F9 loses the GPU, and the picture must come back as it was.
    for _ in 0..2 {
        window.act("key F9 sleep 1")?;
        // Two presses in one slow frame would be one loss. The overlay changes with each frame.
        let mut pictures = Vec::new();
        window.expect("recovered", |picture| {
            pictures.push(picture.clone());
            pictures.dedup();
            pictures.len() > 3
        })?;
    }
    window.act("key F3")?;
    let paused = paused.encode_png()?;
    window
        .expect("overlay-closed", |picture| picture.encode_png().is_ok_and(|png| png == paused))?;

    window.act("windowsize --sync @ 1 1 sleep 0.3 windowsize --sync @ 360 600 key space")?;
    window.expect("resumed", |picture| {
        picture.size() == GAME
            && !shows_pause(picture)
            && shows_ship_at(picture, vec2(100.0, 500.0))
    })?;

    start_afresh(&window)?;
    check_hiding(&window, &game)?;
    lose_with_the_button_down(&window)?;

    window.act("key alt+F4")?;
    let (stdout, log) = game.finish()?;
    let recoveries = if renderer == "gpu" { 2 } else { 0 };
    ensure!(
        log.matches("warning").count() == recoveries
            && log.matches("opened again").count() == recoveries,
        "{log}"
    );
    ensure!(stdout.contains(&format!(r#""renderer":"{renderer}""#)), "{stdout}");
    ensure!(
        statistic(&stdout, "ticks")? > 0.0 && statistic(&stdout, "particles_peak")? >= 12.0,
        "{stdout}"
    );
    println!("ok  closed: {}", stdout.trim());
    Ok(())
}

fn switch_on_the_shader(display: &Display, program: &Path, renderer: &str) -> Result<()> {
    let game = launch(display, program, &format!("demo waves --renderer {renderer}"))?;
    let window = display.window("Waves")?;
    let count = |picture: &Image, rows: std::ops::Range<i32>, test: fn([u8; 4]) -> bool| {
        rows.flat_map(|y| (0..280).map(move |x| (x, y)))
            .filter(|&(x, y)| test(picture.pixel(x, y)))
            .count()
    };
    let aurora = |picture: &Image| count(picture, 150..330, |[r, g, ..]| g > 90 && g - 20 > r);
    window.expect("waves", |picture| {
        count(picture, 640..770, is_white) > 500 && aurora(picture) < 300
    })?;
    window.act("mousemove --window @ 430 750 click 1")?;
    window.expect(&format!("shader-on-{renderer}"), |picture| match renderer {
        "gpu" => aurora(picture) > 3000,
        _ => count(picture, 775..795, is_orange) > 20,
    })?;
    window.act("key alt+F4")?;
    game.finish().map(drop)
}

/// Goes through the menu to a new game, so that a slow machine does not run out of lives.
fn start_afresh(window: &Window) -> Result<()> {
    window.act("key p")?;
    window.expect("paused-by-p", shows_pause)?;
    window.act("key q")?;
    window.expect("back-at-menu", shows_menu)?;
    window.act("key Return")?;
    window.expect("started-by-key", |picture| shows_ship_at(picture, vec2(180.0, 500.0))).map(drop)
}

fn check_hiding(window: &Window, game: &Process) -> Result<()> {
    window.act("windowminimize --sync @")?;
    // A game that is still ticking wakes 60 times a second, so it never passes.
    wait_for("the hidden game to sleep for two seconds on end", || {
        let before = game.usage()?;
        sleep(Duration::from_secs(2));
        Ok((game.usage()? == before).then_some(()))
    })?;
    println!("ok  hidden: no processor time and no wake-up in 2 s");
    window.act("windowactivate --sync @")?;
    window.expect("paused-by-hiding", shows_pause)?;
    window.act("key space")?;
    // A click in the tick that resumes would be taken for part of that, and never steer.
    window.expect("resumed-by-key", |picture| !shows_pause(picture)).map(drop)
}

fn lose_with_the_button_down(window: &Window) -> Result<()> {
    // At the top edge the guns hit nothing, and sweeping along it meets every enemy.
    window.act("mousemove --window @ 180 70 mousedown 1")?;
    wait_for("the game to be lost", || {
        let sweep = "mousemove --window @ 20 16 sleep 0.3 mousemove --window @ 340 16 sleep 0.3";
        window.act(sweep)?;
        Ok(shows_game_over(&window.screenshot("game-over")?).then_some(()))
    })?;
    window.act("mouseup 1 sleep 0.5")?;
    ensure!(
        shows_game_over(&window.screenshot("game-over")?),
        "lifting the button restarted the game"
    );
    println!("ok  game-over");
    window.act("mousemove --window @ 180 470 mousedown 1")?;
    window.expect("restarted", |picture| shows_ship_at(picture, vec2(180.0, 470.0)))?;
    window.act("mouseup 1")
}

/// Xvfb has no vsync, so the host must keep time itself: neither too fast, nor by spinning.
fn check_pacing(display: &Display, program: &Path) -> Result<()> {
    for (option, rate) in [("", 60.0), ("--fps 20", 20.0)] {
        let game = launch(
            display,
            program,
            &format!("demo ball --size 90x150 --seconds 4 --stats {option}"),
        )?;
        display.window("Ball")?;
        let ((busy_before, _), start) = (game.usage()?, Instant::now());
        sleep(Duration::from_millis(1500));
        let load = (game.usage()?.0 - busy_before) / start.elapsed().as_secs_f64();
        let (stdout, log) = game.finish()?;
        ensure!(log.contains("note: drawing on the"), "`auto` did not say what it picked: {log}");
        let (frames, dropped) =
            (statistic(&stdout, "frames")?, statistic(&stdout, "dropped_frames")?);
        // A busy machine may drop frames, but every one that was due is drawn or counted.
        let on_schedule = frames <= rate * 4.0 + 2.0 && frames + dropped >= rate * 3.5;
        let report = format!(
            "{frames} frames and {dropped} dropped in 4 s at {rate} Hz, on {:.0}% of a core",
            load * 100.0
        );
        ensure!(on_schedule && load < 0.3, "pacing is wrong: {report}");
        println!("ok  paced: {report}");
    }
    Ok(())
}

fn use_the_chooser(display: &Display, program: &Path) -> Result<()> {
    let highlights =
        |row: i32| move |picture: &Image| (row..row + 12).all(|y| picture.pixel(33, y)[0] > 200);
    let process = launch(display, program, "")?;
    let chooser = display.window("Emberloop")?;
    chooser.act("mousemove --window @ 200 150")?;
    chooser.expect("chooser", highlights(140))?;
    chooser.act("click 1")?;
    let shooter = display.window("Space Shooter")?;
    shooter.expect("chosen", shows_menu)?;
    shooter.act("mousemove 0 0 key alt+F4")?;
    display.window("Emberloop")?.act("key Escape")?;
    process.finish()?;
    println!("ok  back to the chooser, and out");
    Ok(())
}
