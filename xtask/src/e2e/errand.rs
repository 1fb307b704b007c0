//! A game in a real window that reads the date, opens a link and makes requests.

use super::server::Server;
use crate::process::{Process, output, wait_for};
use crate::x11::Display;
use anyhow::{Result, ensure};
use emberloop::http::{Fetch, Request};
use emberloop::{App, prelude::*};
use std::process::{Command, ExitCode, Stdio};

/// With this set to a server's address, this program is the game.
pub const VARIABLE: &str = "EMBERLOOP_ERRAND";
const LINK: &str = "https://a.test/?q=$(x);'y'&z=星 1";

#[derive(StateHash)]
struct Errand(Fetch, #[state_hash(skip)] String);

impl Game for Errand {
    fn update(&mut self, tick: &mut Tick) {
        let Some(result) = self.0.result() else { return };
        println!("{}\n{:?}", tick.date(), result.map(|it| (it.status(), it.text())));
        // Both must get out although the game ends in this tick.
        tick.fetch(Request::post(format!("{}/last", self.1)));
        tick.open_link(LINK);
        tick.quit();
    }

    fn draw(&self, _: &mut Canvas, _: &Frame) {}
}

pub fn play(url: String) -> ExitCode {
    let make = move |setup: &mut Setup| {
        Ok(Errand(setup.fetch(Request::post(format!("{url}/echo")).body("星")), url.clone()))
    };
    App::new(Config::new("Errand").run_options(true), make).run()
}

pub fn check(display: &Display) -> Result<()> {
    let (server, folder) = (Server::start()?, tempfile::tempdir()?);
    let [opener, opened] = ["xdg-open", "xdg-open.log"].map(|name| folder.path().join(name));
    std::fs::write(&opener, "#!/bin/sh\nprintf '%s\\n' \"$@\" >>\"$0.log\"\n")?;
    output(Command::new("chmod").arg("+x").arg(&opener))?;
    let run = |options: &str| {
        let mut command = display.command(std::env::current_exe()?);
        command.env(VARIABLE, &server.url).env("TZ", "NPT-5:45").env("PATH", folder.path());
        command.args(["--renderer", "cpu"]).args(options.split(' ')).current_dir(folder.path());
        anyhow::Ok(
            Process::start(command.stdout(Stdio::piped()).stderr(Stdio::piped()))?.finish()?.0,
        )
    };
    let said = run("--record run.replay")?;
    let (date, answer) = said.split_once('\n').unwrap_or_default();
    let date: Date = date.parse().map_err(anyhow::Error::msg)?;
    let age = std::time::UNIX_EPOCH.elapsed()?.as_secs() as i64 - date.unix_seconds();
    ensure!(date.utc_offset() == 20_700 && (-1..30).contains(&age), "it thinks that it is {date}");
    ensure!(answer == "Ok((201, \"星\"))\n", "it was answered {answer}");
    let links = || std::fs::read_to_string(&opened).unwrap_or_default();
    wait_for("the link", || Ok(links().ends_with('\n').then_some(())))?;

    ensure!(run("--replay run.replay")? == said, "its replay went otherwise");
    let unanswered = run("--headless --seconds 31 --fps 1 --date 2027-01-31T23:59:50+08:00")?;
    ensure!(unanswered == "2027-02-01T00:00:20+08:00\nErr(TimedOut)\n", "headless: {unanswered}");
    let requests = ["POST /echo -", "POST /last -"].map(|line| server.count(line));
    ensure!(requests == [1, 1], "the server had {requests:?} of its two requests");
    ensure!(links() == "https://a.test/?q=$(x);'y'&z=%E6%98%9F%201\n", "it opened {}", links());
    println!("ok  a window has the date, opens a link and makes requests, and its replay does not");
    Ok(())
}
