//! Walks the commands for one surface, and has the threads sort and draw them.

use super::band::{Scratch, draw_bands};
use super::glyphs::{GlyphCache, Lettering};
use super::pass::{BAND_HEIGHT, Pass, Picture, Scene, Task};
use super::threads;
use crate::damage::Damage;
use crate::layer_cache::LayerCache;
use crate::placement::Placement;
use emberloop_canvas::list::{
    Background, Command, DisplayList, Draw, GlyphInstance, GlyphStyle, Instance,
};
use emberloop_canvas::{HighWaterMark, IdleClock, Image, PixelRect, Pixmap};
use fearless_simd::Level;
use std::ops::Range;

/// A batch is cut into tasks of this many instances, to share it and to notice a full pass in time.
const CHUNK: usize = 4096;
/// What waits is drawn once it has this many instances and path elements.
const MOST_ITEMS: usize = 1 << 18;
/// Waking a thread costs about as much as filling this many pixels, or sorting so many items.
const PIXELS_FOR_A_THREAD: usize = 150_000;
const ITEMS_FOR_A_THREAD: usize = 1024;

/// What a renderer keeps from frame to frame.
pub(crate) struct Resources {
    pub level: Level,
    threads: usize,
    scratch: Vec<Scratch>,
    passes: Vec<Pass>,
    spare_queues: Vec<Queue>,
    /// The most that the passes of this frame have held.
    held_bytes: usize,
    high_water: HighWaterMark,
    clock: IdleClock,
    pub glyphs: GlyphCache,
    pub(super) layers: LayerCache<Image>,
}

/// What waits to be drawn on a surface.
#[derive(Default)]
struct Queue {
    tasks: Vec<Task>,
    pictures: Vec<Picture>,
    items: usize,
    picture_bytes: usize,
}

impl Resources {
    pub fn new(threads: usize, level: Level) -> Self {
        Self {
            level,
            threads,
            scratch: Vec::new(),
            passes: Vec::new(),
            spare_queues: Vec::new(),
            held_bytes: 0,
            high_water: HighWaterMark::default(),
            clock: IdleClock::default(),
            glyphs: GlyphCache::new(level),
            layers: LayerCache::new(Pixmap::fits),
        }
    }

    pub fn begin_frame(&mut self) {
        self.layers.begin_frame();
        if self.clock.tick() {
            self.glyphs.age();
            self.passes.iter_mut().for_each(Pass::trim);
        }
        if self.high_water.should_shrink(std::mem::take(&mut self.held_bytes)) {
            self.passes.clear();
            self.spare_queues.clear();
        }
    }
}

pub(super) struct Planner<'a> {
    pub resources: &'a mut Resources,
    pub list: &'a DisplayList,
    commands: &'a [Command],
    target: &'a mut Pixmap,
    background: Background,
    queue: Queue,
    pub damage: Option<&'a Damage>,
    pub place: Placement,
}

impl<'a> Planner<'a> {
    pub fn new(
        resources: &'a mut Resources,
        list: &'a DisplayList,
        commands: &'a [Command],
        target: &'a mut Pixmap,
        background: Background,
    ) -> Self {
        let queue = resources.spare_queues.pop().unwrap_or_default();
        let place = Placement::of_frame(target.bounds(), u32::MAX);
        Self { resources, list, commands, target, background, queue, damage: None, place }
    }

    pub fn draw_all(mut self) {
        if !self.place.bounds.is_empty() {
            let mut first = 0;
            while let Some(color) = self
                .commands
                .get(first)
                .and_then(|command| self.place.as_background(self.list, command))
            {
                let view = self.place.bounds;
                (self.background, first) =
                    (Background { keep_pixels: false, view, color, bars: color }, first + 1);
            }
            (first..self.commands.len()).for_each(|index| self.draw(index));
            self.flush();
        }
        self.resources.spare_queues.push(self.queue);
    }

    /// Whether drawing in `area` of the target would be seen.
    pub fn shows(&self, area: PixelRect) -> bool {
        !area.is_empty() && self.damage.is_none_or(|damage| damage.touches(area))
    }

    fn draw(&mut self, index: usize) {
        let command = &self.commands[index];
        let picture = match &command.draw {
            Draw::Path { path, .. } => return self.add(index, path.clone()),
            Draw::Boxes { range, .. }
            | Draw::Discs { range, .. }
            | Draw::Quads { range, .. }
            | Draw::Sprites { range, .. }
            | Draw::Ribbon(range) => {
                let starts = range.clone().step_by(CHUNK);
                return starts
                    .for_each(|start| self.add(index, start..range.end.min(start + CHUNK)));
            }
            _ if self.place.scissor(command).is_empty() => None,
            Draw::Glyphs { range, style } => {
                return self.draw_glyphs(index, &self.list.glyphs[range.clone()], style);
            }
            Draw::Group(group) => self.draw_group(command, group),
            Draw::Cached(layer) => self.draw_cached(command, layer),
            Draw::Backdrop(effects) => self.filter_backdrop(command, effects),
            Draw::GpuParticles(_) => None,
        };
        if let Some(picture) = picture {
            self.queue.pictures.push(picture);
            self.add(index, self.queue.pictures.len() - 1..self.queue.pictures.len());
        }
    }

    fn draw_glyphs(&mut self, index: usize, glyphs: &[GlyphInstance], style: &GlyphStyle) {
        let (first, lettering) = (self.queue.pictures.len(), Lettering::new(style));
        let scissor = self.place.scissor(&self.commands[index]);
        let visible = scissor.shift(-self.place.offset);
        for glyph in glyphs.iter().filter(|glyph| glyph.may_show(style, visible)) {
            let (image, sprite) = self.resources.glyphs.get(glyph, &lettering, self.place.offset);
            let area = sprite.bounds().intersect(scissor);
            if self.shows(area) && !sprite.source.is_empty() {
                self.queue.pictures.push(Picture { image, sprite, area });
            }
        }
        self.add(index, first..self.queue.pictures.len());
    }

    /// Notes a picture that is held until the queue is next drawn.
    pub fn hold(&mut self, image: &Image) {
        self.queue.picture_bytes += size_of_val(image.pixmap().padded());
    }

    pub fn drawn_so_far(&mut self) -> &mut Pixmap {
        self.flush();
        self.target
    }

    #[inline]
    fn add(&mut self, command: usize, range: Range<usize>) {
        self.queue.items += range.len() + 1;
        self.queue.tasks.push(Task { command, range });
        if self.queue.items > MOST_ITEMS || self.queue.picture_bytes > Pass::BUDGET {
            self.flush();
        }
    }

    fn flush(&mut self) {
        let Resources { level, threads, scratch, passes, held_bytes, .. } = self.resources;
        let Self {
            list, commands, place, damage, queue: Queue { ref pictures, items, .. }, ..
        } = *self;
        let scene = &Scene { level: *level, list, commands, pictures, place, damage };
        let is_large = place.bounds.area() as usize + 256 * items > PIXELS_FOR_A_THREAD
            && place.bounds.bottom > BAND_HEIGHT;
        let drawers = if is_large { threads::available(*threads) } else { 1 };
        let sorters = drawers.min(1 + items / ITEMS_FOR_A_THREAD);
        scratch.resize_with(drawers.max(scratch.len()), Scratch::default);
        passes.resize_with(sorters.max(passes.len()), Pass::default);
        let (passes, mut tasks) = (&mut passes[..sorters], &self.queue.tasks[..]);
        passes.iter_mut().for_each(|pass| pass.masks.clear());
        loop {
            let share = |index: usize| share(tasks, index, sorters);
            threads::each(passes, 0, &|index, pass| pass.sort(scene, &tasks[share(index)]));
            // After a pass that was cut short, the others must wait for the rest of its tasks.
            let last = passes.iter().position(|pass| pass.left_over > 0).unwrap_or(sorters - 1);
            let held =
                passes.iter().map(|pass| pass.held_bytes + pass.masks.bytes()).sum::<usize>();
            *held_bytes = (held + size_of_val(tasks) + size_of_val(&pictures[..])).max(*held_bytes);
            draw_bands(
                scene,
                &passes[..=last],
                self.background,
                self.target,
                &mut scratch[..drawers],
            );
            self.background.keep_pixels = true;
            tasks = &tasks[share(last).end - passes[last].left_over..];
            if tasks.is_empty() {
                break;
            }
        }
        self.queue.tasks.clear();
        self.queue.pictures.clear();
        (self.queue.items, self.queue.picture_bytes) = (0, 0);
    }
}

/// One of `count` runs of the tasks, which are about equally many.
fn share(tasks: &[Task], index: usize, count: usize) -> Range<usize> {
    tasks.len() * index / count..tasks.len() * (index + 1) / count
}
