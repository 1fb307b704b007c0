//! Plays the demos in a real window, with events that come through the X server.

use super::process::{Process, build_command, wait_for};
use super::x11::{Display, Window};
use anyhow::{Context, Result, ensure};
use emberloop::{Image, Rect, Vec2, vec2};
use std::path::Path;
use std::process::Stdio;
use std::thread::sleep;
use std::time::{Duration, Instant};

const GAME: Vec2 = vec2(360.0, 600.0);

pub fn run() -> Result<()> {
    let given = std::env::var_os("EMBERLOOP_COMMAND");
    let program = given.map_or_else(build_command, |path| Ok(path.into()))?;
    let xtask = std::env::current_exe()?;
    let target = xtask.ancestors().nth(2).context("xtask is not in a target folder")?;
    let screenshots = target.join("e2e/desktop");
    let display = Display::start(screenshots.clone())?;
    play_the_shooter(&display, &program)?;
    check_pacing(&display, &program)?;
    use_the_chooser(&display, &program)?;
    println!("all passed; the screenshots are in {}", screenshots.display());
    Ok(())
}

fn launch(display: &Display, program: &Path, arguments: &str) -> Result<Process> {
    let mut command = display.command(program);
    command.args(arguments.split_whitespace()).env("WINIT_X11_SCALE_FACTOR", "1");
    Process::start(command.stdout(Stdio::piped()).stderr(Stdio::piped()))
}

fn statistic(stdout: &str, name: &str) -> Result<f64> {
    let stats: serde_json::Value = serde_json::from_str(stdout.lines().last().unwrap_or_default())?;
    stats[name].as_f64().with_context(|| format!("--stats has no {name}"))
}

/// The logical positions of the pixels in `area` of a fitted 360x600 game that pass `test`.
fn find(picture: &Image, area: Rect, test: fn([u8; 4]) -> bool) -> Vec<Vec2> {
    let scale = (picture.size() / GAME).min_element();
    let corner = (picture.size() - GAME * scale) / 2.0;
    let columns =
        move |y| (area.x as i32..area.right() as i32).map(move |x| vec2(x as f32, y as f32));
    let points = (area.y as i32..area.bottom() as i32).flat_map(columns);
    let pixel = |point: Vec2| {
        picture.pixel((corner.x + point.x * scale) as i32, (corner.y + point.y * scale) as i32)
    };
    points.filter(|point| test(pixel(*point + 0.5))).collect()
}

fn is_blue([r, g, b, _]: [u8; 4]) -> bool {
    r < 110 && g > 100 && b > 150
}

fn is_white([r, g, b, _]: [u8; 4]) -> bool {
    r.min(g).min(b) > 215
}

fn is_orange([r, g, b, _]: [u8; 4]) -> bool {
    r > 240 && (150..220).contains(&g) && b < 150
}

fn is_red([r, g, b, _]: [u8; 4]) -> bool {
    r > 170 && g < 150 && b < 170 && r > g.saturating_add(80)
}

fn shows_menu(picture: &Image) -> bool {
    find(picture, Rect::new(40.0, 170.0, 280.0, 50.0), is_orange).len() > 1000
}

fn shows_pause(picture: &Image) -> bool {
    let label = |y| find(picture, Rect::new(140.0, y, 80.0, 18.0), is_white).len() > 90;
    label(317.0) && label(379.0)
}

fn shows_game_over(picture: &Image) -> bool {
    let again = find(picture, Rect::new(120.0, 461.0, 120.0, 18.0), is_white);
    again.len() > 200 && find(picture, Rect::new(40.0, 125.0, 280.0, 35.0), is_red).len() > 600
}

/// Whether the ship's blue is centred on `place`.
fn shows_ship_at(picture: &Image, place: Vec2) -> bool {
    let hull = find(picture, Rect::from_center(place, (70.0, 70.0)), is_blue);
    let middle = hull.iter().sum::<Vec2>() / hull.len() as f32;
    (120..700).contains(&hull.len()) && middle.distance(place + vec2(0.0, 4.0)) < 5.0
}

fn play_the_shooter(display: &Display, program: &Path) -> Result<()> {
    let game = launch(display, program, "demo space-shooter --seed 1 --locale en --stats")?;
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
    // Twice the size, with bars of 90 pixels at each side.
    window.act("windowmove @ 20 40 windowsize --sync @ 900 1200 mousemove --window @ 290 1000")?;
    window.expect("resized", |picture| {
        let is_bar = |x| picture.pixel(x, 600) == [0, 0, 0, 255];
        [89, 90, 809, 810].map(is_bar) == [true, false, false, true]
            && shows_ship_at(picture, vec2(100.0, 500.0))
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
    let stdout = game.finish()?;
    ensure!(
        statistic(&stdout, "ticks")? > 0.0 && statistic(&stdout, "particles_peak")? >= 12.0,
        "{stdout}"
    );
    println!("ok  closed: {}", stdout.trim());
    Ok(())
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
    window.act("key space")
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
        let stdout = game.finish()?;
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
    chooser.expect("chooser", highlights(146))?;
    chooser.act("click 1")?;
    let shooter = display.window("Space Shooter")?;
    shooter.expect("chosen", shows_menu)?;
    shooter.act("mousemove 0 0 key alt+F4")?;
    display.window("Emberloop")?.act("key Escape")?;
    process.finish()?;
    println!("ok  back to the chooser, and out");
    Ok(())
}
