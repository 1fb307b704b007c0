//! `emberloop demo`, and `emberloop` alone.

use crate::print;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use emberloop::Result;
use emberloop_demos::{DEMOS, Demo};
use emberloop_runtime::host::process::command_line::{Launcher, RunOptions};
use std::cell::Cell;
use std::ffi::OsStr;
use std::rc::Rc;

#[derive(clap::Args)]
#[group(skip)]
// Without a name the options would be ignored, which is more likely a slip than a wish.
#[command(mut_group("RunOptions", |group| group.requires("name")))]
pub struct Args {
    /// The demo to run. Without one, lists them all
    #[arg(value_parser = DemoName)]
    name: Option<&'static Demo>,
    #[command(flatten)]
    options: RunOptions,
}

#[derive(Clone)]
struct DemoName;

impl TypedValueParser for DemoName {
    type Value = &'static Demo;

    fn parse_ref(
        &self,
        command: &clap::Command,
        argument: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<Self::Value, clap::Error> {
        value.to_str().and_then(emberloop_demos::find).ok_or_else(|| {
            // Clap's own refusal lists the names and suggests the nearest.
            let names = PossibleValuesParser::new(DEMOS.iter().map(|demo| demo.name));
            let refusal = names.parse_ref(command, argument, value).err();
            refusal.unwrap_or_else(|| clap::Error::new(clap::error::ErrorKind::InvalidValue))
        })
    }
}

pub fn run(Args { name, options }: Args) -> Result<()> {
    let Some(demo) = name else {
        let width = DEMOS.iter().map(|demo| demo.name.len()).max().unwrap_or(0);
        return DEMOS
            .iter()
            .try_for_each(|demo| print(format!("{:width$}  {}", demo.name, demo.summary)));
    };
    Launcher::default().run((demo.app)(), &options)
}

/// Goes back and forth between the chooser and the demos until the chooser is closed.
pub fn choose() -> Result<()> {
    let (mut launcher, options) = (Launcher::default(), RunOptions::default());
    if let Err(cause) = launcher.connect() {
        let (demo, seconds) = (&DEMOS[0], 10.0);
        let file = format!("{}.gif", demo.name);
        print(format!(
            "No window: {cause}.\nPlaying {} headless for {seconds} s instead.",
            demo.name
        ))?;
        launcher.run(
            (demo.app)(),
            &RunOptions { out: Some((&file).into()), seconds: Some(seconds), ..options },
        )?;
        return print(format!("Wrote {file}"));
    }
    let (choice, mut latest) = (Rc::new(Cell::new(None)), 0);
    loop {
        launcher.run(emberloop_demos::chooser(latest, choice.clone()), &options)?;
        let Some(chosen) = choice.take() else { return Ok(()) };
        launcher.run((DEMOS[chosen].app)(), &options)?;
        latest = chosen;
    }
}
