//! Filters and shadows, on the pixels of a group. Beyond its edges a group is transparent.

use super::blur::{Blurred, blur};
use super::kernels::{self, Destination, Edges};
use super::pass::BAND_HEIGHT;
use crate::placement::sprite_over;
use emberloop_canvas::list::{Effect, Instance, Shadow, SpriteInstance};
use emberloop_canvas::{Composite, Image, PixelRect, Pixmap};
use emberloop_core::Vec2;
use fearless_simd::Level;

const WHITE: u32 = u32::MAX;

/// `offset` leads from the effect's device pixels to the pixmap's.
pub(super) fn apply(level: Level, effect: &Effect, pixmap: &mut Pixmap, offset: Vec2) {
    let bounds = pixmap.bounds();
    match *effect {
        Effect::Blur(sigma) => soften(level, pixmap, bounds, Edges::Clear, sigma),
        Effect::Silhouette { sigma, color } => {
            let source = std::mem::replace(pixmap, Pixmap::new(bounds.width(), bounds.height()));
            stamp(level, pixmap, silhouette(level, source, sigma, bounds), Vec2::ZERO, color);
        }
        Effect::DropShadow(Shadow { offset, sigma, color }) => {
            let front = std::mem::replace(pixmap, Pixmap::new(bounds.width(), bounds.height()));
            let shadow = silhouette(level, front.clone(), sigma, bounds.shift(-offset).inflate(1));
            stamp(level, pixmap, shadow, offset, color);
            stamp(level, pixmap, Blurred { pixmap: front, area: bounds }, Vec2::ZERO, WHITE);
        }
        Effect::Recolor(rows) => kernels::recolor(level, pixmap.padded_mut(), rows),
        Effect::Wave(wave) => *pixmap = kernels::wave(level, pixmap, wave, offset),
        Effect::Bloom { threshold, sigma, strength } => {
            let mut glow = pixmap.clone();
            kernels::keep_bright(level, glow.padded_mut(), threshold);
            soften(level, &mut glow, bounds, Edges::Clear, sigma);
            kernels::add_glow(level, pixmap.padded_mut(), glow.padded(), strength);
        }
        Effect::Vignette(vignette) => kernels::vignette(level, pixmap, vignette, offset),
        Effect::Shader { .. } => {}
    }
}

/// Replaces `area` of a picture by its blur.
pub(super) fn soften(level: Level, pixmap: &mut Pixmap, area: PixelRect, edges: Edges, sigma: f32) {
    if let Some(blurred) = blur(level, pixmap, area, edges, sigma, area) {
        let (image, width) = (Image::from_pixmap(blurred.pixmap), pixmap.width() as usize);
        for band in bands(area) {
            for row in pixmap
                .pixels_mut()
                .chunks_mut(width)
                .take(band.bottom as usize)
                .skip(band.top as usize)
            {
                row[band.left as usize..band.right as usize].fill(0);
            }
            draw(level, pixmap, band, &image, sprite_over(image.bounds(), blurred.area, WHITE));
        }
    }
}

/// The blur of a picture. That of a wide one goes on past its edges, as far as is `wanted`.
pub(super) fn blurred(level: Level, mut pixmap: Pixmap, sigma: f32, wanted: PixelRect) -> Blurred {
    let area = pixmap.bounds();
    blur(level, &mut pixmap, area, Edges::Clear, sigma, wanted).unwrap_or(Blurred { pixmap, area })
}

/// The same, in white.
pub(super) fn silhouette(level: Level, pixmap: Pixmap, sigma: f32, wanted: PixelRect) -> Blurred {
    let mut shadow = blurred(level, pixmap, sigma, wanted);
    shadow.pixmap.pixels_mut().iter_mut().for_each(|pixel| *pixel = (*pixel >> 24) * 0x0101_0101);
    shadow
}

/// Draws a picture over its area of `target`, moved by `offset`.
fn stamp(
    level: Level,
    target: &mut Pixmap,
    Blurred { pixmap, area }: Blurred,
    offset: Vec2,
    tint: u32,
) {
    let image = Image::from_pixmap(pixmap);
    let sprite = sprite_over(image.bounds(), area, tint).moved(offset);
    bands(target.bounds()).for_each(|band| draw(level, target, band, &image, sprite));
}

fn bands(area: PixelRect) -> impl Iterator<Item = PixelRect> {
    let tops = (area.top..area.bottom).step_by(BAND_HEIGHT as usize);
    tops.map(move |top| PixelRect { top, bottom: top + BAND_HEIGHT, ..area }.intersect(area))
}

fn draw(level: Level, target: &mut Pixmap, area: PixelRect, image: &Image, sprite: SpriteInstance) {
    let (stride, composite) = (target.width() as usize, Composite::SourceOver);
    let to = Destination {
        level,
        pixels: target.padded_mut(),
        mask: None,
        stride,
        top: 0,
        area,
        composite,
    };
    kernels::draw_sprites(to, &[sprite], &[], image, true, &mut Default::default());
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
