//! The package as a package: its size, its types, Node, and bundlers.

use super::examples;
use crate::e2e::steps::Steps;
use crate::installed::{Installed, call};
use crate::process::{Process, output, repository};
use crate::site::gzipped;
use anyhow::{Context, Result, ensure};
use packager::npm::{node, workshop};
use serde_json::json;
use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};

/// What a page that draws may fetch, gzipped. One module has both renderers, so this holds for either.
const MAX_BYTES: usize = 300_000;

pub fn check(steps: &mut Steps, site: &Installed, tools: &Path) -> Result<()> {
    if steps.wants("node") {
        check_in_node(site.folder())?;
    }
    if steps.wants("types") {
        write_readme_samples(site.folder())?;
        let compiler = workshop()?.join("node_modules/typescript/bin/tsc");
        node(
            Command::new("node").arg(compiler).arg("--project").arg(site.folder().join("examples")),
        )?;
        println!("ok  the types of the examples and the READMEs");
    }
    if steps.wants("arkts") {
        crate::e2e::ohos::arkts::check_shared(&repository().join("packages/canvas/src"))?;
    }
    for mock in [None, Some("noRelaxedSimd")] {
        steps.run("size", |browser| {
            let page = site.open(browser)?;
            mock.map(|mock| call(&page, json!(["mocks", mock]))).transpose()?;
            call(&page, json!(["text", "scripts", "gpu"]))?;
            let fetched =
                page.run("performance.getEntriesByType('resource').map((it) => it.name)")?;
            let names = fetched.as_array().into_iter().flatten().filter_map(|it| it.as_str());
            let ours = names
                .filter_map(|it| it.strip_prefix(&site.url))
                .filter(|it| it.starts_with("node_modules"));
            let ours = Vec::from_iter(ours);
            let sizes = ours.iter().map(|name| gzipped(&fs::read(site.folder().join(name))?));
            let total = sizes.sum::<Result<usize>>()?;
            ensure!(
                ours.len() == 3 && total <= MAX_BYTES,
                "a page fetches {total} bytes: {ours:?}"
            );
            println!("ok  a page that draws fetches {total} bytes gzipped");
            Ok(())
        })?;
    }
    if steps.wants("bundlers, examples") {
        let mut command = Command::new("node");
        command.arg("test/bundle.js").arg(tools).current_dir(site.folder());
        let mut server = Process::start(command.stdout(Stdio::piped()))?;
        let mut lines =
            BufReader::new(server.0.stdout.as_mut().context("no standard output")?).lines();
        let port =
            lines.find_map(|line| line.ok()?.parse::<u16>().ok()).context("the bundlers failed")?;
        for (name, url) in [
            ("vite", format!("{}vite/index.html", site.url)),
            ("vite-server", format!("http://127.0.0.1:{port}/")),
            ("webpack", format!("{}webpack/index.html", site.url)),
        ] {
            steps.run(&format!("bundlers-{name}"), |browser| {
                let page = browser.open(&url, [320, 200], 1.0)?;
                page.expect(name, |picture| picture.pixel(5, 5) == [0, 255, 0, 255]).map(drop)
            })?;
        }
        examples::play(steps, &format!("{}examples/dist/", site.url))?;
    }
    Ok(())
}

/// Puts the code of each README among the examples, with the names that it takes as given.
fn write_readme_samples(folder: &Path) -> Result<()> {
    let samples = folder.join("examples/readme");
    fs::create_dir_all(&samples)?;
    let given = "declare const canvas: HTMLCanvasElement, ctx: CanvasRenderingContext2D, \
        button: HTMLButtonElement, image: HTMLImageElement;";
    fs::write(samples.join("given.d.cts"), given)?;
    for (index, code) in crate::manual::package_samples("web", false)?.iter().enumerate() {
        let code = format!("/// <reference path='given.d.cts' />\n{code}");
        fs::write(samples.join(format!("{index}.ts")), code)?;
    }
    Ok(())
}

fn check_in_node(folder: &Path) -> Result<()> {
    let script = "const all = await import('emberloop'); await all.init(); await all.playEffect('fire').finished; \
        new all.Layer(1, 1, () => {}); console.log(Object.keys(all).join(' '))";
    let said = output(
        Command::new("node").args(["--input-type=module", "-e", script]).current_dir(folder),
    )?;
    let names = "Layer Particles bloom convertEffect createContext drawSprites fillDiscs fillGlows \
        init loadEffect loadPresets playEffect startLoop wave";
    ensure!(said.trim_ascii() == names.as_bytes(), "it exports {}", String::from_utf8_lossy(&said));

    let package = folder.join("node_modules/emberloop");
    let manifest: serde_json::Value =
        serde_json::from_slice(&fs::read(package.join("package.json"))?)?;
    ensure!(manifest["version"] == env!("CARGO_PKG_VERSION"), "its version is not the engine's");
    ensure!(manifest["scripts"].is_null() && manifest["dependencies"].is_null(), "it needs more");
    for name in ["README.md", "README.zh-CN.md", "LICENSE-MIT"] {
        ensure!(fs::metadata(package.join(name))?.len() > 500, "{name} is empty");
    }
    println!("ok  Node imports it");
    Ok(())
}
