//! A hash of each thing that a display list draws.

use emberloop_canvas::PixelRect;
use emberloop_canvas::list::{
    Brush, ClipShape, Command, DisplayList, Draw, Effect, GradientShape, Instance, Paint,
    PathStyle, Pen, QuadInstance, RoundBox,
};
use emberloop_core::{StateHash, StateHasher};
use kurbo::{PathEl, Point};

/// Gives the reach and the hash of each thing that `command` draws. What a game's shader or GPU
/// particles show is not in the list, so its hash is of `frame`, a number that no other frame has.
pub(super) fn visit(
    list: &DisplayList,
    command: &Command,
    frame: u64,
    mark: &mut dyn FnMut(PixelRect, u64),
) {
    let mut state = StateHasher::new();
    state.add(&(command.composite, edges(command.clip.scissor)));
    let masks = std::iter::successors(command.clip.mask.as_deref(), |mask| mask.parent.as_deref());
    masks.for_each(|mask| match &mask.shape {
        ClipShape::Path(path, rule) => state.add(&(path_hash(path), *rule as u8)),
        ClipShape::Box(shape) => state.add(&box_hash(shape)),
    });
    let (state, scissor) = (state.finish(), command.clip.scissor);
    let mut each = |kind: u8, area: PixelRect, hash: u64| {
        mark(area.intersect(scissor), (state, kind, hash).state_hash())
    };
    let quad_parts = |quad: &QuadInstance| (quad.center, quad.across, quad.down, quad.color);
    let brush_hash = |brush| match brush {
        Brush::Solid(color) => u64::from(color),
        Brush::Paint(index) => paint_hash(&list.paints[index as usize], frame),
    };
    match &command.draw {
        Draw::Path { path, style, brush, .. } => {
            let hash = (
                path_hash(&list.path_elements[path.clone()]),
                style_hash(style),
                brush_hash(*brush),
            );
            each(0, list.reach(command), hash.state_hash());
        }
        Draw::Boxes { range, paint } => {
            let paint = paint.map(|index| brush_hash(Brush::Paint(index)));
            for shape in &list.boxes[range.clone()] {
                each(10, shape.bounds(), (box_hash(shape), paint).state_hash());
            }
        }
        Draw::Discs { range, soft } => {
            for disc in &list.discs[range.clone()] {
                each(1, disc.bounds(), (disc.center, disc.radius, disc.color, soft).state_hash());
            }
        }
        Draw::Quads { range, shape } => {
            for quad in &list.quads[range.clone()] {
                each(2, quad.bounds(), (quad_parts(quad), *shape as u8).state_hash());
            }
        }
        Draw::Sprites { range, image, smooth } => {
            for sprite in &list.sprites[range.clone()] {
                each(
                    3,
                    sprite.bounds(),
                    (quad_parts(&sprite.quad), sprite.source, image.id(), smooth).state_hash(),
                );
            }
        }
        Draw::Ribbon(range) => {
            for part in &list.ribbons[range.clone()] {
                each(
                    4,
                    part.bounds(),
                    (part.ends, part.cuts, part.half_widths, part.colors).state_hash(),
                );
            }
        }
        Draw::Glyphs { range, style } => {
            let pen = style.pen.map(|pen| style_hash(&PathStyle::Stroke(pen)));
            let shared =
                ((style.across, style.down, style.is_steady), pen, brush_hash(style.brush))
                    .state_hash();
            for glyph in &list.glyphs[range.clone()] {
                each(
                    5,
                    glyph.bounds(style),
                    (glyph.outline.id, glyph.position, shared).state_hash(),
                );
            }
        }
        Draw::Group(group) => {
            let mut hasher = StateHasher::new();
            hasher.add(&(group.offset, group.opacity));
            group.effects.iter().for_each(|effect| hasher.add(&effect_hash(effect, frame)));
            group
                .commands
                .iter()
                .for_each(|child| visit(list, child, frame, &mut |_, hash| hasher.add(&hash)));
            each(6, list.reach(command), hasher.finish());
        }
        Draw::Cached(layer) => {
            each(
                7,
                list.reach(command),
                (layer.recording.id, layer.offset, layer.opacity).state_hash(),
            );
        }
        Draw::Backdrop(effects) => {
            effects.iter().for_each(|effect| each(8, scissor, effect_hash(effect, frame)));
        }
        Draw::GpuParticles(_) => each(9, scissor, frame),
    }
}

pub(super) fn edges(rect: PixelRect) -> [i32; 4] {
    [rect.left, rect.top, rect.right, rect.bottom]
}

fn xy(point: Point) -> (f64, f64) {
    point.into()
}

fn box_hash(shape: &RoundBox) -> u64 {
    bytemuck::cast::<RoundBox, [u32; 10]>(*shape).state_hash()
}

fn style_hash(style: &PathStyle) -> u64 {
    match *style {
        PathStyle::Fill(rule) => rule as u64,
        PathStyle::Stroke(Pen { half_width, cap, join, miter_limit, shape }) => {
            ((half_width, miter_limit), cap as u8, join as u8, shape).state_hash()
        }
    }
}

fn path_hash(path: &[PathEl]) -> u64 {
    let mut hasher = StateHasher::new();
    for element in path {
        match *element {
            PathEl::MoveTo(a) => hasher.add(&(0, xy(a))),
            PathEl::LineTo(a) => hasher.add(&(1, xy(a))),
            PathEl::QuadTo(a, b) => hasher.add(&(2, xy(a), xy(b))),
            PathEl::CurveTo(a, b, c) => hasher.add(&(3, xy(a), xy(b), xy(c))),
            PathEl::ClosePath => hasher.add(&4),
        }
    }
    hasher.finish()
}

fn paint_hash(paint: &Paint, frame: u64) -> u64 {
    let mut hasher = StateHasher::new();
    match paint {
        Paint::Gradient { shape, stops, from_device, alpha } => {
            match *shape {
                GradientShape::Linear { start, end } => hasher.add(&(0, xy(start), xy(end))),
                GradientShape::Radial { start, end } => {
                    hasher.add(&[start, end].map(|c| (xy(c.center), c.radius)))
                }
                GradientShape::Conic { center, angle } => hasher.add(&(1, xy(center), angle)),
            }
            stops
                .iter()
                .for_each(|stop| hasher.add(&(stop.offset, u32::from_le_bytes(stop.color))));
            hasher.add(&(from_device.as_coeffs(), alpha));
        }
        Paint::Pattern { image, repetition, from_device, smooth, alpha } => {
            hasher.add(&(
                (image.id(), repetition.map(|r| r as u8)),
                from_device.as_coeffs(),
                smooth,
                alpha,
            ));
        }
        Paint::Shader { .. } => hasher.add(&frame),
    }
    hasher.finish()
}

fn effect_hash(effect: &Effect, frame: u64) -> u64 {
    match effect {
        Effect::Blur(sigma) => (0, sigma).state_hash(),
        Effect::Silhouette { sigma, color } => (1, sigma, color).state_hash(),
        Effect::DropShadow(shadow) => (2, shadow.offset, shadow.sigma, shadow.color).state_hash(),
        Effect::Recolor(rows) => (3, rows).state_hash(),
        Effect::Wave(wave) => (4, wave.amplitude, wave.frequency, wave.phase).state_hash(),
        Effect::Bloom { threshold, sigma, strength } => {
            (5, threshold, sigma, strength).state_hash()
        }
        Effect::Vignette(v) => (6, (v.center, v.scale), v.start, v.color).state_hash(),
        Effect::Shader { .. } => (7, frame).state_hash(),
    }
}
