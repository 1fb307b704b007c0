//! Where a surface lies in a display list, and how large the surfaces of its groups must be.

use emberloop_canvas::list::{
    Command, DisplayList, Draw, Effect, Group, QuadInstance, QuadShape, SpriteInstance,
    is_unbounded,
};
use emberloop_canvas::{Composite, PixelRect, Pixmap};
use emberloop_core::{Color, Rect, Vec2};

/// How far beyond the screen groups are drawn, so that their blurs and shadows can reach into it.
const MAX_MARGIN: i32 = 1024;

#[derive(Clone, Copy)]
pub(crate) struct Placement {
    /// The whole surface.
    pub bounds: PixelRect,
    /// From the list's device pixels to the surface's.
    pub offset: Vec2,
    /// How far beyond the surface a group may be drawn.
    margin: i32,
}

impl Placement {
    /// The frame's own surface, on a renderer that can make none wider or higher than `max_side`.
    pub fn of_frame(bounds: PixelRect, max_side: u32) -> Self {
        let room = max_side.saturating_sub(bounds.width().max(bounds.height())) / 2;
        Self { bounds, offset: Vec2::ZERO, margin: MAX_MARGIN.min(room as i32) }
    }

    /// A new surface at `region` of this one, for drawing that is moved by `offset` on this one.
    pub fn inner(&self, region: PixelRect, offset: Vec2) -> Self {
        // Nested groups share one margin, or each level could add to the last.
        let growth = (region.right - region.left - self.bounds.right)
            .max(region.bottom - region.top - self.bounds.bottom);
        Self {
            bounds: PixelRect::of_size(region.width(), region.height()),
            offset: offset - region.corner(),
            margin: (self.margin - growth.max(0) / 2).max(0),
        }
    }

    #[inline]
    pub fn path_offset(&self) -> kurbo::Vec2 {
        kurbo::Vec2::new(self.offset.x.into(), self.offset.y.into())
    }

    /// The colour of a command that only covers the whole surface, as most frames begin.
    pub fn as_background(&self, list: &DisplayList, command: &Command) -> Option<u32> {
        let Draw::Quads { range, shape: QuadShape::Box } = &command.draw else { return None };
        let [quad] = list.quads[range.clone()] else { return None };
        let (center, bounds) = (quad.center + self.offset, self.bounds);
        let (min, max) = (center - quad.half_size(), center + quad.half_size());
        let covers = quad.is_upright()
            && min.max_element() <= 0.0
            && (max.x >= bounds.right as f32 && max.y >= bounds.bottom as f32)
            && (self.scissor(command) == bounds && command.clip.mask.is_none());
        match command.composite {
            Composite::SourceOver => Some(quad.color),
            Composite::DestinationOut => Some(0),
            _ => None,
        }
        .filter(|_| covers && quad.color >> 24 == 255)
    }

    /// The part of the surface that `command` is confined to.
    #[inline]
    pub fn scissor(&self, command: &Command) -> PixelRect {
        let [x, y] = self.whole_offset();
        command.clip.scissor.translate(x, y).intersect(self.bounds)
    }

    /// The part of the surface that a group changes, and the region to draw it in for that.
    pub fn group_areas(&self, command: &Command, group: &Group) -> (PixelRect, PixelRect) {
        let (scissor, painted) = (self.scissor(command), group.bounds().shift(self.offset));
        let unbounded = is_unbounded(command.composite);
        let shown = if unbounded { scissor } else { painted.intersect(scissor) };
        (shown, self.input_of(&group.effects, shown).intersect(painted).union(shown))
    }

    /// The region that `effects` must work on to give `shown`, which it contains.
    pub fn input_of(&self, effects: &[Effect], shown: PixelRect) -> PixelRect {
        let [x, y] = self.whole_offset();
        let needed = Effect::gather_all(effects, shown.translate(-x, -y)).translate(x, y);
        needed.intersect(self.bounds.inflate(self.margin)).union(shown)
    }

    #[inline]
    fn whole_offset(&self) -> [i32; 2] {
        self.offset.to_array().map(|v| (v + 0.5f32.copysign(v)) as i32)
    }
}

/// A sprite that lays `source` over `area`.
#[inline]
pub(crate) fn sprite_over(source: Rect, area: PixelRect, color: u32) -> SpriteInstance {
    upright_sprite(
        source,
        area.corner(),
        Vec2::new(area.width() as f32, area.height() as f32),
        color,
    )
}

#[inline]
pub(crate) fn upright_sprite(source: Rect, corner: Vec2, size: Vec2, color: u32) -> SpriteInstance {
    let half = size * 0.5;
    let quad =
        QuadInstance { center: corner + half, across: half * Vec2::X, down: half * Vec2::Y, color };
    SpriteInstance { quad, source }
}

/// The tint that multiplies a picture's alpha by `opacity`.
pub(crate) fn fading(opacity: f32) -> u32 {
    Pixmap::premultiply(Color::WHITE.with_alpha(opacity).to_rgba8())
}

/// From the target's pixels to the image's, if that is a move by whole pixels and nothing more.
#[inline(always)]
pub(crate) fn whole_shift(SpriteInstance { quad, source }: &SpriteInstance) -> Option<[i32; 2]> {
    let half = source.size() * 0.5;
    let (shift, corner) = (source.center() - quad.center, source.position());
    // Adding 1.5 · 2²³ rounds a number and leaves it in the low bits, where no cast need check it.
    const ROUNDER: f32 = 12_582_912.0;
    let fraction = |v: Vec2| (v - (v + ROUNDER - ROUNDER)).abs();
    let misfit = (quad.across - Vec2::new(half.x, 0.0)).abs()
        + (quad.down - Vec2::new(0.0, half.y)).abs()
        + (fraction(shift) + fraction(corner));
    let whole = |v: f32| (v + ROUNDER).to_bits().wrapping_sub(ROUNDER.to_bits()) as i32;
    (misfit.x + misfit.y < 0.004).then(|| [whole(shift.x), whole(shift.y)])
}
