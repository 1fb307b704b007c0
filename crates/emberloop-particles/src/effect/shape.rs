//! Where particles are born.

use super::Xyz;
use crate::between::Between;
use crate::check::{Checked, Within, limits};
use emberloop_core::{Vec2, Vec3};

/// The area, around its emitter, in which particles are born. Lengths are in pixels.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct EmitterShape(pub(crate) Form);

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Form {
    #[default]
    Point,
    Circle(f32),
    Ring(Between),
    Sphere(Between),
    Rect(Vec2),
    Cuboid(Vec3),
    /// Each point with its distance along the line.
    Line(Vec<(Vec3, f32)>),
    Cone {
        angle: f32,
        length: f32,
    },
}

impl EmitterShape {
    /// The emitter's own position. This is the default.
    pub fn point() -> Self {
        Self(Form::Point)
    }

    /// Anywhere in a disc, evenly by area.
    pub fn circle(radius: f32) -> Self {
        Self(Form::Circle(radius))
    }

    /// On a circle of this radius or, for a range, between two circles, evenly by area.
    pub fn ring(radius: impl Into<Between>) -> Self {
        Self(Form::Ring(radius.into()))
    }

    /// Anywhere in a rectangle centred on the emitter.
    pub fn rect(width: f32, height: f32) -> Self {
        Self(Form::Rect(Vec2::new(width, height)))
    }

    /// Along a line through two or more points, evenly by length.
    pub fn line<P: Into<Xyz>>(points: impl IntoIterator<Item = P>) -> Self {
        Self::lines([points])
    }

    /// Along several lines, evenly by length. The step from each to the next has no length.
    pub(crate) fn lines<P: Into<Xyz>>(
        lines: impl IntoIterator<Item = impl IntoIterator<Item = P>>,
    ) -> Self {
        let (mut along, mut distance) = (Vec::new(), 0.0);
        for line in lines {
            let mut last: Option<Vec3> = None;
            for Xyz(point) in line.into_iter().map(Into::into) {
                distance += last.replace(point).map_or(0.0, |last| last.distance(point));
                along.push((point, distance));
            }
        }
        Self(Form::Line(along))
    }

    /// Within `length` of the tip of a cone, flying away from the tip.
    ///
    /// `angle` is the whole opening in radians. The cone points along the emitter's direction,
    /// which is up unless it is set. It is a sector in 2D and a solid cone in 3D.
    pub fn cone(angle: f32, length: f32) -> Self {
        Self(Form::Cone { angle, length })
    }

    /// Anywhere in a ball or, for a range, between two spheres, evenly by volume. 3D only.
    pub fn sphere(radius: impl Into<Between>) -> Self {
        Self(Form::Sphere(radius.into()))
    }

    /// Anywhere in a box centred on the emitter. 3D only.
    pub fn cuboid(width: f32, height: f32, depth: f32) -> Self {
        Self(Form::Cuboid(Vec3::new(width, height, depth)))
    }

    pub(crate) fn needs_depth(&self) -> bool {
        matches!(self.0, Form::Sphere(_) | Form::Cuboid(_))
    }

    pub(crate) fn check(&self) -> Checked {
        match &self.0 {
            Form::Point => Ok(()),
            Form::Circle(radius) => limits::LENGTH.check(*radius).within("circle"),
            Form::Ring(radii) => limits::LENGTH.range(*radii).within("ring"),
            Form::Sphere(radii) => limits::LENGTH.range(*radii).within("sphere"),
            Form::Rect(size) => limits::LENGTH.vector(size.extend(0.0)).within("rect"),
            Form::Cuboid(size) => limits::LENGTH.vector(*size).within("box"),
            Form::Line(points) => {
                limits::PATH.count(points.len()).within("line")?;
                points.iter().try_for_each(|p| limits::COORDINATE.vector(p.0)).within("line")
            }
            Form::Cone { angle, length } => {
                limits::OPENING.angles(*angle).within("cone")?;
                limits::LENGTH.check(*length).within("length")
            }
        }
    }
}
