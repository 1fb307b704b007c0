//! Chromium, over the DevTools protocol.

use super::socket::Socket;
use super::{Button, Driver, Tab};
use crate::process::{Process, wait_for};
use anyhow::{Context, Result, bail};
use serde_json::{Value, json};
use std::cell::Cell;
use std::path::Path;
use std::process::{Command, Stdio};

/// WebGPU needs all four. With fewer there is still an adapter, and every canvas is blank.
pub const WITH_WEBGPU: &str = "--enable-unsafe-webgpu --enable-features=Vulkan --use-vulkan=swiftshader --use-angle=swiftshader";
/// The address bar's popups are pages, which each new window would spend a second loading.
const USUAL: &str = "--headless --no-sandbox --no-first-run --no-proxy-server --disable-background-networking \
    --disable-component-update --disable-dev-shm-usage --hide-scrollbars --enable-unsafe-swiftshader \
    --force-color-profile=srgb --lang=en-US --remote-debugging-port=0 \
    --disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup";

pub struct Chromium {
    socket: Socket,
    _process: Process,
}

impl Chromium {
    /// `CHROMIUM` names the program, if it is not `chromium`.
    pub fn start(flags: &str, profile: &Path) -> Result<Self> {
        let mut command = Command::new(std::env::var_os("CHROMIUM").unwrap_or("chromium".into()));
        command.args(USUAL.split_whitespace()).args(flags.split_whitespace());
        command.arg(format!("--user-data-dir={}", profile.display())).arg("about:blank");
        let process = Process::start(command.stdout(Stdio::null()).stderr(Stdio::null()))?;
        let (port, path) = wait_for("Chromium to start", || {
            let text =
                std::fs::read_to_string(profile.join("DevToolsActivePort")).unwrap_or_default();
            Ok(text.split_once('\n').map(|(port, path)| (port.to_owned(), path.to_owned())))
        })?;
        let socket = Socket::connect(&port, &path, |event| {
            (event["method"] == "Runtime.exceptionThrown")
                .then(|| describe(&event["params"]["exceptionDetails"]))
        })?;
        Ok(Self { socket, _process: process })
    }
}

impl Driver for Chromium {
    fn new_tab(&self) -> Result<Box<dyn Tab + '_>> {
        let socket = &self.socket;
        let params = json!({ "url": "about:blank", "newWindow": true });
        let target = socket.call(None, "Target.createTarget", params)?["targetId"].take();
        let params = json!({ "targetId": target, "flatten": true });
        let session = socket.call(None, "Target.attachToTarget", params)?["sessionId"].take();
        let (buttons, is_meta_held) = Default::default();
        let tab = ChromiumTab { socket, target, session, buttons, is_meta_held };
        tab.call("Runtime.enable", json!({}))?;
        tab.call(
            "Emulation.setTouchEmulationEnabled",
            json!({ "enabled": true, "maxTouchPoints": 5 }),
        )?;
        Ok(Box::new(tab))
    }

    fn has_workers(&self) -> Result<bool> {
        let targets = self.socket.call(None, "Target.getTargets", json!({}))?;
        let mut all = targets["targetInfos"].as_array().into_iter().flatten();
        Ok(all.any(|target| target["type"] == "worker"))
    }

    fn take_exceptions(&self) -> Vec<String> {
        self.socket.take_exceptions()
    }
}

fn describe(exception: &Value) -> String {
    exception["exception"]["description"]
        .as_str()
        .map_or_else(|| exception.to_string(), String::from)
}

struct ChromiumTab<'a> {
    socket: &'a Socket,
    target: Value,
    session: Value,
    /// As in a mouse event's `buttons`.
    buttons: Cell<u8>,
    is_meta_held: Cell<bool>,
}

impl ChromiumTab<'_> {
    fn modifiers(&self) -> u8 {
        if self.is_meta_held.get() { 4 } else { 0 }
    }
}

impl Tab for ChromiumTab<'_> {
    fn call(&self, method: &str, params: Value) -> Result<Value> {
        self.socket.call(Some(&self.session), method, params)
    }

    fn preload(&self, script: &str) -> Result<()> {
        self.call("Page.enable", json!({}))?;
        let source = format!("{{\n{script}\n}}");
        self.call("Page.addScriptToEvaluateOnNewDocument", json!({ "source": source })).map(drop)
    }

    fn navigate(&self, url: &str) -> Result<()> {
        self.call("Page.navigate", json!({ "url": url })).map(drop)
    }

    fn evaluate(&self, script: &str) -> Result<Value> {
        let params = json!({ "expression": script, "replMode": true, "returnByValue": true, "includeCommandLineAPI": true });
        let mut answer = self.call("Runtime.evaluate", params)?;
        if !answer["exceptionDetails"].is_null() {
            bail!("`{script}` threw {}", describe(&answer["exceptionDetails"]));
        }
        Ok(answer["result"]["value"].take())
    }

    fn resize(&self, [width, height]: [u32; 2], ratio: f32) -> Result<()> {
        let metrics =
            json!({ "width": width, "height": height, "deviceScaleFactor": ratio, "mobile": true });
        self.call("Emulation.setDeviceMetricsOverride", metrics).map(drop)
    }

    fn touch(&self, kind: &str, fingers: &[[i32; 3]]) -> Result<()> {
        self.call("Input.dispatchTouchEvent", touch_event(kind, fingers)).map(drop)
    }

    fn swipe(&self, points: &[[i32; 2]]) -> Result<()> {
        let mut events =
            Vec::from_iter(points.iter().map(|&[x, y]| touch_event("Move", &[[0, x, y]])));
        let last = events.pop().context("a swipe needs a point")?;
        for event in events {
            self.socket.send(Some(&self.session), "Input.dispatchTouchEvent", event)?;
        }
        // A screenshot would rescale those that are still on their way.
        self.call("Input.dispatchTouchEvent", last).map(drop)
    }

    fn mouse(&self, [x, y]: [i32; 2], change: Option<(Button, bool)>) -> Result<()> {
        let before = self.buttons.get();
        let (kind, button) = match change {
            None => ("mouseMoved", if before & 1 == 1 { "left" } else { "none" }),
            Some((button, down)) => {
                let (name, bit) = match button {
                    Button::Left => ("left", 1),
                    Button::Right => ("right", 2),
                    Button::Back => ("back", 8),
                };
                self.buttons.set(if down { before | bit } else { before & !bit });
                (if down { "mousePressed" } else { "mouseReleased" }, name)
            }
        };
        let event = json!({
            "type": kind, "button": button, "buttons": self.buttons.get(), "clickCount": 1,
            "x": x, "y": y, "modifiers": self.modifiers(),
        });
        self.call("Input.dispatchMouseEvent", event).map(drop)
    }

    fn key(&self, code: &str, down: bool) -> Result<()> {
        let (key, number) = match code {
            "Space" => (" ", 32),
            "MetaLeft" => ("Meta", 91),
            "KeyJ" => ("j", 74),
            _ => bail!("the key {code} has yet to be listed"),
        };
        if key == "Meta" {
            self.is_meta_held.set(down);
        }
        let event = json!({
            "type": if down { "keyDown" } else { "keyUp" }, "code": code, "key": key,
            "windowsVirtualKeyCode": number, "modifiers": self.modifiers(),
        });
        self.call("Input.dispatchKeyEvent", event).map(drop)
    }

    fn set_hidden(&self, hidden: bool) -> Result<()> {
        let target = json!({ "targetId": self.target });
        let window = self.socket.call(None, "Browser.getWindowForTarget", target)?;
        let bounds = json!({ "windowState": if hidden { "minimized" } else { "normal" } });
        let params = json!({ "windowId": window["windowId"], "bounds": bounds });
        self.socket.call(None, "Browser.setWindowBounds", params).map(drop)
    }

    fn capture(&self) -> Result<Value> {
        let mut shot = self.call("Page.captureScreenshot", json!({ "optimizeForSpeed": true }))?;
        // Taking it rescales the page for a moment, and with it any input that comes too soon.
        self.evaluate("for (const _ of document.hidden ? [] : [1, 2]) await new Promise(requestAnimationFrame); 0")?;
        Ok(shot["data"].take())
    }
}

fn touch_event(kind: &str, fingers: &[[i32; 3]]) -> Value {
    let points =
        Vec::from_iter(fingers.iter().map(|[id, x, y]| json!({ "id": id, "x": x, "y": y })));
    json!({ "type": format!("touch{kind}"), "touchPoints": points })
}

impl Drop for ChromiumTab<'_> {
    fn drop(&mut self) {
        let _ = self.socket.call(None, "Target.closeTarget", json!({ "targetId": self.target }));
    }
}
