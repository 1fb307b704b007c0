//! The ember: how it moves, and how that looks.

use super::EMBER;
use super::assets::Assets;
use super::controls::Wish;
use super::light::light;
use emberloop::prelude::*;
use emberloop::world::*;

pub const WIDTH: f32 = 11.0;
/// From its middle to its feet.
pub const FEET: Vec2 = vec2(0.0, 8.0);

#[derive(StateHash)]
pub struct Hero {
    pub id: ObjectId,
    pub character: Character,
    /// A child that stands on the body's feet, so that it squashes toward the ground.
    figure: ObjectId,
    trail: ObjectId,
    /// Idle, running, rising and falling: the rows of its sheet.
    #[state_hash(skip)]
    clips: [Clip; 4],
}

impl Hero {
    pub fn add(world: &mut World, assets: &Assets, feet: Vec2) -> emberloop::Result<Self> {
        let atlas = Atlas::grid(&assets.hero, (24.0, 28.0), 6, 4)?;
        let row = |row: usize, fps| Clip::new(atlas.frames().skip(6 * row).take(6).cloned(), fps);
        let clips = [row(0, 9.0)?, row(1, 16.0)?, row(2, 14.0)?, row(3, 14.0)?];

        let body = Body::character(WIDTH, 2.0 * FEET.y);
        let id = world.add(Object::new().at(feet - FEET).z(0.5).body(body).detect_overlaps());
        let sprite = Sprite::animated(&clips[0]).anchor(Anchor::BOTTOM);
        let figure = world.add(Object::new().parent(id).at(FEET).sprite(sprite));
        let trail = Object::new().parent(id).at((0.0, -6.0)).z(-0.1);
        let trail = world.add(trail.effect(&assets.effects.embers));
        world.add(light(62.0, EMBER.fade(0.4)).parent(id).z(-0.2));
        let character = Character::new().speed(110.0).jump_height(56.0).acceleration(1100.0, 800.0);
        Ok(Self { id, character, figure, trail, clips })
    }

    pub fn feet(&self, world: &World) -> Vec2 {
        world[self.id].position + FEET
    }

    /// 1 if it faces right, and -1 if left.
    pub fn facing(&self, world: &World) -> f32 {
        if world[self.figure].sprite.as_ref().is_some_and(|it| it.flip_x) { -1.0 } else { 1.0 }
    }

    pub fn update(&mut self, wish: Wish, world: &mut World, assets: &Assets, tick: &mut Tick) {
        let fall = self.character.velocity().y;
        self.character.run(wish.run);
        self.character.jump(wish.jumps);
        if let Some(mut body) = world.body_mut(self.id) {
            if wish.drops {
                body.drop_through();
            }
            self.character.update(body, tick);
        }

        let mut stretch = math::approach(world[self.figure].scale.y, 1.0, 11.0, tick.dt);
        if self.character.just_jumped() {
            stretch = 1.35;
            world.play_effect(&assets.effects.dust, self.feet(world));
            tick.audio.play(&assets.sounds.jump).volume(0.14);
        } else if self.character.just_landed() && fall > 90.0 {
            stretch = 0.62;
            world.play_effect(&assets.effects.dust, self.feet(world));
            tick.audio.play(&assets.sounds.thud).volume(0.14).pitch(1.6);
        }
        let figure = &mut world[self.figure];
        figure.scale = vec2(1.0 / stretch, stretch);
        if let Some(sprite) = &mut figure.sprite {
            sprite.play(self.clip());
            sprite.flip_x = if wish.run == 0.0 { sprite.flip_x } else { wish.run < 0.0 };
        }
    }

    /// Hides it and holds it still, or brings it back.
    pub fn set_alight(&self, is_alight: bool, world: &mut World) {
        world[self.id].visible = is_alight;
        if let Some(mut body) = world.body_mut(self.id) {
            body.set_velocity(Vec2::ZERO);
            body.set_gravity_scale(if is_alight { 1.0 } else { 0.0 });
        }
        if let Some(trail) = world[self.trail].particles_mut() {
            if is_alight { trail.start() } else { trail.stop() }
        }
    }

    fn clip(&self) -> &Clip {
        let ([idle, run, rise, fall], velocity) = (&self.clips, self.character.velocity());
        match self.character.is_grounded() {
            true if velocity.x.abs() < 10.0 => idle,
            true => run,
            false if velocity.y < 0.0 => rise,
            false => fall,
        }
    }
}
