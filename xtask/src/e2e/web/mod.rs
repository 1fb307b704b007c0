//! Plays real builds in a real browser, with events that come through its input pipeline.

mod device;
pub mod embedding;
mod faults;
mod gallery;
mod images;
pub mod keeping;
mod loading;
mod playing;
mod survivor;
mod tabs;
mod text;
mod typing;

use super::steps::{Options, Steps, skip};
use crate::browser::{chromium, firefox};
use crate::manual::samples;
use crate::process::{command_under_test, output, repository, work_folder};
use crate::site::{Build, Site, gzipped_bytes, npm_package};
use anyhow::{Context, Result, ensure};
use std::path::Path;
use std::process::Command;

const MAX_SHOOTER_BYTES: usize = 700_000;
const WITH_WEBGPU: [&str; 2] = [chromium::WITH_WEBGPU, firefox::WITH_WEBGPU];
/// Whether the game is in a worker, and the word for that in a step's name.
const PLACES: [(bool, &str); 2] = [(false, "page"), (true, "worker")];

/// A renderer, and whether the game is in a worker.
#[derive(Clone, Copy)]
pub struct Mode(&'static str, bool);

impl Mode {
    const ALL: [Self; 6] = [
        Self("webgpu", false),
        Self("webgl2", false),
        Self("cpu", false),
        Self("webgpu", true),
        Self("webgl2", true),
        Self("cpu", true),
    ];

    fn name(self, step: &str) -> String {
        format!("{}{}-{step}", self.0, if self.1 { "-worker" } else { "" })
    }
}

pub fn run(options: &Options) -> Result<()> {
    let (program, folder) = (command_under_test()?, work_folder("e2e/web")?);
    let mut steps = Steps::new(options, folder.clone(), WITH_WEBGPU)?;
    let screenshots = steps.screenshots.clone();
    let how = if options.shipping { Build::Shipping } else { Build::Quick };
    let site = &Site::serve(&program, folder.join("site"), how)?;
    site.add(&program, "space-shooter", Build::Shipping)?;
    site.add(&program, "gallery", how)?;
    if steps.wants("types") {
        check_types(site)?;
    }
    if steps.wants("size") {
        check_size(&site.folder.join("space-shooter"))?;
    }

    for mode in Mode::ALL {
        steps
            .run(&mode.name("shooter"), |browser| playing::play_the_shooter(browser, site, mode))?;
        steps.run(&mode.name("embedding"), |browser| embedding::embed(browser, site, mode))?;
        steps.run(&mode.name("text"), |browser| text::match_the_browser(browser, site, mode))?;
    }
    steps.run("shared-page", |browser| embedding::share_a_page(browser, site))?;
    steps.run("paused-end", |browser| embedding::end_while_paused(browser, site))?;
    steps.run("points", |browser| embedding::draw_discs_as_points(browser, site))?;
    steps.run("failures", |browser| embedding::fail_readably(browser, site))?;
    steps.run("ios-drag", |browser| faults::drag_on_ios(browser, site))?;
    steps.run("apple-gpu", |browser| faults::use_apples_gpu(browser, site))?;
    steps.run("cmd-key", |browser| faults::hold_cmd(browser, site))?;
    steps.run("mouse-back", |browser| faults::press_mouse_back(browser, site))?;
    for (worker, place) in PLACES {
        steps.run(&format!("late-fall-back-{place}"), |browser| {
            faults::fall_back_late(browser, site, worker)
        })?;
        steps.run(&format!("retry-{place}"), |browser| {
            loading::retry_a_game(browser, site, worker)
        })?;
        for (name, step) in typing::STEPS {
            steps.run(&format!("typing-{name}-{place}"), |browser| {
                if browser.is_firefox {
                    skip("typing", "Firefox's protocol has no input method");
                    return Ok(());
                }
                step(browser, site, worker)
            })?;
        }
        for (name, step) in device::STEPS {
            steps.run(&format!("device-{name}-{place}"), |browser| step(browser, site, worker))?;
        }
    }
    steps.run("images", |browser| images::run(browser, site, &program, how))?;
    steps.run("retry-script", |browser| loading::retry_the_script(browser, site))?;
    steps.run("retry-gallery", |browser| loading::retry_the_gallery(browser, site))?;
    steps.run("hashes", |browser| gallery::compare_hashes(browser, site, &program))?;
    steps.run("gallery-list", |browser| gallery::browse(browser, site, &program))?;
    steps.run("gallery-back", |browser| gallery::go_back(browser, site))?;
    steps.run("platformer", |browser| gallery::play_the_platformer(browser, site))?;
    steps.run("survivor", |browser| {
        if browser.is_firefox {
            skip("survivor", "Firefox's protocol has no input method");
            return Ok(());
        }
        survivor::play(browser, site)
    })?;

    steps.restart([keeping::STRICT_AUTOPLAY, ""]);
    for (worker, place) in PLACES {
        steps.run(&format!("sound-{place}"), |browser| {
            if browser.is_firefox {
                skip("sound", "Firefox starts no AudioContext without a sound device");
                return Ok(());
            }
            keeping::make_sound(browser, site, worker)
        })?;
        steps
            .run(&format!("saves-{place}"), |browser| keeping::keep_saves(browser, site, worker))?;
        steps.run(&format!("two-tabs-{place}"), |browser| {
            tabs::share_a_save(browser, site, worker)
        })?;
        steps.run(&format!("closing-{place}"), |browser| {
            tabs::save_while_closing(browser, site, worker)
        })?;
    }
    steps.run("recording", |browser| {
        let recording = keeping::record_the_shooter(browser, site)?;
        super::keeping::check_recording(&program, &screenshots.join("shooter.replay"), recording)
    })?;

    let without_gpu = ["--disable-3d-apis", "dom.webgpu.enabled=false webgl.disabled=true"];
    for (settings, renderer) in [
        (WITH_WEBGPU, "webgpu"),
        (["", "dom.webgpu.enabled=false"], "webgl2"),
        (without_gpu, "cpu"),
    ] {
        steps.restart(settings);
        steps.run(&format!("auto-picks-{renderer}"), |browser| {
            playing::fall_back(browser, site, renderer)
        })?;
    }
    steps.finish()
}

/// Checks the host's scripts, and the gallery's against the API's declarations, and the mocks.
fn check_types(site: &Site) -> Result<()> {
    let compiler = npm_package("typescript", "7.1.2")?.join("bin/tsc");
    let check = |arguments: &str, path: &Path| {
        let said =
            Command::new("node").arg(&compiler).args(arguments.split(' ')).arg(path).output()?;
        ensure!(said.status.success(), "{}", String::from_utf8_lossy(&said.stdout));
        Ok(())
    };
    check("--project", &repository().join("crates/emberloop-cli/web"))?;
    let page = samples("docs/web.md", "html")?.concat();
    let (_, script) = page.split_once("<script type=\"module\">").context("it has no script")?;
    std::fs::write(site.folder.join("page.js"), script.replace("</script>", ""))?;
    let ads = samples("docs/messages.md", "js")?.concat();
    std::fs::write(site.folder.join("ads.js"), ads)?;
    for script in ["page.js", "ads.js"] {
        check(
            "--allowJs --checkJs --noEmit --strict false --target es2022",
            &site.folder.join(script),
        )?;
    }
    for script in ["gallery/gallery.js", "mocks.js"] {
        check("--allowJs --checkJs --noEmit --strict --target es2022", &site.folder.join(script))?;
    }
    output(
        Command::new("node")
            .args(["--input-type=module", "--check"])
            .stdin(std::fs::File::open(site.folder.join("emberloop.js"))?),
    )?;
    println!("ok  the types of the scripts and of the manual's");
    Ok(())
}

fn check_size(folder: &Path) -> Result<()> {
    let total = gzipped_bytes(folder)?;
    ensure!(total <= MAX_SHOOTER_BYTES, "the shooter has {total} bytes gzipped");
    let script = std::fs::read_to_string(folder.join("emberloop.js"))?;
    ensure!(!script.contains("class FieldOverlay"), "the shooter has the script for text fields");
    println!("ok  the shooter has {total} bytes gzipped");
    Ok(())
}
