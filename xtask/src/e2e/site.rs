//! Follows each link of the static site, as a visitor does.

use super::npm::examples::{count, is_bright};
use crate::browser::Browser;
use crate::files::Files;
use crate::package::site;
use crate::process::work_folder;
use crate::site::Build;
use anyhow::{Context, Result};

/// Each link, and what holds once its page works.
const LINKS: [[&str; 2]; 5] = [
    ["demos/index.html", "document.querySelector('.drawn')"],
    ["examples/compare/index.html", "document.querySelector('[name=emberloop]')?.value"],
    ["editor/index.html", "document.querySelector('canvas')?.getContext('2d').renderer"],
    ["examples/shooter/index.html", "document.querySelector('canvas')?.getContext('2d').renderer"],
    [
        "examples/fireworks/index.html",
        "document.querySelector('canvas')?.getContext('2d').renderer",
    ],
];

pub fn run() -> Result<()> {
    let folder = tempfile::tempdir()?;
    site::build(folder.path(), Build::Quick)?;
    // A project's pages are seldom at the root of their host.
    let files = Files::serve(vec![("/some/project/".into(), folder.path().into())])?;
    let front = format!("{}some/project/index.html", files.url);
    let browser = Browser::start("--disable-gpu", work_folder("e2e/site")?)?;
    for (device, size) in [("desktop", [1280, 900]), ("phone", [360, 740])] {
        let page = browser.open(&front, size, 1.0)?;
        page.check("[...document.images].every((image) => image.naturalWidth > 0)", true)?;
        page.check("document.documentElement.scrollWidth <= innerWidth", true)?;
        page.check("document.links.length", LINKS.len())?;
        page.screenshot(device)?;
    }
    for [link, works] in LINKS {
        let (page, anchor) = (browser.open(&front, [1280, 900], 1.0)?, format!("a[href='{link}']"));
        page.run(&format!("document.querySelector({anchor:?}).scrollIntoView()"))?;
        page.click_on(&anchor)?;
        page.until(&format!(
            "location.href.endsWith('{link}') && document.readyState === 'complete'"
        ))?;
        // Asking a canvas for its context any sooner would give it the browser's.
        page.expect(&link.replace('/', "-"), |it| count(it, [640, 450], 440, is_bright) > 300)?;
        page.until(works).context(link)?;
        println!("ok  {link}");
    }
    browser.check_no_exceptions()
}
