//! A view of what the simulation sees.

use crate::{BodyKind, BodyRef, JointId, Physics};
use emberloop_canvas::Canvas;
use emberloop_core::{Color, Frame};
use emberloop_shape::overlap::rects_meet;
use emberloop_shape::{Geometry, Kind};

const FIXED: Color = Color::hex(0x7bd88f);
const KINEMATIC: Color = Color::hex(0x5aa9ff);
const AWAKE: Color = Color::hex(0xff8fb1);
const ASLEEP: Color = Color::hex(0x9aa0ab);
const SENSOR: Color = Color::hex(0xffd75e);
const JOINT: Color = Color::hex(0x62e6e6);
const CONTACT: Color = Color::hex(0xff4040);

impl Physics {
    /// Draws shapes, joints and contact points in world coordinates. Fixed bodies are green,
    /// kinematic ones blue, dynamic ones pink (grey when asleep) and sensors yellow.
    pub fn draw_debug(&self, canvas: &mut Canvas, frame: &Frame) {
        canvas.isolated(|canvas| {
            let view = canvas.visible_rect();
            for body in self.bodies().filter(|body| rects_meet(body.bounds(), view)) {
                canvas.scoped(|canvas| draw_body(body, canvas, frame));
            }
            self.draw_joints(canvas, frame);
            self.draw_contacts(canvas);
        });
    }

    fn draw_joints(&self, canvas: &mut Canvas, frame: &Frame) {
        canvas.set_stroke_style(JOINT);
        for (handle, _) in self.rapier.impulse_joints.iter() {
            let Some([a, b]) = self.joint_anchors(JointId::from_rapier(handle), frame) else {
                continue;
            };
            canvas.begin_path();
            canvas.move_to(a.x, a.y);
            canvas.line_to(b.x, b.y);
            canvas.stroke();
            canvas.stroke_circle(a, 3.0);
            canvas.stroke_circle(b, 3.0);
        }
    }

    fn draw_contacts(&self, canvas: &mut Canvas) {
        canvas.set_fill_style(CONTACT);
        let pairs = self.rapier.narrow_phase.contact_pairs();
        for data in pairs.flat_map(|pair| pair.solver_manifolds()).map(|manifold| &manifold.data) {
            for contact in &data.solver_contacts {
                let (point, _) = data.solver_contact_world_points(contact, &self.rapier.bodies);
                canvas.fill_circle(super::convert::point(point), 2.0);
            }
        }
    }
}

fn draw_body(body: BodyRef, canvas: &mut Canvas, frame: &Frame) {
    canvas.transform(body.at(frame).transform());
    for part in body.parts() {
        let color = match body.kind() {
            _ if part.is_sensor => SENSOR,
            BodyKind::Fixed => FIXED,
            BodyKind::Kinematic => KINEMATIC,
            BodyKind::Dynamic if body.is_asleep() => ASLEEP,
            BodyKind::Dynamic => AWAKE,
        };
        let shape = Geometry::of(&part.shape);
        canvas.begin_path();
        shape.trace_visible(canvas, 1.0);
        if shape.kind != Kind::Chain {
            canvas.set_fill_style(color.with_alpha(0.2));
            canvas.fill();
        }
        // A spoke shows a circle's spin.
        if let [center] = *shape.points {
            canvas.move_to(center.x, center.y);
            canvas.line_to(center.x + shape.radius, center.y);
        }
        canvas.set_stroke_style(color);
        canvas.stroke();
    }
}
