//! Gamepads, the date, links, vibration, requests and notches.

use super::embedding::{hears, open, open_after};
use super::faults::{in_game, mocked, mocked_in_game};
use super::skip;
use crate::browser::{Browser, Page};
use crate::e2e::server::Server;
use crate::process::wait_for;
use crate::site::Site;
use anyhow::{Context, Result, ensure};
use serde_json::json;

/// It is told whether the game is to be in a worker.
type Step = fn(&Browser, &Site, bool) -> Result<()>;

pub const STEPS: [(&str, Step); 5] = [
    ("gamepads", use_gamepads),
    ("date", follow_the_date),
    ("links", open_links),
    ("http", make_requests),
    ("notches", avoid_notches),
];

fn start(page: &Page, worker: bool, css: &str) -> Result<()> {
    page.run(&format!(
        "window.game = await start('{css}', {{ renderer: 'cpu', worker: {worker} }}); 0"
    ))
    .map(drop)
}

/// Gives the order until the answer begins as expected.
fn answers(page: &Page, order: &str, expected: &str) -> Result<()> {
    page.run("heard.length = 0")?;
    let test = format!("heard.some((text) => (text + '.').startsWith({}))", json!(expected));
    page.until(&format!("(game.send('{order}'), {test})"))
        .with_context(|| format!("it said {:?}", page.run("heard.at(-1)")))
}

/// Plays the run so far again, to its end.
fn replay(page: &Page) -> Result<()> {
    page.run(
        "const replay = await game.recording(); game.destroy(); canvas.remove(); \
        await start('', { renderer: 'cpu', replay, onQuit: () => heard.push('replayed') }); 0",
    )?;
    hears(page, "replayed")
}

fn use_gamepads(browser: &Browser, site: &Site, worker: bool) -> Result<()> {
    let page = open_after(&mocked("mocks.offerGamepads()"), browser, site)?;
    page.run("mocks.plug(1, 'standard'); mocks.plug(0, '')")?;
    start(&page, worker, "")?;
    page.run("canvas.focus(); mocks.pads[0].axes[0] = -1")?;
    answers(&page, "pads", "pads 1 [0, 0] [0, 0] 0.0.")?;
    page.run(
        "Object.assign(mocks.pads[1].axes, [1, 0, 0, -1]); mocks.pads[1].buttons[7].value = 0.5",
    )?;
    let pushed = "pads 1 [1, 0] [0, -1] 0.5.";
    answers(&page, "pads", pushed)?;
    page.run("mocks.pads[1].buttons[16].pressed = true")?;
    hears(&page, "key GamepadHome")?;
    page.run("canvas.blur()")?;
    answers(&page, "pads", "pads 1 [0, 0] [0, 0] 0.0.")?;
    page.run("canvas.focus()")?;
    answers(&page, "pads", pushed)?;

    page.run("mocks.plug(3, 'standard'); mocks.pads[1] = null")?;
    answers(&page, "pads", "pads 3 [0, 0] [0, 0] 0.0.")?;
    page.run("mocks.pads[3] = null")?;
    answers(&page, "pads", "pads.")?;
    let polls = "const before = mocks.polls; await new Promise((done) => setTimeout(done, 200)); mocks.polls - before";
    page.check(polls, 0)?;
    replay(&page)?;
    println!("ok  gamepads come, go, and follow the focus");
    Ok(())
}

fn follow_the_date(browser: &Browser, site: &Site, worker: bool) -> Result<()> {
    let first = "mocks.setClock('2027-01-31T15:00:00Z', 480)";
    let page = open_after(&mocked_in_game(first), browser, site)?;
    start(&page, worker, "")?;
    answers(&page, "date", "date 2027-01-31T23:0")?;
    page.run(&in_game("mocks.setClock('2027-06-01T02:00:00Z', -210)"))?;
    answers(&page, "date", "date 2027-05-31T22:3")?;
    replay(&page)?;
    println!("ok  the date follows the browser's clock and zone");
    Ok(())
}

fn open_links(browser: &Browser, site: &Site, worker: bool) -> Result<()> {
    let page = open_after(&mocked("mocks.noteVibrations()"), browser, site)?;
    start(&page, worker, "")?;
    page.run("window.opened = []; window.tabs = new BroadcastChannel('tabs'); tabs.onmessage = ({ data }) => opened.push(data); 0")?;
    // A finger that has only landed is no gesture, so the browser would block this one.
    page.run(&format!(
        "game.send('link javascript:0'); game.send('link-on-touch {}linked.html?星 1')",
        site.url
    ))?;
    answers(&page, "pads", "pads.")?;
    page.touch("Start", &[[0, 50, 50]])?;
    hears(&page, "Touch(0) Down 50 50")?;
    page.touch("End", &[])?;
    page.until("opened.length > 0 && !document.hidden")?;
    page.run("game.send('device')")?;
    page.until("mocks.vibrations.length > 0")?;
    page.tap(300, 300)?;
    replay(&page)?;
    page.check("[opened, mocks.vibrations].join()", "null ?%E6%98%9F%201,50 true")?;
    println!("ok  a touch opens a link with no opener, it vibrates, and a replay does neither");
    Ok(())
}

fn make_requests(browser: &Browser, site: &Site, worker: bool) -> Result<()> {
    let (page, server) = (open(browser, site)?, Server::start()?);
    start(&page, worker, "")?;
    let refused =
        "the connection failed: the server cannot be reached, or does not allow this site (CORS)";
    for (order, path, answer) in [
        ("post", "echo", "got 201 7 [255, 0, 97]"),
        ("fetch", "星", "got 201 7 []"),
        ("fetch", "large", "the answer is over the limit of 4 MiB, or 64 KiB of headers"),
        ("hurry", "stall", "the server did not answer in time"),
        ("fetch", "closed", refused),
    ] {
        page.run(&format!("game.send('{order} {}/{path}')", server.url))?;
        hears(&page, answer)?;
    }
    page.run("heard.length = 0")?;
    replay(&page)?;
    hears(&page, "got 201 7 [255, 0, 97]")?;
    let counts = ["POST /echo k", "GET /%E6%98%9F -"].map(|line| server.count(line));
    ensure!(counts == [1, 1], "the server had {counts:?} of two requests");

    start(&page, worker, "")?;
    page.run(&format!("game.pause(); game.send('post {}/last'); game.destroy()", server.url))?;
    wait_for("the last tick's request", || Ok((server.count("POST /last k") == 1).then_some(())))?;
    println!("ok  requests are made, fail readably, and are not made again in a replay");
    Ok(())
}

fn avoid_notches(browser: &Browser, site: &Site, worker: bool) -> Result<()> {
    if browser.is_firefox {
        skip("notches", "Firefox cannot pretend to have any");
        return Ok(());
    }
    let set = |page: &Page, [top, right, bottom, left]: [u32; 4]| {
        let insets = json!({ "top": top, "right": right, "bottom": bottom, "left": left });
        page.call("Emulation.setSafeAreaInsetsOverride", json!({ "insets": insets })).map(drop)
    };
    let page = open(browser, site)?;
    set(&page, [47, 0, 34, 0])?;
    start(&page, worker, "margin: 20px 0 0 10px; width: 200px; height: 360px")?;
    answers(&page, "insets", "insets 27 0 14 0.")?;
    page.run("scrollTo(0, 15)")?;
    answers(&page, "insets", "insets 42 0 0 0.")?;
    // Turned on its side and then over, which changes no size.
    for (insets, expected) in
        [([0, 0, 0, 47], "insets 0 0 0 37."), ([0, 47, 0, 0], "insets 0 0 0 0.")]
    {
        set(&page, insets)?;
        answers(&page, "insets", expected)?;
    }
    // A page that turns the canvas itself.
    page.run("canvas.style.cssText += 'position: fixed; margin: 0; inset: 0; width: 400px; height: 400px; rotate: 90deg'")?;
    answers(&page, "insets", "insets 47 0 0 0.")?;
    page.run("canvas.style.setProperty('--emberloop-inset-left', '9px'); dispatchEvent(new Event('resize'))")?;
    answers(&page, "insets", "insets 47 0 0 9.")?;
    page.check("game.destroy(); document.documentElement.childElementCount", 2)?;
    drop(page);

    let query = if worker { "&worker" } else { "" };
    let page = browser.open(&format!("{}?renderer=cpu{query}", site.url), [390, 844], 3.0)?;
    page.until("window.game")?;
    // The generated page does not listen to its game, which paints its safe area on request.
    page.run("game.send('outline')")?;
    for (size, insets) in [([390, 844], [47, 0, 34, 0]), ([844, 390], [0, 47, 21, 47])] {
        page.resize(size, 3.0)?;
        set(&page, insets)?;
        let [top, right, bottom, left] = insets.map(|inset| 3 * inset as i32);
        let [width, height] = size.map(|side| 3 * side as i32);
        page.expect(&format!("notched-{}", size[0]), |picture| {
            let is_safe = |x, y| picture.pixel(x, y) == [0, 0, 255, 255];
            let [near, far] = [[left, top], [width - right - 1, height - bottom - 1]];
            is_safe(near[0], near[1])
                && !is_safe(near[0] - 1, near[1])
                && !is_safe(near[0], near[1] - 1)
                && is_safe(far[0], far[1])
                && !is_safe(far[0] + 1, far[1])
                && !is_safe(far[0], far[1] + 1)
        })?;
    }
    Ok(())
}
