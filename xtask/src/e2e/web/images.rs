//! Image assets, which the browser decodes.

use crate::browser::{Browser, Page};
use crate::process::{output, repository};
use crate::site::{Build, Site, build};
use anyhow::{Context, Result, ensure};
use emberloop::{Image, StateHash};
use serde_json::json;
use std::fs;
use std::path::Path;

const DECODERS_MESSAGES: [&str; 3] =
    ["Invalid PNG signature", "Error parsing DQT segment", "Invalid WebP signature"];
/// Exif data that asks for a quarter turn.
const TURNED: &[u8] = b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";

fn png(width: u32, height: u32, color: impl Fn(u32, u32) -> [u32; 4]) -> Result<Vec<u8>> {
    let rgba = (0..width * height).flat_map(|at| color(at % width, at / width).map(|n| n as u8));
    Ok(Image::from_rgba(width, height, Vec::from_iter(rgba))?.encode_png()?)
}

fn checksum(name_and_data: &[u8]) -> [u8; 4] {
    let mut crc = flate2::Crc::new();
    crc.update(name_and_data);
    crc.sum().to_be_bytes()
}

/// The PNG with one more chunk after its header.
fn with_chunk(png: &[u8], name: &str, data: &[u8]) -> Vec<u8> {
    let (length, body) = ((data.len() as u32).to_be_bytes(), [name.as_bytes(), data].concat());
    [&png[..33], &length, &body, &checksum(&body), &png[33..]].concat()
}

fn ask(page: &Page, message: &str) -> Result<String> {
    page.run(&format!("heard.length = 0; game.send({})", json!(message)))?;
    page.until("heard.length")?;
    Ok(page.run("heard[0]")?.as_str().context("it said nothing")?.into())
}

pub fn run(browser: &Browser, site: &Site, program: &Path, how: Build) -> Result<()> {
    let folder = site.folder.join("images");
    output(build(program, "xtask/games/probe", &folder, how).args(["--features", "images"]))?;
    // Both load images, and only the second reads their pixels.
    let linked = [decoders_in(&site.folder)?, decoders_in(&folder)?];
    ensure!(linked == [[false; 3], [true; 3]], "the decoders that are linked are {linked:?}");
    for worker in [false, true] {
        let page = browser.open(&format!("{}images/embed.html", site.url), [400, 400], 1.0)?;
        page.until("window.start")?;
        let options = json!({ "name": "images", "renderer": "cpu", "worker": worker });
        page.run(&format!("window.game = await start('', {options})"))?;
        load_files(&page, &folder.join("assets"))?;
    }
    println!("ok  the browser decodes images, and only a game that reads pixels has decoders");
    Ok(())
}

fn load_files(page: &Page, assets: &Path) -> Result<()> {
    let serve = |name: &str, file: &[u8]| fs::write(assets.join(name), file);
    let sample = |path: &str| fs::read(repository().join(path));
    let every_alpha = png(256, 256, |x, y| [x, 255 - x, x * 7, y])?;
    let oblong = png(3, 2, |x, y| [x * 100, y * 200, 50, 255])?;
    let photo = sample("crates/emberloop-render/tests/data/red-blue-turned.jpg")?;
    let tile = sample("xtask/games/probe/assets/橙 tile.png")?;
    // Other browsers may round otherwise when they premultiply.
    let rounding = if page.browser.is_firefox { 1.0 } else { 0.0 };
    let good = [
        ("alpha.png", every_alpha.clone(), rounding),
        ("gamma.png", with_chunk(&oblong, "gAMA", &100_000_u32.to_be_bytes()), 0.0),
        ("turned.png", with_chunk(&oblong, "eXIf", TURNED), 0.0),
        ("two-strips.png", png(16_384, 260, |x, y| [x / 64, y, 0, 255])?, 0.0),
        ("turned.jpg", photo.clone(), 3.0),
        ("small.webp", sample("crates/emberloop-render/tests/data/red-blue.webp")?, 3.0),
        ("built-in.png", tile.clone(), 0.0),
        ("headless", tile, 0.0),
    ];
    for (name, file, tolerance) in good {
        if !matches!(name, "built-in.png" | "headless") {
            serve(name, &file)?;
        }
        let native = Image::decode(&file)?;
        let (width, height) = (native.width(), native.height());
        let hash = native.get_image_data(0, 0, width as i32, height as i32)?.state_hash();
        let (said, facts) = (ask(page, name)?, format!("{width}x{height} {hash:x} "));
        let error = said.strip_prefix(&facts).and_then(|error| error.parse::<f64>().ok());
        ensure!(error.is_some_and(|error| error <= tolerance), "{name} is {said}, not {facts}");
    }

    let (mut huge, mut garbled) = (oblong.clone(), every_alpha.clone());
    huge[16..24].copy_from_slice(&[0, 0, 0x40, 0, 0, 0, 0x40, 0]);
    garbled[41..400].fill(0xff);
    let mut resealed = garbled.clone();
    let end = 41 + u32::from_be_bytes(garbled[33..37].try_into()?) as usize;
    resealed[end..end + 4].copy_from_slice(&checksum(&garbled[37..end]));
    let bad = [
        ("huge.png", &huge[..], "16384x16384 pixels is over the limit"),
        ("cut.png", &every_alpha[..every_alpha.len() / 2], "the PNG image is damaged"),
        ("garbled.png", &garbled, "the PNG image is damaged or cut short: its pixels fail"),
        ("resealed.png", &resealed, "the PNG image is damaged or cut short: the browser cannot"),
        ("cut.jpg", &photo[..photo.len() - 4], "the JPEG image is damaged"),
        ("vector.png", b"<svg xmlns='http://www.w3.org/2000/svg'/>", "this is not a PNG"),
    ];
    for (name, file, cause) in bad {
        if name == "resealed.png" && page.browser.is_firefox {
            super::skip(name, "Firefox shows what it can of bad pixels that have a good checksum");
            continue;
        }
        serve(name, file)?;
        let said = ask(page, name)?;
        ensure!(said.starts_with(&format!("{name}: {cause}")), "{name} gave: {said}");
    }
    Ok(())
}

fn decoders_in(site: &Path) -> Result<[bool; 3]> {
    let mut paths = fs::read_dir(site)?.flatten().map(|file| file.path());
    let wasm = paths.find(|path| path.extension().is_some_and(|kind| kind == "wasm"));
    let wasm = fs::read(wasm.context("the site has no wasm")?)?;
    let text = String::from_utf8_lossy(&wasm);
    Ok(DECODERS_MESSAGES.map(|message| text.contains(message)))
}
