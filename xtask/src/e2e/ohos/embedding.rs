//! What ArkTS and the system can do to a game, as the probe reports it.

use super::phone::Phone;
use super::toolchain::Installed;
use anyhow::{Result, ensure};
use std::time::{Duration, Instant};

pub const ORANGE: [u8; 4] = [255, 128, 0, 255];

/// At a density of 2, once its assets have come from rawfile.
pub fn start<'a>(probe: &'a Installed, options: &str) -> Result<Phone<'a>> {
    let mut phone = Phone::start(probe, &format!("density=n2,{options}"), [400, 320])?;
    phone.run_until(|phone| Ok(phone.screenshot("probe")?.pixel(2, 2) == ORANGE))?;
    Ok(phone)
}

pub fn take_input(probe: &Installed) -> Result<()> {
    let mut phone = start(probe, "")?;
    phone.act("touch 0 5 5 100 100; touch 0 9 5 100 100 9 180 100; frames 2 60")?;
    phone.act(
        "swipe 2 5 5 60 100 9 220 100; frames 2 60; touch 1 5 5 60 100 9 220 100; frames 2 60",
    )?;
    // A finger that moves with no event of its own is still followed.
    phone.act(
        "touch 0 5 5 10 10 9 220 100; frames 1 60; touch 2 5 5 20 10 9 220 120; frames 2 60",
    )?;
    phone.act("touch 3 9 9 220 120; frames 2 60")?;
    phone.expect(&[
        "Touch(0) Down 50 50",
        "Touch(1) Down 90 50",
        "Touch(0) Move 40 50",
        "Touch(1) Move 100 50",
        "Touch(1) Move 110 50",
        "zoom 2.00",
        "Touch(0) Up 30 50",
        "Touch(1) Move 110 60",
        "Touch(1) Cancel 110 60",
    ])?;
    ensure!(!phone.has_said("Move 35 50"), "a resampled place was mixed with the true ones");
    phone.said.clear();
    phone.act("focus 1; mouse 1 1 20 40; mouse 3 0 30 40; mouse 2 1 30 40; mouse 1 2 30 40")?;
    phone.act("key 0 2050; key 0 2017; key 0 2012; key 0 2101; key 0 2009; frames 2 60")?;
    phone.expect(&["Mouse Down 10 20", "Mouse Up 15 20", "key MouseRight", "key Space"])?;
    phone.expect(&["key KeyA", "key ArrowUp", "key F12", "key Digit9"])?;
    ensure!(!phone.has_said("Touch"), "a click was also taken for a touch");
    phone.finish("fingers with their history, the mouse and keys arrive")
}

pub fn talk_with_arkts(probe: &Installed) -> Result<()> {
    let mut phone = start(probe, "name=sclear")?;
    let picture = phone.screenshot("transparent")?;
    ensure!(picture.pixel(300, 150) == [0; 4], "the background is not transparent");
    phone.act(
        "call setLocale sgame szh_cn; call setMetrics sgame n4 n0 n40 n0 n0; call pressBack sgame",
    )?;
    // The system's UTF-8 for half of a surrogate pair is invalid.
    phone.act("call send sgame h")?;
    ["星 <b>", "é😀", "locale", "size", "safe", "device"]
        .iter()
        .try_for_each(|order| phone.send(order))?;
    phone.expect(&[
        "message heard \u{fffd}",
        "message heard 星 <b>",
        "message heard é😀",
        "locale zh-CN",
        "size 100 80",
        "safe 0 10",
        "key BrowserBack",
    ])?;
    phone.expect(&["event vibrate 50", "event keepScreenOn true", "event captureBack true"])?;
    for (order, answer) in
        [("load OFL.txt", "loaded"), ("load none.txt", "no such file in rawfile")]
    {
        phone.send(order)?;
        phone.run_until(|phone| Ok(phone.has_said(answer)))?;
    }
    // A record of the log holds 4 kB, and the rest must follow in another.
    phone.send(&format!("load {}.txt", "名".repeat(2000)))?;
    let is_its_end = |line: &String| line.starts_with("log") && line.contains("名.txt");
    phone.run_until(|phone| Ok(phone.said.iter().any(is_its_end)))?;
    // The missing files are rightly in the log.
    phone.said.retain(|line| !line.contains("none.txt") && !line.contains('名'));

    let before = phone.stats()?["ticks"].clone();
    phone.act("call setPaused sgame btrue; frames 10 60")?;
    ensure!(phone.stats()?["ticks"] == before, "it ran while paused");
    phone.act("call setPaused sgame bfalse; frames 10 60")?;
    ensure!(phone.stats()?["ticks"] != before, "it did not resume");
    phone.act("call stop sgame")?;
    phone.expect(&["message hiding"])?;
    // A second game takes over the surface that is there.
    phone.act("call start sgame r o f")?;
    phone.run_until(|phone| Ok(phone.screenshot("second")?.pixel(300, 150) == [0, 64, 0, 255]))?;
    phone.send("quit")?;
    phone.run_until(|phone| Ok(phone.has_said("event quit")))?;
    phone.finish("ArkTS pauses, resumes, restarts and talks with it")
}

pub fn run_errands(probe: &Installed) -> Result<()> {
    let mut phone = start(probe, "")?;
    ["date", "link https://a.test/星", "post https://a.test/", "fetch https://a.test/"]
        .iter()
        .try_for_each(|order| phone.send(order))?;
    phone.act("call answer sgame n1 n0 soffline s; call answer sgame n0 n201 sX-Rank:7 s/wBh")?;
    phone.act("frames 2 60")?;
    phone.expect(&[
        "event openLink https://a.test/%E6%98%9F",
        r#""body":"/wBh""#,
        r#""x-key":"k""#,
        r#""timeout":30000"#,
        "message got 201 7 [255, 0, 97]",
        "message the connection failed: offline",
    ])?;
    let date = phone.said.iter().find_map(|line| line.strip_prefix("event message date "));
    let date: emberloop::Date = date.unwrap_or_default().parse().map_err(anyhow::Error::msg)?;
    let age = std::time::UNIX_EPOCH.elapsed()?.as_secs() as i64 - date.unix_seconds();
    ensure!(date.utc_offset() == 28_800 && (-2..60).contains(&age), "it thinks that it is {date}");
    phone.finish("it has the date, and its links and requests reach ArkTS")
}

pub fn keep_off_the_ui_thread(probe: &Installed) -> Result<()> {
    let mut phone = start(probe, "")?;
    phone.expect(&["qos 5"])?;
    // Five stalls of 300 ms in one tick, which has begun by the time that the touch comes.
    (0..5).try_for_each(|_| phone.act("call send sgame sstall"))?;
    phone.act("touch 0 0 0 9 9; hurry 1 60")?;
    std::thread::sleep(Duration::from_millis(100));
    let start = Instant::now();
    phone.act("hurry 10 60; touch 1 0 0 9 9; resize 300 300")?;
    ensure!(start.elapsed() < Duration::from_secs(1), "a slow frame held up the UI thread");
    // The simulator objects if the frame reaches the window after this returns.
    phone.act("destroy; stats; create 400 320; frames 1 60")?;
    phone.finish("a slow frame does not block ArkUI, and destroying the surface waits for it")
}

pub fn fail_readably(probe: &Installed) -> Result<()> {
    let mut phone = start(probe, "")?;
    phone
        .act("call start sgame r o f; call send sgame n1; call setMetrics sgame n0 n0 n0 n0 n0")?;
    phone.act("call setPaused sgame")?;
    phone.send("panic")?;
    phone.act("call stop sgame; call start sgame o o f; call start sgame r orenderer=smetal f")?;
    phone
        .act("call start sgame r oseed=sone f; call start sgame r o sf; call start sgame r u f")?;
    phone.act("call start sgame r orenderer=sgpu,seed=0 f; frames 1 60; call stop sgame")?;
    phone.act("call start sgame r oname=smissing f")?;
    phone.run_until(|phone| Ok(phone.has_said("event error cannot load absent.png")))?;
    phone.shut_down()?;
    phone.expect(&[
        "threw start: a game is already running",
        "threw send: a string was expected",
        "threw setPaused: a boolean was expected",
        "threw start: the option \"seed\": a number was expected",
        "threw start: a function was expected",
        "an object was expected",
        "threw setMetrics: the density",
        "log E the game panicked at",
        "event error the game panicked at",
        "threw start: it was not given a resource manager",
        "must be auto, cpu or gpu",
        "event error the GPU",
    ])?;
    println!("ok  panics and mistakes reach hilog and ArkTS");
    Ok(())
}
