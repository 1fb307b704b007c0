//! The commands that draw many things at once.

use crate::Fault;
use crate::commands::{List, items};
use crate::images::Images;
use crate::styles::color;
use bytemuck::Pod;
use emberloop_canvas::list::QuadShape;
use emberloop_canvas::{Canvas, Disc, Image, SpriteQuad, device};
use emberloop_core::Vec2;

pub(crate) fn fill_discs(canvas: &mut Canvas, is_soft: bool, list: List) -> Result<(), Fault> {
    let discs = items(list, "discs")?.iter().map(|&[x, y, radius, word]| {
        let [x, y, radius] = [x, y, radius].map(f32::from_bits);
        Disc::new((x, y), radius, color(word))
    });
    if is_soft {
        canvas.fill_glows(discs)
    } else {
        canvas.fill_discs(discs)
    }
    Ok(())
}

pub(crate) fn draw_sprites(canvas: &mut Canvas, image: &Image, list: List) -> Result<(), Fault> {
    let sprites = items::<10>(list, "sprites")?.iter().map(|words| {
        let [x, y, width, height, angle, sx, sy, sw, sh, _] = words.map(f32::from_bits);
        let sprite =
            SpriteQuad::new((sx, sy, sw, sh), (x, y), (width, height)).tint(color(words[9]));
        if angle == 0.0 { sprite } else { sprite.rotation(angle) }
    });
    canvas.draw_sprites(image, sprites);
    Ok(())
}

pub(crate) fn draw_instances(
    canvas: &mut Canvas,
    images: &Images,
    [kind, image]: [u32; 2],
    list: List,
) -> Result<(), Fault> {
    fn cast<T: Pod>(list: &[u32]) -> Result<&[T], Fault> {
        bytemuck::try_cast_slice(list).map_err(|_| Fault::WrongLength("instances"))
    }
    match kind {
        0 | 1 => device::fill_discs(canvas, cast(list)?, kind == 1),
        2 => device::fill_quads(canvas, cast(list)?, QuadShape::Box),
        3 => device::fill_quads(canvas, cast(list)?, QuadShape::Ellipse),
        4 => device::fill_quads(canvas, cast(list)?, QuadShape::Glow),
        5 => device::draw_sprites(canvas, images.image(image)?, cast(list)?),
        6 => device::fill_ribbon(canvas, cast(list)?),
        _ => return Err(Fault::Unknown("kind of instance", kind)),
    }
    Ok(())
}

pub(crate) fn draw_stamps(
    canvas: &mut Canvas,
    images: &Images,
    is_stroked: bool,
    axes: [Vec2; 2],
    list: List,
) -> Result<(), Fault> {
    let stamps = items::<3>(list, "stamps")?;
    stamps.iter().try_for_each(|&[image, ..]| images.get(image).map(drop))?;
    let placed = stamps.iter().filter_map(|&[image, x, y]| {
        Some((images.get(image).ok()?, Vec2::new(f32::from_bits(x), f32::from_bits(y))))
    });
    device::draw_stamps(canvas, placed, axes, is_stroked);
    Ok(())
}
