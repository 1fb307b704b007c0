//! Sprites and glyphs. A few at a time are shapes, whose images can share the atlas.

use super::GpuRenderer;
use super::programs::Program;
use super::records::Records;
use super::shapes::{CHUNK, Kind, Shape};
use super::textures::Picture;
use crate::HAS_FLASH;
use crate::cpu::Lettering;
use crate::mipmap::{NUDGE, Piece, wanted_level};
use crate::placement::{upright_sprite, whole_shift};
use emberloop_canvas::list::{
    Command, GlyphInstance, GlyphStyle, Instance, Paint, QuadInstance, SpriteInstance,
};
use emberloop_canvas::{Image, PixelRect};
use emberloop_core::{Rect, Vec2};

impl GpuRenderer {
    pub(super) fn draw_sprites(
        &mut self,
        command: &Command,
        sprites: &[SpriteInstance],
        image: &Image,
        smooth: bool,
    ) {
        let fits = image.width().max(image.height()) <= self.gpu().max_side();
        if sprites.len() >= super::batches::LONG && fits {
            let shrinks = || sprites.iter().any(|sprite| wanted_level(sprite) > 0);
            let (form, source) = self.images.for_batch(&mut self.encoder, image, smooth, shrinks);
            return self.draw_batch(command, Program::Sprites, form, source, sprites);
        }
        let (offset, scissor) = (self.place().offset, self.place().scissor(command));
        for chunk in sprites.chunks(CHUNK) {
            self.make_room();
            let mut source = None;
            for sprite in chunk.iter().map(|sprite| sprite.moved(offset)) {
                if !sprite.bounds().intersect(scissor).is_empty() {
                    let (sprite, light) =
                        if HAS_FLASH { sprite.split_flash() } else { (sprite, 0) };
                    let piece = Piece::of(&sprite, image, smooth);
                    let Some(found) = self.images.locate(&mut self.encoder, piece.image) else {
                        return;
                    };
                    let corner = self.read_from(found, &mut source, command, 0);
                    let records = &mut self.encoder.records;
                    self.shapes.extend(sprite_shape(
                        records, &sprite, &piece, corner, smooth, light, scissor,
                    ));
                }
            }
            self.add_shapes(command, 0, source, true);
        }
    }

    pub(super) fn draw_glyphs(
        &mut self,
        command: &Command,
        glyphs: &[GlyphInstance],
        style: &GlyphStyle,
        paint: Option<&Paint>,
    ) {
        let (offset, scissor) = (self.place().offset, self.place().scissor(command));
        let (lettering, visible) = (Lettering::new(style), scissor.shift(-offset));
        for chunk in glyphs.chunks(CHUNK) {
            self.make_room();
            let Some((paint, mut source)) = self.paint_record(paint, scissor) else { return };
            for glyph in chunk.iter().filter(|glyph| glyph.may_show(style, visible)) {
                let (image, sprite) = self.cpu.glyphs.get(glyph, &lettering, offset);
                if !sprite.source.is_empty() {
                    let found = self.images.atlas.glyph(&mut self.encoder, &image);
                    let corner = self.read_from(found, &mut source, command, paint);
                    let (records, piece) =
                        (&mut self.encoder.records, Piece::of(&sprite, &image, false));
                    self.shapes
                        .extend(sprite_shape(records, &sprite, &piece, corner, true, 0, scissor));
                }
            }
            self.add_shapes(command, paint, source, true);
        }
    }

    /// Makes a picture the `source`, after drawing the shapes that wait to read another.
    fn read_from(
        &mut self,
        (picture, corner): (Picture, Vec2),
        source: &mut Option<Picture>,
        command: &Command,
        paint: u32,
    ) -> Vec2 {
        if let Some(last) = source.take().filter(|last| !last.is_same(&picture)) {
            self.add_shapes(command, paint, Some(last), true);
        }
        *source = Some(picture);
        corner
    }

    /// Draws a whole picture at its own size, with its top left at `corner` of the target.
    pub(super) fn draw_picture(
        &mut self,
        command: &Command,
        picture: Picture,
        corner: Vec2,
        tint: u32,
    ) {
        let source = Rect::from_corners(Vec2::ZERO, picture.size);
        let sprite = upright_sprite(source, corner, picture.size, tint);
        let call =
            self.call(command, Program::Sprites, (corner != corner.round()).into(), Some(picture));
        self.add(call, &[sprite], sprite.bounds());
    }
}

/// What `quads.wgsl` works out for a sprite. Its image starts at `corner` of the source.
fn sprite_shape(
    records: &mut Records,
    sprite: &SpriteInstance,
    piece: &Piece,
    corner: Vec2,
    smooth: bool,
    light: u32,
    scissor: PixelRect,
) -> Option<Shape> {
    let quad @ QuadInstance { center, across, down, color } = sprite.quad;
    let hard_box = || {
        let (min, max) = (center + NUDGE - quad.half_size(), center + NUDGE + quad.half_size());
        let [left, top, right, bottom] = [min.x, min.y, max.x, max.y].map(|v| (v + 0.5) as i32);
        PixelRect::new(left, top, right, bottom).intersect(scissor)
    };
    let has_flash = HAS_FLASH && light != 0;
    if let Some([dx, dy]) = whole_shift(sprite).filter(|_| !has_flash) {
        let area = hard_box().intersect(piece.image.pixmap().bounds().translate(-dx, -dy));
        let [x, y] = [area.left + dx + corner.x as i32, area.top + dy + corner.y as i32];
        return (!area.is_empty())
            .then(|| Shape::new(area, Kind::Copy, 0, (y << 14 | x) as u32, color));
    }
    let [(a, half_a), (b, half_b)] = [(down, across), (across, down)].map(|(side, to_side)| {
        let normal = side.perp() / side.length_squared().sqrt();
        (normal * 1f32.copysign(normal.dot(to_side)), normal.dot(to_side).abs())
    });
    let half = Vec2::new(half_a, half_b);
    let is_hard = quad.is_upright() && half.min_element() >= 0.5;
    let area = if is_hard { hard_box() } else { sprite.bounds().intersect(scissor) };
    (half_a > 1e-6 && half_b > 1e-6 && !area.is_empty()).then(|| {
        let thickness = if is_hard { Vec2::splat(1e15) } else { half };
        let (mapping, limits) =
            ([piece.middle + corner, piece.half / half], [piece.first, piece.last]);
        let first = records.push(&[
            [center, thickness],
            [a, b],
            mapping,
            limits.map(|at| at + corner + 0.5),
        ]);
        if has_flash {
            records.push(&[light.to_le_bytes().map(|byte| f32::from(byte) / 255.0)]);
        }
        Shape::new(area, Kind::Sprite, u32::from(smooth) | u32::from(has_flash) << 1, first, color)
    })
}
