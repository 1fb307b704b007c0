//! Games that tell the end-to-end runs what they see. `assets/chinese.otf` is a few characters of
//! Noto Sans CJK SC, © 2014-2021 Adobe, under the licence beside it.

mod crowd;
mod errands;
mod form;
#[cfg(feature = "images")]
mod images;
mod lettering;
mod specks;

use emberloop::world::{GestureKind, Gestures, Levels};
use emberloop::{App, FontFile, Layer, Setup, prelude::*};

#[derive(StateHash)]
struct Probe {
    tile: Asset<Image>,
    font: Asset<FontFile>,
    late: Option<Asset<String>>,
    effect: Option<Asset<Effect>>,
    levels: Option<Asset<Levels>>,
    particles: Particles,
    gestures: Gestures,
    zoom: f32,
    mark: Vec2,
    errands: errands::Errands,
    shows_safe_area: bool,
}

impl Probe {
    fn new(setup: &mut Setup, tile: &str) -> emberloop::Result<Self> {
        let (tile, font) = (setup.load(tile), setup.load("chinese.otf"));
        Ok(Self {
            tile,
            font,
            late: None,
            effect: None,
            levels: None,
            particles: Particles::new(),
            gestures: Gestures::new(),
            zoom: 1.0,
            mark: vec2(-99.0, -99.0),
            errands: Default::default(),
            shows_safe_area: false,
        })
    }

    fn obey(&mut self, order: &str, tick: &mut Tick) {
        match order.split_once(' ').unwrap_or((order, "")) {
            ("panic", _) => panic!("it was told <b>to</b>"),
            ("load", path) => self.late = Some(tick.load(path)),
            ("size", _) => tick.send_message(format!("size {} {}", tick.size.x, tick.size.y)),
            ("safe", _) => {
                tick.send_message(format!("safe {} {}", tick.safe_area.x, tick.safe_area.y))
            }
            ("insets", _) => {
                let Rect { x, y, width, height } = tick.safe_area;
                let (right, bottom) = (tick.size.x - x - width, tick.size.y - y - height);
                tick.send_message(format!("insets {y} {right} {bottom} {x}"));
            }
            ("outline", _) => self.shows_safe_area = true,
            ("locale", _) => tick.send_message(format!("locale {}", tick.locale())),
            ("stall", _) => std::thread::sleep(std::time::Duration::from_millis(300)),
            ("device", _) => {
                tick.vibrate(0.05);
                tick.set_keep_screen_on(true);
                tick.set_capture_back(true);
            }
            ("beep", _) => _ = tick.audio.play(&Sound::from_fn(0.1, |_| 0.5)),
            ("music", _) => {
                let music = tick.load::<Music>("tone.ogg");
                tick.audio.play(&music).looping();
            }
            ("import", _) => self.effect = Some(tick.load("spark.pex")),
            ("map", _) => self.levels = Some(tick.load("maps/all.world")),
            ("save", number) => _ = tick.saves.set("number", number.parse::<u32>().ok()),
            ("saved", _) => {
                let problem = tick.saves.problem().map(|problem| problem.kind());
                tick.send_message(format!(
                    "saved {:?} {problem:?}",
                    tick.saves.get::<u32>("number")
                ));
            }
            ("set", pair) => {
                let (key, number) = pair.split_once(' ').unwrap_or_default();
                tick.saves.set(key, number.parse::<u32>().ok());
            }
            ("get", key) => tick.send_message(format!("{key} {:?}", tick.saves.get::<u32>(key))),
            ("held", code) => {
                let is_held = Key::from_code(code).is_some_and(|key| tick.input.held(key));
                tick.send_message(format!("held {code} {is_held}"));
            }
            ("quit", _) => tick.quit(),
            (order, rest) if self.errands.obey(order, rest, tick) => {}
            _ => tick.send_message(format!("heard {order}")),
        }
    }
}

impl Game for Probe {
    fn update(&mut self, tick: &mut Tick) {
        Vec::from_iter(tick.messages().map(String::from))
            .iter()
            .for_each(|order| self.obey(order, tick));
        if let Some(effect) = self.effect.take_if(|effect| !effect.is_loading()) {
            effect.get().inspect(|effect| _ = self.particles.play(effect, (150.0, 100.0)));
        }
        self.errands.update(tick);
        self.particles.update(tick);
        let mut news = Vec::new();
        for sample in tick.input.pointer_samples() {
            self.mark = sample.position;
            news.push(format!(
                "{:?} {:?} {:.0} {:.0}",
                sample.id, sample.phase, self.mark.x, self.mark.y
            ));
        }
        news.extend(tick.input.pressed_keys().map(|key| format!("key {}", key.code())));
        news.extend(tick.hiding().then(|| "hiding".into()));
        if let Some(late) = self.late.take_if(|late| !late.is_loading()) {
            news.push(late.error().map_or("loaded".into(), |error| error.to_string()));
        }
        for pinch in
            self.gestures.update(tick).iter().filter(|gesture| gesture.kind == GestureKind::Pinch)
        {
            self.zoom *= pinch.scale;
            news.push(format!("zoom {:.2}", self.zoom));
        }
        news.into_iter().for_each(|text| tick.send_message(text));
    }

    fn draw(&self, canvas: &mut Canvas, frame: &Frame) {
        let levels = self.levels.as_ref().and_then(Asset::get);
        levels
            .iter()
            .flat_map(|levels| levels.iter())
            .for_each(|level| level.map.draw(canvas, frame));
        self.particles.draw(canvas, frame);
        self.font.get().iter().for_each(|font| canvas.add_font(font));
        canvas.layer(Layer::new().cached("wedge", 0), |canvas| {
            canvas.set_fill_style("#00f8");
            canvas.fill_path(&Path::polygon([(50.0, 0.0), (110.0, 0.0), (50.0, 60.0)]));
        });
        let side = 40.0 * self.zoom;
        self.tile
            .get()
            .iter()
            .for_each(|tile| canvas.draw_image_scaled(tile, 0.0, 0.0, side, side));
        canvas.set_fill_style("white");
        canvas.set_font(Font::new(32.0));
        if canvas.has_glyphs("你好") {
            canvas.fill_text("你好", 10.0, 130.0);
        }
        canvas.set_fill_style("red");
        canvas.fill_circle(self.mark, 5.0);
        if self.shows_safe_area {
            let Rect { x, y, width, height } = frame.safe_area;
            canvas.set_fill_style("blue");
            canvas.fill_rect(x, y, width, height);
        }
    }
}

fn choose(name: &str) -> App {
    let config =
        Config::new("Probe").size(200, 160).viewport(ViewportMode::Resize).system_fonts(false);
    match name {
        "crowd" => crowd::app(),
        "form" => form::app(|tick, text| tick.send_message(text)),
        "lettering" => lettering::app(),
        "specks" => specks::app(),
        #[cfg(feature = "images")]
        "images" => images::app(),
        "missing" => App::new(config, |setup| Probe::new(setup, "absent.png")),
        "renamed" => {
            App::new(Config::new("探针").size(200, 160), |setup| Probe::new(setup, "橙 tile.png"))
        }
        "newer" => App::new(config.save_version(2), |setup| Probe::new(setup, "橙 tile.png")),
        "clear" => App::new(config.background(Color::TRANSPARENT), |setup| {
            Probe::new(setup, "橙 tile.png")
        }),
        _ => App::new(config.background(Color::hex(0x004000)), |setup| {
            Probe::new(setup, "橙 tile.png")
        }),
    }
}

emberloop::main!(by_name: choose);
