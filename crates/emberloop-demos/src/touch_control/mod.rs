//! A player who goes to the latest finger, a camera that pinches and twists, and every gesture named.

mod field;
mod overlay;
mod script;
#[cfg(test)]
mod tests;

use emberloop::prelude::*;
use emberloop::world::*;
use field::{Effects, Gem, NIGHT, Player};
use overlay::Overlay;

/// How fast the player moves, in px/s.
const SPEED: f32 = 200.0;

#[derive(StateHash)]
struct TouchControl {
    world: World,
    player: ObjectId,
    /// The point of the world that the player is heading for.
    goal: Vec2,
    /// How many gems have been collected.
    gems: u32,
    overlay: Overlay,
    /// Takes the camera's zoom and rotation back to normal.
    homing: Option<Tween<Vec2>>,
    #[state_hash(skip)]
    effects: Effects,
}

pub fn app() -> emberloop::App {
    let config = Config::new("Touch control")
        .size(400, 800)
        .viewport(ViewportMode::ExpandEitherWay)
        .background(NIGHT);
    emberloop::App::new(config, TouchControl::new).autoplay(script::autoplay)
}

impl TouchControl {
    fn new(setup: &mut Setup) -> emberloop::Result<Self> {
        let (mut world, effects) = (World::new(), Effects::new()?);
        field::scatter_gems(&mut world, &mut setup.rng)?;
        let player = world.add(Player::object(&effects));
        world.camera.set_position(Vec2::ZERO);
        world.camera.set_zoom_limits(0.35, 3.0);
        world.camera.set_follow_rate(4.0);
        world.camera.update(setup);
        Ok(Self {
            world,
            player,
            goal: Vec2::ZERO,
            gems: 0,
            overlay: Overlay::new(setup)?,
            homing: None,
            effects,
        })
    }

    fn walk(&mut self, tick: &Tick) {
        let fingers = tick.input.pointers();
        if let Some(latest) = fingers.last() {
            let at = self.world.camera.screen_to_world(on_screen(latest.position, tick));
            self.goal = field::AREA.clamp(at);
        }
        let player = &mut self.world[self.player];
        let way = self.goal - player.position;
        player.position = player.position.move_towards(self.goal, SPEED * tick.dt);
        if way.length() > 1.0 {
            let turn = math::wrap_angle(way.to_angle() - player.rotation);
            player.rotation += math::approach(0.0, turn, 14.0, tick.dt);
        }
        // The camera keeps up with a walk toward the edge, and is otherwise the fingers' to move.
        let is_followed = way.length() > 1.0 && fingers.len() < 2;
        self.world.follow(is_followed.then_some(self.player));
        let room = 0.5 * tick.size / self.world.camera.zoom();
        self.world.camera.set_dead_zone(room.x, room.y);
    }

    /// A mouse has one finger, so the wheel and two keys stand in for the pinch.
    fn steer_camera(&mut self, tick: &Tick) {
        let (camera, input) = (&mut self.world.camera, &tick.input);
        if input.wheel().y != 0.0 {
            let at = input.mouse_position().unwrap_or(tick.size / 2.0);
            camera.zoom_at(at, math::exp(-input.wheel().y / 300.0));
        }
        let twist = f32::from(input.held(Key::Q)) - f32::from(input.held(Key::E));
        camera.set_rotation(camera.rotation() + twist * 1.6 * tick.dt);
        if let Some(homing) = &mut self.homing {
            homing.update(tick);
            camera.set_zoom(homing.get().x);
            camera.set_rotation(homing.get().y);
        }
        self.homing.take_if(|homing| homing.is_finished());
    }

    fn answer(&mut self, gesture: &Gesture, tick: &Tick) {
        self.overlay.name(gesture);
        let camera = &mut self.world.camera;
        let at = camera.screen_to_world(on_screen(gesture.position, tick));
        match gesture.kind {
            GestureKind::Pinch => {
                self.homing = None;
                camera.apply_gesture(gesture, tick);
            }
            GestureKind::DoubleTap => {
                let now = vec2(camera.zoom(), math::wrap_angle(camera.rotation()));
                self.homing = Some(Tween::new(now, vec2(1.0, 0.0), 0.5).ease(Easing::CubicInOut));
            }
            GestureKind::Fling => {
                let reach = gesture.velocity.clamp_length(600.0, 1400.0) * 0.5;
                let end = camera.screen_to_world(gesture.position + reach);
                self.world.add(field::comet(at, end, &self.effects));
            }
            GestureKind::LongPress => {
                camera.shake(4.0, 0.3);
                self.world.add(field::shock_wave(at));
            }
            _ => {}
        }
    }

    fn collect_gems(&mut self) {
        let touched = self.world.contacts().iter().filter(|contact| contact.began);
        for id in touched.flat_map(|contact| [contact.this, contact.other]).collect::<Vec<_>>() {
            if let Some(&Gem { color }) = self.world.get(id) {
                self.world
                    .play_effect(&self.effects.sparkle, self.world[id].position)
                    .set_tint(color);
                self.world.remove(id);
                self.gems += 1;
            }
        }
    }
}

/// A finger that is dragged out of the window counts as at its edge.
fn on_screen(position: Vec2, tick: &Tick) -> Vec2 {
    Rect::from_corners(Vec2::ZERO, tick.size).clamp(position)
}

impl Game for TouchControl {
    fn update(&mut self, tick: &mut Tick) {
        self.walk(tick);
        self.steer_camera(tick);
        self.world.update(tick);
        for gesture in self.world.gestures().to_vec() {
            self.answer(&gesture, tick);
        }
        self.collect_gems();
        self.overlay.update(tick);
    }

    fn draw(&self, canvas: &mut Canvas, frame: &Frame) {
        canvas.scoped(|canvas| {
            self.world.camera.apply(canvas, frame);
            field::draw_ground(canvas);
            if let Some(player) = self.world.transform_at(self.player, frame) {
                field::draw_route(canvas, frame, player.apply(Vec2::ZERO), self.goal);
            }
        });
        self.world.draw(canvas, frame);
        self.overlay.draw(canvas, frame, &self.world.camera, self.gems);
    }
}
