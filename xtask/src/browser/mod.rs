//! A private headless browser, and its pages.

pub mod chromium;
pub mod firefox;
mod socket;

use crate::picture::wait_for_picture;
use crate::process::wait_for;
use anyhow::{Context, Result, ensure};
use base64::prelude::*;
use emberloop::Image;
use serde_json::Value;
use std::path::PathBuf;

/// A mouse button, by its number in an event.
#[derive(Clone, Copy)]
pub enum Button {
    Left = 0,
    Right = 2,
    Back = 3,
}

/// A browser's own protocol.
trait Driver {
    /// A blank tab in a window of its own, with a touch screen.
    fn new_tab(&self) -> Result<Box<dyn Tab + '_>>;
    fn has_workers(&self) -> Result<bool>;
    fn take_exceptions(&self) -> Vec<String>;
}

/// What each protocol does in its own way. [`Page`] describes them. Dropping it closes the tab.
trait Tab {
    fn call(&self, method: &str, params: Value) -> Result<Value>;
    fn preload(&self, script: &str) -> Result<()>;
    fn navigate(&self, url: &str) -> Result<()>;
    fn evaluate(&self, script: &str) -> Result<Value>;
    fn resize(&self, size: [u32; 2], ratio: f32) -> Result<()>;
    fn touch(&self, kind: &str, fingers: &[[i32; 3]]) -> Result<()>;
    fn swipe(&self, points: &[[i32; 2]]) -> Result<()>;
    fn mouse(&self, place: [i32; 2], change: Option<(Button, bool)>) -> Result<()>;
    fn key(&self, code: &str, down: bool) -> Result<()>;
    fn set_hidden(&self, hidden: bool) -> Result<()>;
    /// A PNG in base 64.
    fn capture(&self) -> Result<Value>;
}

pub struct Browser {
    pub is_firefox: bool,
    screenshots: PathBuf,
    // In this order, so that the browser ends before its folder goes.
    driver: Box<dyn Driver>,
    _profile: tempfile::TempDir,
}

impl Browser {
    /// Starts Chromium.
    pub fn start(flags: &str, screenshots: PathBuf) -> Result<Self> {
        Self::start_either(false, flags, screenshots)
    }

    /// `settings` are Chromium's flags, or Firefox's preferences.
    pub fn start_either(is_firefox: bool, settings: &str, screenshots: PathBuf) -> Result<Self> {
        std::fs::create_dir_all(&screenshots)?;
        let profile = tempfile::tempdir()?;
        let driver: Box<dyn Driver> = match is_firefox {
            true => Box::new(firefox::Firefox::start(settings, profile.path())?),
            false => Box::new(chromium::Chromium::start(settings, profile.path())?),
        };
        Ok(Self { is_firefox, screenshots, driver, _profile: profile })
    }

    /// A page of this size in CSS pixels and this pixel ratio, with a touch screen, once it has loaded.
    pub fn open(&self, url: &str, size: [u32; 2], ratio: f32) -> Result<Page<'_>> {
        self.open_after("", url, size, ratio)
    }

    /// The same, with a script that runs before the page's own.
    pub fn open_after(
        &self,
        script: &str,
        url: &str,
        size: [u32; 2],
        ratio: f32,
    ) -> Result<Page<'_>> {
        let page = Page { browser: self, tab: self.driver.new_tab()? };
        page.resize(size, ratio)?;
        if !script.is_empty() {
            page.tab.preload(script)?;
        }
        page.go_to(url)?;
        Ok(page)
    }

    pub fn has_workers(&self) -> Result<bool> {
        self.driver.has_workers()
    }

    pub fn check_no_exceptions(&self) -> Result<()> {
        let exceptions = self.driver.take_exceptions();
        ensure!(exceptions.is_empty(), "a page threw {exceptions:?}");
        Ok(())
    }
}

/// A page, which is closed when this is dropped.
pub struct Page<'a> {
    pub browser: &'a Browser,
    tab: Box<dyn Tab + 'a>,
}

impl Page<'_> {
    /// A command of the browser's own protocol.
    pub fn call(&self, method: &str, params: Value) -> Result<Value> {
        self.tab.call(method, params)
    }

    /// Loads another document in place of this one.
    pub fn go_to(&self, url: &str) -> Result<()> {
        self.run("window.isOld = true")?;
        self.tab.navigate(url)?;
        self.until("!window.isOld && document.readyState === 'complete'")
    }

    /// Runs JavaScript, which may use `await`, and gives the value of its last statement. Only what
    /// it puts on `window` is sure to outlast it.
    pub fn run(&self, script: &str) -> Result<Value> {
        self.tab.evaluate(script)
    }

    pub fn number(&self, script: &str) -> Result<f64> {
        self.run(script)?.as_f64().with_context(|| format!("`{script}` is not a number"))
    }

    /// Fails unless `script` gives `expected`.
    pub fn check(&self, script: &str, expected: impl Into<Value>) -> Result<()> {
        let (found, expected) = (self.run(script)?, expected.into());
        ensure!(found == expected, "`{script}` is {found}, not {expected}");
        Ok(())
    }

    pub fn until(&self, condition: &str) -> Result<()> {
        wait_for(&format!("`{condition}`"), || {
            Ok((self.run(&format!("Boolean({condition})"))? == true).then_some(()))
        })
    }

    pub fn resize(&self, size: [u32; 2], ratio: f32) -> Result<()> {
        self.tab.resize(size, ratio)
    }

    /// `kind` is `Start`, `Move`, `End` or, in Chromium, `Cancel`. Each finger is its id, x and y.
    pub fn touch(&self, kind: &str, fingers: &[[i32; 3]]) -> Result<()> {
        self.tab.touch(kind, fingers)
    }

    /// Sends moves of finger 0 without waiting for each, so that several can fall within a frame.
    pub fn swipe(&self, points: impl Iterator<Item = [i32; 2]>) -> Result<()> {
        self.tab.swipe(&Vec::from_iter(points))
    }

    pub fn tap(&self, x: i32, y: i32) -> Result<()> {
        self.touch("Start", &[[0, x, y]])?;
        self.touch("End", &[])
    }

    fn middle_of(&self, selector: &str) -> Result<[i32; 2]> {
        let middle = format!(
            "const {{ x, y, width, height }} = document.querySelector({selector:?}).getBoundingClientRect(); \
             [x + width / 2, y + height / 2].map(Math.round)"
        );
        Ok(serde_json::from_value(self.run(&middle)?)?)
    }

    /// Taps the middle of the element that a selector finds.
    pub fn tap_on(&self, selector: &str) -> Result<()> {
        let [x, y] = self.middle_of(selector)?;
        self.tap(x, y)
    }

    /// Clicks there with the mouse. On a busy page a tap can last too long to count as a click.
    pub fn click_on(&self, selector: &str) -> Result<()> {
        let middle = self.middle_of(selector)?;
        self.mouse(middle, Some((Button::Left, true)))?;
        self.mouse(middle, Some((Button::Left, false)))
    }

    /// Moves the mouse, and presses (with true) or releases any button there.
    pub fn mouse(&self, place: [i32; 2], change: Option<(Button, bool)>) -> Result<()> {
        self.tab.mouse(place, change)
    }

    /// Presses or releases the key with this `code`.
    pub fn key(&self, code: &str, down: bool) -> Result<()> {
        self.tab.key(code, down)
    }

    pub fn set_hidden(&self, hidden: bool) -> Result<()> {
        self.tab.set_hidden(hidden)?;
        self.until(&format!("document.hidden === {hidden}"))
    }

    /// The latest picture of each name is kept.
    pub fn screenshot(&self, name: &str) -> Result<Image> {
        let png = BASE64_STANDARD.decode(self.tab.capture()?.as_str().unwrap_or_default())?;
        std::fs::write(self.browser.screenshots.join(format!("{name}.png")), &png)?;
        Ok(Image::decode(&png)?)
    }

    /// Waits until a screenshot passes `test`.
    pub fn expect(&self, name: &str, test: impl FnMut(&Image) -> bool) -> Result<Image> {
        wait_for_picture(name, || self.screenshot(name), test)
    }
}
