//! A pyramid of boxes, through our physics and through Rapier directly.

use super::harness::{Contest, Workload};
use anyhow::{Result, ensure};
use emberloop_core::{TestDriver, Vec2, vec2};
use emberloop_physics::{Body, BodyId, Physics};
use emberloop_shape::{Pose, Shape};
use rapier2d::prelude as rapier;

pub const WORKLOADS: &[Workload] = &[Workload {
    name: "physics",
    peer: "rapier2d",
    target: 0.9,
    size: 5050,
    threaded: false,
    prepare: |count| Ok(Box::new(Pyramids::new(count)?)),
}];

/// A box is one of the physics' metres wide.
const SIDE: f32 = 50.0;

struct Pyramids {
    driver: TestDriver,
    ours: Physics,
    our_boxes: Vec<BodyId>,
    our_poses: Vec<Pose>,
    peer: rapier::PhysicsWorld,
    peer_boxes: Vec<rapier::RigidBodyHandle>,
    peer_poses: Vec<Pose>,
}

impl Pyramids {
    fn new(count: usize) -> Result<Self> {
        let rows = ((2 * count) as f32).sqrt() as u32;
        let places = (0..rows).flat_map(|row| {
            let left = (row as f32 - rows as f32) / 2.0;
            (0..rows - row).map(move |column| vec2(left + column as f32, -0.5 - row as f32) * SIDE)
        });
        let (mut ours, mut peer) = (Physics::new(), rapier::PhysicsWorld::new());
        peer.gravity = rapier::Vector::new(0.0, ours.gravity().y);
        peer.integration_parameters.length_unit = SIDE;
        let mut add_to_peer = |body: rapier::RigidBodyBuilder, at: Vec2, size: Vec2| {
            let collider = rapier::ColliderBuilder::cuboid(size.x / 2.0, size.y / 2.0);
            let body = body.translation(rapier::Vector::new(at.x, at.y)).can_sleep(false);
            peer.insert(body, collider.friction(0.6).density(1.0 / (SIDE * SIDE))).0
        };
        let (floor_at, floor) = (vec2(0.0, SIDE), vec2(rows as f32 + 20.0, 2.0) * SIDE);
        ours.add(Body::fixed(Shape::rect(floor.x, floor.y)).at(floor_at))?;
        add_to_peer(rapier::RigidBodyBuilder::fixed(), floor_at, floor);
        let (mut our_boxes, mut peer_boxes) = (Vec::new(), Vec::new());
        for at in places {
            our_boxes.push(ours.add(Body::dynamic(Shape::rect(SIDE, SIDE)).at(at).never_sleep())?);
            peer_boxes.push(add_to_peer(
                rapier::RigidBodyBuilder::dynamic(),
                at,
                Vec2::splat(SIDE),
            ));
        }
        let (driver, our_poses, peer_poses) = (TestDriver::new(60), Vec::new(), Vec::new());
        Ok(Self { driver, ours, our_boxes, our_poses, peer, peer_boxes, peer_poses })
    }
}

impl Contest for Pyramids {
    fn ours(&mut self) {
        self.ours.update(self.driver.tick());
        self.our_poses.clear();
        let bodies = self.our_boxes.iter().filter_map(|&id| self.ours.body(id));
        self.our_poses.extend(bodies.map(|body| body.pose()));
    }

    fn peer(&mut self) {
        self.peer.step();
        self.peer_poses.clear();
        let poses = self.peer_boxes.iter().map(|&handle| self.peer.bodies[handle].position());
        self.peer_poses
            .extend(poses.map(|p| Pose::new(p.translation.to_array(), p.rotation.angle())));
    }

    fn verify(&mut self) -> Result<Vec<(&'static str, f64)>> {
        ensure!(self.our_poses.len() == self.peer_poses.len(), "boxes are missing");
        let mut boxes = self.our_boxes.iter().filter_map(|&id| self.ours.body(id));
        ensure!(boxes.all(|body| !body.is_asleep()), "a box fell asleep");
        let pairs = self.our_poses.iter().zip(&self.peer_poses);
        let gap = pairs.map(|(a, b)| a.position.distance(b.position)).fold(0.0, f32::max);
        ensure!(gap < SIDE / 5.0, "the two pyramids differ by {gap} px");
        Ok(vec![("largest_gap_px", gap.into())])
    }
}
