//! Runs named steps in a browser.

use crate::browser::Browser;
use anyhow::{Context, Result, ensure};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Options {
    /// With web or npm: run in Firefox, not Chromium
    #[arg(long)]
    pub firefox: bool,
    /// With web: build every game as for players, and not only the shooter
    #[arg(long)]
    pub shipping: bool,
    /// With web, npm, har or editor: only the steps whose names contain one of these, with commas between
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    pub only: Vec<String>,
}

/// Says that a check is left out, and why.
pub fn skip(what: &str, cause: &str) {
    println!("SKIPPED {what}: {cause}");
}

/// Runs named steps, in one browser after another.
pub struct Steps<'a> {
    options: &'a Options,
    pub screenshots: PathBuf,
    /// Chromium's flags or Firefox's preferences, for the steps that follow.
    settings: &'static str,
    browser: Option<Browser>,
    count: usize,
}

impl<'a> Steps<'a> {
    /// It starts a browser at once, so that a missing one is found before the builds, which are long.
    pub fn new(options: &'a Options, folder: PathBuf, settings: [&'static str; 2]) -> Result<Self> {
        let screenshots = if options.firefox { folder.join("firefox") } else { folder };
        let settings = settings[usize::from(options.firefox)];
        let browser = Some(Browser::start_either(options.firefox, settings, screenshots.clone())?);
        Ok(Self { options, screenshots, settings, browser, count: 0 })
    }

    pub fn wants(&mut self, name: &str) -> bool {
        let Options { only, .. } = self.options;
        let is_wanted = only.is_empty() || only.iter().any(|part| name.contains(part));
        self.count += usize::from(is_wanted);
        is_wanted
    }

    pub fn restart(&mut self, [chromium, firefox]: [&'static str; 2]) {
        (self.settings, self.browser) =
            (if self.options.firefox { firefox } else { chromium }, None);
    }

    pub fn run(&mut self, name: &str, step: impl FnOnce(&Browser) -> Result<()>) -> Result<()> {
        if !self.wants(name) {
            return Ok(());
        }
        let browser = match self.browser.take() {
            Some(browser) => browser,
            None => Browser::start_either(
                self.options.firefox,
                self.settings,
                self.screenshots.clone(),
            )?,
        };
        let browser = self.browser.insert(browser);
        step(browser).and_then(|()| browser.check_no_exceptions()).with_context(|| name.to_owned())
    }

    pub fn finish(&self) -> Result<()> {
        ensure!(self.count > 0, "no step's name has any of {:?}", self.options.only);
        println!(
            "all {} steps passed; the screenshots are in {}",
            self.count,
            self.screenshots.display()
        );
        Ok(())
    }
}
