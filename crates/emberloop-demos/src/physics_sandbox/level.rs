//! The ground, and a contraption for each kind of joint.

use super::art::{Art, INK, MINT, STEEL, Toy, WOOD};
use emberloop::Result;
use emberloop::prelude::*;
use emberloop::world::*;

pub const FLOOR: f32 = 490.0;
const ROPE: f32 = 340.0;
pub const START: Vec2 = vec2(40.0, 430.0);
/// The top and the foot of the slope at the left.
const SLOPE: [Vec2; 2] = [vec2(80.0, 430.0), vec2(165.0, FLOOR)];
/// It is far above the screen, so that things can be thrown out of sight.
const CEILING: f32 = -1300.0;

/// The shape that a level is built for.
#[derive(Clone, Copy, PartialEq, StateHash)]
pub struct Plan {
    /// From wall to wall.
    pub width: f32,
    /// Whether the contraptions are above each other, and not side by side.
    pub is_tall: bool,
}

impl Plan {
    pub fn of(tick: &Tick) -> Self {
        let is_tall = tick.size.y > tick.size.x;
        let (least, most) = if is_tall { (600.0, 960.0) } else { (960.0, 1600.0) };
        Self { width: tick.safe_area.width.clamp(least, most), is_tall }
    }

    /// Whether a level built for `other` will do, when it is scaled a little.
    pub fn is_like(self, other: Self) -> bool {
        self.is_tall == other.is_tall && (0.85..1.15).contains(&(self.width / other.width))
    }
}

pub fn build(world: &mut World, art: &Art, Plan { width, is_tall }: Plan) -> Result<()> {
    world.physics_mut().set_bounds(Rect::from_corners((0.0, CEILING), (width, 600.0)));
    let ground = Shape::polygon(outline(0.0, width, 0.0, 600.0));
    world.add(Object::new().z(1.0).body(Body::fixed(ground)).behavior(Ground { width }));
    // They show only where a notch keeps the walls from the screen's edges.
    for x in [-9.0, width + 9.0] {
        world.add(Object::new().z(-2.0).behavior(Girder { x, top: CEILING, bottom: FLOOR }));
    }
    // Room beyond the least is shared out: `at` moves a place right by this share of it.
    let spare = width - if is_tall { 600.0 } else { 960.0 };
    let at = |x: f32, y: f32, share: f32| vec2(x + share * spare, y);
    let ledges = match is_tall {
        true => [at(440.0, 210.0, 1.0), at(400.0, 100.0, 1.0)],
        false => [at(680.0, 405.0, 1.0), at(795.0, 325.0, 1.0)],
    };
    for ledge in ledges {
        world.add(solid(Body::fixed(Shape::capsule(110.0, 10.0)).one_way(), MINT).at(ledge));
    }
    if is_tall {
        pyramid(world, art, at(365.0, FLOOR, 1.0), 4)?;
        wrecking_ball(world, art, at(270.0, 40.0, 1.0), 2.3)?;
        see_saw(world, art, at(255.0, FLOOR - 26.0, 0.5))?;
        windmill(world, at(130.0, -10.0, 0.5))?;
        bridge(world, art, at(270.0, -60.0, 1.0))?;
        spring(world, art, at(380.0, -240.0, 1.0))?;
        lift(world, at(548.0, FLOOR - 8.0, 1.0), 537.0)
    } else {
        let hook = at(400.0, 40.0, 0.4);
        hang(world, hook);
        pyramid(world, art, at(440.0, FLOOR, 0.4), 5)?;
        wrecking_ball(world, art, hook, 2.75)?;
        see_saw(world, art, at(270.0, FLOOR - 26.0, 0.2))?;
        windmill(world, at(535.0, 150.0, 0.7))?;
        bridge(world, art, at(630.0, 235.0, 1.0))?;
        spring(world, art, at(700.0, 0.0, 1.0))?;
        lift(world, at(908.0, FLOOR - 8.0, 1.0), 242.0)
    }
}

/// The ground from `left` to `right`, between `depth` below its surface and `bottom`.
fn outline(left: f32, right: f32, depth: f32, bottom: f32) -> impl Iterator<Item = Vec2> {
    let surface = [vec2(left, SLOPE[0].y), SLOPE[0], SLOPE[1], vec2(right, FLOOR)];
    let corners = [vec2(right, bottom), vec2(left, bottom)];
    surface.into_iter().map(move |point| point + vec2(0.0, depth)).chain(corners)
}

fn hang(world: &mut World, hook: Vec2) {
    world.add(Object::new().z(-2.0).behavior(Girder { x: hook.x, top: CEILING, bottom: hook.y }));
}

/// `foot` is under the middle of its first crate.
fn pyramid(world: &mut World, art: &Art, foot: Vec2, rows: u32) -> Result<()> {
    for row in 0..rows {
        for column in 0..rows - row {
            let offset = vec2((column as f32 + row as f32 / 2.0) * 36.0, -17.0 - row as f32 * 34.0);
            world.add(toy(Toy::Crate, art)?.at(foot + offset));
        }
    }
    Ok(())
}

/// The height of the ground at `x`.
pub fn floor_at(x: f32) -> f32 {
    let [top, foot] = SLOPE;
    top.lerp(foot, ((x - top.x) / (foot.x - top.x)).clamp(0.0, 1.0)).y
}

pub fn toy(toy: Toy, art: &Art) -> Result<Object> {
    let restitution = [0.05, 0.75, 0.25, 0.3][toy as usize];
    let body = Body::dynamic(toy.shape()).restitution(restitution).angular_damping(0.3);
    Ok(Object::new()
        .sprite(Sprite::new(art.atlas.frame(toy.name())?))
        .body(body)
        .behavior(toy)
        .draggable())
}

fn solid(body: Body, color: Color) -> Object {
    Object::new().body(body).behavior(Solid(color))
}

/// Adds a joint, and an object that draws it.
fn join(world: &mut World, joint: Joint, look: Look) -> Result<JointId> {
    let joint = world.physics_mut().add_joint(joint)?;
    world.add(
        Object::new().z(if look == Look::Pin { 0.5 } else { -1.0 }).behavior(Link { joint, look }),
    );
    Ok(joint)
}

fn pin_to_ground(world: &World, id: ObjectId) -> Joint {
    Joint::revolute(world.physics().ground(), world.body_id(id), world[id].position)
}

fn wrecking_ball(world: &mut World, art: &Art, hook: Vec2, angle: f32) -> Result<()> {
    let down_the_rope = Vec2::from_angle(angle);
    let body =
        Body::dynamic(Shape::circle(28.0)).density(6.0).linear_damping(0.12).angular_damping(4.0);
    let ball = Object::new()
        .at(hook + down_the_rope * (ROPE + 25.0))
        .sprite(Sprite::new(art.atlas.frame("Iron")?));
    let ball = world.add(ball.body(body).draggable());
    let rope = Joint::rope(
        world.physics().ground(),
        world.body_id(ball),
        hook,
        hook + down_the_rope * ROPE,
    );
    join(world, rope, Look::Rope).map(drop)
}

fn see_saw(world: &mut World, art: &Art, pivot: Vec2) -> Result<()> {
    let stand = Shape::polygon([(0.0, -4.0), (18.0, 28.0), (-18.0, 28.0)]);
    world.add(Object::new().at(pivot).z(-1.0).shape(stand).behavior(Solid(STEEL)));
    let plank = solid(Body::dynamic(Shape::capsule(170.0, 9.0)), WOOD).at(pivot).draggable();
    let plank = world.add(plank);
    world.add(toy(Toy::Pill, art)?.at(pivot - vec2(50.0, 16.0)));
    join(world, pin_to_ground(world, plank), Look::Pin).map(drop)
}

fn windmill(world: &mut World, hub: Vec2) -> Result<()> {
    hang(world, hub);
    let blades = Body::dynamic(Shape::capsule(124.0, 13.0)).with_shape(Shape::capsule(13.0, 124.0));
    let blades = world.add(solid(blades.density(3.0), Color::hex(0xb79cff)).at(hub).draggable());
    join(world, pin_to_ground(world, blades).motor(1.6, 4e5), Look::Pin).map(drop)
}

fn bridge(world: &mut World, art: &Art, start: Vec2) -> Result<()> {
    const PLANKS: usize = 7;
    // Built sagging, so that it is not stretched taut by its own weight.
    let hinge = |index: usize| {
        let t = index as f32 / PLANKS as f32;
        start + vec2(215.0 * t, 70.0 * t * (1.0 - t))
    };
    for Vec2 { x, y } in [hinge(0), hinge(PLANKS)] {
        world.add(Object::new().z(-2.0).behavior(Girder { x, top: y, bottom: FLOOR }));
    }
    let mut last = world.physics().ground();
    for index in 0..PLANKS {
        let (from, to) = (hinge(index), hinge(index + 1));
        let body = Body::dynamic(Shape::capsule(from.distance(to) + 6.0, 10.0))
            .density(5.0)
            .linear_damping(1.0);
        let plank = solid(body, WOOD).at(from.midpoint(to)).rotation((to - from).to_angle());
        let plank = world.add(plank.draggable());
        let body = world.body_id(plank);
        join(world, Joint::revolute(std::mem::replace(&mut last, body), body, from), Look::Pin)?;
    }
    world.add(toy(Toy::Ball, art)?.at(start + vec2(180.0, -60.0)));
    join(world, Joint::revolute(last, world.physics().ground(), hinge(PLANKS)), Look::Pin).map(drop)
}

fn spring(world: &mut World, art: &Art, hook: Vec2) -> Result<()> {
    hang(world, hook);
    let star =
        world.add(toy(Toy::Star, art)?.at(hook + vec2(14.0, 70.0)).rotation(-math::FRAC_PI_2));
    let spring =
        Joint::spring(world.physics().ground(), world.body_id(star), hook, hook + vec2(14.0, 50.0));
    join(world, spring.length(60.0).stiffness(1.0, 0.03), Look::Spring).map(drop)
}

fn lift(world: &mut World, bottom: Vec2, travel: f32) -> Result<()> {
    let deck =
        world.add(solid(Body::dynamic(Shape::capsule(92.0, 12.0)).density(8.0), STEEL).at(bottom));
    let rail = Joint::prismatic(world.physics().ground(), world.body_id(deck), bottom, -Vec2::Y);
    let rail = join(world, rail.limits(0.0, travel), Look::Piston)?;
    world.add(Object::new().behavior(Winch {
        rail,
        speed: -90.0,
        turn: Timer::every(0.9 + travel / 90.0),
    }));
    Ok(())
}

/// Reverses the lift's motor from time to time.
#[derive(StateHash)]
struct Winch {
    rail: JointId,
    speed: f32,
    turn: Timer,
}

impl Behavior for Winch {
    fn update(&mut self, _: ObjectId, world: &mut World, tick: &mut Tick) {
        if self.turn.update(tick) {
            self.speed = -self.speed;
        }
        // It is weaker coming down, so that it does not crush what is below.
        let force = if self.speed > 0.0 { 40_000.0 } else { 9_000.0 };
        world.physics_mut().set_joint_motor(self.rail, self.speed, force);
    }
}

#[derive(StateHash)]
struct Solid(Color);

impl Behavior for Solid {
    fn draw(&self, me: ObjectId, world: &World, canvas: &mut Canvas, _: &Frame) {
        world[me].shapes().iter().for_each(|shape| shape.trace(canvas));
        canvas.set_stroke_style(self.0.lerp(INK, 0.6));
        canvas.set_line_width(2.5);
        canvas.stroke();
        canvas.set_fill_style(self.0);
        canvas.fill();
    }
}

/// A lattice that seems to hold a contraption up. It is only scenery.
#[derive(StateHash)]
struct Girder {
    x: f32,
    top: f32,
    bottom: f32,
}

impl Behavior for Girder {
    fn draw(&self, _: ObjectId, _: &World, canvas: &mut Canvas, _: &Frame) {
        let (height, left) = (self.bottom - self.top, self.x - 7.0);
        let braces = (height / 14.0).round();
        canvas.rect(left, self.top, 14.0, height);
        for brace in 1..=braces as u32 {
            canvas.line_to(
                left + (brace % 2) as f32 * 14.0,
                self.top + height * brace as f32 / braces,
            );
        }
        canvas.set_stroke_style(Color::hex(0x6a5aa3));
        canvas.set_line_width(2.0);
        canvas.set_line_join(LineJoin::Round);
        canvas.stroke();
    }
}

#[derive(StateHash)]
struct Ground {
    width: f32,
}

impl Behavior for Ground {
    fn draw(&self, _: ObjectId, _: &World, canvas: &mut Canvas, _: &Frame) {
        // It reaches past the edges of the screen, which shakes.
        let view = canvas.visible_rect().inflate(20.0);
        let (left, right) = (view.x.min(0.0), view.right().max(self.width));
        let edge = |depth| Path::polygon(outline(left, right, depth, view.bottom().max(600.0)));
        for (depth, color) in
            [(0.0, MINT), (5.0, Color::hex(0x2b8c86)), (11.0, Color::hex(0x201a40))]
        {
            canvas.set_fill_style(color);
            canvas.fill_path(&edge(depth));
        }
    }
}

#[derive(Clone, Copy, PartialEq, StateHash)]
enum Look {
    Pin,
    Rope,
    Spring,
    Piston,
}

#[derive(StateHash)]
struct Link {
    joint: JointId,
    look: Look,
}

impl Behavior for Link {
    fn draw(&self, _: ObjectId, world: &World, canvas: &mut Canvas, frame: &Frame) {
        let Some([a, b]) = world.physics().joint_anchors(self.joint, frame) else { return };
        canvas.move_to(a.x, a.y);
        match self.look {
            Look::Pin => {}
            Look::Rope => {
                // A slack rope of length L across a gap d sags by about sqrt(3·d·(L - d) / 8).
                let slack = (ROPE - a.distance(b) - 1.0).max(0.0);
                let sag = (0.375 * a.distance(b).max(100.0) * slack).sqrt();
                canvas.quadratic_curve_to(a.midpoint(b).x, a.midpoint(b).y + 2.0 * sag, b.x, b.y);
            }
            Look::Spring => {
                let across = (b - a).normalize_or_zero().perp() * 8.0;
                for coil in 1..=13 {
                    let side = if coil == 13 { 0.0 } else { [-1.0, 1.0][coil % 2] };
                    let point = a.lerp(b, coil as f32 / 13.0) + across * side;
                    canvas.line_to(point.x, point.y);
                }
            }
            Look::Piston => {
                canvas.move_to(a.x, a.y + 10.0);
                canvas.line_to(b.x, b.y);
            }
        }
        canvas.set_stroke_style(if self.look == Look::Piston {
            STEEL.lerp(INK, 0.35)
        } else {
            STEEL
        });
        canvas.set_line_width(if self.look == Look::Piston { 12.0 } else { 2.5 });
        canvas.set_line_join(LineJoin::Round);
        canvas.stroke();
        if matches!(self.look, Look::Pin | Look::Rope) {
            canvas.set_fill_style(INK);
            canvas.fill_circle(a, 4.5);
            canvas.set_fill_style(Color::WHITE);
            canvas.fill_circle(a, 2.5);
        }
    }
}
