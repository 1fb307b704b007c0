//! What waits to be drawn on a surface, sorted into its bands.

use crate::coverage::{Edge, Flattener, Mask, Masks, extent};
use crate::damage::Damage;
use crate::placement::Placement;
use crate::simd::nearest_within;
use emberloop_canvas::list::{
    Brush, Command, DiscInstance, DisplayList, Draw, Instance, QuadInstance, RibbonSegment,
    RoundBox, SpriteInstance, enclosing_pixels,
};
use emberloop_canvas::{Composite, FillRule, Image, PixelRect};
use emberloop_core::Vec2;
use fearless_simd::Level;
use std::ops::Range;

/// A band of a wide screen fits a second-level cache, and few small shapes straddle two.
pub(super) const BAND_HEIGHT: i32 = crate::damage::CELL;

/// What the threads that sort and draw a surface all read.
#[derive(Clone, Copy)]
pub(super) struct Scene<'a> {
    pub level: Level,
    pub list: &'a DisplayList,
    pub commands: &'a [Command],
    pub pictures: &'a [Picture],
    pub place: Placement,
    pub damage: Option<&'a Damage>,
}

/// A command, or part of one.
pub(super) struct Task {
    pub command: usize,
    /// Of the list's path elements or instances, or else of the scene's pictures.
    pub range: Range<usize>,
}

/// A glyph, or what was drawn on another surface.
pub(super) struct Picture {
    pub image: Image,
    pub sprite: SpriteInstance,
    /// The pixels that it may change.
    pub area: PixelRect,
}

/// One task's share of one band. A path in one colour has all that it needs here, since its command
/// has long left the cache.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub command: u32,
    /// The pixels that the task may change, which lie within the surface.
    pub area: PixelRect,
    pub composite: Composite,
    /// An index into the pass's clips.
    pub clip: Option<u32>,
    pub path: Option<(FillRule, Brush)>,
    /// Of the band's edges or instances, or else of the scene's pictures.
    range: [u32; 2],
}

impl Step {
    pub fn range(&self) -> Range<usize> {
        self.range[0] as usize..self.range[1] as usize
    }
}

/// Instances are copied into their bands, so that drawing reads them in one sweep.
#[derive(Default)]
pub(super) struct Band {
    pub steps: Vec<Step>,
    pub edges: Bin<Edge>,
    pub boxes: Bin<RoundBox>,
    pub discs: Bin<DiscInstance>,
    pub quads: Bin<QuadInstance>,
    pub sprites: Bin<SpriteInstance>,
    pub ribbons: Bin<RibbonSegment>,
}

pub(super) struct Bin<T> {
    pub items: Vec<T>,
    /// How many of them belong to steps already.
    claimed: usize,
    /// The most that it has held since it was last trimmed.
    peak: usize,
}

impl<T> Default for Bin<T> {
    fn default() -> Self {
        Self { items: Vec::new(), claimed: 0, peak: 0 }
    }
}

impl<T> Bin<T> {
    fn clear(&mut self) {
        self.peak = self.peak.max(self.items.len());
        self.items.clear();
        self.claimed = 0;
    }

    fn trim(&mut self) {
        let peak = std::mem::take(&mut self.peak);
        if self.items.capacity() > 3 * peak + 64 {
            self.items.shrink_to(peak);
        }
    }
}

pub(super) trait Binned: Instance {
    fn bin(band: &mut Band) -> &mut Bin<Self>;
}

macro_rules! binned {
    ($($type:ty => $field:ident),*) => {$(
        impl Binned for $type {
            #[inline]
            fn bin(band: &mut Band) -> &mut Bin<Self> {
                &mut band.$field
            }
        }
    )*};
}

binned!(DiscInstance => discs, QuadInstance => quads, SpriteInstance => sprites, RibbonSegment => ribbons, RoundBox => boxes);

/// A run of tasks. Each thread sorts one, and a band is then drawn from each in turn.
#[derive(Default)]
// Threads must not write to the same line of the cache.
#[repr(align(128))]
pub(super) struct Pass {
    pub clips: Vec<Mask>,
    /// At least as many as the surface has.
    pub bands: Vec<Band>,
    /// They outlast a pass that was cut short, since the next has the same clips.
    pub masks: Masks,
    pub held_bytes: usize,
    /// How many of its tasks did not fit.
    pub left_over: usize,
    flattener: Flattener,
}

impl Pass {
    /// A pass that holds more is drawn and emptied, which bounds the memory of any frame.
    pub const BUDGET: usize = 12 << 20;
    const MASK_BUDGET: usize = 96 << 20;

    fn begin(&mut self, bounds: PixelRect) {
        for band in self.bands.iter_mut().filter(|band| !band.steps.is_empty()) {
            band.steps.clear();
            band.edges.clear();
            band.boxes.clear();
            band.discs.clear();
            band.quads.clear();
            band.sprites.clear();
            band.ribbons.clear();
        }
        let count = bounds.height().div_ceil(BAND_HEIGHT as u32) as usize;
        self.bands.resize_with(count.max(self.bands.len()), Band::default);
        self.clips.clear();
        self.held_bytes = 0;
        if self.masks.bytes() > Self::MASK_BUDGET {
            self.masks.clear();
        }
    }

    /// A crowd that passes through every band must not leave each with room for all of it.
    pub fn trim(&mut self) {
        for band in &mut self.bands {
            band.edges.trim();
            band.boxes.trim();
            band.discs.trim();
            band.quads.trim();
            band.sprites.trim();
            band.ribbons.trim();
        }
    }

    /// Starts again with as many of `tasks` as fit, which is at least one.
    pub fn sort(&mut self, scene: &Scene, tasks: &[Task]) {
        self.begin(scene.place.bounds);
        let mut tasks = tasks.iter();
        while self.held_bytes <= Self::BUDGET
            && self.masks.bytes() <= Self::MASK_BUDGET
            && let Some(task) = tasks.next()
        {
            self.add_task(scene, task);
        }
        self.left_over = tasks.len();
    }

    fn add_task(&mut self, scene: &Scene, task: &Task) {
        let (Scene { list, place, .. }, command) = (scene, &scene.commands[task.command]);
        let (mut area, range) = (place.scissor(command), task.range.clone());
        if let Draw::Path { bounds, .. } = command.draw {
            area = area.intersect(enclosing_pixels(bounds + place.path_offset()));
        }
        if area.is_empty() || scene.damage.is_some_and(|damage| !damage.touches(area)) {
            return;
        }
        let clip = command.clip.mask.as_deref().map(|clip| {
            let mask = self.masks.find_or_make(scene.level, clip, place);
            self.clips.extend((self.clips.last() != Some(&mask)).then_some(mask));
            self.clips.len() as u32 - 1
        });
        let (index, composite) = (task.command as u32, command.composite);
        let step = Step {
            command: index,
            area,
            composite,
            clip,
            path: None,
            range: [range.start as u32, range.end as u32],
        };
        match &command.draw {
            Draw::Path { bounds, style, brush, .. } => {
                let (path, offset) = (&list.path_elements[range], place.path_offset());
                self.flattener.edges(path, *bounds, style, offset, area);
                let (edges, area) = self.flattener.tightened(area);
                let bands = bands_of(area);
                bin_edges(edges, area, &mut self.bands[bands.clone()]);
                self.claim(
                    Step { area, path: Some((style.rule(), *brush)), ..step },
                    bands,
                    |band| &mut band.edges,
                );
            }
            Draw::Boxes { .. } => self.add_batch(step, &list.boxes[range], place.offset),
            Draw::Discs { .. } => self.add_batch(step, &list.discs[range], place.offset),
            Draw::Quads { .. } => self.add_batch(step, &list.quads[range], place.offset),
            Draw::Sprites { .. } => self.add_batch(step, &list.sprites[range], place.offset),
            Draw::Ribbon(_) => self.add_batch(step, &list.ribbons[range], place.offset),
            _ => {
                let areas = scene.pictures[range.clone()].iter().map(|picture| picture.area);
                let area = areas.fold(PixelRect::default(), PixelRect::union);
                for band in &mut self.bands[bands_of(area)] {
                    band.steps.push(Step { area, ..step });
                    self.held_bytes += size_of::<Step>();
                }
            }
        }
    }

    fn add_batch<T: Binned>(&mut self, step: Step, instances: &[T], offset: Vec2) {
        let PixelRect { left, top, right, bottom } = step.area;
        let [left, top, right, last_row] = [left, top, right, bottom - 1].map(|edge| edge as f32);
        let (mut first_band, mut last_band) = (usize::MAX, 0);
        for instance in instances {
            let instance = instance.moved(offset);
            let (center, reach) = instance.extent();
            let (min, max) = (center - reach, center + reach);
            // A shape shows only if it passes a pixel's centre, so one that barely enters the last row
            // is left out, and `band_of` cannot round it past the end.
            // A NaN fails every comparison. The last keeps the kernels' squares finite.
            if (max.x > left)
                & (min.x < right)
                & (max.y > top)
                & (min.y < last_row + 0.75)
                & (reach.x + reach.y < 1e15)
            {
                let from = band_of(if min.y > top { min.y } else { top });
                let to = band_of(if max.y < last_row { max.y } else { last_row });
                (first_band, last_band) = (first_band.min(from), last_band.max(to));
                // Whether a small shape reaches a second band is a coin toss, so no branch asks.
                let last = &mut T::bin(&mut self.bands[to]).items;
                last.push(instance);
                last.truncate(last.len() - usize::from(to <= from));
                T::bin(&mut self.bands[from]).items.push(instance);
                if to > from + 1 {
                    self.bands[from + 1..to]
                        .iter_mut()
                        .for_each(|band| T::bin(band).items.push(instance));
                }
            }
        }
        self.claim(step, first_band..last_band + 1, T::bin);
    }

    /// Makes what has just been put in these bands' bins the steps of a task.
    #[inline]
    fn claim<T>(
        &mut self,
        step: Step,
        bands: Range<usize>,
        bin: impl Fn(&mut Band) -> &mut Bin<T>,
    ) {
        for band in self.bands.get_mut(bands).unwrap_or_default() {
            let bin = bin(band);
            let range = std::mem::replace(&mut bin.claimed, bin.items.len())..bin.items.len();
            if !range.is_empty() {
                self.held_bytes += range.len() * size_of::<T>() + size_of::<Step>();
                band.steps.push(Step { range: [range.start as u32, range.end as u32], ..step });
            }
        }
    }
}

fn bands_of(area: PixelRect) -> Range<usize> {
    let area = if area.is_empty() { PixelRect::default() } else { area };
    (area.top / BAND_HEIGHT) as usize..((area.bottom + BAND_HEIGHT - 1) / BAND_HEIGHT) as usize
}

/// Gives each of the bands of `area` the edges that may reach into it. They go eight at a time, since
/// the rasteriser passes over one sooner than it could be sorted.
fn bin_edges(edges: &[Edge], area: PixelRect, bands: &mut [Band]) {
    if edges.len() <= 8 || bands.len() <= 1 {
        return bands.iter_mut().for_each(|band| band.edges.items.extend_from_slice(edges));
    }
    let (above, last_row) = (area.top % BAND_HEIGHT, area.bottom - area.top - 1);
    let band_at = |y: f32| ((nearest_within(y - 0.5, 0, last_row) + above) / BAND_HEIGHT) as usize;
    for eight in edges.chunks(8) {
        let (min, max) = extent(eight);
        for band in bands.iter_mut().take(band_at(max.y) + 1).skip(band_at(min.y)) {
            match <&[Edge; 8]>::try_from(eight) {
                Ok(whole) => band.edges.items.extend(whole),
                Err(_) => band.edges.items.extend_from_slice(eight),
            }
        }
    }
}

/// The band of a row that is within the surface.
#[inline]
fn band_of(y: f32) -> usize {
    // Adding 1.5 · 2²³ leaves the nearest integer in the low bits, more cheaply than a checked cast.
    let row = (y - 0.499 + 12_582_912.0).to_bits() & 0xffff;
    row as usize / BAND_HEIGHT as usize
}
