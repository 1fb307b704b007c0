//! `emberloop map`: shows a map, or draws part of it as its editor would export it.

mod viewer;

use crate::file::GivenFile;
use emberloop::world::{Level, Levels, TileMap};
use emberloop::{App, Result, prelude::*};
use emberloop_platform::MAX_SIDE;
use emberloop_runtime::host::process::command_line::{Launcher, RunOptions};
use emberloop_tilemap::{FileKind, as_exported};
use std::path::PathBuf;

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// A Tiled map or world, or an LDtk project
    file: PathBuf,
    /// The level of a project or the map of a world, from 0 [default: a project's first, or all of a world]
    #[arg(long, value_name = "N")]
    level: Option<usize>,
    /// The part to draw to --out, in the editor's pixels [default: all]
    #[arg(long, value_name = "X,Y,W,H", allow_hyphen_values = true, requires = "out", value_parser = view)]
    view: Option<Rect>,
    /// The folder that its tilesets and images must be within [default: the `assets` that it is in, or else three folders up]
    #[arg(long, value_name = "DIR")]
    assets: Option<PathBuf>,
    #[command(flatten)]
    options: RunOptions,
}

fn view(text: &str) -> Result<Rect, String> {
    let numbers = text
        .split(',')
        .map(|number| number.trim().parse::<f32>().ok().filter(|number| number.abs() <= 1e7));
    match numbers.collect::<Option<Vec<_>>>().as_deref() {
        Some(&[x, y, width, height]) if width.min(height) >= 1.0 => {
            Ok(Rect::new(x, y, width, height))
        }
        _ => {
            Err("expected four numbers such as -64,0,640,360, of which the last two are at least 1"
                .into())
        }
    }
}

pub fn run(Args { file, level, view, assets, options }: Args) -> Result<()> {
    let file = GivenFile::read(file)?.in_project(assets)?;
    let (levels, kind) = (file.load::<Levels>()?, emberloop_tilemap::file_kind(&file.bytes));
    if level.is_some_and(|level| level >= levels.len()) || levels.is_empty() {
        return Err(file.fail(format_args!(
            "it has no level {}: it has {}, which count from 0",
            level.unwrap_or(0),
            levels.len()
        )));
    }
    let level = level.or((kind != Some(FileKind::TiledWorld)).then_some(0));
    let title = file.path.file_name().unwrap_or_default().to_string_lossy();
    let config = Config::new(title).id("emberloop-map").record(false);
    let options = RunOptions { inputs: file.inputs.take(), ..options };
    if view.is_none() && (options.out.is_none() || options.headless) {
        let (name, config) =
            (file.asset_name(), config.size(1100, 720).viewport(ViewportMode::Resize));
        let app = App::new(config.asset_folder(file.folder()).live_reload(true), move |setup| {
            Ok(viewer::Viewer::new(
                name.as_ref().map_or_else(|| levels.clone(), |name| setup.load(name)),
                level,
            ))
        });
        return Launcher::default().run(app, &options);
    }

    levels.warnings().iter().for_each(|warning| log::warn!("{}", file.fail(warning)));
    let shown = chosen(&levels, level);
    let origin = level.map_or(Vec2::ZERO, |level| levels[level].position);
    let view = view.map_or(bounds(shown), |view| view.translate(origin));
    let size = view.size().ceil().max(Vec2::ONE);
    if size.max_element() > MAX_SIDE as f32 {
        let cause = format_args!(
            "a picture may be at most {MAX_SIDE} pixels a side, not {}x{}; choose a part with --view",
            size.x, size.y
        );
        return Err(file.fail(cause));
    }
    let maps = Vec::from_iter(shown.iter().map(|level| as_exported(&level.map, kind)));
    let config = config
        .size(size.x as u32, size.y as u32)
        .background(Color::TRANSPARENT)
        .bar_color(Color::TRANSPARENT);
    let app = App::new(config, move |_| Ok(Export { maps: maps.clone(), corner: view.position() }));
    Launcher::default().run(app, &RunOptions { seconds: options.seconds.or(Some(0.0)), ..options })
}

fn chosen(levels: &Levels, level: Option<usize>) -> &[Level] {
    level.and_then(|level| levels.get(level..=level)).unwrap_or(levels)
}

fn bounds(levels: &[Level]) -> Rect {
    levels.iter().map(|level| level.map.bounds()).reduce(Rect::union).unwrap_or_default()
}

#[derive(StateHash)]
struct Export {
    maps: Vec<TileMap>,
    corner: Vec2,
}

impl Game for Export {
    fn update(&mut self, _: &mut Tick) {}

    fn draw(&self, canvas: &mut Canvas, frame: &Frame) {
        canvas.set_image_smoothing_enabled(false);
        canvas.translate(-self.corner.x, -self.corner.y);
        self.maps.iter().for_each(|map| map.draw(canvas, frame));
    }
}
