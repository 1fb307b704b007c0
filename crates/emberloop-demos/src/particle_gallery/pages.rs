//! What each page plays, and what a finger does to it.

use super::scenery;
use emberloop::particles::{Blend, Collider, Colliders, EmitterShape};
use emberloop::{Pointer, Result, Transform, prelude::*};

/// A page is drawn around this, and [`Page::view`] says how much of it a stage shows.
pub const SCENE: Rect = Rect::new(0.0, 0.0, 480.0, 660.0);
pub const GROUND: f32 = 600.0;
pub const UMBRELLA_RADIUS: f32 = 62.0;

const STRESS_START: f32 = 100_000.0;
const STRESS_LIFE: f32 = 3.5;

#[derive(Clone, Copy, Debug, PartialEq, StateHash)]
pub enum Page {
    Fire,
    Smoke,
    Snow,
    Rain,
    Fountain,
    Vortex,
    Confetti,
    Galaxy,
    Stress,
}

impl Page {
    pub const ALL: [Self; 9] = {
        use Page::*;
        [Fire, Smoke, Snow, Rain, Fountain, Vortex, Confetti, Galaxy, Stress]
    };

    /// The message that is its title.
    pub fn key(self) -> &'static str {
        ["fire", "smoke", "snow", "rain", "fountain", "vortex", "confetti", "galaxy", "stress"]
            [self as usize]
    }

    /// The part of its scene that a stage of this shape shows.
    fn view(self, stage: Rect) -> Rect {
        let least = match self {
            Self::Fire => vec2(360.0, 460.0),
            Self::Confetti => vec2(480.0, 620.0),
            _ => vec2(480.0, 540.0),
        };
        // Weather falls over only so much.
        let most = if matches!(self, Self::Snow | Self::Rain) { 840.0 } else { f32::INFINITY };
        let scale = (stage.size() / least).min_element().max(stage.size().max_element() / most);
        let size = stage.size() / scale;
        let y = match self {
            Self::Vortex | Self::Galaxy | Self::Stress => SCENE.center().y,
            _ => SCENE.bottom() - size.y / 2.0,
        };
        Rect::from_center((SCENE.center().x, y), size)
    }
}

/// The page that is playing.
#[derive(StateHash)]
pub struct Show {
    pub page: Page,
    effect: Effect,
    system: ParticleSystem,
    shots: Particles,
    umbrella: Smooth<Vec2>,
    colliders: Colliders,
    /// The particles that the stress page aims for.
    crowd: f32,
    ticks: u32,
}

impl Show {
    pub fn new(page: Page) -> Result<Self> {
        let (middle, foot) = (SCENE.center(), vec2(SCENE.center().x, GROUND));
        let (effect, position) = match page {
            Page::Fire => (presets::fire(), foot - vec2(0.0, 40.0)),
            Page::Smoke => (presets::smoke(), scenery::CHIMNEY),
            Page::Snow => (presets::snow(), vec2(middle.x, -180.0)),
            Page::Rain => (presets::rain(), foot),
            Page::Fountain => (presets::fountain(), foot - vec2(0.0, 40.0)),
            Page::Vortex => (presets::vortex(), middle + vec2(0.0, 20.0)),
            Page::Confetti => (presets::confetti(), foot + vec2(0.0, 50.0)),
            Page::Galaxy => (presets::galaxy(), middle + vec2(0.0, 20.0)),
            Page::Stress => (stress()?, middle),
        };
        Ok(Self {
            page,
            system: ParticleSystem::new(&effect, position),
            effect,
            shots: Particles::new(),
            umbrella: Smooth::new(vec2(middle.x, 420.0)),
            colliders: Colliders::new(),
            crowd: STRESS_START,
            ticks: 0,
        })
    }

    pub fn count(&self) -> usize {
        self.system.count() + self.shots.count()
    }

    pub fn update(&mut self, pointer: Option<Pointer>, stage: Rect, tick: &mut Tick) {
        let view = self.page.view(stage);
        let to_scene = |at: Vec2| view.position() + stage.clamp(at) * view.size() / stage.size();
        let finger = pointer.map(|pointer| to_scene(pointer.position));
        self.ticks += 1;
        match self.page {
            Page::Fire => self.push(finger, Force::repel(1100.0).radius(260.0)),
            Page::Smoke => self.push(finger, Force::repel(500.0).radius(170.0)),
            Page::Snow => self.push(finger, Force::vortex(900.0).radius(220.0)),
            Page::Fountain => self.bend_jets(finger),
            Page::Rain => self.hold_umbrella(finger, view, tick),
            Page::Vortex => {
                let at = self.system.position();
                self.system.set_position(math::approach(
                    at,
                    finger.unwrap_or(view.clamp(at)),
                    4.0,
                    tick.dt,
                ));
            }
            Page::Confetti => {
                if let Some(pointer) = pointer.filter(|pointer| pointer.pressed) {
                    self.shots.play(&self.effect, to_scene(pointer.start));
                }
                if self.ticks.is_multiple_of(150) {
                    self.system.start();
                }
            }
            Page::Galaxy => {
                let drag = pointer.map_or(Vec2::ZERO, |pointer| pointer.delta * 0.005);
                if let Some(camera) = self.system.camera() {
                    self.system
                        .set_camera(camera.yaw(camera.yaw - drag.x).pitch(camera.pitch + drag.y));
                }
                self.system.set_rotation(self.ticks as f32 * tick.dt * 0.2);
            }
            Page::Stress => self.push(finger, Force::attract(520.0).radius(330.0)),
        }
        self.system.update_among(tick, &self.colliders);
        self.shots.update(tick);
    }

    fn push(&mut self, finger: Option<Vec2>, force: Force) {
        match finger {
            Some(at) => self.system.set_force("finger", force.center(at)),
            None => _ = self.system.remove_force("finger"),
        }
    }

    /// Only the flying water is pulled: ripples and mist stay on the pool.
    fn bend_jets(&mut self, finger: Option<Vec2>) {
        for name in ["jet", "crown"] {
            let Some(jet) = self.system.emitter_mut(name) else { continue };
            match finger {
                Some(at) => jet.set_force("finger", Force::attract(900.0).center(at).radius(320.0)),
                None => _ = jet.remove_force("finger"),
            }
        }
    }

    fn hold_umbrella(&mut self, finger: Option<Vec2>, view: Rect, tick: &Tick) {
        let from = self.umbrella.get();
        let to = math::approach(
            from,
            finger.unwrap_or(view.clamp(from)).min(vec2(999.0, GROUND - 70.0)),
            14.0,
            tick.dt,
        );
        self.umbrella.set(to, tick);
        let canopy: [Vec2; 13] = std::array::from_fn(|point| {
            to + Vec2::from_angle(-math::PI * point as f32 / 12.0)
                * vec2(1.0, 0.7)
                * UMBRELLA_RADIUS
        });
        let velocity = (to - from) / tick.dt;
        self.colliders.replace(|list| list.add(Collider::polygon(&canopy).velocity(velocity)));
    }

    pub fn resize_crowd(&mut self, factor: f32) {
        self.crowd = (self.crowd * factor).clamp(STRESS_START / 16.0, STRESS_START * 16.0);
        let share = self.crowd / STRESS_START;
        self.system.set_rate_scale(share);
        // Smaller and fainter as there are more, so that the picture stays as bright.
        self.system.set_size_scale(math::pow(share, -0.25));
        self.system.set_tint(Color::WHITE.with_alpha(math::pow(share, -0.5)));
    }

    pub fn draw(&self, stage: Rect, canvas: &mut Canvas, frame: &Frame) {
        let view = self.page.view(stage);
        let scale = Transform::scale(Vec2::splat(stage.width / view.width));
        canvas.transform(scale * Transform::translation(-view.position()));
        scenery::behind(self.page, view, canvas);
        self.system.draw(canvas, frame);
        self.shots.draw(canvas, frame);
        scenery::in_front(self.page, view, canvas, self.umbrella.at(frame));
    }
}

/// An effect made in code.
fn stress() -> Result<Effect> {
    let colors = [0xffd27a, 0xff5a8a, 0x8a4dff, 0x2a9dff, 0x2affd5].map(Color::hex);
    let emitter = Emitter::new()
        .rate(STRESS_START / STRESS_LIFE)
        .max_particles(2_000_000)
        .shape(EmitterShape::ring(26.0..32.0))
        .outward()
        .speed(95.0..110.0)
        .lifetime(STRESS_LIFE - 0.5..STRESS_LIFE + 0.5)
        .size(1.5)
        .alpha(0.3)
        .color_over_life(colors)
        .fade_in(0.5)
        .fade_out(1.0)
        .blend(Blend::Additive)
        .force(Force::turbulence(95.0, 70.0, 0.12))
        .force(Force::vortex(35.0))
        .force(Force::drag(0.8));
    Ok(Effect::builder().emitter(emitter).prewarm(STRESS_LIFE).build()?)
}
