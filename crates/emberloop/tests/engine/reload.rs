//! Saving a file while the game runs.

use crate::start;
use emberloop::world::{Anchor, Atlas, ClipDirection, NineSlice, Sprite};
use emberloop::{App, Headless, HeadlessOptions, Layer, Pattern, Repetition, prelude::*};
use tempfile::TempDir;

const BAND: [u8; 3] = [132, 20, 39];

/// It holds copies of what it has loaded, as games do.
#[derive(StateHash)]
struct Scene {
    image: Asset<Image>,
    effect: Asset<Effect>,
    atlas: Asset<Atlas>,
    live: Option<(ParticleSystem, Sprite, Sprite)>,
}

impl Game for Scene {
    fn update(&mut self, tick: &mut Tick) {
        let (effect, atlas) = (self.effect.get().unwrap(), self.atlas.get().unwrap());
        let (system, _, moving) = self.live.get_or_insert_with(|| {
            (
                ParticleSystem::new(effect, (50.0, 150.0)),
                Sprite::new(atlas.frame("a").unwrap()),
                Sprite::animated(atlas.clip("all").unwrap()),
            )
        });
        system.update(tick);
        moving.update(tick);
    }

    fn draw(&self, canvas: &mut Canvas, frame: &Frame) {
        canvas.layer(Layer::new().cached("corner", 0), |canvas| {
            canvas.draw_image(self.image.get().unwrap(), 0.0, 190.0)
        });
        if let Some((system, still, moving)) = &self.live {
            system.draw(canvas, frame);
            still.draw(canvas, (100.0, 150.0), 0.0);
            moving.draw(canvas, (150.0, 150.0), 0.0);
        }
    }
}

struct Desk {
    folder: TempDir,
    run: Headless,
}

/// Its left half is of the colour, and its right half is white.
fn picture(color: u32) -> Vec<u8> {
    Image::from_fn(16, 8, |x, _| Color::hex(if x < 8 { color } else { 0xffffff }))
        .unwrap()
        .encode_png()
        .unwrap()
}

fn effect(look: &str) -> String {
    format!("format = 1\n[[emitter]]\nrate = 60\nlifetime = 9\nsize = 16\n{look}")
}

fn sheet(x: u32) -> String {
    format!(
        r#"{{"frames": {{"a": {{"frame": {{"x": {x}, "y": 0, "w": 8, "h": 8}}, "duration": 50}}}}, "meta": {{"image": "art.png"}}}}"#
    )
}

impl Desk {
    fn new() -> Self {
        let folder = TempDir::new().unwrap();
        let files = [
            ("art.png", picture(0xff0000)),
            ("fx.toml", effect("sprite = 'art.png'").into()),
            ("sheet.json", sheet(0).into()),
        ];
        files
            .iter()
            .for_each(|(name, bytes)| std::fs::write(folder.path().join(name), bytes).unwrap());
        let config =
            Config::new("Desk").size(200, 200).asset_folder(folder.path()).live_reload(true);
        let app = App::new(config, |setup| {
            Ok(Scene {
                image: setup.load("art.png"),
                effect: setup.load("fx.toml"),
                atlas: setup.load("sheet.json"),
                live: None,
            })
        });
        let mut run = start(app, HeadlessOptions::new());
        run.advance(0.1).unwrap();
        run.screenshot();
        Self { folder, run }
    }

    /// Gives the colours of the image, the effect and the two sprites, and whether an error shows.
    fn save(&mut self, name: &str, contents: impl AsRef<[u8]>) -> ([u32; 4], bool) {
        std::fs::write(self.folder.path().join(name), contents).unwrap();
        let is_broken = self.run.reload(name).is_err();
        self.run.advance(0.1).unwrap();
        let picture = self.run.screenshot();
        let colors = [(2, 192), (46, 150), (100, 150), (150, 150)]
            .map(|(x, y)| u32::from_be_bytes(picture.pixel(x, y)) >> 8);
        let shows_error =
            picture.pixel(2, 2).iter().zip(BAND).all(|(seen, wanted)| seen.abs_diff(wanted) < 3);
        assert_eq!(shows_error, is_broken);
        (colors, shows_error)
    }
}

#[test]
fn a_sheet_of_any_kind_is_reloaded_with_all_its_files() {
    let mut desk = Desk::new();
    let sprites = |(colors, shows_error): ([u32; 4], bool)| (colors[2], colors[3], shows_error);
    let [red, white, blue] = [0xff0000, 0xffffff, 0x0000ff].map(|color| (color, color, false));
    desk.save("sheet.json", r#"{"frames": {}, "meta": {"image": "art.png"}}"#);
    std::fs::write(desk.folder.path().join("more.json"), sheet(8)).unwrap();
    let first =
        r#"{"frames": {}, "meta": {"image": "art.png", "related_multi_packs": ["more.json"]}}"#;
    assert_eq!(sprites(desk.save("sheet.json", first)), white);
    assert_eq!(sprites(desk.save("more.json", sheet(0))), red);

    // Turned, the frames are drawn from a copy of the image.
    let turned = |x| {
        let region = format!("bounds: {x}, 0, 8, 8\nrotate: 90");
        format!("art.png\na\n{region}\nall\nindex: 0\n{region}")
    };
    assert_eq!(sprites(desk.save("sheet.json", turned(8))), white);
    assert_eq!(sprites(desk.save("sheet.json", turned(0))), red);
    assert_eq!(sprites(desk.save("art.png", picture(0x0000ff))), blue);
}

#[test]
fn an_image_changes_wherever_it_is_shown() {
    assert_eq!(Desk::new().save("art.png", picture(0x00ff00)), ([0x00ff00; 4], false));
}

#[test]
fn running_effects_and_sprites_follow_their_files() {
    let mut desk = Desk::new();
    assert_eq!(
        desk.save("fx.toml", effect("color = 'blue'")),
        ([0xff0000, 0x0000ff, 0xff0000, 0xff0000], false)
    );
    assert_eq!(
        desk.save("sheet.json", sheet(8)),
        ([0xff0000, 0x0000ff, 0xffffff, 0xffffff], false)
    );
    assert_eq!(
        desk.save("sheet.json", sheet(0)),
        ([0xff0000, 0x0000ff, 0xff0000, 0xff0000], false)
    );
}

#[test]
fn a_broken_save_keeps_the_last_good_version_and_shows_why() {
    for (name, good) in [
        ("art.png", picture(0xff0000)),
        ("fx.toml", effect("color = 'red'").into()),
        ("sheet.json", sheet(0).into()),
    ] {
        let mut desk = Desk::new();
        assert_eq!(desk.save(name, &good[..good.len() / 2]), ([0xff0000; 4], true), "{name}");
        assert_eq!(desk.save(name, good), ([0xff0000; 4], false), "{name}");
    }
}

/// Draws a square of 10 pixels in the corner.
type Painter = Box<dyn Fn(&mut Canvas)>;

/// It makes its painters from an asset as it starts, and keeps no handle.
#[derive(StateHash)]
struct Copies<T: 'static> {
    asset: Option<Asset<T>>,
    #[state_hash(skip)]
    make: fn(&T) -> Vec<Painter>,
    #[state_hash(skip)]
    painters: Vec<Painter>,
}

impl<T: StateHash> Game for Copies<T> {
    fn start(&mut self, _: &mut Setup) -> emberloop::Result<()> {
        self.painters = (self.make)(&self.asset.take().unwrap());
        Ok(())
    }

    fn update(&mut self, _: &mut Tick) {}

    fn draw(&self, canvas: &mut Canvas, _: &Frame) {
        for paint in &self.painters {
            paint(canvas);
            canvas.translate(0.0, 20.0);
        }
    }
}

impl Desk {
    fn with_copies<T: emberloop::Decode + StateHash>(
        name: &'static str,
        contents: &[u8],
        options: HeadlessOptions,
        make: fn(&T) -> Vec<Painter>,
    ) -> Self {
        let folder = TempDir::new().unwrap();
        std::fs::write(folder.path().join("art.png"), picture(0xff0000)).unwrap();
        std::fs::write(folder.path().join(name), contents).unwrap();
        let config =
            Config::new("Desk").size(200, 200).asset_folder(folder.path()).live_reload(true);
        let app = App::new(config, move |setup| {
            Ok(Copies { asset: Some(setup.load(name)), make, painters: Vec::new() })
        });
        Self { run: start(app, options), folder }
    }

    /// Gives the colour that each of `N` painters then draws.
    fn repaint<const N: usize>(&mut self, name: &str, contents: impl AsRef<[u8]>) -> [u32; N] {
        assert!(!self.save(name, contents).1);
        let picture = self.run.screenshot();
        std::array::from_fn(|row| u32::from_be_bytes(picture.pixel(2, 20 * row as i32 + 2)) >> 8)
    }
}

fn showing(sprite: Sprite) -> Painter {
    Box::new(move |canvas| sprite.draw(canvas, (4.0, 4.0), 0.0))
}

fn filling(style: impl Into<emberloop::Style>) -> Painter {
    let style = style.into();
    Box::new(move |canvas| {
        canvas.set_fill_style(style.clone());
        canvas.fill_rect(0.0, 0.0, 10.0, 10.0);
    })
}

#[test]
fn all_that_is_made_from_an_image_follows_it() {
    let mut desk = Desk::with_copies(
        "art.png",
        &picture(0xff0000),
        HeadlessOptions::new(),
        |image: &Image| {
            let (copy, panel) = (image.clone(), NineSlice::new(image, 3.0));
            vec![
                Box::new(move |canvas| canvas.draw_image(&copy, 0.0, 0.0)),
                Box::new(move |canvas| panel.draw(canvas, (0.0, 0.0, 10.0, 10.0))),
                showing(Sprite::new(image)),
                showing(Sprite::new(&Atlas::grid(image, (8.0, 8.0), 2, 1).unwrap()["0"])),
                filling(Pattern::new(image, Repetition::Repeat)),
            ]
        },
    );
    assert_eq!(desk.repaint("art.png", picture(0x00ff00)), [0x00ff00; 5]);
    assert_eq!(desk.repaint("art.png", picture(0x0000ff)), [0x0000ff; 5]);
    let smaller = Image::from_fn(6, 6, |_, _| Color::hex(0xffff00)).unwrap();
    assert_eq!(desk.repaint("art.png", smaller.encode_png().unwrap()), [0xffff00; 5]);
}

#[test]
fn all_that_is_made_from_a_sheet_follows_it() {
    let mut desk = Desk::with_copies(
        "sheet.json",
        sheet(0).as_bytes(),
        HeadlessOptions::new(),
        |atlas: &Atlas| {
            let (frame, panel) = (&atlas["a"], NineSlice::new(&atlas["a"], 3.0));
            let backward = atlas.clip("all").unwrap().clone().direction(ClipDirection::Reverse);
            vec![
                Box::new(move |canvas| panel.draw(canvas, (0.0, 0.0, 10.0, 10.0))),
                showing(Sprite::new(frame.clone().pivot(Anchor::new(0.4, 0.4)))),
                showing(Sprite::new(&Atlas::grid(frame, (8.0, 8.0), 1, 1).unwrap()["0"])),
                showing(Sprite::animated(&backward)),
            ]
        },
    );
    assert_eq!(desk.repaint("art.png", picture(0x00ff00)), [0x00ff00; 4]);
    assert_eq!(desk.repaint("sheet.json", sheet(8)), [0xffffff; 4]);
    // A frame that is missing from one version is found again in the next.
    assert_eq!(desk.repaint("sheet.json", sheet(0).replace("\"a\"", "\"b\"")), [0xffffff; 4]);
    assert_eq!(desk.repaint("sheet.json", sheet(0)), [0x00ff00; 4]);
}

#[test]
fn a_clip_takes_its_new_repeats_unless_the_game_has_set_them() {
    let sheet = |repeat: u32| {
        let tags = format!(
            r#""frameTags": [{{"name": "t", "from": 0, "to": 0, "repeat": {repeat}}}], "image""#
        );
        sheet(0).replace("\"image\"", &tags)
    };
    let mut desk = Desk::with_copies(
        "sheet.json",
        sheet(1).as_bytes(),
        HeadlessOptions::new(),
        |atlas: &Atlas| {
            let clip = atlas.clip("t").unwrap();
            let painter = |clip: emberloop::world::Clip| -> Painter {
                Box::new(move |canvas| {
                    let (mut sprite, mut driver) =
                        (Sprite::animated(&clip), emberloop_core::TestDriver::new(20));
                    let ticks = (0..99).take_while(|_| !sprite.update(driver.tick())).count();
                    filling(Color::hex((ticks as u32 + 1) / 10))(canvas);
                })
            };
            vec![painter(clip.clone()), painter(clip.clone().times(25))]
        },
    );
    assert_eq!(desk.repaint("sheet.json", sheet(55)), [5, 2]);
}

#[cfg(all(feature = "gpu", feature = "shaders"))]
#[test]
fn a_shader_with_values_follows_its_file_and_keeps_them() {
    let source = |before: &str, channels: &str| {
        format!(
            "{before} var<uniform> tint: vec4f; fn shade(position: vec2f) -> vec4f {{ return tint.{channels}; }}"
        )
    };
    if crate::gpu::has_gpu() {
        let options = HeadlessOptions::new().renderer(emberloop::Renderer::Gpu);
        let mut desk = Desk::with_copies(
            "a.wgsl",
            source("", "rgba").as_bytes(),
            options,
            |shader: &emberloop::Shader| vec![filling(shader.with("tint", Color::hex(0xff0000)))],
        );
        assert_eq!(desk.repaint("a.wgsl", source("var<uniform> first: f32;", "grba")), [0x00ff00]);
    }
}

#[test]
fn a_file_is_watched_only_while_something_made_from_it_is_kept() {
    let mut driver = emberloop_core::Ticker::new(60, 1, &Default::default());
    driver.loader().watch();
    let asset = driver.tick_mut().load::<Image>("a.png");
    driver.loader().supply_all(|_| Ok(picture(0)));
    let events =
        driver.loader().take_settled().into_iter().map(emberloop_core::Event::AssetSettled);
    driver.advance(&emberloop_core::TickRecord { events: events.collect() });
    let sprite = Sprite::new(&*asset);
    drop(asset);
    driver.loader().reload("a.png", |_| Ok(picture(1))).unwrap();
    assert_eq!(driver.loader().watched_files().len(), 1);
    drop(sprite);
    assert_eq!(driver.loader().watched_files().len(), 0);
}
