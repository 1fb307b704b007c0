//! The CPU renderer.
//!
//! A frame is drawn in two steps, each on all threads. First the commands are sorted into horizontal
//! bands of the target ([`pass`]), and paths are flattened. Then each band is drawn from first command
//! to last while it sits in the processor's cache ([`band`]). Paths and batches blend into the same
//! pixels through the same [`kernels`], so every operator sees all that came before it and changing
//! between them costs nothing. Bands share nothing, so any number of threads gives the same picture.

mod band;
mod blur;
mod effects;
mod glyphs;
mod groups;
mod kernels;
mod pass;
mod planner;
mod threads;

#[cfg(feature = "gpu-renderer")]
pub(crate) use {blur::Blurred, glyphs::Lettering, groups::PlainShadow};

use crate::damage::Damage;
use emberloop_canvas::list::{Background, DisplayList};
use emberloop_canvas::{PixelRect, Pixmap};
use planner::Planner;
pub(crate) use planner::Resources;

/// Draws display lists on the processor.
pub struct CpuRenderer {
    resources: Resources,
    damage: Damage,
    /// The size of the last frame, which the target is taken to hold.
    last_frame: Option<PixelRect>,
}

impl CpuRenderer {
    /// A renderer that uses at most `threads` of the current rayon pool, or all of them for 0.
    pub fn new(threads: usize) -> Self {
        Self::with_level(threads, fearless_simd::Level::new())
    }

    /// A renderer that uses only the vector instructions that every processor of this kind has.
    pub fn baseline(threads: usize) -> Self {
        Self::with_level(threads, fearless_simd::Level::baseline())
    }

    /// A renderer whose vectors have 128 bits, as those of phones and browsers do.
    pub fn narrow(threads: usize) -> Self {
        let level = fearless_simd::Level::new();
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        let level = level.as_sse4_2().map_or(level, fearless_simd::Simd::level);
        Self::with_level(threads, level)
    }

    fn with_level(threads: usize, level: fearless_simd::Level) -> Self {
        Self {
            resources: Resources::new(threads, level),
            damage: Damage::default(),
            last_frame: None,
        }
    }

    /// Draws a frame, resizing `target` to fit, and gives a rectangle around what has changed.
    ///
    /// `target` must hold this renderer's last frame, which a list may ask to build on.
    pub fn render(&mut self, list: &DisplayList, target: &mut Pixmap) -> PixelRect {
        let bounds = list.bounds();
        let has_last_frame =
            self.last_frame.replace(bounds) == Some(bounds) && target.bounds() == bounds;
        if target.bounds() != bounds {
            *target = Pixmap::new(list.width, list.height);
        }
        let keep_pixels = list.background.keep_pixels && has_last_frame;
        let damage = self.damage.update(list, has_last_frame).then_some(&self.damage);
        self.resources.begin_frame();
        let background = Background { keep_pixels, ..list.background };
        let mut planner =
            Planner::new(&mut self.resources, list, &list.commands, target, background);
        planner.damage = damage;
        planner.draw_all();
        if let Some(tints) = self.damage.tints() {
            let background = Background { keep_pixels: true, ..background };
            Planner::new(&mut self.resources, &tints, &tints.commands, target, background)
                .draw_all();
        }
        damage.map_or(bounds, Damage::extent)
    }

    /// At most `most` rectangles, which do not overlap, around what the latest frame has changed.
    pub fn changed_areas(&self, most: usize) -> Vec<PixelRect> {
        self.damage.areas(most.max(1))
    }

    /// The share of its pixels, from 0 to 1, that the latest frame drew.
    pub fn redrawn_share(&self) -> f32 {
        self.last_frame.map_or(1.0, |_| self.damage.share_of(self.damage.all_runs()))
    }

    /// Draws the commands of `list` over what `target` holds.
    pub fn render_onto(&mut self, list: &DisplayList, target: &mut Pixmap) {
        self.resources.begin_frame();
        let background = Background { keep_pixels: true, ..Background::default() };
        Planner::new(&mut self.resources, list, &list.commands, target, background).draw_all();
    }
}
