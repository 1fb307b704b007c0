//! Overlap and swept tests between rectangles and circles.

use crate::{Rect, StateHash, Vec2};

/// A circle in logical pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, StateHash)]
pub struct Circle {
    /// The middle.
    pub center: Vec2,
    /// The distance from the middle to the edge.
    pub radius: f32,
}

impl Circle {
    /// The circle around `center`.
    #[inline]
    pub fn new(center: impl Into<Vec2>, radius: f32) -> Self {
        Self { center: center.into(), radius }
    }

    /// Whether `point` is inside.
    #[inline]
    pub fn contains(self, point: impl Into<Vec2>) -> bool {
        self.center.distance_squared(point.into()) < self.radius * self.radius
    }

    /// The smallest rectangle around it.
    #[inline]
    pub fn bounds(self) -> Rect {
        Rect::from_center(self.center, Vec2::splat(self.radius * 2.0))
    }
}

/// Where a moving shape first touches another.
#[derive(Clone, Copy, Debug, PartialEq, StateHash)]
#[non_exhaustive]
pub struct Hit {
    /// The share of the motion done by then, from 0 to 1. It is 0 if they overlap from the start.
    pub fraction: f32,
    /// The direction, of length 1, in which the target's surface faces the moving shape.
    pub normal: Vec2,
}

/// A [`Rect`] or a [`Circle`]: what the overlap and swept tests accept.
pub trait Hitbox: Copy + sealed::Sealed {}

impl Hitbox for Rect {}
impl Hitbox for Circle {}

mod sealed {
    use crate::Vec2;

    /// A box grown by a radius. Both shapes are one, and so is the sum of any two, which turns a
    /// test between shapes into a test between this and a point.
    #[derive(Clone, Copy)]
    pub struct Rounded {
        pub center: Vec2,
        pub half: Vec2,
        pub radius: f32,
    }

    pub trait Sealed {
        fn rounded(self) -> Rounded;
    }
}

use sealed::{Rounded, Sealed};

impl Sealed for Rect {
    #[inline]
    fn rounded(self) -> Rounded {
        Rounded { center: self.center(), half: self.size().abs() * 0.5, radius: 0.0 }
    }
}

impl Sealed for Circle {
    #[inline]
    fn rounded(self) -> Rounded {
        Rounded { center: self.center, half: Vec2::ZERO, radius: self.radius.max(0.0) }
    }
}

macro_rules! collision_methods {
    ($($shape:ty),*) => {$(
        impl $shape {
            /// Whether the two share any area. Touching edges do not.
            #[inline]
            pub fn overlaps(self, other: impl Hitbox) -> bool {
                other.rounded().seen_from(self.rounded()).covers_origin()
            }

            /// Where this shape first meets `target` as it moves by `motion`, however thin the
            /// target or long the move. If both move, pass this one's motion minus the target's.
            pub fn sweep(self, motion: impl Into<Vec2>, target: impl Hitbox) -> Option<Hit> {
                target.rounded().seen_from(self.rounded()).cast(motion.into())
            }
        }
    )*};
}

collision_methods!(Rect, Circle);

impl Rounded {
    /// The offsets by which `mover` would overlap this.
    #[inline]
    fn seen_from(self, mover: Self) -> Self {
        Self {
            center: self.center - mover.center,
            half: self.half + mover.half,
            radius: self.radius + mover.radius,
        }
    }

    #[inline]
    fn covers_origin(self) -> bool {
        let gap = self.center.abs() - self.half;
        gap.is_finite()
            && (gap.max_element() < 0.0
                || gap.max(Vec2::ZERO).length_squared() < self.radius * self.radius)
    }

    /// The way out that is nearest to the origin.
    fn normal_at_origin(self) -> Vec2 {
        let (gap, side) = (self.center.abs() - self.half, -self.center.signum());
        let shallowest = if gap.x > gap.y { Vec2::X } else { Vec2::Y };
        gap.max(Vec2::ZERO).normalize_or(shallowest) * side
    }

    /// Follows a ray from the origin to the first of the four sides and four corners.
    fn cast(self, motion: Vec2) -> Option<Hit> {
        if self.covers_origin() {
            return Some(Hit { fraction: 0.0, normal: self.normal_at_origin() });
        }
        let sides = [Vec2::X, Vec2::Y].map(|axis| self.cast_at_side(motion, axis));
        let corners = [(1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)]
            .map(|corner| self.cast_at_corner(motion, Vec2::from(corner)));
        let hits = sides.into_iter().chain(corners).flatten();
        hits.filter(|hit| hit.fraction <= 1.0).min_by(|a, b| a.fraction.total_cmp(&b.fraction))
    }

    fn cast_at_side(self, motion: Vec2, axis: Vec2) -> Option<Hit> {
        let normal = axis * -motion.dot(axis).signum();
        let fraction =
            (self.center.dot(normal) + self.half.dot(axis) + self.radius) / motion.dot(normal);
        let along = axis.perp();
        let offset = (motion * fraction - self.center).dot(along);
        let margin = self.half.dot(along).abs() - offset.abs();
        // Exactly at a sharp corner, the ray enters only if it is heading inward.
        let meets = margin > 0.0 || (margin == 0.0 && offset * motion.dot(along) < 0.0);
        (fraction >= 0.0 && meets).then_some(Hit { fraction: fraction.abs(), normal })
    }

    fn cast_at_corner(self, motion: Vec2, corner: Vec2) -> Option<Hit> {
        let center = self.center + self.half * corner;
        let (direction, length) = (motion.try_normalize()?, motion.length());
        // The ray passes `miss` from the centre after `closest`, and enters half a chord earlier.
        let (closest, miss) = (center.dot(direction), center.perp_dot(direction));
        let half_chord_squared = self.radius * self.radius - miss * miss;
        (half_chord_squared > 0.0 && closest > 0.0).then(|| {
            let distance = (closest - half_chord_squared.sqrt()).max(0.0);
            let normal = (direction * distance - center).normalize_or(-direction);
            Hit { fraction: distance / length, normal }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    const WALL: Rect = Rect::new(100.0, -50.0, 1.0, 100.0);

    #[test]
    fn a_fast_bullet_cannot_pass_a_thin_wall() {
        let hit = Circle::new((0.0, 0.0), 2.0).sweep((1000.0, 0.0), WALL).unwrap();
        assert_eq!((hit.fraction, hit.normal), (0.098, Vec2::NEG_X));
    }

    #[test]
    fn touching_is_not_overlapping_and_sliding_is_not_hitting() {
        let beside = Rect::new(90.0, -80.0, 10.0, 10.0);
        assert!(!beside.translate((0.0, 60.0)).overlaps(WALL));
        assert_eq!(beside.sweep((0.0, 200.0), WALL), None);
        assert_eq!(beside.sweep(Vec2::ZERO, WALL), None);
    }

    #[test]
    fn corner_meets_corner_on_the_diagonal() {
        let square = Rect::new(0.0, 0.0, 10.0, 10.0);
        let hit = square.sweep((40.0, 40.0), square.translate((20.0, 20.0)));
        assert_eq!(hit.map(|hit| hit.fraction), Some(0.25));
    }

    #[test]
    fn not_a_number_touches_nothing() {
        let lost = Circle::new((f32::NAN, 0.0), 5.0);
        assert!(!lost.overlaps(WALL) && lost.sweep((500.0, 0.0), WALL).is_none());
    }

    fn agrees_with_small_steps<A: Hitbox>(
        at: impl Fn(Vec2) -> A,
        motion: Vec2,
        target: impl Hitbox,
    ) -> bool {
        let sum = |fraction: f32| target.rounded().seen_from(at(motion * fraction).rounded());
        let stepped = (0..=1000).map(|n| n as f32 / 1000.0).find(|f| sum(*f).covers_origin());
        match sum(0.0).cast(motion) {
            Some(Hit { fraction, normal }) => {
                let there = sum(fraction);
                Rounded { radius: there.radius + 0.01, ..there }.covers_origin()
                    && stepped.is_none_or(|first| fraction <= first + 1e-4)
                    && normal.is_normalized()
                    && (fraction == 0.0 || normal.dot(motion) <= 0.0)
            }
            None => stepped.is_none(),
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn sweeps_agree_with_stepping(
            place in (-60.0..60.0f32, -60.0..60.0f32),
            motion in (-200.0..200.0f32, -200.0..200.0f32),
            [a, b, c, d] in [0.5..40.0f32, 0.5..40.0f32, 0.5..40.0f32, 0.5..40.0f32],
        ) {
            let (rect, circle) = (|p| Rect::from_center(p, (a, b)), |p| Circle::new(p, a));
            let (block, disc) = (Rect::from_center(place, (c, d)), Circle::new(place, c));
            prop_assert!(agrees_with_small_steps(rect, motion.into(), block));
            prop_assert!(agrees_with_small_steps(rect, motion.into(), disc));
            prop_assert!(agrees_with_small_steps(circle, motion.into(), block));
            prop_assert!(agrees_with_small_steps(circle, motion.into(), disc));
        }
    }
}
