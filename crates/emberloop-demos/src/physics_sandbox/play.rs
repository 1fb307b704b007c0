//! The sandbox's scene: its camera, dropping things, and sparks.

use super::art::{self, Toy};
use super::controls::Controls;
use super::level::{self, FLOOR, Plan};
use super::menu::Menu;
use super::{Hero, Shared};
use emberloop::prelude::*;
use emberloop::world::*;
use emberloop::{Layer, Result};
use std::collections::VecDeque;

/// Past this many dropped toys, the oldest fades away.
pub const MAX_TOYS: usize = 120;
/// Bodies that meet faster than this strike sparks, in px/s.
const SPARK_SPEED: f32 = 260.0;

#[derive(StateHash)]
pub struct Play {
    pub world: World,
    pub hero: ObjectId,
    /// What the player has dropped, oldest first.
    pub toys: VecDeque<ObjectId>,
    chosen: Toy,
    pub plan: Plan,
    /// The part of the world that is on screen when the camera is furthest out.
    pub view: Rect,
    pub controls: Controls,
}

impl Play {
    pub fn new(shared: &Shared, tick: &Tick) -> Result<Self> {
        let (mut world, plan) = (World::new(), Plan::of(tick));
        level::build(&mut world, &shared.art, plan)?;
        let hero = Hero::add(&mut world, &shared.art, level::START)?;
        let controls = Controls::new(&shared.art.style, plan.is_tall);
        let (toys, view) = Default::default();
        let mut play = Self { world, hero, toys, chosen: Toy::Ball, plan, view, controls };
        play.frame_the_level(tick);
        Ok(play)
    }

    /// Shows it from wall to wall, with its floor just above the controls.
    fn frame_the_level(&mut self, tick: &Tick) {
        let safe = tick.safe_area;
        let zoom = (safe.width / self.plan.width).clamp(0.1, 1.15);
        let floor = vec2(safe.center().x, safe.bottom() - Controls::height(self.plan.is_tall));
        let corner = vec2(self.plan.width / 2.0, FLOOR) - floor / zoom;
        self.view = Rect::from_corners(corner, corner + tick.size / zoom);
        let camera = &mut self.world.camera;
        camera.update(tick);
        camera.set_zoom_limits(zoom, 3.0);
        camera.set_zoom(zoom);
        camera.set_bounds(self.view);
        camera.teleport(self.view.center());
    }

    /// Builds the level for another shape of screen, and brings the player's toys along.
    fn rebuild(&mut self, shared: &Shared, tick: &Tick) -> Result<()> {
        let mut fresh = Self { chosen: self.chosen, ..Self::new(shared, tick)? };
        for &id in &self.toys {
            let (Some(&kind), at) = (self.world.get::<Toy>(id), self.world[id].position) else {
                continue;
            };
            // They keep their places across, and their heap keeps its area.
            let stretch = fresh.plan.width / self.plan.width;
            let at = fresh.within(vec2(at.x * stretch, FLOOR + (at.y - FLOOR) / stretch.min(1.0)));
            fresh.toys.push_back(fresh.world.add(level::toy(kind, &shared.art)?.at(at)));
        }
        *self = fresh;
        Ok(())
    }

    /// The nearest place where a toy is clear of the walls and the ground.
    fn within(&self, at: Vec2) -> Vec2 {
        let x = at.x.clamp(28.0, self.plan.width - 28.0);
        vec2(x, at.y.clamp(-1200.0, level::floor_at(x) - 28.0))
    }

    fn steer_hero(&mut self, tick: &mut Tick) {
        let direction = self.controls.stick.update(tick);
        self.controls.jump.update(tick);
        if let Some(hero) = self.world.get_mut::<Hero>(self.hero) {
            // A diagonal still runs at full speed.
            hero.steer(direction.x * 1.5, self.controls.jump.held());
        }
        if direction.y > 0.8
            && let Some(mut body) = self.world.body_mut(self.hero)
        {
            body.drop_through();
        }
        self.world.follow((direction.x != 0.0).then_some(self.hero));
    }

    fn drop_toy(&mut self, shared: &Shared, at: Vec2, tick: &mut Tick) {
        let Ok(toy) = level::toy(self.chosen, &shared.art) else { return };
        let appear = Tween::new(Vec2::splat(0.4), Vec2::ONE, 0.25).ease(Easing::BackOut);
        let toy = toy.at(self.within(at)).rotation(tick.rng.range(-0.6..0.6)).scale_tween(appear);
        self.toys.push_back(self.world.add(toy));
        if self.toys.len() > MAX_TOYS
            && let Some(oldest) = self.toys.pop_front().and_then(|id| self.world.object_mut(id))
        {
            oldest.animate_alpha(Tween::new(1.0, 0.0, 0.3));
            oldest.remove_after(0.3);
        }
    }

    fn answer_gestures(&mut self, shared: &Shared, tick: &mut Tick) {
        let on_nothing = self.world.gestures().iter().filter(|gesture| gesture.target.is_none());
        for mut gesture in on_nothing.copied().collect::<Vec<_>>() {
            if gesture.kind == GestureKind::Tap {
                self.drop_toy(shared, gesture.world_position, tick);
            }
            gesture.rotation = 0.0;
            self.world.camera.apply_gesture(&gesture, tick);
        }
        if let Some(mouse) = tick.input.mouse_position().filter(|_| tick.input.wheel().y != 0.0) {
            self.world.camera.zoom_at(mouse, math::exp(-tick.input.wheel().y / 300.0));
        }
    }

    fn strike_sparks(&mut self, shared: &Shared) {
        let is_hard =
            |c: &&Contact<ObjectId>| c.speed > SPARK_SPEED && c.seen_from(self.hero).is_none();
        for contact in self.world.contacts().iter().filter(is_hard).copied().collect::<Vec<_>>() {
            let strength = (contact.speed / 700.0).min(1.4);
            let sparks = self.world.play_effect(&shared.art.sparks, contact.point);
            sparks.set_speed_scale(0.4 + 0.6 * strength);
            let mass = |id| self.world.body(id).map_or(0.0, |body| body.mass());
            let weight = mass(contact.this).max(mass(contact.other));
            self.world.camera.shake((weight * strength - 1.0).min(5.0), 0.3);
        }
    }
}

impl Scene<Shared> for Play {
    fn update(&mut self, shared: &mut Shared, tick: &mut Tick) -> Next<Shared> {
        if self.controls.menu.update(tick) || tick.hiding() {
            return Next::push(Menu::new(shared)).with(Transition::dissolve(0.15));
        }
        for toy in Toy::ALL {
            if self.controls.pickers[toy as usize].update(tick) {
                self.chosen = toy;
                let at = vec2(tick.rng.range(0.2..0.8) * self.plan.width, self.view.y - 30.0);
                self.drop_toy(shared, at, tick);
            }
        }
        self.steer_hero(tick);
        self.world.physics_mut().set_gravity((0.0, 980.0 * shared.gravity));
        self.world.update(tick);
        self.answer_gestures(shared, tick);
        self.strike_sparks(shared);
        Next::stay()
    }

    fn resize(&mut self, shared: &mut Shared, tick: &Tick) {
        if Plan::of(tick).is_like(self.plan) || self.rebuild(shared, tick).is_err() {
            self.frame_the_level(tick);
        }
    }

    fn draw(&self, shared: &Shared, canvas: &mut Canvas, frame: &Frame) {
        let floor = (FLOOR - self.view.y) / self.view.height * frame.size.y;
        canvas.layer(Layer::new().cached("backdrop", (frame.size, floor)), |canvas| {
            art::draw_backdrop(canvas, frame.size, floor)
        });
        self.world.draw(canvas, frame);
        if shared.shows_debug_view {
            canvas.scoped(|canvas| {
                canvas.set_fill_style(art::NIGHT.with_alpha(0.8));
                canvas.fill_rect(0.0, 0.0, frame.size.x, frame.size.y);
                self.world.camera.apply(canvas, frame);
                self.world.physics().draw_debug(canvas, frame);
            });
        }
        self.controls.draw(self.chosen, shared, canvas, frame);
    }
}
