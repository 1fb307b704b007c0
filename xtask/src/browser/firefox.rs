//! Firefox, over WebDriver BiDi.

use super::socket::Socket;
use super::{Button, Driver, Tab};
use crate::process::{Process, wait_for};
use anyhow::{Result, bail, ensure};
use serde_json::{Value, json};
use std::cell::{Cell, RefCell};
use std::path::Path;
use std::process::{Command, Stdio};

/// Preferences that give it Mesa's software Vulkan for WebGPU.
pub const WITH_WEBGPU: &str = "dom.webgpu.enabled=true gfx.webgpu.ignore-blocklist=true";
/// It looks up no names, so it reaches nothing but the site's own address. A screenshot waits for a
/// worker's canvas while the worker waits for the page to find a font, so that wait is cut short.
const USUAL: &str = "network.dns.disabled=true network.proxy.type=0 network.captive-portal-service.enabled=false \
    network.connectivity-service.enabled=false webgl.force-enabled=true dom.w3c_touch_events.enabled=1 \
    widget.gtk.overlay-scrollbars.enabled=true intl.accept_languages=\"en-US\" \
    gfx.offscreencanvas.snapshot-timeout-ms=500";

/// Firefox logs these as errors even when the page handles them.
const FAILED_DOWNLOADS: [&str; 2] =
    ["Failed to read data from the ReadableStream", "Loading module from"];

/// Runs a script as a console would: it may use `await`, and its last statement is its value.
const EVALUATE: &str = "async (script) => {
    const ends = [-1, ...Array.from(script.matchAll(/;/g), ({ index }) => index)];
    const bodies = ends.map((end) => `${script.slice(0, end + 1)} return (${script.slice(end + 1)})`);
    const compile = (body) => new (async () => {}).constructor(body);
    const compiles = (body) => { try { return compile(body); } catch { return false; } };
    return JSON.stringify(await compile(bodies.find(compiles) ?? script)()) ?? 'null';
}";

pub struct Firefox {
    socket: Socket,
    _process: Process,
}

impl Firefox {
    /// `preferences` are like `name=value`. `FIREFOX` names the program, if it is not `firefox-esr`.
    pub fn start(preferences: &str, profile: &Path) -> Result<Self> {
        let pairs = USUAL.split_whitespace().chain(preferences.split_whitespace());
        let lines = pairs
            .filter_map(|pair| pair.split_once('='))
            .map(|(name, value)| format!("user_pref({name:?}, {value});\n"));
        std::fs::write(profile.join("user.js"), String::from_iter(lines))?;

        let mut command = Command::new(std::env::var_os("FIREFOX").unwrap_or("firefox-esr".into()));
        command
            .args(["--headless", "--no-remote", "--remote-debugging-port", "0", "--profile"])
            .arg(profile);
        // With no display, it has WebGL only through Mesa's surfaceless EGL.
        command.envs([("MOZ_WEBGL_FORCE_EGL", "1"), ("EGL_PLATFORM", "surfaceless")]);
        command.env("HOME", profile).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        let process = Process::start(command.stdout(Stdio::null()).stderr(Stdio::null()))?;
        let server: Value = wait_for("Firefox to start", || {
            let text = std::fs::read(profile.join("WebDriverBiDiServer.json")).unwrap_or_default();
            Ok(serde_json::from_slice(&text).ok())
        })?;
        let socket = Socket::connect(&server["ws_port"].to_string(), "/session", |event| {
            let (entry, text) = (&event["params"], event["params"]["text"].as_str()?);
            let is_thrown = !FAILED_DOWNLOADS.iter().any(|start| text.starts_with(start));
            (entry["type"] == "javascript" && entry["level"] == "error" && is_thrown)
                .then(|| text.to_owned())
        })?;
        socket.call(None, "session.new", json!({ "capabilities": {} }))?;
        socket.call(None, "session.subscribe", json!({ "events": ["log.entryAdded"] }))?;
        Ok(Self { socket, _process: process })
    }
}

impl Driver for Firefox {
    fn new_tab(&self) -> Result<Box<dyn Tab + '_>> {
        let socket = &self.socket;
        let context =
            socket.call(None, "browsingContext.create", json!({ "type": "window" }))?["context"]
                .take();
        let (fingers, cover) = Default::default();
        Ok(Box::new(FirefoxTab { socket, context, fingers, cover }))
    }

    fn has_workers(&self) -> Result<bool> {
        let found =
            self.socket.call(None, "script.getRealms", json!({ "type": "dedicated-worker" }))?;
        Ok(found["realms"].as_array().is_some_and(|realms| !realms.is_empty()))
    }

    fn take_exceptions(&self) -> Vec<String> {
        self.socket.take_exceptions()
    }
}

struct FirefoxTab<'a> {
    socket: &'a Socket,
    context: Value,
    /// The ids of those that are down.
    fingers: RefCell<Vec<i32>>,
    /// The tab that is hiding this one.
    cover: Cell<Option<Value>>,
}

impl FirefoxTab<'_> {
    fn perform(&self, sources: impl IntoIterator<Item = Value>) -> Result<()> {
        self.call("input.performActions", json!({ "actions": Vec::from_iter(sources) })).map(drop)
    }
}

fn pointer(kind: &str, id: i32, actions: impl IntoIterator<Item = Value>) -> Value {
    let actions = Vec::from_iter(actions);
    json!({ "type": "pointer", "id": format!("{kind} {id}"), "parameters": { "pointerType": kind }, "actions": actions })
}

fn move_to([x, y]: [i32; 2]) -> Value {
    json!({ "type": "pointerMove", "x": x, "y": y })
}

fn press(button: u8, down: bool) -> Value {
    json!({ "type": if down { "pointerDown" } else { "pointerUp" }, "button": button })
}

impl Tab for FirefoxTab<'_> {
    fn call(&self, method: &str, mut params: Value) -> Result<Value> {
        params["context"] = self.context.clone();
        self.socket.call(None, method, params)
    }

    fn preload(&self, script: &str) -> Result<()> {
        let params = json!({ "functionDeclaration": format!("() => {{\n{script}\n}}"), "contexts": [self.context] });
        self.socket.call(None, "script.addPreloadScript", params).map(drop)
    }

    fn navigate(&self, url: &str) -> Result<()> {
        self.call("browsingContext.navigate", json!({ "url": url, "wait": "interactive" }))
            .map(drop)
    }

    fn evaluate(&self, script: &str) -> Result<Value> {
        let expression = format!("({EVALUATE})({})", json!(script));
        let params = json!({ "expression": expression, "target": { "context": self.context }, "awaitPromise": true });
        let answer = self.socket.call(None, "script.evaluate", params)?;
        ensure!(
            answer["type"] == "success",
            "`{script}` threw {}",
            answer["exceptionDetails"]["text"]
        );
        Ok(serde_json::from_str(answer["result"]["value"].as_str().unwrap_or_default())?)
    }

    fn resize(&self, [width, height]: [u32; 2], ratio: f32) -> Result<()> {
        let params =
            json!({ "viewport": { "width": width, "height": height }, "devicePixelRatio": ratio });
        self.call("browsingContext.setViewport", params).map(drop)
    }

    fn touch(&self, kind: &str, fingers: &[[i32; 3]]) -> Result<()> {
        match kind {
            "Start" => {
                self.fingers.borrow_mut().extend(fingers.iter().map(|[id, ..]| id));
                self.perform(
                    fingers
                        .iter()
                        .map(|&[id, x, y]| pointer("touch", id, [move_to([x, y]), press(0, true)])),
                )
            }
            "Move" => self
                .perform(fingers.iter().map(|&[id, x, y]| pointer("touch", id, [move_to([x, y])]))),
            "End" => self.perform(
                self.fingers.take().into_iter().map(|id| pointer("touch", id, [press(0, false)])),
            ),
            _ => bail!("Firefox's WebDriver has no touch of the kind {kind}"),
        }
    }

    fn swipe(&self, points: &[[i32; 2]]) -> Result<()> {
        self.perform([pointer("touch", 0, points.iter().copied().map(move_to))])
    }

    fn mouse(&self, place: [i32; 2], change: Option<(Button, bool)>) -> Result<()> {
        let change = change.map(|(button, down)| press(button as u8, down));
        self.perform([pointer("mouse", 0, [move_to(place)].into_iter().chain(change))])
    }

    fn key(&self, code: &str, down: bool) -> Result<()> {
        let value = match code {
            "Space" => " ",
            "MetaLeft" => "\u{e03d}",
            "KeyJ" => "j",
            _ => bail!("the key {code} has yet to be listed"),
        };
        let action = json!({ "type": if down { "keyDown" } else { "keyUp" }, "value": value });
        self.perform([json!({ "type": "key", "id": "keyboard", "actions": [action] })])
    }

    fn set_hidden(&self, hidden: bool) -> Result<()> {
        if let Some(cover) = self.cover.take() {
            self.socket.call(None, "browsingContext.close", json!({ "context": cover }))?;
        }
        if hidden {
            let params = json!({ "type": "tab", "referenceContext": self.context });
            self.cover.set(Some(
                self.socket.call(None, "browsingContext.create", params)?["context"].take(),
            ));
        }
        Ok(())
    }

    fn capture(&self) -> Result<Value> {
        Ok(self.call("browsingContext.captureScreenshot", json!({}))?["data"].take())
    }
}

impl Drop for FirefoxTab<'_> {
    fn drop(&mut self) {
        let _ = self.call("browsingContext.close", json!({}));
    }
}
