//! Makes a surface of many pieces act as one.
//!
//! Rapier tests each pair of convex pieces alone. A box that rests a hair deep in one tile then
//! meets the side of the next, and a ball takes the next one's corner for a bump. These are known
//! as ghost collisions. So each contact is held against the piece's neighbours. If they hide the
//! face or corner that it is on, it moves to a face that lies open, or is dropped. Nothing is
//! worked out ahead, so pieces can come, go and move.

use crate::piece::{Face, Piece};
use crate::scenery::{Side, Surroundings};
use rapier2d::parry::bounding_volume::BoundingVolume;
use rapier2d::prelude::{Aabb, ContactManifold, Pose, Vector};

/// Pieces this near each other are joined, and faces this near are level, in pixels.
const WELD: f32 = 0.1;
/// A face is tested for cover this far from its ends, where its neighbours' edges are, in pixels.
const INSET: f32 = 0.3;
/// A body that has sunk this far into the ground still slides over a gap in it, in pixels.
const BRIDGED_DEPTH: f32 = 4.0;
/// Resting bodies overlap by less than this, in pixels.
const WEDGED: f32 = 0.5;
/// Directions whose angle has a smaller sine are the same, but for rounding.
const PARALLEL: f32 = 1e-3;
/// An edge at a smaller slope than this to a face lies on it, and not on one corner.
const FLAT: f32 = 0.05;

/// Where two pieces touch, or nearly do.
#[derive(Clone, Copy)]
pub(crate) struct Touch {
    /// Out of the first piece.
    pub(crate) normal: Vector,
    pub(crate) deepest: Point,
    pub(crate) second: Option<Point>,
}

#[derive(Clone, Copy)]
pub(crate) struct Point {
    /// On the first piece.
    pub(crate) at: Vector,
    /// Negative where they overlap.
    pub(crate) gap: f32,
}

/// What is to become of a contact.
pub(crate) enum Verdict {
    Keep,
    Drop,
    Replace(Touch),
}

impl Touch {
    /// The deepest point of Rapier's contact, whose first collider is at `pose`.
    pub(crate) fn of(manifold: &ContactManifold, pose: &Pose) -> Option<Self> {
        let found = manifold.find_deepest_contact()?;
        let deepest = Point { at: pose * found.local_p1, gap: found.dist };
        Some(Self { normal: pose.rotation * manifold.local_n1, deepest, second: None })
    }

    fn flipped(self) -> Self {
        let across = |point: Point| Point { at: point.at + self.normal * point.gap, ..point };
        let (deepest, second) = (across(self.deepest), self.second.map(across));
        Self { normal: -self.normal, deepest, second }
    }

    /// When a capsule or a segment points straight at a corner, parry can measure from its far
    /// end. This is the contact at the near one.
    fn repaired(self, [a, b]: [&Piece; 2]) -> Option<Self> {
        let is_end_on = |piece: &Piece| {
            piece.core.points().len() == 2 && piece.faces().any(|f| f.along.dot(self.normal) > 0.99)
        };
        let at = match (is_end_on(a), is_end_on(b)) {
            (true, _) => a.corner(self.normal) + self.normal * a.radius(),
            (_, true) => {
                let end = b.corner(-self.normal);
                end + self.normal * a.reach(end, self.normal)
            }
            _ => return None,
        };
        let deepest = Point { at, gap: a.gap_to(b, self.normal) };
        (deepest.gap < self.deepest.gap - WELD - rounding(at)).then_some(Self {
            deepest,
            second: None,
            ..self
        })
    }
}

impl Verdict {
    /// What is left of `found`.
    pub(crate) fn on(self, found: Touch) -> Option<Touch> {
        match self {
            Self::Keep => Some(found),
            Self::Drop => None,
            Self::Replace(touch) => Some(touch),
        }
    }
}

/// Holds a contact against the neighbours of both its pieces. Points count up to `margin` apart.
pub(crate) fn judge(
    around: Surroundings,
    [a, b]: [&Side; 2],
    found: Touch,
    margin: f32,
) -> Verdict {
    let repaired = found.repaired([&a.piece, &b.piece]);
    // Scenery goes first, since its faces are what bodies slide along.
    let is_flipped = around.is_scenery(b) || !around.has_seams(a);
    let (surface, mover) = if is_flipped { (b, a) } else { (a, b) };
    let oriented = |touch: Touch| if is_flipped { touch.flipped() } else { touch };
    let outer = Seam { around, surface, mover, margin };
    let inner = Seam { around, surface: mover, mover: surface, margin };
    let touch = oriented(repaired.unwrap_or(found));
    let verdict = match outer.judge(touch) {
        Verdict::Keep => match inner.judge(touch.flipped()) {
            // A body that lies a little askew on the ground is still pushed by the ground's normal.
            Verdict::Replace(moved) if is_flat(-moved.normal, touch.normal) => Verdict::Keep,
            Verdict::Replace(moved) => match outer.judge(moved.flipped()) {
                Verdict::Keep => Verdict::Replace(moved.flipped()),
                _ => Verdict::Drop,
            },
            verdict => verdict,
        },
        verdict => verdict,
    };
    match verdict {
        Verdict::Keep => repaired.map_or(Verdict::Keep, Verdict::Replace),
        Verdict::Drop => Verdict::Drop,
        Verdict::Replace(touch) => Verdict::Replace(oriented(touch)),
    }
}

/// A piece of a surface, and what touches it.
struct Seam<'a> {
    around: Surroundings<'a>,
    surface: &'a Side<'a>,
    mover: &'a Side<'a>,
    margin: f32,
}

impl Seam<'_> {
    fn judge(&self, touch: Touch) -> Verdict {
        if !self.around.has_seams(self.surface) {
            return Verdict::Keep;
        }
        let piece = &self.surface.piece;
        let is_hidden = match piece.faces().find(|face| is_parallel(face.normal, touch.normal)) {
            Some(face) => !self.is_open(&face),
            None => {
                let corner = piece.corner(touch.normal) + touch.normal * piece.radius();
                self.is_overtopped(corner, touch.normal)
            }
        };
        if is_hidden || self.is_stale(touch) {
            return self.move_to_open_face(touch);
        }
        match piece.faces().find_map(|face| self.bridge_to(face, touch)) {
            Some(face) => self.touch_on(&face, false).map_or(Verdict::Drop, Verdict::Replace),
            None => Verdict::Keep,
        }
    }

    /// Parry keeps a contact's normal for as long as a body moves only along it. So one that was
    /// moved off a side at first comes back, ever deeper, once nothing hides that side.
    fn is_stale(&self, touch: Touch) -> bool {
        let depth = -touch.deepest.gap;
        let is_shallower = |face: Face| {
            self.mover.piece.reach(face.start, -face.normal) < depth / 2.0 && self.is_open(&face)
        };
        depth > WEDGED && self.surface.piece.faces().any(is_shallower)
    }

    fn move_to_open_face(&self, touch: Touch) -> Verdict {
        let (piece, center) = (&self.surface.piece, self.mover.piece.center());
        let is_buried = piece.contains(center);
        let faces = piece.faces().filter(|f| is_buried || (center - f.start).dot(f.normal) > 0.0);
        let touches =
            faces.filter_map(|f| self.touch_on(&f, is_buried).filter(|_| self.is_open(&f)));
        match touches.max_by(|a, b| a.deepest.gap.total_cmp(&b.deepest.gap)) {
            Some(moved) => Verdict::Replace(moved),
            // A round piece has no face to move a contact to.
            None if is_buried || (piece.radius() > 0.0 && touch.deepest.gap < -WEDGED) => {
                Verdict::Keep
            }
            None => Verdict::Drop,
        }
    }

    /// Whether some of the part of `face` that is opposite the mover has no neighbour against it.
    fn is_open(&self, face: &Face) -> bool {
        let (mover, inset) = (&self.mover.piece, INSET.min(face.length / 2.0));
        let [from, to] =
            [-mover.reach(face.start, -face.along), mover.reach(face.start, face.along)]
                .map(|distance| distance.max(inset).min(face.length - inset));
        // Both faces of an outline's segment are hidden by what lies against its outside.
        let outward = self.surface.piece.outward().unwrap_or(face.normal);
        [from.midpoint(to), from, to].into_iter().any(|distance| {
            let at = face.at(distance);
            let probes = [0.2 * WELD, WELD].map(|lift| at + outward * (lift + rounding(at)));
            !self.any_neighbour_at(at, |other| match other.outward() {
                Some(normal) => {
                    is_parallel(normal, -outward)
                        && other.offset_to(at).length() <= WELD + rounding(at)
                }
                None => probes.iter().any(|&probe| other.contains(probe)),
            })
        })
    }

    /// Whether a neighbour is joined on at `point` and rises from there in `direction`.
    fn is_overtopped(&self, point: Vector, direction: Vector) -> bool {
        self.any_neighbour_at(point, |other| {
            let offset = other.offset_to(point);
            offset.length() <= WELD + rounding(point)
                && other.reach(point - offset, direction) > 0.01 * WELD + rounding(point)
        })
    }

    /// If the mover comes to an end of `face` along a neighbour that is level with it, the face
    /// as the mover feels it: drawn out over the gap, if that is too narrow to sink into.
    fn bridge_to(&self, face: Face, touch: Touch) -> Option<Face> {
        let (mover, is_forward) = (&self.mover.piece, face.along.dot(touch.normal) > 0.0);
        let (end, outward) =
            if is_forward { (face.at(face.length), face.along) } else { (face.start, -face.along) };
        if is_parallel(face.normal, touch.normal)
            || end.distance(touch.deepest.at) > BRIDGED_DEPTH
            || !(-self.margin..=BRIDGED_DEPTH).contains(&mover.reach(end, -face.normal))
            || (mover.center() - end).dot(face.normal) <= 0.0
        {
            return None;
        }
        // A circle sinks into a gap w wide by w²/8r.
        let crack = (8.0 * mover.radius() * WELD).sqrt();
        let overhang = mover.reach(end, outward) - mover.radius();
        let is_level_within = |width: f32| {
            let continues = |level: Face| {
                let ends = [level.start, level.at(level.length)].map(|p| (p - end).dot(outward));
                is_parallel(level.normal, face.normal)
                    && (end - level.start).dot(level.normal).abs() <= WELD
                    && ends[0].min(ends[1]) < width
                    && ends[0].max(ends[1]) > WELD
            };
            let area = mover.bounds().loosened(self.margin + crack);
            self.around
                .any_neighbour([self.surface, self.mover], area, |p| p.faces().any(continues))
        };
        if is_level_within(overhang) {
            return Some(face);
        }
        let start = if is_forward { face.start } else { face.at(-crack) };
        (crack > overhang && is_level_within(crack)).then_some(Face {
            start,
            length: face.length + crack,
            ..face
        })
    }

    /// The mover's two deepest points over `face`.
    fn touch_on(&self, face: &Face, is_buried: bool) -> Option<Touch> {
        /// A point behind the face counts only if the mover is this near the face there, in pixels.
        const CROSSING: f32 = 1.0;
        let mover = &self.mover.piece;
        let mut points = [None::<Point>; 2];
        let mut offer = |distance: f32, gap: f32| {
            let point = Point { at: face.at(distance), gap };
            if gap > self.margin
                || (gap < 0.0 && !is_buried && mover.offset_to(point.at).length() > CROSSING)
            {
                return;
            }
            let is_apart = |other: &Point| other.at.distance(point.at) > 2.0 * WELD;
            points = match points {
                [Some(first), second] if first.gap <= gap => {
                    let is_next = is_apart(&first) && second.is_none_or(|second| gap < second.gap);
                    [Some(first), if is_next { Some(point) } else { second }]
                }
                [first, second] => [Some(point), first.filter(is_apart).or(second)],
            };
        };
        for ends in mover.edges() {
            let [from, to] = ends.map(|end| (end - face.start).dot(face.along));
            let [low, high] = ends.map(|end| (end - face.start).dot(face.normal) - mover.radius());
            if (-WELD..=face.length + WELD).contains(&from) {
                offer(from, low);
            }
            for end in [0.0, face.length].into_iter().filter(|&end| (from < end) != (to < end)) {
                // An edge that slopes on past the end is the next piece's to hold, unless the
                // surface turns up there and so traps its corner.
                let slope = (high - low) / (to - from);
                let gap = low + slope * (end - from);
                let is_trapped = || gap < 0.0 && self.turns_up_at(face.at(end), face.normal);
                if slope.abs() < FLAT || is_trapped() {
                    offer(end, gap);
                }
            }
        }
        Some(Touch { normal: face.normal, deepest: points[0]?, second: points[1] })
    }

    fn turns_up_at(&self, end: Vector, normal: Vector) -> bool {
        self.any_neighbour_at(end, |other| {
            other.offset_to(end).length() <= WELD && other.reach(end, normal) > WELD
        })
    }

    fn any_neighbour_at(&self, point: Vector, test: impl Fn(&Piece) -> bool) -> bool {
        let area = Aabb::from_half_extents(point, Vector::splat(WELD + 2.0 * rounding(point)));
        self.around.any_neighbour([self.surface, self.mover], area, test)
    }
}

fn is_parallel(a: Vector, b: Vector) -> bool {
    a.dot(b) > 0.0 && a.perp_dot(b).abs() < PARALLEL
}

fn is_flat(a: Vector, b: Vector) -> bool {
    a.dot(b) > 0.0 && a.perp_dot(b).abs() < FLAT
}

/// How far a few operations can put a point off, this far from the origin.
fn rounding(point: Vector) -> f32 {
    point.abs().max_element() * 4.0 * f32::EPSILON
}
