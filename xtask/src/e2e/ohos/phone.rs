//! The simulator with a game's library in it. `xtask/ndk/main.c` has the orders that it takes.

use super::toolchain::Installed;
use crate::process::Process;
use anyhow::{Context, Result, bail, ensure};
use emberloop::Image;
use serde_json::Value;
use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{ChildStdout, Stdio};

pub struct Phone<'a> {
    game: &'a Installed<'a>,
    process: Process,
    answers: Lines<BufReader<ChildStdout>>,
    /// Every event, exception, refused call and line of the log.
    pub said: Vec<String>,
}

impl<'a> Phone<'a> {
    /// `failure` is a call, and which of its occurrences is to fail.
    pub fn boot(game: &'a Installed, failure: Option<(&str, u32)>) -> Result<Self> {
        let mut command = game.simulator();
        let mut process = Process::start(command.stdin(Stdio::piped()).stdout(Stdio::piped()))?;
        let answers = BufReader::new(process.0.stdout.take().context("no output")?).lines();
        let mut phone = Self { game, process, answers, said: Vec::new() };
        if let Some((call, occurrence)) = failure {
            phone.act(&format!("fail {call} {occurrence}"))?;
        }
        phone.order(&["import", &game.library.to_string_lossy(), game.name])?;
        Ok(phone)
    }

    /// With the game started as ArkTS does it, on a surface of this size.
    pub fn start(game: &'a Installed, options: &str, [width, height]: [u32; 2]) -> Result<Self> {
        let mut phone = Self::boot(game, None)?;
        phone.act(&format!("call start sgame r oseed=n1,{options} f; create {width} {height}"))?;
        Ok(phone)
    }

    /// Gives orders, which have semicolons between them and spaces between their words.
    pub fn act(&mut self, orders: &str) -> Result<()> {
        orders.split("; ").try_for_each(|order| self.order(&Vec::from_iter(order.split(' '))))
    }

    pub fn order(&mut self, words: &[&str]) -> Result<()> {
        writeln!(self.process.0.stdin.as_ref().context("no input")?, "{}", words.join("\t"))?;
        for line in &mut self.answers {
            match line? {
                line if line == "done" => return Ok(()),
                line => self.said.push(line),
            }
        }
        let last = &self.said[self.said.len().saturating_sub(5)..];
        bail!("at {words:?} the simulator ended with {}: {last:#?}", self.process.0.wait()?)
    }

    pub fn send(&mut self, message: &str) -> Result<()> {
        self.order(&["call", "send", "sgame", &format!("s{message}")])?;
        self.act("frames 2 60")
    }

    pub fn has_said(&self, text: &str) -> bool {
        self.said.iter().any(|line| line.contains(text))
    }

    pub fn expect(&self, texts: &[&str]) -> Result<()> {
        let missing = Vec::from_iter(texts.iter().filter(|text| !self.has_said(text)));
        ensure!(missing.is_empty(), "it did not say {missing:?}, but {:#?}", self.said);
        Ok(())
    }

    /// Runs frames until something that takes its own time, such as reading a file, has happened.
    pub fn run_until(&mut self, mut is_done: impl FnMut(&mut Self) -> Result<bool>) -> Result<()> {
        crate::process::wait_for("the game", || {
            self.act("frames 1 60")?;
            Ok(is_done(self)?.then_some(()))
        })
        .with_context(|| format!("it said {:#?}", self.said))
    }

    fn take_answer(&mut self, start: &str) -> Result<String> {
        let place = self.said.iter().rposition(|line| line.starts_with(start));
        Ok(self.said.remove(place.context("there is no answer")?).split_off(start.len()))
    }

    pub fn stats(&mut self) -> Result<Value> {
        self.act("stats")?;
        Ok(serde_json::from_str(&self.take_answer("stats ")?)?)
    }

    /// The number that the simulator answers an order with.
    pub fn ask(&mut self, order: &str) -> Result<u64> {
        self.act(order)?;
        Ok(self.take_answer(&format!("{order} "))?.parse()?)
    }

    /// The peak of each side in the next tenth of a second of sound.
    pub fn listen(&mut self) -> Result<[u32; 2]> {
        self.act("listen")?;
        let answer = self.take_answer("peaks ")?;
        let (left, right) = answer.split_once(' ').context("there are not two peaks")?;
        Ok([left.parse()?, right.parse()?])
    }

    /// The latest frame that reached the display. The latest picture of each name is kept.
    pub fn screenshot(&mut self, name: &str) -> Result<Image> {
        let folder = &self.game.toolchain.folder;
        self.order(&["shot", &folder.join("frame.rgba").to_string_lossy()])?;
        let answer = self.take_answer("frame ")?;
        let (width, height) = answer.split_once(' ').context("a frame has no size")?;
        let pixels = std::fs::read(folder.join("frame.rgba"))?;
        let picture = Image::from_rgba(width.parse()?, height.parse()?, pixels)?;
        std::fs::write(folder.join(format!("{name}.png")), picture.encode_png()?)?;
        Ok(picture)
    }

    /// Stops the game, and has the simulator look for leaks.
    pub fn shut_down(&mut self) -> Result<()> {
        self.act("destroy; call stop sgame; end")
    }

    /// As [`shut_down`](Self::shut_down), after a run in which nothing should have gone wrong.
    pub fn finish(mut self, what: &str) -> Result<()> {
        self.shut_down()?;
        let is_bad = |line: &&String| {
            ["log E", "log W", "threw", "event error", "refused"]
                .iter()
                .any(|start| line.starts_with(start))
        };
        let bad = Vec::from_iter(self.said.iter().filter(is_bad));
        ensure!(bad.is_empty(), "{what}: {bad:#?}");
        println!("ok  {what}");
        Ok(())
    }

    /// The descriptors that it has open, and the KiB of its memory that are resident.
    pub fn resources(&self) -> Result<(usize, u64)> {
        let folder = format!("/proc/{}", self.process.0.id());
        let pages = std::fs::read_to_string(format!("{folder}/statm"))?;
        let resident: u64 = pages.split(' ').nth(1).context("no resident size")?.parse()?;
        Ok((std::fs::read_dir(format!("{folder}/fd"))?.count(), resident * 4))
    }
}
