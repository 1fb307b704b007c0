//! Sound, saves, imported assets and replays in the browser.

use super::embedding::{ORANGE, hears, open, open_after};
use super::faults::mocked;
use crate::browser::{Browser, Page};
use crate::site::Site;
use anyhow::{Context, Result, ensure};
use base64::prelude::*;
use emberloop::{Replay, ReplayEnding};

/// For a browser that, as on a phone, allows no sound before the first tap.
pub const STRICT_AUTOPLAY: &str = "--autoplay-policy=document-user-activation-required";

/// `peak()` is the loudest of what has just reached the loudspeaker, with both sides mixed.
const EAVESDROP: &str = "
    const connect = AudioNode.prototype.connect, Context = AudioContext;
    window.AudioContext = class extends Context {
        constructor(options) { super(options); window.context = this; window.ear = this.createAnalyser(); }
    };
    AudioNode.prototype.connect = function (target) { connect.call(this, ear); return connect.call(this, target); };
    window.peak = () => {
        const samples = new Float32Array(2048);
        if (window.context?.state === 'running') ear.getFloatTimeDomainData(samples);
        return Math.max(...samples);
    }; 0";

fn start(page: &Page, options: &str) -> Result<()> {
    page.run(&format!("window.game = await start('width: 200px; height: 160px', {{ renderer: 'cpu', {options} }}); 0")).map(drop)
}

pub fn make_sound(browser: &Browser, site: &Site, worker: bool) -> Result<()> {
    const IS_HEARD: &str = "peak() > 0.22 && peak() < 0.3";
    let page = open_after(&mocked(""), browser, site)?;
    page.run(EAVESDROP)?;
    start(&page, &format!("worker: {worker}"))?;
    page.run("game.send('music'); game.send('import'); await new Promise((done) => setTimeout(done, 500))")?;
    page.expect("imported", |picture| picture.pixel(300, 200) == ORANGE)?;
    page.run("game.send('map')")?;
    page.expect("map", |picture| picture.pixel(350, 70) == ORANGE)?;
    page.check("context.state", "suspended")?;
    for _ in 0..2 {
        page.tap(300, 300)?;
        page.until(IS_HEARD)?;
        page.run("await context.suspend()")?;
    }
    page.tap(300, 300)?;
    page.until(IS_HEARD)?;
    page.set_hidden(true)?;
    page.until("context.state === 'suspended'")?;
    page.set_hidden(false)?;
    page.until(IS_HEARD)?;
    for is_for_good in [false, true] {
        page.run(&format!("window.stopped = context; mocks.stopClock(context, {is_for_good})"))?;
        page.until(&format!("Object.hasOwn(stopped, 'currentTime') === {is_for_good} && (context !== stopped) === {is_for_good}"))?;
        page.until(IS_HEARD)?;
    }
    page.check("stopped.state", "closed")?;
    page.run("game.destroy()")?;
    page.until("context.state === 'closed'")?;
    println!(
        "ok  music starts at a tap, and again after each interruption or stopped clock; a pex plays (worker: {worker})"
    );
    Ok(())
}

pub fn keep_saves(browser: &Browser, site: &Site, worker: bool) -> Result<()> {
    const KEY: &str = "emberloop/Probe/save";
    let reopen = |before: &str| {
        let page = open(browser, site)?;
        page.run(before)?;
        start(&page, &format!("worker: {worker}"))?;
        page.run("game.send('saved')").map(|_| page)
    };
    let page = reopen("localStorage.clear()")?;
    hears(&page, "saved None None")?;
    page.run("game.send('save 1'); await game.step(); game.send('save 2'); await game.step(); game.destroy()")?;
    page.until(&format!("localStorage['{KEY}.backup']?.includes('\"number\": 2')"))?;

    let page = reopen(&format!("localStorage['{KEY}'] = '{{'"))?;
    hears(&page, "saved Some(2) Some(Recovered)")?;
    page.run("for (let size = 1 << 22, key = 0; size >= 1; ) try { localStorage[key++] = 'x'.repeat(size) } catch { size >>= 1 }")?;
    page.run("game.send('save 3')")?;
    page.until("(game.send('saved'), heard.includes('saved Some(3) Some(NotWritten)'))")?;
    page.check(&format!("localStorage['{KEY}.backup'].includes('\"number\": 2')"), true)?;
    page.run("localStorage.removeItem(0)")?;
    page.until("(game.send('saved'), heard.includes('saved Some(3) None'))")?;
    page.check(&format!("localStorage['{KEY}.damaged-1']"), "{")?;

    page.run("game.send('panic')")?;
    page.until("document.querySelector('a[download]')")?;
    let crash = bytes(
        &page,
        "new Uint8Array(await (await fetch(document.querySelector('a').href)).arrayBuffer())",
    )?;
    page.run("localStorage.clear()")?;
    ensure!(
        Replay::from_bytes(&crash[..]).is_ok_and(|replay| replay.ending() == ReplayEnding::Panic),
        "the panic left no replay"
    );
    let message = play_replay(&open(browser, site)?, "undefined", "", &crash)
        .err()
        .context("the replay did not panic")?;
    ensure!(format!("{message:#}").contains("it was told"), "{message:#}");
    println!(
        "ok  a save outlasts damage and a full store, and a panic leaves its replay (worker: {worker})"
    );
    Ok(())
}

fn bytes(page: &Page, script: &str) -> Result<Vec<u8>> {
    let text = page.run(&format!(
        "btoa(Array.from({script}, (byte) => String.fromCharCode(byte)).join(''))"
    ))?;
    Ok(BASE64_STANDARD.decode(text.as_str().context("there are no bytes")?)?)
}

/// Plays a replay to its end, with the `mount` that a script gives or else the probe's, and gives the hash.
pub fn play_replay(page: &Page, mount: &str, name: &str, replay: &[u8]) -> Result<String> {
    let replay = format!(
        "Uint8Array.from(atob('{}'), (letter) => letter.charCodeAt(0))",
        BASE64_STANDARD.encode(replay)
    );
    page.run(&format!("window.game = await start('width: 90px', {{ name: '{name}', renderer: 'cpu', paused: true, onError() {{}}, replay: {replay} }}, {mount}); 0"))?;
    // A replay waits for its files, so it can take more than one step.
    let hash = page.run("for (let last = -1, now; last !== (now = (await game.stats()).ticks); last = now) await game.step(1e5); (await game.stats()).state_hash")?;
    page.run("game.destroy(); canvas.remove()")?;
    Ok(hash.as_str().context("there is no hash")?.into())
}

/// Some seconds of real touches. It gives the replay, and the hash that the browser had.
pub fn record_the_shooter(browser: &Browser, site: &Site) -> Result<(Vec<u8>, String)> {
    let page =
        browser.open(&format!("{}space-shooter/?renderer=cpu", site.url), [360, 600], 1.5)?;
    page.until("window.game")?;
    page.tap(180, 500)?;
    for round in 0..4 {
        page.touch("Start", &[[0, 55, 400]])?;
        page.swipe((0..40).map(|step| [60 + 6 * step, 400 + 30 * round]))?;
        page.touch("End", &[])?;
    }
    page.set_hidden(true)?;
    page.set_hidden(false)?;
    page.tap(180, 300)?;
    page.until("(await game.stats()).ticks > 400")?;
    let hash = page.run("game.pause(); (await game.stats()).state_hash")?;
    Ok((bytes(&page, "await game.recording()")?, hash.as_str().context("there is no hash")?.into()))
}
