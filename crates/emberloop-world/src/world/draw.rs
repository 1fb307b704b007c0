//! Drawing what is in view. The canvas joins neighbouring sprites of one image into a batch.

use super::effects::Orphan;
use super::query::Depth;
use super::{Object, ObjectId, World};
use emberloop_canvas::Canvas;
use emberloop_core::{Color, Frame, Lerp, Transform};
use emberloop_particles::ParticleSystem;
use emberloop_shape::{Geometry, Kind};
use emberloop_sprite::Piece;

/// A chain has no inside to paint, so it is a line this wide, in pixels.
const CHAIN_WIDTH: f32 = 2.0;

/// At one depth, an object's particles come first, which puts them behind it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Item {
    Particles(ObjectId),
    Object(ObjectId),
    #[cfg(feature = "tilemap")]
    Map(ObjectId, emberloop_tilemap::draw::Part),
    Orphan(usize),
}

impl World {
    /// Draws the objects and particles that the camera sees, back to front.
    ///
    /// It follows the canvas's transform, clip and global alpha. For a shadow, filter or operator,
    /// draw it in a layer. The canvas and its path are left as they were, in screen coordinates.
    /// To draw more in the world, use [`Camera::apply`](crate::Camera::apply).
    pub fn draw(&self, canvas: &mut Canvas, frame: &Frame) {
        let mut items = self.draw_list.take();
        canvas.scoped_with_path(|canvas| {
            canvas.reset_compositing();
            self.camera.apply(canvas, frame);
            #[cfg(feature = "tilemap")]
            self.list_maps(canvas, frame, &mut items);
            self.list_visible(canvas, &mut items);
            for (_, item) in items.drain(..) {
                match item {
                    Item::Object(id) => self.draw_object(id, canvas, frame),
                    #[cfg(feature = "tilemap")]
                    Item::Map(id, part) => self.draw_map(id, part, canvas, frame),
                    Item::Orphan(index) => {
                        let Orphan { system, alpha, .. } = &self.effects.orphans[index];
                        draw_effects(std::slice::from_ref(system), *alpha, canvas, frame);
                    }
                    Item::Particles(id) => {
                        draw_effects(self[id].effects(), self.alpha_at(id, frame), canvas, frame);
                    }
                }
            }
            self.effects.played.draw(canvas, frame);
        });
        self.draw_list.set(items);
    }

    fn list_visible(&self, canvas: &Canvas, items: &mut Vec<(Depth, Item)>) {
        let mut list = |id, item| {
            if self.ancestry(id).all(|(object, _)| object.visible) {
                items.push((self.depth(id), item));
            }
        };
        let view = canvas.visible_rect().inflate(CHAIN_WIDTH);
        self.grid.search(view, |id| list(id, Item::Object(id)));
        // The object that was borrowed last may have gained a sprite that the index does not know of.
        let lent = self.lent.filter(|&id| self.contains(id));
        self.unbounded.values().copied().chain(lent).for_each(|id| list(id, Item::Object(id)));
        self.emitters.values().for_each(|&id| list(id, Item::Particles(id)));
        let orphans = self.effects.orphans.iter().enumerate();
        items.extend(orphans.map(|(index, orphan)| (orphan.depth, Item::Orphan(index))));
        items.sort_unstable();
        items.dedup();
    }

    pub(super) fn alpha_at(&self, id: ObjectId, frame: &Frame) -> f32 {
        self.ancestry(id).map(|(_, node)| node.shown.at(frame).alpha.clamp(0.0, 1.0)).product()
    }

    /// What an object flashes with in this frame, for a behavior that draws it: the strongest of
    /// its own and its ancestors' [flashes](Object::flash), or else transparent.
    pub fn flash_at(&self, id: ObjectId, frame: &Frame) -> Color {
        let tweens = self.ancestry(id).filter_map(|(object, _)| object.tweens().flash.as_ref());
        tweens.map(|tween| tween.at(frame)).fold(Color::TRANSPARENT, stronger)
    }

    fn draw_object(&self, id: ObjectId, canvas: &mut Canvas, frame: &Frame) {
        let alpha = self.alpha_at(id, frame);
        let Some(transform) = self.transform_at(id, frame).filter(|_| alpha != 0.0) else { return };
        let (object, node) = (&self[id], self.node(id));
        let flash = self.flash_at(id, frame);
        if let Some(mut color) = object.color.filter(|color| color.is_finite()) {
            color = object.tint_at(color, frame);
            if flash.a > 0.0 {
                color = color.lerp(flash, flash.a.min(1.0)).with_alpha(color.a);
            }
            canvas.scoped(|canvas| paint_shapes(object, canvas, transform, color.fade(alpha)));
        }
        if let Some(sprite) = &object.sprite
            && let Some(piece) = Piece::of_sprite(sprite, transform)
        {
            let tint = object.tint_at(sprite.tint, frame).fade(alpha);
            piece.draw_flashing(canvas, tint, stronger(sprite.flash, flash));
        }
        for behavior in node.behaviors.iter().flatten() {
            canvas.scoped(|canvas| {
                canvas.transform(transform);
                canvas.set_global_alpha(canvas.global_alpha() * alpha);
                canvas.begin_path();
                behavior.draw(id, self, canvas, frame);
            });
        }
    }
}

fn stronger(a: Color, b: Color) -> Color {
    if b.a > a.a { b } else { a }
}

fn draw_effects(systems: &[ParticleSystem], alpha: f32, canvas: &mut Canvas, frame: &Frame) {
    if alpha > 0.0 {
        let before = canvas.global_alpha();
        canvas.set_global_alpha(before * alpha);
        systems.iter().for_each(|system| system.draw(canvas, frame));
        canvas.set_global_alpha(before);
    }
}

fn paint_shapes(object: &Object, canvas: &mut Canvas, transform: Transform, color: Color) {
    canvas.transform(transform);
    canvas.set_fill_style(color);
    for shape in object.shapes.iter().map(Geometry::of) {
        if let [center] = *shape.points {
            canvas.fill_circle(center, shape.radius);
            continue;
        }
        if shape.kind == Kind::Chain {
            canvas.isolated(|canvas| {
                shape.trace_visible(canvas, CHAIN_WIDTH);
                canvas.set_stroke_style(color);
                canvas.set_line_width(CHAIN_WIDTH);
                canvas.stroke();
            });
        } else {
            canvas.begin_path();
            shape.trace(canvas);
            canvas.fill();
        }
    }
}
