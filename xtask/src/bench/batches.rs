//! The workloads of many small things: discs, sprites and erasing.

use super::drawing::{
    Drawing, Item, SCREEN, Sprite, VELLO, against_vello, vello_color, vello_move, vello_point,
    vello_rect,
};
use super::harness::Workload;
use crate::emberloop::{Canvas, Color, Composite, Disc, Layer, SpriteQuad, Vec2, math::TAU};
use vello_cpu::kurbo::{self, Affine, BezPath, Circle, PathEl, Shape};
use vello_cpu::peniko::{BlendMode, Compose, ImageQuality, Mix};
use vello_cpu::{RenderContext, Resources};

pub const WORKLOADS: &[Workload] = &[
    Workload {
        name: "discs",
        peer: VELLO,
        target: 12.0,
        size: 100_000,
        threaded: true,
        prepare: |count| against_vello(count, Discs::AdditiveBatch),
    },
    Workload {
        name: "discs-canvas",
        peer: VELLO,
        target: 6.0,
        size: 100_000,
        threaded: false,
        prepare: |count| against_vello(count, Discs::CanvasCalls),
    },
    Workload {
        name: "sprites",
        peer: VELLO,
        target: 10.0,
        size: 20_000,
        threaded: false,
        prepare: |count| against_vello(count, Sprites::at_whole_pixels()?),
    },
    Workload {
        name: "sprites-fractional",
        peer: VELLO,
        target: 4.0,
        size: 20_000,
        threaded: false,
        prepare: |count| against_vello(count, Sprites::between_pixels()?),
    },
    Workload {
        name: "sprites-rotated",
        peer: VELLO,
        target: 8.0,
        size: 20_000,
        threaded: false,
        prepare: |count| against_vello(count, RotatedSprites(Sprite::new()?)),
    },
    Workload {
        name: "erase",
        peer: VELLO,
        target: 2.0,
        size: 1_000,
        threaded: false,
        prepare: |count| against_vello(count, Erase),
    },
];

#[derive(PartialEq)]
enum Discs {
    AdditiveBatch,
    CanvasCalls,
}

fn small_disc(item: &Item) -> Disc {
    Disc::new(item.position, 2.5 + 2.5 * item.size, item.color.fade(0.25))
}

impl Drawing for Discs {
    fn ours(&self, items: &[Item], canvas: &mut Canvas) {
        if *self == Self::AdditiveBatch {
            canvas.set_global_composite_operation(Composite::Lighter);
            return canvas.fill_discs(items.iter().map(small_disc));
        }
        for disc in items.iter().map(small_disc) {
            canvas.set_fill_style(disc.color);
            canvas.begin_path();
            canvas.arc(disc.center.x, disc.center.y, disc.radius, 0.0, TAU, false);
            canvas.fill();
        }
    }

    fn vello(&self, items: &[Item], context: &mut RenderContext, _: &mut Resources) {
        if *self == Self::AdditiveBatch {
            context.set_blend_mode(BlendMode::new(Mix::Normal, Compose::Plus));
        }
        fill_circles(context, &decagon(), items.iter().map(small_disc));
    }
}

/// A polygon with the area of the unit circle.
///
/// Vello would flatten a small circle to eight or twelve sides that lie inside it, losing up to a
/// tenth of its area, and the pictures would differ. Being handed this spares it the flattening.
pub fn decagon() -> BezPath {
    let step = std::f64::consts::TAU / 10.0;
    let corner = |index: u32| {
        (kurbo::Vec2::from_angle(f64::from(index) * step) * (step / step.sin()).sqrt()).to_point()
    };
    let sides = (1..10).map(|index| PathEl::LineTo(corner(index)));
    [PathEl::MoveTo(corner(0))].into_iter().chain(sides).chain([PathEl::ClosePath]).collect()
}

/// Fills each disc as one path that is built once and scaled, which is Vello's cheapest way.
pub fn fill_circles(
    context: &mut RenderContext,
    unit: &BezPath,
    discs: impl Iterator<Item = Disc>,
) {
    for disc in discs {
        context.set_transform(
            Affine::scale(disc.radius.into()).then_translate(vello_point(disc.center).to_vec2()),
        );
        context.set_paint(vello_color(disc.color));
        context.fill_path(unit);
    }
}

struct Sprites {
    sprite: Sprite,
    corner: fn(&Item) -> Vec2,
    quality: ImageQuality,
}

impl Sprites {
    fn at_whole_pixels() -> anyhow::Result<Self> {
        Ok(Self { sprite: Sprite::new()?, corner: whole_corner, quality: ImageQuality::Low })
    }

    fn between_pixels() -> anyhow::Result<Self> {
        let corner = |item: &Item| item.position - Sprite::SIDE / 2.0;
        Ok(Self { sprite: Sprite::new()?, corner, quality: ImageQuality::Medium })
    }
}

impl Drawing for Sprites {
    fn ours(&self, items: &[Item], canvas: &mut Canvas) {
        for corner in items.iter().map(self.corner) {
            canvas.draw_image(&self.sprite.ours, corner.x, corner.y);
        }
    }

    fn vello(&self, items: &[Item], context: &mut RenderContext, _: &mut Resources) {
        self.sprite.set_as_paint(context, self.quality);
        let corners = items.iter().map(self.corner);
        corners.for_each(|corner| Sprite::draw_with_vello(context, vello_move(corner)));
    }
}

pub fn whole_corner(item: &Item) -> Vec2 {
    item.position.floor() - Sprite::SIDE / 2.0
}

struct RotatedSprites(Sprite);

impl Drawing for RotatedSprites {
    fn ours(&self, items: &[Item], canvas: &mut Canvas) {
        let image = &self.0.ours;
        let sprite = |item: &Item| {
            SpriteQuad::new(image.bounds(), item.position, image.size()).rotation(item.angle)
        };
        canvas.draw_sprites(image, items.iter().map(sprite));
    }

    fn vello(&self, items: &[Item], context: &mut RenderContext, _: &mut Resources) {
        self.0.set_as_paint(context, ImageQuality::Medium);
        let centered = vello_move(Vec2::splat(-Sprite::SIDE / 2.0));
        for item in items {
            Sprite::draw_with_vello(
                context,
                vello_move(item.position) * Affine::rotate(item.angle.into()) * centered,
            );
        }
    }
}

struct Erase;

const COVER: Color = Color::hex(0xe94560);

fn hole(item: &Item) -> Disc {
    Disc::new(item.position, 5.0 + 45.0 * item.size, Color::BLACK)
}

impl Drawing for Erase {
    fn ours(&self, items: &[Item], canvas: &mut Canvas) {
        canvas.layer(Layer::new(), |canvas| {
            canvas.set_fill_style(COVER);
            canvas.fill_rect(0.0, 0.0, SCREEN.width, SCREEN.height);
            canvas.set_global_composite_operation(Composite::DestinationOut);
            items.iter().map(hole).for_each(|hole| canvas.fill_circle(hole.center, hole.radius));
        });
    }

    fn vello(&self, items: &[Item], context: &mut RenderContext, _: &mut Resources) {
        context.push_layer(None, None, None, None, None);
        context.set_paint(vello_color(COVER));
        context.fill_rect(&vello_rect(SCREEN));
        context.set_blend_mode(BlendMode::new(Mix::Normal, Compose::DestOut));
        fill_circles(context, &Circle::new((0.0, 0.0), 1.0).to_path(0.01), items.iter().map(hole));
        context.pop_layer();
    }
}
