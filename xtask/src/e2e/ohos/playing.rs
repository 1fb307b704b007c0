//! The shooter, beside the same game run headless.

use super::phone::Phone;
use super::toolchain::Installed;
use crate::e2e::shooter::{
    shows_bars, shows_game_over, shows_menu, shows_pause, shows_ship_at, upright,
};
use crate::picture::{Difference, premultiplied};
use crate::process::output;
use anyhow::{Error, Result, ensure};
use emberloop::{Headless, HeadlessOptions, Image, PointerPhase, Vec2, vec2};
use std::path::Path;
use std::process::Command;

/// Each phase has its number in the NDK as its place.
const PHASES: [PointerPhase; 3] = [PointerPhase::Down, PointerPhase::Up, PointerPhase::Move];
const DOWN: usize = 0;
const UP: usize = 1;
const MOVE: usize = 2;

/// The same fingers on the phone and on a headless run.
struct Pair<'a> {
    phone: Phone<'a>,
    headless: Headless,
    hertz: u32,
    fingers: [Option<Vec2>; 2],
}

impl Pair<'_> {
    fn touch(&mut self, finger: usize, phase: usize, place: Vec2) -> Result<()> {
        self.headless.input().touch(finger as u32, PHASES[phase], place);
        self.fingers[finger] = Some(place);
        // The system's ids are not the game's.
        let points = self
            .fingers
            .iter()
            .zip([7, 3])
            .filter_map(|(place, id)| place.map(|at| format!(" {id} {} {}", at.x, at.y)));
        let order = format!("touch {phase} {}{}", [7, 3][finger], points.collect::<String>());
        self.fingers[finger].take_if(|_| phase == UP);
        self.phone.act(&order)
    }

    fn advance(&mut self, ticks: u32) -> Result<()> {
        self.headless.advance(f64::from(ticks) / 60.0).map_err(Error::msg)?;
        self.phone.act(&format!("frames {} {}", ticks * self.hertz / 60, self.hertz))
    }

    fn compare(&mut self, step: &str) -> Result<Image> {
        let name = format!("{}hz-{step}", self.hertz);
        let (stats, hash) = (self.phone.stats()?, format!("{:016x}", self.headless.state_hash()));
        let ticks = self.headless.ticks();
        ensure!(
            stats["state_hash"] == hash,
            "{name}: headless has {hash} at tick {ticks}: {stats}"
        );
        let picture = self.phone.screenshot(&name)?;
        check_alike(&name, &picture, &self.headless.screenshot())?;
        Ok(picture)
    }
}

/// Processors round differently, so a channel may be off by one here and there.
fn check_alike(name: &str, picture: &Image, reference: &Image) -> Result<()> {
    ensure!(picture.size() == reference.size(), "{name} has the size {}", picture.size());
    let difference = Difference::between(&premultiplied(picture), &premultiplied(reference));
    ensure!(difference.mean_error < 0.05 && difference.far_off < 0.01, "{name}: {difference}");
    Ok(())
}

pub fn play_with_two_fingers(shooter: &Installed, hertz: u32) -> Result<()> {
    let options = HeadlessOptions::new().seed(1).fps(hertz.into()).locale("en");
    let mut pair = Pair {
        phone: Phone::start(shooter, "locale=sen", [360, 600])?,
        headless: Headless::start(emberloop_demos::space_shooter::app(), options)
            .map_err(Error::msg)?,
        hertz,
        fingers: [None; 2],
    };
    pair.phone.act(&format!("frames 1 {hertz}"))?;
    pair.advance(30)?;
    ensure!(shows_menu(&pair.compare("menu")?), "it does not start at the menu");
    ensure!(pair.phone.stats()?["renderer"] == "cpu", "it is not drawn on the CPU");

    pair.touch(0, DOWN, vec2(180.0, 544.0))?;
    for step in 1..=40 {
        pair.advance(1)?;
        pair.touch(0, MOVE, vec2(180.0, 544.0) - vec2(2.5, 2.0) * step as f32)?;
    }
    pair.advance(40)?;
    ensure!(shows_ship_at(&pair.compare("dragged")?, vec2(80.0, 420.0)), "the ship did not follow");
    pair.touch(1, DOWN, vec2(300.0, 544.0))?;
    pair.advance(1)?;
    pair.touch(1, MOVE, vec2(280.0, 524.0))?;
    pair.advance(50)?;
    ensure!(shows_ship_at(&pair.compare("second")?, vec2(280.0, 480.0)), "no second finger");
    pair.touch(1, UP, vec2(280.0, 524.0))?;
    pair.advance(50)?;
    ensure!(shows_ship_at(&pair.compare("first")?, vec2(80.0, 420.0)), "the wrong finger lifted");
    pair.phone.finish(&format!("two fingers at {hertz} Hz give the headless frames and hashes"))
}

/// From the menu until the last life is lost, and into a second game.
pub fn play_to_the_end(shooter: &Installed) -> Result<()> {
    let mut phone = Phone::start(shooter, "locale=sen", [360, 600])?;
    phone.act("frames 30 60; touch 0 0 0 180 544; frames 2 60")?;
    let mut seconds = 0;
    while !shows_game_over(&phone.screenshot("game-over")?) {
        ensure!(seconds < 600, "the game has not ended in ten minutes");
        // At the top edge the guns hit nothing, and sweeping along it meets every enemy.
        for x in [20, 340] {
            phone.act(&format!("touch 2 0 0 {x} 60; frames 20 20"))?;
        }
        seconds += 2;
    }
    phone.act("touch 1 0 0 340 60; frames 60 60; touch 0 0 0 180 470; frames 2 60")?;
    phone.act("touch 1 0 0 180 470; frames 60 60; touch 0 0 0 100 500; frames 40 60")?;
    ensure!(shows_ship_at(&phone.screenshot("again")?, vec2(100.0, 456.0)), "no second game began");
    phone.finish(&format!("the shooter is played to its end, in {seconds} s, and begins again"))
}

pub fn compare_with_the_desktop(shooter: &Installed, program: &Path) -> Result<()> {
    let out = shooter.toolchain.folder.join("desktop.png");
    let arguments =
        "demo space-shooter --seconds 10 --seed 1 --locale en --renderer cpu --stats --out";
    let said = output(Command::new(program).args(arguments.split(' ')).arg(&out))?;
    let hash = &serde_json::from_slice::<serde_json::Value>(&said)?["state_hash"];

    let mut phone = Phone::start(shooter, "locale=sen,autoplay=btrue", [360, 600])?;
    phone.act("frames 601 60")?;
    let stats = phone.stats()?;
    ensure!(stats["state_hash"] == *hash, "the desktop has {hash} after 600 ticks: {stats}");
    check_alike("autoplay", &phone.screenshot("autoplay")?, &Image::decode(&std::fs::read(out)?)?)?;
    phone.finish(&format!("600 ticks give the desktop's frame and hash, {hash}"))
}

pub fn live_through_changes(shooter: &Installed) -> Result<()> {
    let mut phone = Phone::start(shooter, "locale=sen,density=n2", [720, 1200])?;
    phone.act(
        "frames 5 60; touch 0 0 0 360 1088; frames 2 60; touch 1 0 0 360 1088; frames 30 60",
    )?;
    ensure!(shows_ship_at(&phone.screenshot("dense")?, vec2(180.0, 500.0)), "the ship is astray");

    phone.act("resize 1001 600; frames 2 60")?;
    let turned = phone.screenshot("turned")?;
    ensure!(turned.width() == 1001 && !shows_bars(&turned), "it did not turn");
    ensure!(shows_ship_at(&upright(&turned), vec2(180.0, 500.0)), "the ship did not turn with it");

    phone.act("resize 360 600; frames 1 60")?;
    for (hide, show) in
        [("hide", "show"), ("call setVisible sgame bfalse", "call setVisible sgame btrue")]
    {
        phone.act(hide)?;
        let before = phone.stats()?["ticks"].as_u64();
        phone.act(&format!("frames 600 60; {show}; frames 3 60"))?;
        let ticks = phone.stats()?["ticks"].as_u64().zip(before).map(|(now, then)| now - then);
        ensure!(matches!(ticks, Some(1..=3)), "ten seconds in the background ran {ticks:?} ticks");
    }
    phone.act("frames 40 60")?;
    let paused = phone.screenshot("paused-by-hiding")?;
    ensure!(shows_pause(&paused), "the background did not pause the game");

    let mut early = (0, 0);
    for round in 1..=100 {
        // Every other surface goes while a frame is being drawn on it.
        phone.act(&format!("hurry {} 60; destroy; create 360 600; frames 1 60", round % 2))?;
        early = if round == 10 { phone.resources()? } else { early };
    }
    let late = phone.resources()?;
    ensure!(late.0 == early.0 && late.1 < early.1 + 8000, "it grew from {early:?} to {late:?}");
    ensure!(shows_pause(&phone.screenshot("recreated")?), "the game did not outlive its surfaces");
    phone.finish("it is resized, hidden and shown, and outlives 100 surfaces")
}

pub fn write_chinese(shooter: &Installed) -> Result<()> {
    let mut phone = Phone::start(shooter, "locale=szh-Hans-CN", [360, 600])?;
    phone.act("frames 31 60")?;
    let options = HeadlessOptions::new().seed(1).locale("zh-Hans-CN");
    let mut headless =
        Headless::start(emberloop_demos::space_shooter::app(), options).map_err(Error::msg)?;
    headless.advance(0.5).map_err(Error::msg)?;
    check_alike("chinese", &phone.screenshot("chinese")?, &headless.screenshot())?;
    phone.finish("Chinese comes from the system's fonts")
}
