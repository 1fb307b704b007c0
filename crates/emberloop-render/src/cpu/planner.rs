//! Walks the commands for one surface and turns each into operations on its bands.

use super::band::Scratch;
use super::glyphs::GlyphCache;
use super::kernels::Shader;
use super::pass::{Binned, Kind, Operation, Pass};
use crate::coverage::Rasterizer;
use crate::damage::Damage;
use crate::layer_cache::LayerCache;
use crate::placement::Placement;
use emberloop_canvas::list::{
    Background, BatchKind, Command, DisplayList, Draw, GlyphInstance, QuadInstance, SpriteInstance,
    enclosing_pixels,
};
use emberloop_canvas::{HighWaterMark, IdleClock, Image, PixelRect, Pixmap};
use emberloop_core::Vec2;
use fearless_simd::Level;

/// A batch is binned this many instances at a time, so that a full pass is noticed in time.
const CHUNK: usize = 16_384;

/// What a renderer keeps from frame to frame.
pub(super) struct Resources {
    pub level: Level,
    threads: usize,
    scratch: Vec<Scratch>,
    spare_passes: Vec<Pass>,
    /// The most that a pass of this frame has held.
    held_bytes: usize,
    high_water: HighWaterMark,
    clock: IdleClock,
    rasterizer: Rasterizer,
    glyphs: GlyphCache,
    pub layers: LayerCache<Image>,
}

impl Resources {
    pub fn new(threads: usize, level: Level) -> Self {
        Self {
            level,
            threads,
            scratch: Vec::new(),
            spare_passes: Vec::new(),
            held_bytes: 0,
            high_water: HighWaterMark::default(),
            clock: IdleClock::default(),
            rasterizer: Rasterizer::new(level),
            glyphs: GlyphCache::new(),
            layers: LayerCache::new(Pixmap::fits),
        }
    }

    pub fn begin_frame(&mut self) {
        self.layers.begin_frame();
        if self.clock.tick() {
            self.glyphs.age();
            self.spare_passes.iter_mut().for_each(Pass::trim);
        }
        if self.high_water.should_shrink(std::mem::take(&mut self.held_bytes)) {
            self.spare_passes.clear();
        }
    }
}

pub(super) struct Planner<'a> {
    pub resources: &'a mut Resources,
    target: &'a mut Pixmap,
    pass: Pass,
    damage: Option<&'a Damage>,
    pub place: Placement,
}

impl<'a> Planner<'a> {
    pub fn new(
        resources: &'a mut Resources,
        target: &'a mut Pixmap,
        background: Background,
        damage: Option<&'a Damage>,
    ) -> Self {
        let mut pass = resources.spare_passes.pop().unwrap_or_default();
        pass.begin(target.bounds(), background);
        let place = Placement::of_frame(target.bounds(), u32::MAX);
        Self { resources, target, pass, damage, place }
    }

    pub fn draw_all(mut self, list: &DisplayList, commands: &[Command]) {
        if !self.place.bounds.is_empty() {
            commands.iter().for_each(|command| self.draw(list, command));
            self.flush();
        }
        self.resources.spare_passes.push(self.pass);
    }

    /// Whether drawing in `area` of the target would be seen.
    pub fn shows(&self, area: PixelRect) -> bool {
        !area.is_empty() && self.damage.is_none_or(|damage| damage.touches(area))
    }

    fn draw(&mut self, list: &DisplayList, command: &Command) {
        let scissor = self.place.scissor(command);
        if scissor.is_empty() {
            return;
        }
        match &command.draw {
            Draw::Fill { path, bounds, rule, paint } => {
                let offset = self.place.path_offset();
                if self.shows(enclosing_pixels(*bounds + offset).intersect(scissor)) {
                    let operation = self.operation(command, Kind::Fill(Shader::new(paint, offset)));
                    let (rasterizer, area) = (&mut self.resources.rasterizer, self.target.bounds());
                    self.pass.add_fill(operation, |strips| {
                        rasterizer.fill(
                            &list.path_elements[path.clone()],
                            *bounds,
                            *rule,
                            offset,
                            area,
                            strips,
                        );
                    });
                }
            }
            Draw::Discs { range, soft } => self.batch(command, &list.discs[range.clone()], || {
                Kind::Batch(BatchKind::Discs { soft: *soft })
            }),
            Draw::Quads { range, shape } => self.batch(command, &list.quads[range.clone()], || {
                Kind::Batch(BatchKind::Quads(*shape))
            }),
            Draw::Sprites { range, image, smooth } => {
                let kind =
                    || Kind::Batch(BatchKind::Sprites { image: image.clone(), smooth: *smooth });
                self.batch(command, &list.sprites[range.clone()], kind);
            }
            Draw::Ribbon(range) => {
                self.batch(command, &list.ribbons[range.clone()], || Kind::Ribbon)
            }
            Draw::Glyphs { range, size, color } => {
                list.glyphs[range.clone()]
                    .iter()
                    .for_each(|glyph| self.draw_glyph(command, glyph, *size, *color));
            }
            Draw::Group(group) => self.draw_group(list, command, group),
            Draw::Cached(layer) => self.draw_cached(command, layer),
            Draw::Backdrop(effects) => self.filter_backdrop(command, effects),
            Draw::GpuParticles(_) => {}
        }
    }

    fn batch<T: Binned>(&mut self, command: &Command, instances: &[T], kind: impl Fn() -> Kind) {
        for chunk in instances.chunks(CHUNK) {
            let operation = self.operation(command, kind());
            self.pass.add_batch(operation, chunk, self.place.offset);
        }
    }

    fn draw_glyph(&mut self, command: &Command, glyph: &GlyphInstance, size: f32, color: u32) {
        if self.shows(
            glyph.bounds(size).shift(self.place.offset).intersect(self.place.scissor(command)),
        ) {
            let Resources { glyphs, rasterizer, .. } = self.resources;
            let (image, corner) =
                glyphs.get(rasterizer, &glyph.outline, size, glyph.position + self.place.offset);
            self.draw_picture(command, image, corner, color);
        }
    }

    /// Draws a whole image at its own size, with its top left at `corner` of the target.
    pub fn draw_picture(&mut self, command: &Command, image: Image, corner: Vec2, tint: u32) {
        let (half, source) = (image.size() * 0.5, image.bounds());
        let quad = QuadInstance {
            center: corner + half,
            across: half * Vec2::X,
            down: half * Vec2::Y,
            color: tint,
        };
        if !source.is_empty() {
            let operation =
                self.operation(command, Kind::Batch(BatchKind::Sprites { image, smooth: true }));
            self.pass.add_batch(operation, &[SpriteInstance { quad, source }], Vec2::ZERO);
        }
    }

    /// Composites an image that covers the command's whole scissor, by an unbounded operator.
    pub fn replace_with(
        &mut self,
        command: &Command,
        image: Image,
        region: PixelRect,
        opacity: f32,
    ) {
        let operation = self.operation(command, Kind::Replace { image, region, opacity });
        self.pass.add_everywhere(operation);
    }

    /// Notes a picture that is held until the pass is next drawn.
    pub fn hold(&mut self, region: PixelRect) {
        self.pass.held_bytes += 4 * region.area() as usize;
    }

    pub fn drawn_so_far(&mut self) -> &Pixmap {
        self.flush();
        self.target
    }

    fn operation(&mut self, command: &Command, kind: Kind) -> Operation {
        if self.pass.held_bytes > Pass::BUDGET {
            self.flush();
        }
        let offset = self.place.path_offset();
        let mask = command.clip.mask.as_deref().map(|path| {
            let (index, bytes) = self.pass.masks.find_or_make(
                path,
                &mut self.resources.rasterizer,
                offset,
                self.target.bounds(),
            );
            self.pass.held_bytes += bytes;
            index
        });
        Operation { kind, composite: command.composite, scissor: self.place.scissor(command), mask }
    }

    fn flush(&mut self) {
        let Resources { level, threads, scratch, held_bytes, .. } = self.resources;
        *held_bytes = self.pass.held_bytes.max(*held_bytes);
        super::band::draw_bands(&self.pass, self.target, self.damage, *level, *threads, scratch);
        self.pass
            .begin(self.target.bounds(), Background { keep_pixels: true, ..Background::default() });
    }
}
