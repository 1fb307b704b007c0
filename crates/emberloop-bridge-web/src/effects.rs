//! Particle effects. They record batches here, which the script passes on to the module that draws.

use emberloop_canvas::list::{Draw, QuadShape};
use emberloop_canvas::{Canvas, Composite, FrameSetup, Image, Pixmap};
use emberloop_core::{Asset, Color, FileRequest, Loader, StateHash, Transform};
use emberloop_particles::{Effect, ParticleSystem, Timestep, presets};
use wasm_bindgen::prelude::*;

/// The text of a preset.
#[wasm_bindgen]
pub fn preset(name: &str) -> Option<String> {
    presets::source(name).map(String::from)
}

#[wasm_bindgen(js_name = presetNames)]
pub fn preset_names() -> String {
    Vec::from_iter(presets::names()).join(", ")
}

/// An effect's file, and those that it names, which the script fetches one at a time.
#[wasm_bindgen]
pub struct Loading {
    loader: Loader,
    wanted: Option<FileRequest>,
}

impl From<Loader> for Loading {
    fn from(loader: Loader) -> Self {
        Self { loader, wanted: None }
    }
}

#[wasm_bindgen]
impl Loading {
    /// The path of the next file that is wanted, the effect's own first.
    pub fn next(&mut self) -> Option<String> {
        self.wanted = self.loader.next_file();
        self.wanted.as_ref().map(|file| file.path.clone())
    }

    /// An image file, if its straight RGBA is wanted in place of that.
    pub fn image(&self) -> Option<Vec<u8>> {
        self.wanted.as_ref()?.image().map(Vec::from)
    }

    /// Hands over what was wanted or, with no `contents`, the cause.
    pub fn supply(&mut self, contents: Option<Vec<u8>>, cause: String) {
        if let Some(file) = self.wanted.take() {
            self.loader.supply(file, contents.ok_or(cause));
        }
    }

    /// It throws the cause as text.
    pub fn finish(self) -> Result<(), String> {
        self.loader.finish_one().map_err(|error| error.cause().to_owned())
    }
}

#[wasm_bindgen]
pub struct Loaded(Asset<Effect>, Option<Loader>);

#[wasm_bindgen]
impl Loaded {
    #[wasm_bindgen(constructor)]
    pub fn new(path: &str) -> Self {
        let (loader, asset) = Loader::for_one(path);
        Self(asset, Some(loader))
    }

    /// The files that it needs. It can be played once that has finished.
    pub fn loading(&mut self) -> Option<Loading> {
        self.1.take().map(Loading::from)
    }

    /// What in its files could not be honoured, a line for each.
    pub fn warnings(&self) -> String {
        self.0.warnings().join("\n")
    }

    pub fn play(&self, x: f32, y: f32, dt: f32, seed: u64) -> System {
        System(ParticleSystem::new(&self.0, (x, y)), Timestep::new(dt, seed))
    }
}

/// A [`ParticleSystem`], whose methods these are.
#[wasm_bindgen]
pub struct System(ParticleSystem, Timestep);

#[wasm_bindgen]
impl System {
    pub fn step(&mut self) {
        self.0.step(&mut self.1);
    }

    pub fn place(&mut self, x: f32, y: f32, rotation: f32, scale: f32, is_at_once: bool) {
        self.0.set_rotation(rotation);
        self.0.set_scale((scale, scale));
        if is_at_once { self.0.teleport((x, y)) } else { self.0.set_position((x, y)) }
    }

    /// `tint` is straight RGBA, red lowest.
    pub fn tune(&mut self, rate: f32, tint: u32) {
        let [r, g, b, a] = tint.to_le_bytes();
        self.0.set_rate_scale(rate);
        self.0.set_tint(Color::rgba8(r, g, b, a));
    }

    pub fn start(&mut self) {
        self.0.start();
    }

    pub fn restart(&mut self) {
        self.0.restart();
    }

    pub fn stop(&mut self) {
        self.0.stop();
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn burst(&mut self, count: u32) {
        self.0.burst(count);
    }

    pub fn count(&self) -> usize {
        self.0.count()
    }

    #[wasm_bindgen(js_name = isFinished)]
    pub fn is_finished(&self) -> bool {
        self.0.is_finished()
    }

    #[wasm_bindgen(js_name = stateHash)]
    pub fn state_hash(&self) -> u64 {
        self.0.state_hash()
    }

    /// The x and y of each living particle.
    pub fn positions(&self) -> Vec<f32> {
        self.0.particles().flat_map(|particle| particle.position().to_array()).collect()
    }
}

/// Where systems are recorded, one at a time.
#[wasm_bindgen]
pub struct Stage(Canvas);

#[wasm_bindgen]
impl Stage {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self(Canvas::new())
    }

    /// Records a system `between` its last two steps. `view` is the target's width and height, the
    /// six numbers of its transform, and its global alpha.
    ///
    /// For each batch it gives the `kind` of `DrawInstances`, the operator, a number that stands for
    /// its texture, and the address and the length in words of its instances, which last until the
    /// next call.
    pub fn record(&mut self, system: &System, between: f32, view: &[f32]) -> Vec<u32> {
        let &[width, height, a, b, c, d, e, f, alpha] = view else { return Vec::new() };
        self.0.begin_frame(FrameSetup::new(width as u32, height as u32));
        self.0.set_transform(Transform::new(a, b, c, d, e, f));
        self.0.set_global_alpha(alpha);
        system.0.draw_at(&mut self.0, between);
        let list = self.0.display_list();
        let batches = list.commands.iter().map(|command| {
            let (kind, texture, words): (u32, u32, &[u32]) = match &command.draw {
                Draw::Discs { range, soft } => (u32::from(*soft), 0, words(&list.discs, range)),
                Draw::Quads { range, shape } => {
                    let shapes = [QuadShape::Box, QuadShape::Ellipse, QuadShape::Glow];
                    let place = shapes.iter().position(|it| it == shape).unwrap_or(0);
                    (2 + place as u32, 0, words(&list.quads, range))
                }
                Draw::Sprites { range, image, .. } => {
                    (5, image.id() as u32, words(&list.sprites, range))
                }
                Draw::Ribbon(range) => (6, 0, words(&list.ribbons, range)),
                _ => (0, 0, &[]),
            };
            let operator = Composite::all().position(|it| it == command.composite).unwrap_or(0);
            [kind, operator as u32, texture, words.as_ptr().addr() as u32, words.len() as u32]
        });
        Vec::from_iter(batches).into_flattened()
    }

    /// The width of the texture of one of those batches, and then its straight colours.
    pub fn texture(&self, batch: usize) -> Vec<u32> {
        let draw = self.0.display_list().commands.get(batch).map(|command| &command.draw);
        let Some(Draw::Sprites { image, .. }) = draw else { return Vec::new() };
        words_of(image)
    }
}

/// An image's width, and then its straight colours.
pub fn words_of(image: &Image) -> Vec<u32> {
    let straight = |&pixel| u32::from_le_bytes(Pixmap::unpremultiply(pixel));
    [image.width()].into_iter().chain(image.pixmap().pixels().iter().map(straight)).collect()
}

fn words<'a, T: bytemuck::Pod>(all: &'a [T], range: &std::ops::Range<usize>) -> &'a [u32] {
    bytemuck::cast_slice(&all[range.clone()])
}
