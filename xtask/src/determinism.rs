//! `cargo xtask determinism`: the same recordings on every processor, which must all agree.

use crate::browser::Browser;
use crate::e2e::{keeping::replay_natively, ohos, web};
use crate::process::{command_under_test, output, repository, work_folder};
use crate::site::{Build::Shipping, Site};
use anyhow::{Context, Error, Result, ensure};
use emberloop::testing::RandomPlayer;
use emberloop::{Headless, HeadlessOptions};
use emberloop_demos::{DEMOS, Demo};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

const AARCH64: &str = "aarch64-unknown-linux-gnu";
const X86_64: &str = "x86_64-unknown-linux-gnu";

pub fn run() -> Result<()> {
    let (program, folder) = (command_under_test()?, work_folder("determinism")?);
    let (scalar, aarch64) = (build_replayer(X86_64, "scalar")?, build_replayer(AARCH64, "")?);
    let site = Site::serve(&program, work_folder("e2e/web")?.join("site"), Shipping)?;
    site.add(&program, "space-shooter", Shipping)?;
    site.add(&program, "gallery", Shipping)?;
    let browser = Browser::start("", folder.clone())?;

    let mut recordings = DEMOS
        .iter()
        .map(|demo| Ok((demo.name, "headless", record(demo)?)))
        .collect::<Result<Vec<_>>>()?;
    recordings.push((
        "space-shooter",
        "browser",
        web::keeping::record_the_shooter(&browser, &site)?,
    ));
    recordings.push(("space-shooter", "HarmonyOS", ohos::record_the_shooter(&program)?));

    let page = web::embedding::open(&browser, &site)?;
    page.run("window.demos = await import('./gallery/emberloop.js'); 0")?;
    for (demo, origin, (bytes, recorded)) in recordings {
        let file = folder.join(format!("{demo}-{origin}.replay"));
        fs::write(&file, &bytes)?;
        let replayer = |command: &mut Command| -> Result<String> {
            Ok(String::from_utf8(output(command.arg(demo).arg(&file))?)?.trim().into())
        };
        let runs = [
            ("x86-64", replay_natively(&program, demo, &file, 1)),
            ("x86-64 on 4 threads", replay_natively(&program, demo, &file, 4)),
            ("x86-64 scalar", replayer(&mut Command::new(&scalar))),
            ("wasm32", web::keeping::play_replay(&page, "demos.mount", demo, &bytes)),
            (
                "aarch64",
                replayer(
                    Command::new("qemu-aarch64")
                        .args(["-L", "/usr/aarch64-linux-gnu"])
                        .arg(&aarch64),
                ),
            ),
        ];
        for (place, hash) in runs {
            let hash = hash.with_context(|| format!("{} on {place}", file.display()))?;
            ensure!(
                hash == recorded,
                "{} was recorded with {recorded}, and has {hash} on {place}",
                file.display()
            );
        }
        println!("ok  {recorded}  {demo}, recorded {origin}");
    }
    println!("all agree on x86-64 (vector, scalar, 1 and 4 threads), wasm32 and aarch64");
    Ok(())
}

/// The demo's own script, and then a random player beside it.
fn record(demo: &Demo) -> Result<(Vec<u8>, String)> {
    let options = HeadlessOptions::new().seed(7).fps(1.0).autoplay(true).record(true);
    let mut run = Headless::start((demo.app)(), options).map_err(Error::msg)?;
    run.advance(20.0).map_err(Error::msg)?;
    RandomPlayer::new(7).play_on(&mut run, 10.0)?;
    Ok((
        run.recording().context("there is no recording")?.bytes().into(),
        format!("{:016x}", run.state_hash()),
    ))
}

fn build_replayer(target: &str, features: &str) -> Result<PathBuf> {
    let folder = work_folder(&format!("replayer-{target}"))?;
    let mut cargo = Command::new("cargo");
    cargo.args([
        "build",
        "--locked",
        "-p",
        "replayer",
        "--profile",
        "simulated",
        "--target",
        target,
        "--features",
        features,
    ]);
    cargo
        .arg("--target-dir")
        .arg(&folder)
        .env("CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER", "aarch64-linux-gnu-gcc");
    if target == AARCH64 {
        cargo.env("RUSTC_BOOTSTRAP", "1").arg("-Zbuild-std=std,panic_unwind");
    }
    output(cargo.current_dir(repository()).stderr(Stdio::inherit()))
        .context("CONTRIBUTING.md lists what to install")?;
    Ok(folder.join(Path::new(target)).join("simulated/replayer"))
}
