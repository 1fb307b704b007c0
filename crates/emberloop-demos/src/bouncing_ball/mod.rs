//! A ball bounces off three platforms and the walls. A tap pushes it toward the finger.

#[cfg(test)]
mod tests;

use crate::language::Language;
use emberloop::ScriptedInput;
use emberloop::particles::{Effect, Emitter, Force};
use emberloop::prelude::*;
use emberloop::world::*;

const RADIUS: f32 = 30.0;
/// What a tap adds to the ball's velocity, in px/s.
const PUSH: f32 = 720.0;
const PLATFORM: Vec2 = vec2(170.0, 22.0);

/// Where things are, in shares of the room's width and height.
struct Course {
    start: Vec2,
    /// Each platform's centre and tilt.
    platforms: [(Vec2, f32); 3],
    stars: [(f32, f32); 5],
}

const UPRIGHT: Course = Course {
    start: vec2(0.275, 0.14),
    platforms: [(vec2(0.31, 0.36), 0.16), (vec2(0.71, 0.59), -0.2), (vec2(0.3, 0.8), 0.1)],
    stars: [(0.8, 0.46), (0.2, 0.66), (0.78, 0.24), (0.8, 0.83), (0.2, 0.24)],
};
const SIDEWAYS: Course = Course {
    start: vec2(0.17, 0.14),
    platforms: [(vec2(0.21, 0.56), 0.16), (vec2(0.49, 0.72), -0.06), (vec2(0.79, 0.52), -0.2)],
    stars: [(0.55, 0.46), (0.85, 0.82), (0.8, 0.22), (0.15, 0.82), (0.25, 0.25)],
};

fn course(room: Rect) -> &'static Course {
    if room.width > room.height { &SIDEWAYS } else { &UPRIGHT }
}

fn place(share: impl Into<Vec2>, room: Rect) -> Vec2 {
    room.position() + share.into() * room.size()
}

const PAPER: Color = Color::hex(0xf6f1e7);
const INK: Color = Color::hex(0x23304a);
const CORAL: Color = Color::hex(0xf0503c);
const TEAL: Color = Color::hex(0x2ec4b6);
const GOLD: Color = Color::hex(0xffb81c);
/// The light is at the top left, so this is where shadows fall on the paper.
const SHADOW: Vec2 = vec2(7.0, 10.0);

#[derive(StateHash)]
struct BouncingBall {
    world: World,
    /// The walls, which are at the edges of the safe area.
    room: Rect,
    ball: ObjectId,
    /// How many stars the ball has collected.
    stars: usize,
    star: ObjectId,
    #[state_hash(skip)]
    dust: Effect,
    #[state_hash(skip)]
    glitter: Effect,
    #[state_hash(skip)]
    language: Language,
}

pub fn app() -> emberloop::App {
    let config = Config::new("Bouncing ball")
        .size(400, 800)
        .viewport(ViewportMode::ExpandEitherWay)
        .background(PAPER);
    emberloop::App::new(config, |setup| BouncingBall::new(setup)).autoplay(autoplay)
}

impl BouncingBall {
    fn new(tick: &Tick) -> emberloop::Result<Self> {
        let (mut world, room) = (World::new(), tick.safe_area);
        let trail = Emitter::new().rate(0.0).rate_by_distance(0.07).speed(0.0).size(7.0);
        let trail =
            Effect::new(trail.lifetime(0.7).color(CORAL).alpha(0.55).size_over_life([1.0, 0.0]))?;
        let body = Body::dynamic(Shape::circle(RADIUS)).restitution(0.78).angular_damping(0.4);
        let ball = world.add(
            Object::new()
                .at(place(course(room).start, room))
                .body(body)
                .effect(&trail)
                .behavior(Ball),
        );

        let puff = || Emitter::new().rate(0.0).size_over_life([1.0, 0.0]).force(Force::drag(5.0));
        let dust = puff().burst(12).direction(-1.4..1.4).speed(90.0..300.0).size(4.0..9.0);
        let dust = Effect::new(dust.lifetime(0.3..0.6).palette([INK, TEAL]))?;
        let glitter = puff().burst(40).speed(80.0..520.0).size(5.0..12.0).lifetime(0.4..0.9);
        let glitter = Effect::new(glitter.palette([GOLD, GOLD, CORAL]))?;
        let (star, language) = (ObjectId::default(), Language::of(tick));
        let mut game = Self { world, room, ball, stars: 0, star, dust, glitter, language };
        game.furnish(room);
        Ok(game)
    }

    /// Lays the course out in this room, with the ball as far across and down it as before.
    fn furnish(&mut self, room: Rect) {
        let before = std::mem::replace(&mut self.room, room);
        let share =
            (self.world[self.ball].position - before.position()) / before.size().max(Vec2::ONE);
        self.world.teleport(self.ball, room.inflate(-RADIUS).clamp(place(share, room)));
        self.world.physics_mut().set_bounds(room);
        for old in Vec::from_iter(self.world.all::<Platform>().map(|(id, _)| id)) {
            self.world.remove(old);
        }
        for (center, tilt) in course(room).platforms {
            let platform = Object::new().at(place(center, room)).rotation(tilt);
            let body = Body::fixed(Shape::capsule(PLATFORM.x, PLATFORM.y));
            self.world.add(platform.body(body).behavior(Platform::new()));
        }
        self.place_star();
    }

    fn place_star(&mut self) {
        let places = course(self.room).stars;
        self.world.remove(self.star);
        self.star =
            self.world.add(Star::object(place(places[self.stars % places.len()], self.room)));
    }

    fn push_toward(&mut self, finger: Vec2) {
        if let Some(mut ball) = self.world.body_mut(self.ball) {
            let direction = (finger - ball.position()).normalize_or_zero();
            ball.apply_impulse(direction * PUSH * ball.mass());
        }
        let grow = Tween::new(Vec2::splat(0.2), Vec2::ONE, 0.45).ease(Easing::CubicOut);
        let ripple = Object::new().at(finger).behavior(Ripple).scale_tween(grow);
        self.world.add(ripple.alpha_tween(Tween::new(1.0, 0.0, 0.45)).lifetime(0.45));
    }

    fn react(&mut self, contact: Contact<ObjectId>) {
        if contact.other == self.star {
            self.world.play_effect(&self.glitter, self.world[self.star].position);
            self.stars += 1;
            self.place_star();
        } else if contact.speed > 150.0 {
            let dust = self.world.play_effect(&self.dust, contact.point);
            dust.set_rotation((-contact.normal).to_angle());
            dust.set_speed_scale((contact.speed / 600.0).min(1.5));
            self.world.camera.shake((contact.speed - 700.0).min(500.0) / 100.0, 0.25);
        }
    }
}

impl Game for BouncingBall {
    fn update(&mut self, tick: &mut Tick) {
        self.language = Language::of(tick);
        if tick.safe_area != self.room {
            self.furnish(tick.safe_area);
        }
        // Pushing as the finger lands feels quicker than waiting for it to lift.
        for finger in tick.input.pointers().iter().filter(|pointer| pointer.pressed) {
            self.push_toward(finger.start);
        }
        self.world.update(tick);
        for index in 0..self.world.contacts().len() {
            if let Some(contact) =
                self.world.contacts()[index].seen_from(self.ball).filter(|c| c.began)
            {
                self.react(contact);
            }
        }
    }

    fn draw(&self, canvas: &mut Canvas, frame: &Frame) {
        canvas.scoped(|canvas| {
            self.world.camera.apply(canvas, frame);
            draw_grid(canvas, frame.size, self.room);
            self.draw_shadows(canvas, frame);
        });
        let Vec2 { x, y } = Anchor::TOP.point_in(self.room);
        canvas.set_text_align(TextAlign::Center);
        canvas.set_fill_style(INK.with_alpha(0.85));
        canvas.set_font(Font::new(56.0).bold());
        canvas.fill_text(self.stars.to_string(), x, y + 84.0);
        canvas.set_fill_style(INK.with_alpha(0.6));
        canvas.set_font(Font::new(15.0));
        let language = self.language;
        language.supply_font(canvas);
        let hint = language.pick("Tap to push the ball to the star", "点击屏幕，把球推向星星");
        canvas.fill_text(hint, x, y + 114.0);
        self.world.draw(canvas, frame);
    }
}

impl BouncingBall {
    fn draw_shadows(&self, canvas: &mut Canvas, frame: &Frame) {
        canvas.translate(SHADOW.x, SHADOW.y);
        canvas.set_fill_style(INK.with_alpha(0.13));
        for (platform, _) in self.world.all::<Platform>() {
            canvas.scoped(|canvas| {
                canvas.transform(self.world.transform_at(platform, frame).unwrap_or_default());
                canvas.begin_path();
                self.world[platform].shapes()[0].trace(canvas);
                canvas.fill();
            });
        }
        let Some(ball) = self.world.transform_at(self.ball, frame) else { return };
        let Vec2 { x, y } = ball.apply(Vec2::ZERO);
        let soft = Gradient::radial(x, y, RADIUS - 10.0, x, y, RADIUS + 8.0);
        canvas.set_fill_style(soft.stop(0.0, INK.with_alpha(0.3)).stop(1.0, INK.with_alpha(0.0)));
        canvas.fill_circle((x, y), RADIUS + 8.0);
    }
}

/// Squared paper, which is shaded beyond the walls.
fn draw_grid(canvas: &mut Canvas, size: Vec2, room: Rect) {
    let screen = Rect::from_corners(Vec2::ZERO, size);
    if room != screen {
        canvas.begin_path();
        [screen, room].iter().for_each(|it| canvas.rect(it.x, it.y, it.width, it.height));
        canvas.set_fill_style(INK.with_alpha(0.1));
        canvas.fill_with_rule(emberloop::FillRule::EvenOdd);
    }
    for line in 0..=(size.max_element() / 20.0) as u32 {
        let at = line as f32 * 20.0;
        canvas.set_fill_style(Color::hex(0x3a78b5).with_alpha(if line % 5 == 0 {
            0.24
        } else {
            0.1
        }));
        canvas.fill_rect(0.0, at, size.x, 1.0);
        canvas.fill_rect(at, 0.0, 1.0, size.y);
    }
}

#[derive(StateHash)]
struct Ball;

impl Behavior for Ball {
    fn draw(&self, me: ObjectId, world: &World, canvas: &mut Canvas, frame: &Frame) {
        canvas.set_fill_style(CORAL);
        canvas.fill_circle(Vec2::ZERO, RADIUS);
        canvas.scoped(|canvas| {
            world[me].shapes()[0].trace(canvas);
            canvas.clip();
            canvas.set_stroke_style(PAPER);
            canvas.set_line_width(7.0);
            canvas.stroke_circle((-44.0, 0.0), 32.0);
            canvas.stroke_circle((44.0, 0.0), 32.0);
        });
        // The stripes spin with the ball, and the light stays where it is.
        let spin = world.transform_at(me, frame).unwrap_or_default();
        canvas.rotate(-spin.apply_to_vector(Vec2::X).to_angle());
        let shading = Gradient::radial(-11.0, -13.0, 0.0, -5.0, -6.0, RADIUS + 8.0)
            .stop(0.0, Color::WHITE.with_alpha(0.55))
            .stop(0.4, Color::WHITE.with_alpha(0.0))
            .stop(0.5, Color::hex(0x50102a).with_alpha(0.0))
            .stop(1.0, Color::hex(0x50102a).with_alpha(0.55));
        canvas.set_fill_style(&shading);
        canvas.fill_circle(Vec2::ZERO, RADIUS);
        canvas.begin_path();
        canvas.ellipse(-12.0, -15.0, 7.0, 4.0, -0.7, 0.0, math::TAU, false);
        canvas.set_fill_style(Color::WHITE.with_alpha(0.9));
        canvas.fill();
    }
}

/// A hatched platform, which lights up when it is hit.
#[derive(StateHash)]
struct Platform {
    flash: Tween<Color>,
}

impl Platform {
    fn new() -> Self {
        Self { flash: Tween::new(Color::WHITE, Color::WHITE, 0.0) }
    }
}

impl Behavior for Platform {
    fn update(&mut self, _: ObjectId, _: &mut World, tick: &mut Tick) {
        self.flash.update(tick);
    }

    fn contact(&mut self, contact: &Contact<ObjectId>, _: &mut World, _: &mut Tick) {
        if contact.speed > 40.0 {
            self.flash = Tween::new(TEAL, Color::WHITE, 0.6).ease(Easing::QuadIn);
        }
    }

    fn draw(&self, me: ObjectId, world: &World, canvas: &mut Canvas, frame: &Frame) {
        world[me].shapes()[0].trace(canvas);
        canvas.set_fill_style(self.flash.at(frame));
        canvas.fill();
        canvas.set_stroke_style(INK);
        canvas.set_line_width(2.5);
        canvas.stroke();
        canvas.clip();
        canvas.begin_path();
        for stripe in -10..=10 {
            let x = stripe as f32 * 9.0;
            canvas.move_to(x - 12.0, 12.0);
            canvas.line_to(x + 12.0, -12.0);
        }
        canvas.set_line_width(1.5);
        canvas.stroke();
    }
}

#[derive(StateHash)]
struct Star;

impl Star {
    fn object(position: Vec2) -> Object {
        let corner = |i: i32| {
            let reach = if i % 2 == 0 { 22.0 } else { 11.0 };
            Vec2::from_angle(i as f32 * math::TAU / 10.0 - math::FRAC_PI_2) * reach
        };
        let appear = Tween::new(Vec2::ZERO, Vec2::ONE, 0.5).ease(Easing::BackOut);
        let sway = Tween::new(-0.2, 0.2, 0.9).ease(Easing::SineInOut).ping_pong().looping();
        let star =
            Object::new().at(position).shape(Shape::polygon((0..10).map(corner))).color(GOLD);
        star.detect_overlaps().behavior(Star).scale_tween(appear).rotation_tween(sway)
    }
}

impl Behavior for Star {
    fn draw(&self, me: ObjectId, world: &World, canvas: &mut Canvas, _: &Frame) {
        world[me].shapes()[0].trace(canvas);
        canvas.set_stroke_style(INK);
        canvas.set_line_width(2.5);
        canvas.set_line_join(LineJoin::Round);
        canvas.stroke();
    }
}

#[derive(StateHash)]
struct Ripple;

impl Behavior for Ripple {
    fn draw(&self, _: ObjectId, _: &World, canvas: &mut Canvas, _: &Frame) {
        canvas.set_stroke_style(TEAL);
        canvas.set_line_width(5.0);
        canvas.stroke_circle(Vec2::ZERO, 44.0);
    }
}

/// Lets the ball fall once, and then taps so as to send it toward the star.
fn autoplay(input: &mut ScriptedInput) {
    let game = input.game::<BouncingBall>();
    if input.tick() > 150
        && input.tick().is_multiple_of(40)
        && let Some(ball) = game.world.body(game.ball)
    {
        let mut goal = game.world[game.star].position;
        // A platform in the way is passed at its free end.
        let others = QueryFilter::new().except(ball.id());
        let hit = game.world.physics().cast_ray(ball.position(), goal, others);
        if let Some(platform) = hit.and_then(|hit| game.world.physics().body(hit.body)) {
            let side = (game.room.center().x - platform.position().x).signum();
            goal = platform.position() + vec2(side * (PLATFORM.x / 2.0 + 2.0 * RADIUS), 0.0);
        }
        let wanted = (goal - ball.position()) * 2.0 - vec2(0.0, 250.0);
        let finger = ball.position() + (wanted - ball.velocity()).normalize_or_zero() * 110.0;
        input.tap(game.room.clamp(finger));
    }
}
