//! Sound, saves, live reload and replays in a window.

use super::desktop::{launch, statistic};
use super::shooter::{shows_menu, shows_ship_at};
use crate::process::{Process, output, wait_for};
use crate::x11::Display;
use anyhow::{Context, Result, ensure};
use emberloop::{Image, Replay, vec2};
use std::fs;
use std::io::Read;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

/// Plays a demo's replay with no window, and gives the hash.
pub fn replay_natively(program: &Path, demo: &str, replay: &Path, threads: u32) -> Result<String> {
    let arguments = format!(
        "demo {demo} --headless --renderer cpu --fps 1 --stats --threads {threads} --replay"
    );
    let stats: serde_json::Value = serde_json::from_slice(&output(
        Command::new(program).args(arguments.split(' ')).arg(replay),
    )?)?;
    Ok(stats["state_hash"].as_str().context("there is no hash")?.into())
}

/// Checks a recording of the shooter from another host against the hash that it had there.
pub fn check_recording(
    program: &Path,
    file: &Path,
    (bytes, hash): (Vec<u8>, String),
) -> Result<()> {
    fs::write(file, &bytes)?;
    let native = replay_natively(program, "space-shooter", file, 1)?;
    ensure!(native == hash, "the recording had the hash {hash}, and has {native} natively");
    println!("ok  the recording, of {} bytes, replays natively to {hash}", bytes.len());
    Ok(())
}

/// ALSA's `file` plugin takes the place of a sound card, and writes to a pipe that is read in time.
pub fn hear_save_and_replay(display: &Display, program: &Path) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let [pipe, settings, replay] =
        ["sound", "alsa.conf", "run.replay"].map(|name| folder.path().join(name));
    output(Command::new("mkfifo").arg(&pipe))?;
    fs::write(
        &settings,
        format!("pcm.default {{ type file file {pipe:?} slave.pcm {{ type null }} }}"),
    )?;
    let mut command = display.command(program);
    command
        .args("demo space-shooter --renderer cpu --locale en --stats --record".split(' '))
        .arg(&replay);
    command
        .env("ALSA_CONFIG_PATH", settings)
        .env("XDG_DATA_HOME", folder.path())
        .env("WINIT_X11_SCALE_FACTOR", "1");
    let game = Process::start(command.stdout(Stdio::piped()).stderr(Stdio::piped()))?;
    let (loud, heard) = std::sync::mpsc::channel();
    std::thread::spawn(move || -> std::io::Result<()> {
        let (mut pipe, mut piece) = (fs::File::open(pipe)?, [0; 1920]);
        loop {
            pipe.read_exact(&mut piece)?;
            if piece.as_chunks().0.iter().any(|sample| i16::from_le_bytes(*sample) > 5000) {
                let _ = loud.send(());
            }
            std::thread::sleep(Duration::from_millis(10));
        }
    });

    let window = display.window("Space Shooter")?;
    window.expect("menu", shows_menu)?;
    window.act("mousemove --window @ 180 500 click 1 sleep 0.2 mousedown 1")?;
    let save = folder.path().join("com.example.space_shooter/save.json");
    wait_for("a score to be saved", || {
        window.act("mousemove --window @ 60 500 sleep 0.6 mousemove --window @ 300 500 sleep 0.6 key p sleep 0.2 key p sleep 0.1")?;
        Ok(fs::read_to_string(&save).ok().filter(|text| text.contains("high_score")))
    })?;
    heard.recv_timeout(Duration::from_secs(10)).context("no explosion reached ALSA")?;
    // The wait makes the replay long enough to be paused before it ends, even on a slow machine.
    window.act("key p sleep 8 key p sleep 0.1 mousemove --window @ 80 420")?;
    window.expect("recorded", |picture| shows_ship_at(picture, vec2(80.0, 420.0)))?;
    window.act("mouseup 1 key alt+F4")?;
    let (recorded, _) = game.finish()?;
    println!("ok  the shooter is heard, and saves its score");

    let viewer = launch(
        display,
        program,
        &format!("demo space-shooter --renderer cpu --stats --replay {}", replay.display()),
    )?;
    let window = display.window("Space Shooter")?;
    window.expect("replay-start", |picture| picture.pixel(13, 559)[2] > 200)?;
    window.act("key space key End")?;
    window.expect("replay-end", |picture| picture.pixel(340, 559)[2] > 200)?;
    // A ship that has just been hit blinks, so the ticks before the last may be needed.
    window.expect("replay-ship", |picture| {
        let is_shown = shows_ship_at(picture, vec2(80.0, 420.0));
        if !is_shown {
            _ = window.act("key comma sleep 0.1");
        }
        is_shown
    })?;
    window.act("mousemove --window @ 12 559 click 1")?;
    window.expect("replay-rewound", |picture| {
        picture.pixel(60, 559)[2] < 200 && shows_menu(picture)
    })?;
    window.act("key period key period key period key comma sleep 0.5 key alt+F4")?;
    let ticks = statistic(&viewer.finish()?.0, "ticks")?;
    ensure!(ticks == 2.0, "three steps on and one back led to tick {ticks}");
    let hash = replay_natively(program, "space-shooter", &replay, 1)?;
    ensure!(recorded.contains(&hash), "the replay has {hash}, and the run had {recorded}");
    println!(
        "ok  its replay seeks and steps in a window, and repeats the run: {:?}",
        Replay::open(replay).map_err(anyhow::Error::msg)?
    );
    Ok(())
}

pub fn tune_an_effect(display: &Display, program: &Path) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let file = folder.path().join("火.toml");
    // As an editor does it, by renaming.
    let save = |color: &str| {
        fs::write(
            file.with_extension("swap"),
            format!(
                "format = 1\n[[emitter]]\nrate = 200\nspeed = [0, 150]\nsize = 30\ncolor = '{color}'"
            ),
        )?;
        fs::rename(file.with_extension("swap"), &file)
    };
    let shows = |picture: &Image, rgb: [u8; 3], is_broken: bool| {
        picture.pixel(400, 400)[..3] == rgb && (picture.pixel(3, 3)[0] > 100) == is_broken
    };
    save("red")?;
    let viewer = launch(display, program, &format!("effect {} --renderer cpu", file.display()))?;
    let window = display.window("火.toml")?;
    window.expect("effect", |picture| shows(picture, [255, 0, 0], false))?;
    for (color, rgb, is_broken) in
        [("blue", [0, 0, 255], false), ("bleu", [0, 0, 255], true), ("lime", [0, 255, 0], false)]
    {
        save(color)?;
        window.expect(&format!("effect-{color}"), |picture| shows(picture, rgb, is_broken))?;
    }
    drop(viewer);
    println!("ok  an effect follows its file, and outlasts a broken save");
    Ok(())
}
