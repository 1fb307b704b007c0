//! Sound, saves, imported assets and replays on the phone.

use super::embedding::{ORANGE, start};
use super::phone::Phone;
use super::toolchain::Installed;
use anyhow::{Context, Result, ensure};
use emberloop::{Replay, ReplayEnding};
use std::fs;

pub fn make_sound(probe: &Installed) -> Result<()> {
    let mut phone = start(probe, "")?;
    phone.send("music")?;
    // The tone is at half of full scale, on the left alone.
    let is_heard = |phone: &mut Phone| Ok(matches!(phone.listen()?, [15_000..19_000, 0..1500]));
    phone.run_until(is_heard)?;
    for (away, back) in [
        ("hide", "show"),
        ("call setPaused sgame btrue", "call setPaused sgame bfalse"),
        ("call setInView sgame bfalse; stats", "call setInView sgame btrue"),
        ("interrupt", "touch 0 0 0 9 9"),
    ] {
        phone.act(&format!("{away}; frames 2 60"))?;
        ensure!(phone.listen()? == [0, 0], "it is still heard after {away}");
        phone.act(back)?;
        phone.run_until(is_heard)?;
    }
    phone.send("import")?;
    phone.run_until(|phone| Ok(phone.screenshot("imported")?.pixel(300, 200) == ORANGE))?;
    phone.send("map")?;
    phone.run_until(|phone| Ok(phone.screenshot("map")?.pixel(350, 70) == ORANGE))?;
    phone.finish("music streams from rawfile, waits in the background and returns after an interruption; a pex plays, and a world of maps shows")
}

pub fn find_a_speaker_later(probe: &Installed) -> Result<()> {
    let mut phone = start(probe, "")?;
    phone.act("fail OH_AudioStreamBuilder_GenerateRenderer 1")?;
    phone.send("music")?;
    phone.run_until(|phone| Ok(phone.has_said("GenerateRenderer failed")))?;
    phone.act("touch 0 0 0 9 9")?;
    phone.run_until(|phone| Ok(phone.listen()?[0] > 15_000))?;
    phone.shut_down()?;
    println!("ok  a speaker that could not be opened is tried again at the next touch");
    Ok(())
}

pub fn keep_saves(probe: &Installed) -> Result<()> {
    let files = tempfile::tempdir()?;
    let (option, folder) =
        (format!("filesDir=s{}", files.path().display()), files.path().join("emberloop/Probe"));
    let mut phone = start(probe, &option)?;
    phone.send("save 1")?;
    phone.send("save 2")?;
    phone.act("hide; stats")?;
    // The system kills an app in the background with no warning.
    drop(phone);
    fs::write(folder.join("save.json"), "{")?;

    let mut phone = start(probe, &option)?;
    phone.send("saved")?;
    phone.expect(&["message saved Some(2) Some(Recovered)"])?;
    phone.send("panic")?;
    phone.shut_down()?;
    let crash = Replay::open(folder.join("crash.replay")).map_err(anyhow::Error::msg)?;
    ensure!(crash.ending() == ReplayEnding::Panic && crash.game() == "Probe", "{crash:?}");

    let mut phone = start(probe, &format!("{option},name=srenamed"))?;
    phone.send("saved")?;
    phone.expect(&["message saved None None"])?;
    drop(phone);

    // All is now as if the game had first saved under another title.
    fs::rename(&folder, folder.with_file_name("Old title"))?;
    for alias in fs::read_dir(folder.with_file_name("emberloop-aliases"))? {
        fs::write(alias?.path(), "Old title")?;
    }
    let mut phone = start(probe, &option)?;
    phone.send("saved")?;
    phone.expect(&["message saved Some(2)"])?;
    println!("ok  a save outlasts a kill, damage and a new title, and a panic leaves a replay");
    Ok(())
}

/// Ten seconds with two fingers at 120 Hz, a rotation and a visit to the background. It gives the
/// replay, and the hash that the phone had.
pub fn record_the_shooter(shooter: &Installed) -> Result<(Vec<u8>, String)> {
    let files = tempfile::tempdir()?;
    let mut phone =
        Phone::start(shooter, &format!("filesDir=s{}", files.path().display()), [90, 150])?;
    phone.act("frames 4 120; touch 0 3 3 45 120; frames 4 120; touch 0 8 3 45 120 8 20 100")?;
    for step in 0..120 {
        let x = 45.0 + 40.0 * emberloop::math::sin(step as f32 * 0.13);
        phone
            .act(&format!("swipe 2 3 3 {x} 121.3 8 {} 100; hurry 9 120; frames 1 120", 90.0 - x))?;
        if step == 60 {
            phone.act("resize 150 90; frames 2 120; resize 90 150; hide; show; touch 0 3 3 45 120; touch 0 8 3 45 120 8 20 100")?;
        }
    }
    ensure!(
        phone.listen().and_then(|_| phone.act("frames 30 60")).and_then(|()| phone.listen())?
            != [0, 0],
        "the shooter is silent"
    );
    phone.act("call keepReplay sgame")?;
    let hash = phone.stats()?["state_hash"].as_str().context("no hash")?.to_owned();
    let path = phone
        .said
        .iter()
        .find_map(|line| line.strip_prefix("event replay "))
        .context("no replay was kept")?;
    let bytes = fs::read(path)?;
    phone.finish("the shooter is heard, and recorded")?;
    Ok((bytes, hash))
}
