//! What is in the world, and how it looks.

use emberloop::OffscreenCanvas;
use emberloop::particles::{Blend, Effect, Emitter, EmitterShape, Force, Look};
use emberloop::prelude::*;
use emberloop::world::*;

pub const AREA: Rect = Rect::new(-1600.0, -1600.0, 3200.0, 3200.0);
pub const NIGHT: Color = Color::hex(0x0c1226);
pub const CYAN: Color = Color::hex(0x4de1ff);
pub const COLORS: [Color; 5] =
    [CYAN, Color::hex(0xff6fb5), Color::hex(0xffd166), Color::hex(0x7cf29c), Color::hex(0xb18cff)];

const GEMS: Groups = Groups::new(1, 2);
const COLLECTORS: Groups = Groups::new(2, 1);

pub struct Effects {
    pub sparkle: Effect,
    wake: Effect,
    tail: Effect,
}

impl Effects {
    pub fn new() -> emberloop::Result<Self> {
        let glow = || {
            Emitter::new()
                .rate(0.0)
                .look(Look::Glow)
                .blend(Blend::Additive)
                .size_over_life([1.0, 0.0])
        };
        let sparkle = glow().burst(14).speed(30.0..190.0).size(8.0..18.0).lifetime(0.3..0.7);
        let wake = glow().rate_by_distance(0.6).shape(EmitterShape::circle(5.0)).speed(0.0..14.0);
        let tail =
            glow().rate_by_distance(0.7).speed(0.0..70.0).size(14.0..44.0).lifetime(0.25..0.7);
        Ok(Self {
            sparkle: Effect::new(sparkle.force(Force::drag(4.0)))?,
            wake: Effect::new(wake.size(10.0..24.0).lifetime(0.4..0.8).color(CYAN).alpha(0.45))?,
            tail: Effect::new(
                tail.color_over_life([0xffc070, 0xff5a3c, 0x7a2cff].map(Color::hex)).alpha(0.4),
            )?,
        })
    }
}

#[derive(StateHash)]
pub struct Gem {
    pub color: Color,
}

impl Behavior for Gem {}

/// Lays gems in rings and spirals, which show the camera's turning and zooming well.
pub fn scatter_gems(world: &mut World, rng: &mut Rng) -> emberloop::Result<()> {
    let picture = gem_picture()?;
    let mut place = |position: Vec2, angle: f32, color: Color| {
        let gem =
            Object::new().at(position).rotation(angle).sprite(Sprite::new(&picture).tint(color));
        world.add(gem.shape(Shape::circle(8.0)).groups(GEMS).behavior(Gem { color }));
    };
    for cell in 0..81 {
        let (column, row) = ((cell % 9 - 4) as f32, (cell / 9 - 4) as f32);
        let center = vec2(column * 320.0 + row.rem_euclid(2.0) * 160.0, row * 280.0);
        let (color, start) = (COLORS[cell as usize * 2 % COLORS.len()], rng.range(0.0..math::TAU));
        let is_spiral = center != Vec2::ZERO && rng.chance(0.5);
        for index in 0..16 {
            let t = index as f32 / 16.0;
            let (turns, reach) =
                if is_spiral { (1.6 * t.sqrt(), 24.0 + 96.0 * t) } else { (t, 110.0) };
            let angle = start + turns * math::TAU;
            place(center + Vec2::from_angle(angle) * reach, angle + math::FRAC_PI_2, color);
        }
    }
    Ok(())
}

/// A white gem in a halo, for sprites to tint.
fn gem_picture() -> emberloop::Result<SpriteFrame> {
    const RESOLUTION: f32 = 3.0;
    let mut canvas = OffscreenCanvas::new(120, 120)?;
    canvas.scale(RESOLUTION, RESOLUTION);
    canvas.translate(20.0, 20.0);
    canvas.fill_glows([Disc::new(Vec2::ZERO, 20.0, Color::WHITE.with_alpha(0.4))]);
    let tips = [(0.0, -10.0), (7.0, 0.0), (0.0, 10.0), (-7.0, 0.0), (0.0, -10.0)];
    for (edge, light) in tips.windows(2).zip([0.85, 0.55, 0.7, 1.0]) {
        canvas.set_fill_style(Color::rgb(light, light, light));
        canvas.fill_path(&Path::polygon([edge[0], edge[1], (0.0, 0.0)]));
    }
    Ok(SpriteFrame::from(canvas.to_image()).resolution(RESOLUTION))
}

#[derive(StateHash)]
pub struct Player;

impl Player {
    pub fn object(effects: &Effects) -> Object {
        let player = Object::new().rotation(-math::FRAC_PI_2).z(2.0).shape(Shape::circle(18.0));
        let player = player.extent((-50.0, -50.0, 100.0, 100.0)).effect(&effects.wake);
        player.groups(COLLECTORS).detect_overlaps().behavior(Player)
    }
}

impl Behavior for Player {
    fn draw(&self, _: ObjectId, _: &World, canvas: &mut Canvas, _: &Frame) {
        canvas.fill_glows([Disc::new(Vec2::ZERO, 50.0, CYAN.with_alpha(0.4))]);
        let hull = Gradient::linear(-18.0, 0.0, 18.0, 0.0).stop(0.0, Color::hex(0x1593d8));
        canvas.set_fill_style(hull.stop(1.0, Color::hex(0xd5faff)));
        canvas.fill_circle(Vec2::ZERO, 18.0);
        for side in [-6.5, 6.5] {
            canvas.set_fill_style(Color::WHITE);
            canvas.fill_circle((7.0, side), 5.5);
            canvas.set_fill_style(NIGHT);
            canvas.fill_circle((9.0, side), 3.0);
        }
    }
}

/// What a fling throws.
pub fn comet(from: Vec2, to: Vec2, effects: &Effects) -> Object {
    let flight = Tween::new(from, to, 0.8).ease(Easing::QuadOut);
    let comet = Object::new().z(1.0).shape(Shape::circle(10.0)).color(Color::hex(0xfff1d0));
    let comet = comet.position_tween(flight).alpha_tween(Tween::new(1.0, 0.0, 0.3).delay(0.5));
    comet.effect(&effects.tail).groups(COLLECTORS).detect_overlaps().lifetime(0.8)
}

#[derive(StateHash)]
struct ShockWave;

/// What a long press sets off.
pub fn shock_wave(center: Vec2) -> Object {
    let grow = Tween::new(Vec2::splat(0.1), Vec2::ONE, 0.7).ease(Easing::CubicOut);
    let wave = Object::new().at(center).shape(Shape::circle(150.0)).behavior(ShockWave);
    let wave = wave.scale_tween(grow).alpha_tween(Tween::new(1.0, 0.0, 0.7).ease(Easing::QuadIn));
    wave.groups(COLLECTORS).detect_overlaps().lifetime(0.7)
}

impl Behavior for ShockWave {
    fn draw(&self, _: ObjectId, _: &World, canvas: &mut Canvas, _: &Frame) {
        let (color, rim) = (COLORS[4], Gradient::radial(0.0, 0.0, 80.0, 0.0, 0.0, 150.0));
        canvas.set_fill_style(
            rim.stop(0.0, color.with_alpha(0.0))
                .stop(0.95, color.with_alpha(0.45))
                .stop(1.0, color),
        );
        canvas.fill_circle(Vec2::ZERO, 150.0);
    }
}

/// A grid over the part of the field that is in view, and the field's edge.
pub fn draw_ground(canvas: &mut Canvas) {
    const STEP: f32 = 80.0;
    let Some(view) = canvas.visible_rect().intersection(AREA) else { return };
    let lines = |from: f32, to: f32| {
        ((from / STEP).ceil() as i32..=(to / STEP).floor() as i32).map(|i| i as f32 * STEP)
    };
    let (color, width) = (Color::hex(0x1c2a52), 1.0 / canvas.pixel_ratio().min(1.0));
    let upright = lines(view.x, view.right())
        .map(|x| Quad::new((x, view.center().y), (width, view.height), color));
    let level = lines(view.y, view.bottom())
        .map(|y| Quad::new((view.center().x, y), (view.width, width), color));
    canvas.fill_quads(upright.chain(level));
    canvas.set_stroke_style(CYAN.with_alpha(0.5));
    canvas.set_line_width(4.0);
    canvas.stroke_rect(AREA.x, AREA.y, AREA.width, AREA.height);
}

/// The line along which the player is going, and a mark at its end.
pub fn draw_route(canvas: &mut Canvas, frame: &Frame, player: Vec2, goal: Vec2) {
    canvas.set_stroke_style(CYAN.with_alpha((player.distance(goal) / 40.0).min(0.85)));
    canvas.set_line_width(2.5);
    canvas.stroke_circle(goal, 9.0 + 1.5 * math::sin(frame.time as f32 * 7.0));
    canvas.set_line_cap(LineCap::Round);
    canvas.set_line_dash(&[7.0, 9.0]);
    canvas.begin_path();
    canvas.move_to(goal.x, goal.y);
    canvas.line_to(player.x, player.y);
    canvas.stroke();
}
