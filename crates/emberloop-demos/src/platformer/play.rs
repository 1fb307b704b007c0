//! One run through the level: its rules, and the camera.

use super::EMBER;
use super::assets::Assets;
use super::bridges::Bridges;
use super::controls::Wish;
use super::framing;
use super::hero::{FEET, Hero};
use super::level::{self, Thing};
use super::light::light;
use emberloop::prelude::*;
use emberloop::world::*;

/// The camera looks ahead of the hero, and above it.
const LEAD: Vec2 = vec2(44.0, -34.0);
/// The tints of the backdrop and the sun at the far end of the level.
const NIGHTFALL: Color = Color::hex(0x8468c8);
const SUNSET: Color = Color::hex(0xff8c64);
/// How long the hero is gone after falling in the water, in seconds.
const DOUSED_FOR: f32 = 0.8;

#[derive(Clone, Copy, Debug, PartialEq, StateHash)]
pub enum Stage {
    Running,
    Doused,
    Finished,
}

#[derive(StateHash)]
pub struct Play {
    pub world: World,
    pub map: ObjectId,
    pub hero: Hero,
    pub stage: StateMachine<Stage>,
    pub sparks: usize,
    pub all_sparks: usize,
    pub seconds: f32,
    /// How dark the screen is, which hides a cut.
    pub curtain: Tween<f32>,
    /// Where the hero's feet come back to.
    pub checkpoint: Vec2,
    pub spark_icon: Sprite,
    lit_lantern: Sprite,
    fire: Sprite,
    bridges: Bridges,
    fireflies: ObjectId,
    /// The point that the camera follows.
    focus: Vec2,
}

impl Play {
    pub fn new(assets: &Assets, screen: Vec2) -> emberloop::Result<Self> {
        let (mut world, level) = (World::new(), &*assets.level);
        let start = level.object("start")?.position;
        let map = world.add_map(level);
        world.physics_mut().set_gravity((0.0, 900.0));
        world.physics_mut().set_bounds(level.bounds());
        framing::aim(&mut world.camera, level.bounds(), screen);
        world.camera.set_follow_rate(4.0);
        world.camera.teleport(start + LEAD);
        let behind_ground = level.layer("Ground")?.z - 0.5;
        let fireflies = Object::new().z(behind_ground).effect(&assets.effects.fireflies);
        Ok(Self {
            all_sparks: level::populate(&mut world, map, level)?,
            hero: Hero::add(&mut world, assets, start)?,
            fireflies: world.add(fireflies.at(start)),
            bridges: Bridges::new(map, level)?,
            spark_icon: level::sprite(level, "spark")?,
            lit_lantern: level::sprite(level, "lit lantern")?,
            fire: level::sprite(level, "fire")?.anchor(Anchor::BOTTOM),
            stage: StateMachine::new(Stage::Running),
            sparks: 0,
            seconds: 0.0,
            curtain: Tween::new(1.0, 0.0, 0.4),
            checkpoint: start,
            focus: start + LEAD,
            world,
            map,
        })
    }

    /// Whether the beacon has burned for long enough to offer another go.
    pub fn is_over(&self) -> bool {
        self.stage.state() == Stage::Finished && self.stage.elapsed() > 1.2
    }

    pub fn update(&mut self, wish: Wish, assets: &Assets, tick: &mut Tick) {
        if tick.resized() {
            let level = self.world.map(self.map).bounds();
            self.world.camera.set_bounds(None);
            self.world.camera.update(tick);
            framing::aim(&mut self.world.camera, level, tick.size);
            self.world.camera.teleport(self.focus);
        }
        while self.stage.step(tick).is_some() {}
        match self.stage.state() {
            Stage::Running => self.run(wish, assets, tick),
            Stage::Doused if self.stage.elapsed() > DOUSED_FOR => self.rekindle(assets),
            Stage::Doused => {}
            Stage::Finished => {
                let hops = Wish { jumps: self.stage.elapsed() % 0.9 > 0.75, ..Wish::default() };
                self.hero.update(hops, &mut self.world, assets, tick);
            }
        }
        self.bridges.update(&mut self.world, assets, tick);
        self.curtain.update(tick);
        self.dress_the_sky(tick);
        self.world.camera.follow(self.focus);
        self.world.update(tick);

        let contacts = self.world.contacts().iter().filter(|contact| contact.began);
        let met = Vec::from_iter(contacts.filter_map(|contact| contact.seen_from(self.hero.id)));
        met.into_iter().for_each(|contact| self.touch(contact.other, assets, tick));
    }

    fn run(&mut self, wish: Wish, assets: &Assets, tick: &mut Tick) {
        self.seconds += tick.dt;
        self.hero.update(wish, &mut self.world, assets, tick);
        let feet = self.hero.feet(&self.world);
        self.focus.x = feet.x + LEAD.x * self.hero.facing(&self.world);
        // It does not bob with each jump.
        if self.hero.character.is_grounded() || feet.y + LEAD.y > self.focus.y {
            self.focus.y = feet.y + LEAD.y;
        }
        if self.hero.character.is_grounded() {
            self.bridges.tread(feet, &mut self.world);
        }

        let map = self.world.map(self.map);
        if map.tile_class(map["Water"].tile(map.cell_at(feet - FEET))) == "water" {
            self.stage.go(Stage::Doused);
            self.curtain = Tween::new(0.0, 1.0, 0.3).delay(DOUSED_FOR - 0.3).then(0.0, 0.4);
            self.hero.set_alight(false, &mut self.world);
            self.world.play_effect(&assets.effects.splash, feet - FEET);
            self.world.camera.shake(5.0, 0.35);
            tick.audio.play(&assets.sounds.hiss).volume(0.3).pitch(1.5);
        }
    }

    fn rekindle(&mut self, assets: &Assets) {
        self.stage.go(Stage::Running);
        self.focus = self.checkpoint + LEAD;
        self.hero.set_alight(true, &mut self.world);
        self.world.teleport(self.hero.id, self.checkpoint - FEET);
        self.world.camera.teleport(self.focus);
        self.world.play_effect(&assets.effects.sparkle, self.checkpoint - FEET);
    }

    fn touch(&mut self, id: ObjectId, assets: &Assets, tick: &mut Tick) {
        let (world, Assets { effects, sounds, .. }) = (&mut self.world, assets);
        let Some(thing) = world.get_mut::<Thing>(id) else { return };
        let (thing, at) = (std::mem::replace(thing, Thing::Spent), world[id].position);
        match thing {
            Thing::Spark => {
                // They climb a pentatonic scale.
                let pitch = [1.0, 1.125, 1.25, 1.5, 1.667][self.sparks % 5];
                self.sparks += 1;
                world.remove(id);
                world.play_effect(&effects.sparkle, at);
                tick.audio.play(&sounds.spark).volume(0.2).pitch(pitch);
            }
            Thing::Lantern { kindles_bridge } => {
                self.checkpoint = at + vec2(0.0, self.lit_lantern.bounds().bottom());
                world[id].sprite = Some(self.lit_lantern.clone());
                world.add(light(64.0, EMBER.fade(0.5)).at(at).z(-0.2));
                world.play_effect(&effects.sparkle, at);
                tick.audio.play(&sounds.kindle).volume(0.3);
                if kindles_bridge {
                    self.bridges.kindle(world);
                }
            }
            Thing::Beacon => {
                self.stage.go(Stage::Finished);
                self.focus = at + vec2(0.0, 14.0);
                let swell = Tween::new(Vec2::ZERO, Vec2::ONE, 0.8).ease(Easing::BackOut);
                let fire = Object::new().at(at).z(-0.1).sprite(self.fire.clone());
                world.add(fire.effect(&effects.plume).scale_tween(swell.clone()));
                let halo = light(160.0, EMBER.fade(0.5)).z(-0.2);
                world.add(halo.at(at - vec2(0.0, 14.0)).scale_tween(swell));
                world.camera.shake(4.0, 0.6);
                tick.audio.play(&sounds.fanfare).volume(0.35);
            }
            Thing::Spent => {}
        }
    }

    /// Clouds drift, fireflies keep up, and night falls along the way.
    fn dress_the_sky(&mut self, tick: &Tick) {
        let eye = self.world.camera.position();
        self.world[self.fireflies].position = eye + vec2(0.0, 40.0);
        let map = self.world.map_mut(self.map);
        let way = eye.x / map.bounds().width;
        map["Clouds"].shift.x -= 2.0 * tick.dt;
        for layer in map.layers_mut().iter_mut().filter(|layer| layer.kind() == LayerKind::Image) {
            layer.tint = Color::WHITE.lerp(NIGHTFALL, way * way);
        }
        map["Sun"].tint = Color::WHITE.lerp(SUNSET, way);
        map["Sun"].shift.y = 26.0 * way;
    }
}
