//! Shapes that particles hit.

mod occupancy;
mod segment;
mod tree;

pub(crate) use segment::{Contact, Segment, Sweep};

use crate::check::{Checked, EffectError, Within, limits};
use emberloop_core::{Rect, StateHash, StateHasher, Vec2};
use occupancy::Occupancy;
use segment::Side;
use std::borrow::Cow;
use tree::Tree;

/// A shape that particles can hit, in pixels.
///
/// Lines stop particles from both sides. The other shapes are solids: they keep particles out,
/// and let go of any that were born inside. To keep particles in, use a [`chain`](Self::chain).
#[derive(Clone, Debug, PartialEq)]
pub struct Collider<'a> {
    outline: Outline<'a>,
    radius: f32,
    velocity: Vec2,
    spin: f32,
    pivot: Vec2,
    tag: u64,
}

#[derive(Clone, Debug, PartialEq)]
enum Outline<'a> {
    Circle(Vec2),
    Line([Vec2; 2]),
    Rect(Rect),
    Chain(Cow<'a, [Vec2]>),
    Polygon(Cow<'a, [Vec2]>),
}

impl<'a> Collider<'a> {
    fn of(outline: Outline<'a>) -> Self {
        Self { outline, radius: 0.0, velocity: Vec2::ZERO, spin: 0.0, pivot: Vec2::ZERO, tag: 0 }
    }

    /// A line between two points.
    pub fn line(from: impl Into<Vec2>, to: impl Into<Vec2>) -> Self {
        Self::of(Outline::Line([from.into(), to.into()]))
    }

    /// Lines from each point to the next.
    pub fn chain(points: &'a [Vec2]) -> Self {
        Self::of(Outline::Chain(points.into()))
    }

    /// A solid rectangle.
    pub fn rect(rect: impl Into<Rect>) -> Self {
        Self::of(Outline::Rect(rect.into()))
    }

    /// A solid disc.
    pub fn circle(center: impl Into<Vec2>, radius: f32) -> Self {
        Self::of(Outline::Circle(center.into())).rounded(radius)
    }

    /// A solid polygon, convex or not, with its corners in either order.
    pub fn polygon(corners: &'a [Vec2]) -> Self {
        Self::of(Outline::Polygon(corners.into()))
    }

    /// Grows it by `radius` all round. A rounded line is a capsule.
    #[must_use]
    pub fn rounded(mut self, radius: f32) -> Self {
        self.radius += radius;
        self
    }

    /// Says that it moved to where it is at this many pixels a second, so that it bats particles
    /// away and carries those that rest on it.
    #[must_use]
    pub fn velocity(mut self, velocity: impl Into<Vec2>) -> Self {
        self.velocity = velocity.into();
        self
    }

    /// Says that it is turning clockwise about `pivot` at this many radians a second.
    #[must_use]
    pub fn spin(mut self, speed: f32, pivot: impl Into<Vec2>) -> Self {
        (self.spin, self.pivot) = (speed, pivot.into());
        self
    }

    /// Gives it a number of the game's choosing, which each [`Impact`](crate::Impact) reports.
    #[must_use]
    pub fn tag(mut self, tag: u64) -> Self {
        self.tag = tag;
        self
    }

    pub(crate) fn into_owned(self) -> Collider<'static> {
        let outline = match self.outline {
            Outline::Circle(center) => Outline::Circle(center),
            Outline::Line(ends) => Outline::Line(ends),
            Outline::Rect(rect) => Outline::Rect(rect),
            Outline::Chain(points) => Outline::Chain(points.into_owned().into()),
            Outline::Polygon(points) => Outline::Polygon(points.into_owned().into()),
        };
        let Self { radius, velocity, spin, pivot, tag, .. } = self;
        Collider { outline, radius, velocity, spin, pivot, tag }
    }

    pub(crate) fn check(&self) -> Checked {
        let points = |points: &[Vec2]| {
            points.iter().try_for_each(|point| limits::COORDINATE.vector(point.extend(0.0)))
        };
        match &self.outline {
            Outline::Circle(center) => {
                points(&[*center]).and(limits::LENGTH.check(self.radius)).within("circle")
            }
            Outline::Line(ends) => points(ends).within("line"),
            Outline::Rect(rect) => {
                let size = limits::LENGTH.vector(rect.size().extend(0.0));
                points(&[rect.position()]).and(size).within("rect")
            }
            Outline::Chain(list) => limits::PATH.count(list.len()).and(points(list)).within("line"),
            Outline::Polygon(list) => {
                limits::OUTLINE.count(list.len()).and(points(list)).within("polygon")
            }
        }?;
        limits::LENGTH.check(self.radius).within("rounded")?;
        limits::SPEED.signed().vector(self.velocity.extend(self.spin)).within("velocity")?;
        points(&[self.pivot]).within("spin")
    }

    fn append_segments(&self, segments: &mut Vec<Segment>) {
        let Self { radius, spin, tag, .. } = *self;
        let drift = self.velocity - self.pivot.perp() * spin;
        let segment = |from, to, side| Segment { from, to, radius, side, drift, spin, tag };
        let mut solid = |corners: &[Vec2]| {
            let edges = || corners.iter().copied().zip(corners.iter().copied().cycle().skip(1));
            let area = edges().map(|(a, b)| (a - corners[0]).perp_dot(b - corners[0])).sum::<f32>();
            let perimeter = edges().map(|(a, b)| a.distance(b)).sum::<f32>();
            // Area over perimeter is at most half the thickness of a plank.
            let side = Side::Outer { core: 0.5 * area.abs() / perimeter };
            segments.extend(edges().map(|(a, b)| match area {
                _ if area == 0.0 || a == b => segment(a, b, Side::Both),
                0.0.. => segment(a, b, side),
                _ => segment(b, a, side),
            }));
        };
        match &self.outline {
            Outline::Rect(rect) => solid(&rect.corners()),
            Outline::Polygon(corners) => solid(corners),
            Outline::Circle(center) => segments.push(segment(*center, *center, Side::Both)),
            Outline::Line([from, to]) => segments.push(segment(*from, *to, Side::Both)),
            Outline::Chain(points) => {
                segments
                    .extend(points.windows(2).map(|ends| segment(ends[0], ends[1], Side::Both)));
            }
        }
    }
}

/// Colliders in the world, which any number of systems can share through
/// [`update_among`](crate::ParticleSystem::update_among).
///
/// They are kept in a tree, so a particle pays for the shapes near it and not for them all.
///
/// ```
/// # use emberloop_particles::*;
/// let floor = Collider::line((0.0, 600.0), (800.0, 600.0));
/// let mut colliders = Colliders::from_iter([floor.clone()]);
/// // When things move, give them all again. It allocates nothing after the first time.
/// colliders.replace(|list| {
///     list.add(floor);
///     list.add(Collider::circle((400.0, 300.0), 50.0).velocity((120.0, 0.0)));
/// });
/// ```
#[derive(Clone, Debug, Default)]
pub struct Colliders {
    list: ColliderList,
    tree: Tree,
    pub(crate) occupancy: Occupancy,
}

/// The shapes being given to [`Colliders::replace`].
#[derive(Clone, Debug, Default)]
pub struct ColliderList {
    segments: Vec<Segment>,
    warned: bool,
}

impl ColliderList {
    /// Adds a shape. One with a NaN, or past the limits, is left out with a warning in the log.
    pub fn add(&mut self, collider: Collider<'_>) {
        match collider.check() {
            Ok(()) => collider.append_segments(&mut self.segments),
            Err(_) if self.warned => {}
            Err(fault) => {
                self.warned = true;
                log::warn!("ignoring a particle collider: {}", EffectError::from(fault));
            }
        }
    }
}

impl Colliders {
    /// No shapes.
    pub fn new() -> Self {
        Self::default()
    }

    /// Replaces every shape with those that `fill` adds.
    pub fn replace(&mut self, fill: impl FnOnce(&mut ColliderList)) {
        self.list.segments.clear();
        fill(&mut self.list);
        self.tree.rebuild(&self.list.segments);
        self.occupancy.rebuild(&self.list.segments);
    }

    pub(crate) fn segments(&self) -> &[Segment] {
        &self.list.segments
    }

    pub(crate) fn set_segments(&mut self, segments: &[Segment]) {
        self.replace(|list| list.segments.extend_from_slice(segments));
    }

    /// Whether there are no shapes.
    pub fn is_empty(&self) -> bool {
        self.list.segments.is_empty()
    }

    /// The first thing in the way. Of two at the same moment, the one that was added first wins.
    #[inline]
    pub(crate) fn sweep(&self, sweep: &Sweep) -> Option<Contact> {
        let mut first: Option<(Contact, usize)> = None;
        self.tree.near(sweep, |index| {
            if let Some(contact) = self.list.segments[index].contact(sweep)
                && first.is_none_or(|(best, order)| (contact.after, index) < (best.after, order))
            {
                first = Some((contact, index));
            }
        });
        first.map(|(contact, _)| contact)
    }
}

impl<'a> FromIterator<Collider<'a>> for Colliders {
    fn from_iter<I: IntoIterator<Item = Collider<'a>>>(shapes: I) -> Self {
        let mut colliders = Self::new();
        colliders.replace(|list| shapes.into_iter().for_each(|shape| list.add(shape)));
        colliders
    }
}

impl StateHash for Colliders {
    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.add(&self.list.segments);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use emberloop_core::Rng;

    #[test]
    fn the_broad_phase_finds_what_trying_every_piece_finds() {
        let mut rng = Rng::new(3);
        let field = Rect::new(0.0, 0.0, 1000.0, 1000.0);
        let shapes: Colliders = (0..300)
            .map(|tag| {
                let (at, reach) = (rng.point_in(field), rng.direction() * 30.0);
                let shape = match tag % 3 {
                    0 => Collider::circle(at, 12.0),
                    1 => Collider::line(at, at + reach),
                    _ => Collider::rect(Rect::from_corners(at, at + reach)),
                };
                shape.velocity(rng.direction() * 200.0).spin(rng.range(-3.0..3.0), at).tag(tag)
            })
            .collect();
        let mut hits = 0;
        for _ in 0..3000 {
            let (from, velocity) = (rng.point_in(field), rng.direction() * rng.range(0.0..3000.0));
            let dt = rng.range(0.004..0.1);
            let sweep = Sweep { from, velocity, seconds: dt, until_end: dt, radius: 2.0 };
            let all = shapes.list.segments.iter().filter_map(|segment| segment.contact(&sweep));
            let expected = all.map(|contact| contact.after).reduce(f32::min);
            assert_eq!(shapes.sweep(&sweep).map(|contact| contact.after), expected);
            let near = crate::simd::vectorized!(crate::simd::level(), simd => {
                let wide = |point: Vec2| crate::simd::Wide3::splat(simd, point.extend(0.0));
                shapes.occupancy.near(simd, wide(from), wide(from + velocity * dt), 2.0, dt)
            });
            assert!(expected.is_none() || near == u8::MAX);
            hits += usize::from(expected.is_some());
        }
        assert!(hits > 300, "{hits}");
    }
}
