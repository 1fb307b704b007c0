//! The run options, and how each is read.

use crate::Renderer;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, FromArgMatches};
use emberloop_core::Date;
use emberloop_platform::MAX_SIDE;
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::str::FromStr;

/// How to run a game.
#[derive(Args, Clone, Debug, Default)]
#[command(next_help_heading = "Run options", about = None, long_about = None)]
pub struct RunOptions {
    /// Run with no window, on a simulated clock
    #[arg(long)]
    pub headless: bool,
    /// Stop after this long [default: 5 headless, never in a window]
    #[arg(long, value_name = "S", allow_negative_numbers = true, value_parser = number(0.0..=86_400.0))]
    pub seconds: Option<f64>,
    /// Frames a second: the simulated rate headless, a cap in a window [default: 60 headless]
    #[arg(long, value_name = "F", allow_negative_numbers = true, value_parser = number(1.0..=1000.0))]
    pub fps: Option<f64>,
    /// Seed of the random numbers [default: 0 headless, random in a window]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = number(0..=u64::MAX))]
    pub seed: Option<u64>,
    /// Threads to work on [default: one for each processor, up to 8]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = number(1..=256usize))]
    pub threads: Option<usize>,
    /// What turns drawing into pixels [default: the game's choice, usually auto]
    #[arg(long, ignore_case = true, value_parser = renderer())]
    pub renderer: Option<Renderer>,
    /// Write the last frame to a .png, or the animation to a .gif. Implies --headless
    #[arg(long, value_name = "FILE", value_parser = picture_path)]
    pub out: Option<PathBuf>,
    /// Write every frame to this folder, as 000000.png and on. Implies --headless
    #[arg(long, value_name = "DIR")]
    pub frames: Option<PathBuf>,
    /// Record the run to a replay file
    #[arg(long, value_name = "FILE", conflicts_with = "replay")]
    pub record: Option<PathBuf>,
    /// Play a replay file, with its own seed, to its last tick
    #[arg(long, value_name = "FILE")]
    pub replay: Option<PathBuf>,
    /// Keep saves in this folder [default: none headless, the user's data folder in a window]
    #[arg(long, value_name = "DIR")]
    pub saves: Option<PathBuf>,
    /// Size of the picture or window in pixels [default: the game's own]
    #[arg(long, value_name = "WxH", value_parser = size)]
    pub size: Option<(u32, u32)>,
    /// Pixels under a notch or system bar at the top, right, bottom and left. Implies --headless
    #[arg(long, value_name = "T,R,B,L", value_parser = insets)]
    pub insets: Option<[f32; 4]>,
    /// The player's language, such as zh-CN [default: en headless, the system's in a window]
    #[arg(long, value_name = "TAG", value_parser = locale)]
    pub locale: Option<String>,
    /// The date and time zone to begin at [default: 2026-01-01T12:00:00Z headless, now in a window]
    #[arg(long, value_name = "DATE", value_parser = date)]
    pub date: Option<Date>,
    /// Use only the bundled font and the game's own, so that pictures are the same everywhere
    #[arg(long)]
    pub no_system_fonts: bool,
    /// End standard output with one JSON line of statistics and the state hash
    #[arg(long)]
    pub stats: bool,
    /// Files that were read before the run, and that it must not replace.
    #[arg(skip)]
    pub inputs: Vec<PathBuf>,
}

impl RunOptions {
    /// Reads the process's arguments. On `--help` or wrong usage it prints, and exits with 0 or 2.
    pub(crate) fn of_this_process(title: &str) -> Self {
        let command = Self::augment_args(clap::Command::new("game")).about(title.to_owned());
        Self::from_arg_matches(&command.get_matches()).unwrap_or_else(|error| error.exit())
    }

    /// Whether the run has no window.
    pub fn is_headless(&self) -> bool {
        self.headless || self.insets.is_some() || self.out.is_some() || self.frames.is_some()
    }
}

pub(crate) fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

fn number<T>(range: RangeInclusive<T>) -> impl Fn(&str) -> Result<T, String> + Clone
where
    T: FromStr + PartialOrd + Display + Clone,
{
    let kind = if "0.5".parse::<T>().is_ok() { "number" } else { "whole number" };
    move |text| {
        let value = text.trim().parse().ok().filter(|value| range.contains(value));
        value.ok_or_else(|| format!("expected a {kind} from {} to {}", range.start(), range.end()))
    }
}

fn renderer() -> impl TypedValueParser<Value = Renderer> {
    PossibleValuesParser::new(["auto", "cpu", "gpu"]).map(|name| match &*name.to_lowercase() {
        "cpu" => Renderer::Cpu,
        "gpu" => Renderer::Gpu,
        _ => Renderer::Auto,
    })
}

fn size(text: &str) -> Result<(u32, u32), String> {
    let side = |text| number(1..=MAX_SIDE)(text).ok();
    let sides = text.split_once(['x', 'X', '×']).and_then(|(w, h)| side(w).zip(side(h)));
    sides.ok_or_else(|| {
        format!("expected a width and height such as 720x1200, each from 1 to {MAX_SIDE}")
    })
}

fn insets(text: &str) -> Result<[f32; 4], String> {
    let sides = text.split([',', '，']).map(|side| number(0.0..=MAX_SIDE as f32)(side).ok());
    let sides = sides.collect::<Option<Vec<_>>>().and_then(|sides| sides.try_into().ok());
    sides.ok_or_else(|| format!("expected four numbers such as 141,0,102,0, each up to {MAX_SIDE}"))
}

fn picture_path(text: &str) -> Result<PathBuf, String> {
    let known = |path: &PathBuf| has_extension(path, "png") || has_extension(path, "gif");
    Some(text.into()).filter(known).ok_or_else(|| "the name must end in .png or .gif".into())
}

fn date(text: &str) -> Result<Date, String> {
    text.parse().map_err(|_| "expected a date such as 2027-01-31T23:59:50+08:00".into())
}

fn locale(text: &str) -> Result<String, String> {
    emberloop_platform::language_tag(text)
        .ok_or_else(|| "expected a language tag such as en or zh-CN".into())
}
