//! Walks the commands for one surface and turns each into operations on its bands.

use super::band::Scratch;
use super::coverage::Rasterizer;
use super::glyphs::GlyphCache;
use super::groups::LayerCache;
use super::kernels::Shader;
use super::pass::{Binned, Kind, Operation, Pass};
use crate::damage::Damage;
use emberloop_canvas::list::{
    Background, Command, DisplayList, Draw, GlyphInstance, QuadInstance, SpriteInstance,
};
use emberloop_canvas::{Image, PixelRect, Pixmap};
use emberloop_core::Vec2;
use fearless_simd::Level;

/// A batch is binned this many instances at a time, so that a full pass is noticed in time.
const CHUNK: usize = 16_384;
/// How far beyond the screen groups are drawn, so that their blurs and shadows can reach into it.
const MAX_MARGIN: i32 = 1024;

/// What a renderer keeps from frame to frame.
pub(super) struct Resources {
    pub level: Level,
    threads: usize,
    scratch: Vec<Scratch>,
    spare_passes: Vec<Pass>,
    rasterizer: Rasterizer,
    glyphs: GlyphCache,
    pub layers: LayerCache,
}

impl Resources {
    pub fn new(threads: usize, level: Level) -> Self {
        Self {
            level,
            threads,
            scratch: Vec::new(),
            spare_passes: Vec::new(),
            rasterizer: Rasterizer::new(level),
            glyphs: GlyphCache::new(),
            layers: LayerCache::default(),
        }
    }
}

pub(super) struct Planner<'a> {
    pub resources: &'a mut Resources,
    target: &'a mut Pixmap,
    pass: Pass,
    damage: Option<&'a Damage>,
    /// From the list's device pixels to the target's.
    pub offset: Vec2,
    /// How far beyond the target a group may be drawn.
    pub margin: i32,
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
        Self { resources, target, pass, damage, offset: Vec2::ZERO, margin: MAX_MARGIN }
    }

    pub fn draw_all(mut self, list: &DisplayList, commands: &[Command]) {
        if !self.bounds().is_empty() {
            commands.iter().for_each(|command| self.draw(list, command));
            self.flush();
        }
        self.resources.spare_passes.push(self.pass);
    }

    pub fn bounds(&self) -> PixelRect {
        self.target.bounds()
    }

    /// The part of the target that `command` is confined to.
    #[inline]
    pub fn scissor(&self, command: &Command) -> PixelRect {
        let whole = |v: f32| (v + 0.5f32.copysign(v)) as i32;
        command
            .clip
            .scissor
            .translate(whole(self.offset.x), whole(self.offset.y))
            .intersect(self.bounds())
    }

    /// Whether drawing in `area` of the target would be seen.
    pub fn shows(&self, area: PixelRect) -> bool {
        !area.is_empty() && self.damage.is_none_or(|damage| damage.touches(area))
    }

    fn draw(&mut self, list: &DisplayList, command: &Command) {
        let scissor = self.scissor(command);
        if scissor.is_empty() {
            return;
        }
        match &command.draw {
            Draw::Fill { path, bounds, rule, paint } => {
                let offset = kurbo::Vec2::new(self.offset.x.into(), self.offset.y.into());
                if self.shows(PixelRect::enclosing(*bounds + offset).intersect(scissor)) {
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
            Draw::Discs { range, soft } => {
                self.batch(command, &list.discs[range.clone()], || Kind::Discs { soft: *soft })
            }
            Draw::Quads { range, shape } => {
                self.batch(command, &list.quads[range.clone()], || Kind::Quads(*shape))
            }
            Draw::Sprites { range, image, smooth } => {
                let kind = || Kind::Sprites { image: image.clone(), smooth: *smooth };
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
        }
    }

    fn batch<T: Binned>(&mut self, command: &Command, instances: &[T], kind: impl Fn() -> Kind) {
        for chunk in instances.chunks(CHUNK) {
            let operation = self.operation(command, kind());
            self.pass.add_batch(operation, chunk, self.offset);
        }
    }

    fn draw_glyph(&mut self, command: &Command, glyph: &GlyphInstance, size: f32, color: u32) {
        if self.shows(glyph.bounds(size).shift(self.offset).intersect(self.scissor(command))) {
            let Resources { glyphs, rasterizer, .. } = self.resources;
            let (image, corner) =
                glyphs.get(rasterizer, &glyph.outline, size, glyph.position + self.offset);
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
            let operation = self.operation(command, Kind::Sprites { image, smooth: true });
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

    /// Notes memory that is held until the pass is next drawn.
    pub fn hold(&mut self, bytes: usize) {
        self.pass.held_bytes += bytes;
    }

    fn operation(&mut self, command: &Command, kind: Kind) -> Operation {
        if self.pass.held_bytes > Pass::BUDGET {
            self.flush();
        }
        let offset = kurbo::Vec2::new(self.offset.x.into(), self.offset.y.into());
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
        Operation { kind, composite: command.composite, scissor: self.scissor(command), mask }
    }

    fn flush(&mut self) {
        let Resources { level, threads, scratch, .. } = self.resources;
        super::band::draw_bands(&self.pass, self.target, self.damage, *level, *threads, scratch);
        self.pass
            .begin(self.target.bounds(), Background { keep_pixels: true, ..Background::default() });
    }
}
