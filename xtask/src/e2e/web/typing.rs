//! The input that lies over a text field, with Chromium's own keys, input method and clipboard.

use super::embedding::{hears, open};
use crate::browser::{Browser, Button, Page};
use crate::site::Site;
use anyhow::{Context, Result};
use serde_json::json;

/// It is told whether the game is to be in a worker.
type Step = fn(&Browser, &Site, bool) -> Result<()>;

pub const STEPS: [(&str, Step); 3] =
    [("keys", type_and_compose), ("ahead", outrun_the_game), ("phone", tap_on_a_phone)];

const FULL: &str = "position: fixed; inset: 0; width: 100%; height: 100%";
const INPUT: &str = "document.querySelector('input')";
const SHIFT: u8 = 8;

fn start<'a>(browser: &'a Browser, site: &Site, worker: bool, css: &str) -> Result<Page<'a>> {
    let page = open(browser, site)?;
    let options = format!("{{ name: 'form', renderer: 'cpu', worker: {worker} }}");
    page.run(&format!("window.game = await start('{css}', {options}); 0"))?;
    hears(&page, "name=Ann")?;
    Ok(page)
}

/// Waits for the game's latest word that begins as `text` does, up to its sign or last space.
fn says(page: &Page, text: &str) -> Result<()> {
    let topic = json!(text[..=text.find('=').or(text.rfind(' ')).unwrap_or_default()]);
    page.until(&format!("heard.findLast((it) => it.startsWith({topic})) === {}", json!(text)))
        .with_context(|| format!("it said {:?}", page.run("heard.slice(-12)")))
}

fn edits(page: &Page, field: &str, value: &str) -> Result<()> {
    says(page, &format!("editing {field}"))?;
    let shown = "it.matches(':focus') && it.style.opacity === '1'";
    page.until(&format!("((it) => it && {shown} && it.value === {})({INPUT})", json!(value)))
}

fn press(page: &Page, key: &str, number: u8, modifiers: u8) -> Result<()> {
    let (text, code) = match key.len() {
        1 => (key, format!("Key{}", key.to_uppercase())),
        _ => ("", key.into()),
    };
    ["keyDown", "keyUp"].into_iter().try_for_each(|kind| {
        let event = json!({
            "type": kind, "key": key, "code": code, "windowsVirtualKeyCode": number,
            "modifiers": modifiers, "text": if modifiers == 0 { text } else { "" },
        });
        page.call("Input.dispatchKeyEvent", event).map(drop)
    })
}

fn insert(page: &Page, text: &str) -> Result<()> {
    page.call("Input.insertText", json!({ "text": text })).map(drop)
}

fn click(page: &Page, place: [i32; 2]) -> Result<()> {
    [true, false].into_iter().try_for_each(|down| page.mouse(place, Some((Button::Left, down))))
}

fn lies_at(page: &Page, bounds: &str) -> Result<()> {
    let found = format!(
        "((it) => [it.x, it.y, it.width, it.height].map(Math.round).join(' '))({INPUT}.getBoundingClientRect())"
    );
    page.until(&format!("{found} === '{bounds}'"))
        .with_context(|| format!("{:?}", page.run(&found)))
}

fn type_and_compose(browser: &Browser, site: &Site, worker: bool) -> Result<()> {
    let page = start(browser, site, worker, "margin: 30px 0 0 10px; width: 300px; height: 360px")?;
    page.run("document.head.appendChild(document.createElement('style')).append('input { border: 9px solid red; margin: 7px; background: white }')")?;
    click(&page, [200, 70])?;
    edits(&page, "name", "Ann")?;
    lies_at(&page, "42 50 176 40")?;
    insert(&page, "😀")?;
    let pinyin = json!({ "text": "ni'hao'ma", "selectionStart": 9, "selectionEnd": 9 });
    page.call("Input.imeSetComposition", pinyin)?;
    says(&page, "name=Ann😀ni'hao'ma")?;
    press(&page, "Enter", 13, 0)?;
    page.screenshot("typing-composing")?;
    insert(&page, "你好吗")?;
    // Safari's order, for the Enter that commits.
    press(&page, "Enter", 229, 0)?;
    press(&page, "w", 87, 0)?;
    says(&page, "name=Ann😀你好吗w")?;
    press(&page, "Home", 36, 0)?;
    insert(&page, "多")?;
    edits(&page, "name", "Ann😀你好吗w")?;

    [("a", 65), ("c", 67)]
        .into_iter()
        .try_for_each(|(key, number)| press(&page, key, number, 2))?;
    page.screenshot("typing-selected")?;
    press(&page, "Tab", 9, 0)?;
    edits(&page, "chat", "")?;
    press(&page, "v", 86, 2)?;
    press(&page, "Enter", 13, 0)?;
    hears(&page, "sent chat=Ann😀你好吗w")?;
    edits(&page, "chat", "")?;
    insert(&page, &"星".repeat(100_000))?;
    page.until(&format!("{INPUT}.value.length === 1000"))?;
    press(&page, "Tab", 9, SHIFT)?;
    edits(&page, "name", "Ann😀你好吗w")?;

    // A page that moves, turns and scales its canvas.
    page.run("document.body.style.cssText += 'transform-origin: 0 0; transform: translateX(300px) rotate(90deg) scale(0.5); display: flow-root'")?;
    lies_at(&page, "255 21 20 88")?;
    page.run("document.body.style.transform = ''")?;
    press(&page, "Escape", 27, 0)?;
    page.until(&format!("!{INPUT} && canvas.matches(':focus')"))?;
    let leaks = "heard.filter((it) => /^(key (?!Shift)|focused false|sent name)/.test(it)).join()";
    page.check(leaks, "")?;

    click(&page, [200, 70])?;
    edits(&page, "name", "Ann😀你好吗w")?;
    click(&page, [380, 10])?;
    says(&page, "editing nothing")?;
    says(&page, "focused false")?;
    click(&page, [200, 70])?;
    edits(&page, "name", "Ann😀你好吗w")?;
    // What the input hears of its window losing the focus and getting it back.
    page.run(&format!(
        "document.hasFocus = () => false; {INPUT}.dispatchEvent(new FocusEvent('blur'))"
    ))?;
    says(&page, "focused false")?;
    page.run(&format!(
        "delete document.hasFocus; {INPUT}?.dispatchEvent(new FocusEvent('focus'))"
    ))?;
    says(&page, "focused true")?;
    edits(&page, "name", "Ann😀你好吗w")?;
    page.run("window.replay = await game.recording(); game.destroy(); 0")?;
    page.check(&format!("[{INPUT}, canvas.style.minHeight, requests.size].join()"), ",,0")?;
    page.run(
        "heard.length = 0; window.inputs = 0; addEventListener('focusin', () => inputs++); canvas.remove(); \
        await start('', { name: 'form', renderer: 'cpu', replay, onQuit: () => heard.push('replayed') }); 0",
    )?;
    hears(&page, "replayed")?;
    page.check("heard.includes('sent chat=Ann😀你好吗w') && inputs === 0", true)?;
    println!("ok  a field takes compositions, keys and pastes, follows its canvas, and replays");
    Ok(())
}

/// The game is paused, so that it hears of things only when the test says.
fn outrun_the_game(browser: &Browser, site: &Site, worker: bool) -> Result<()> {
    let page = start(browser, site, worker, FULL)?;
    // The input changes after the tick has been asked for, and before the page hears what it did.
    let step_and_type = |text: &str| {
        let typing = format!("document.execCommand('insertText', false, '{text}')");
        page.run(&format!(
            "await Promise.all([game.step(), {typing}]); await game.step(); await game.step(); 0"
        ))
    };
    click(&page, [100, 90])?;
    edits(&page, "chat", "")?;
    page.run("game.pause()")?;
    insert(&page, "hello")?;
    press(&page, "Enter", 13, 0)?;
    step_and_type("x")?;
    insert(&page, "y")?;
    press(&page, "Enter", 13, 0)?;
    page.run("await Promise.all([game.step(2), document.execCommand('insertText', false, 'z')]); game.resume()")?;
    edits(&page, "chat", "z")?;
    says(&page, "chat=z")?;
    page.check(
        "heard.filter((it) => it.startsWith('sent')).join()",
        "sent chat=hello,sent chat=xy",
    )?;

    click(&page, [100, 140])?;
    edits(&page, "pin", "")?;
    page.run("game.pause()")?;
    insert(&page, "1a")?;
    ["2", "b3", "4"].into_iter().try_for_each(|text| step_and_type(text).map(drop))?;
    page.run("game.resume()")?;
    edits(&page, "pin", "1234")?;
    says(&page, "pin=1234")?;
    println!("ok  what is typed while the game clears or refuses text is kept");
    Ok(())
}

fn tap_on_a_phone(browser: &Browser, site: &Site, worker: bool) -> Result<()> {
    let page = start(browser, site, worker, FULL)?;
    page.run("addEventListener('pointerup', () => (window.focusAtLift = document.activeElement.inputMode))")?;
    page.tap(100, 140)?;
    page.check("focusAtLift", "numeric")?;
    edits(&page, "pin", "")?;
    page.check(&format!("[{INPUT}.style.fontSize, {INPUT}.enterKeyHint].join()"), "16px,done")?;
    lies_at(&page, "32 120 176 40")?;
    page.run(&format!("window.blurs = 0; {INPUT}.addEventListener('blur', () => blurs++)"))?;
    page.tap(100, 360)?;
    edits(&page, "low", "low")?;
    page.check("blurs", 0)?;

    // A web view that shrinks its window for the keyboard.
    page.resize([400, 250], 2.0)?;
    page.until(&format!("{INPUT}.getBoundingClientRect().bottom <= 250"))?;
    page.screenshot("typing-raised")?;
    page.resize([400, 400], 2.0)?;
    lies_at(&page, "32 340 176 40")?;
    // A browser that shrinks only its visual viewport.
    page.run(
        "Object.defineProperty(visualViewport, 'height', { value: 200, configurable: true }); 0",
    )?;
    page.until(&format!("{INPUT}.getBoundingClientRect().bottom <= 200"))?;
    // Its keyboard's Done key.
    page.run(&format!("delete visualViewport.height; {INPUT}.blur()"))?;
    says(&page, "editing nothing")?;
    says(&page, "low at 340")?;
    page.until(&format!("!{INPUT} && canvas.matches(':focus') && !canvas.style.minHeight"))?;
    let changes = "heard.filter((it) => /^(height|focused)/.test(it)).join()";
    page.check(changes, "focused true,height 400")?;

    page.tap(100, 40)?;
    edits(&page, "name", "Ann")?;
    page.tap(300, 250)?;
    page.until(&format!("!{INPUT}"))?;
    println!("ok  a tap takes the focus in its own handler, and a keyboard only raises the field");
    Ok(())
}
