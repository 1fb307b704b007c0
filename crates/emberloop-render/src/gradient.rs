//! A gradient's shape, reduced to the simplest form that gives the offset at a point.

use emberloop_canvas::list::GradientShape;
use kurbo::{Affine, Circle};

#[derive(Clone, Copy)]
pub(crate) enum Geometry {
    /// The offset is x.
    Linear,
    /// The offset is the distance from the origin, times `slope`, plus `at_center`.
    Concentric { slope: f32, at_center: f32 },
    /// Circles whose centre is t·(`distance`, 0) and whose radius is `radius` + t·`growth`.
    Cone { distance: f32, radius: f32, growth: f32 },
    /// The offset is the angle around the origin, in turns.
    Conic,
}

impl Geometry {
    /// The form of `shape`, and the way from the shape's coordinates to the form's.
    pub fn of(shape: GradientShape) -> (Self, Affine) {
        match shape {
            GradientShape::Linear { start, end } => {
                let per_length = (end - start) / (end - start).hypot2();
                let along = Affine::new([per_length.x, 0.0, per_length.y, 0.0, 0.0, 0.0]);
                (Geometry::Linear, along * Affine::translate(-start.to_vec2()))
            }
            GradientShape::Radial { start, end } => radial(start, end),
            GradientShape::Conic { center, angle } => {
                (Geometry::Conic, Affine::rotate(-angle) * Affine::translate(-center.to_vec2()))
            }
        }
    }
}

fn radial(start: Circle, end: Circle) -> (Geometry, Affine) {
    let (step, growth) = (end.center - start.center, end.radius - start.radius);
    // Measuring in units of the gradient's own size keeps its squares within `f32`.
    let length = step.hypot2().sqrt();
    let unit = length.max(growth.abs());
    let placed = Affine::scale(1.0 / unit) * Affine::translate(-start.center.to_vec2());
    let [distance, radius, growth] =
        [length, start.radius, growth].map(|length| (length / unit) as f32);
    if distance == 0.0 {
        (Geometry::Concentric { slope: growth, at_center: -radius * growth }, placed)
    } else {
        let (cos, sin) = (step.x / length, step.y / length);
        let turn = Affine::new([cos, -sin, sin, cos, 0.0, 0.0]);
        (Geometry::Cone { distance, radius, growth }, turn * placed)
    }
}
