//! Filters and shadows, on the pixels of a group. Beyond its edges a group is transparent.

use super::blur::{Blurred, Channels, blur};
use super::kernels::{self, Destination};
use super::pass::BAND_HEIGHT;
use crate::placement::sprite_over;
use emberloop_canvas::list::{Effect, Shadow};
use emberloop_canvas::{Composite, Image, PixelRect, Pixmap};
use emberloop_core::Vec2;
use fearless_simd::Level;

const WHITE: u32 = u32::MAX;

/// `offset` leads from the effect's device pixels to the pixmap's.
pub(super) fn apply(level: Level, effect: &Effect, pixmap: &mut Pixmap, offset: Vec2) {
    let bounds = pixmap.bounds();
    match *effect {
        Effect::Blur(sigma) => soften(level, pixmap, Channels::All, sigma, WHITE),
        Effect::Silhouette { sigma, color } => soften(level, pixmap, Channels::Alpha, sigma, color),
        Effect::DropShadow(Shadow { offset, sigma, color }) => {
            let shadow =
                blur(level, pixmap, Channels::Alpha, sigma, bounds.shift(-offset).inflate(1));
            let front = std::mem::replace(pixmap, Pixmap::new(bounds.width(), bounds.height()));
            stamp(level, pixmap, shadow, offset, color);
            stamp(level, pixmap, Blurred { pixmap: front, area: bounds }, Vec2::ZERO, WHITE);
        }
        Effect::Recolor(rows) => kernels::recolor(level, pixmap.padded_mut(), rows),
        Effect::Wave(wave) => *pixmap = kernels::wave(level, pixmap, wave, offset),
        Effect::Bloom { threshold, sigma, strength } => {
            let mut glow = pixmap.clone();
            kernels::keep_bright(level, glow.padded_mut(), threshold);
            soften(level, &mut glow, Channels::All, sigma, WHITE);
            kernels::add_glow(level, pixmap.padded_mut(), glow.padded(), strength);
        }
        Effect::Vignette(vignette) => kernels::vignette(level, pixmap, vignette, offset),
        Effect::Shader { .. } => {}
    }
}

/// Replaces a picture by its blur, tinted.
fn soften(level: Level, pixmap: &mut Pixmap, channels: Channels, sigma: f32, tint: u32) {
    let blurred = blur(level, pixmap, channels, sigma, pixmap.bounds());
    if blurred.area == pixmap.bounds() && tint == WHITE {
        *pixmap = blurred.pixmap;
    } else {
        pixmap.pixels_mut().fill(0);
        stamp(level, pixmap, blurred, Vec2::ZERO, tint);
    }
}

/// Draws a picture over its area of `target`, moved by `offset`.
fn stamp(
    level: Level,
    target: &mut Pixmap,
    Blurred { pixmap, area }: Blurred,
    offset: Vec2,
    tint: u32,
) {
    let (image, bounds) = (Image::from_pixmap(pixmap), target.bounds());
    let mut sprite = sprite_over(image.bounds(), area, tint);
    sprite.quad.center += offset;
    for top in (0..bounds.bottom).step_by(BAND_HEIGHT as usize) {
        let area = PixelRect { top, bottom: top + BAND_HEIGHT, ..bounds }.intersect(bounds);
        let (stride, composite) = (bounds.width() as usize, Composite::SourceOver);
        let to = Destination {
            level,
            pixels: target.padded_mut(),
            mask: None,
            stride,
            top: 0,
            area,
            composite,
        };
        kernels::draw_sprites(to, &[sprite], &image, true, &mut Default::default());
    }
}

/// A copy of `area` of a surface, with its edge pixels repeated to fill `region`, which contains it.
pub(super) fn extended(surface: &Pixmap, area: PixelRect, region: PixelRect) -> Pixmap {
    let mut copy = Pixmap::new(region.width(), region.height());
    let (before, length) = ((area.left - region.left) as usize, area.width() as usize);
    for (y, row) in (region.top..).zip(copy.pixels_mut().chunks_mut(region.width() as usize)) {
        let start = y.clamp(area.top, area.bottom - 1) as usize * surface.width() as usize;
        let source = &surface.pixels()[start + area.left as usize..][..length];
        row[..before].fill(source[0]);
        row[before..before + length].copy_from_slice(source);
        row[before + length..].fill(source[length - 1]);
    }
    copy
}
