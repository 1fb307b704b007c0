//! The character.

use super::art::Art;
use emberloop::particles::Effect;
use emberloop::prelude::*;
use emberloop::world::*;

const HEIGHT: f32 = 44.0;

/// What the character is doing, and so which clip it shows.
#[derive(Clone, Copy, Debug, PartialEq, StateHash)]
pub enum Action {
    Idle,
    Run,
    Jump,
    Fall,
    /// Taking the shock of a landing.
    Land,
}

/// The character's behavior.
#[derive(StateHash)]
pub struct Hero {
    pub machine: StateMachine<Action>,
    character: Character,
    faces_left: bool,
    clips: StateClips<Action>,
    #[state_hash(skip)]
    dust: Effect,
}

impl Hero {
    pub fn add(world: &mut World, art: &Art, feet: Vec2) -> emberloop::Result<ObjectId> {
        let clip = |name, fps| art.atlas.numbered_clip(name, fps);
        let clips = StateClips::new()
            .on(Action::Idle, clip("idle", 6.0)?)
            .on(Action::Run, clip("run", 18.0)?)
            .on(Action::Jump, clip("jump", 12.0)?)
            .on(Action::Fall, clip("fall", 12.0)?)
            .on(Action::Land, clip("land", 14.0)?.times(1))
            .then(Action::Idle);
        let character = Character::new().speed(220.0).jump_height(115.0);
        let hero = Self {
            machine: StateMachine::new(Action::Idle),
            character,
            faces_left: false,
            clips,
            dust: art.dust.clone(),
        };
        let object = Object::new().at(feet - vec2(0.0, HEIGHT / 2.0)).z(2.0).behavior(hero);
        let object = object.sprite(Sprite::new(art.atlas.frame("idle0")?));
        let id = world.add(object.body(Body::character(26.0, HEIGHT).mass(1.2)).draggable());
        world.add(Object::new().parent(id).at((0.0, -24.0)).z(-0.5).effect(&art.embers));
        Ok(id)
    }

    pub fn steer(&mut self, run: f32, jumps: bool) {
        self.faces_left = if run == 0.0 { self.faces_left } else { run < 0.0 };
        self.character.run(run);
        self.character.jump(jumps);
    }

    fn action(&self) -> Action {
        let velocity = self.character.velocity();
        match self.machine.state() {
            _ if !self.character.is_grounded() && velocity.y < -30.0 => Action::Jump,
            _ if !self.character.is_grounded() => Action::Fall,
            _ if velocity.x.abs() > 20.0 => Action::Run,
            Action::Fall | Action::Land => Action::Land,
            _ => Action::Idle,
        }
    }
}

impl Behavior for Hero {
    fn update(&mut self, me: ObjectId, world: &mut World, tick: &mut Tick) {
        if !world.is_dragged(me)
            && let Some(body) = world.body_mut(me)
        {
            self.character.update(body, tick);
            if self.character.just_jumped() || self.character.just_landed() {
                world.play_effect(&self.dust, world[me].position + vec2(0.0, HEIGHT / 2.0));
            }
        }
        let action = if world.is_dragged(me) { Action::Fall } else { self.action() };
        if action != self.machine.state() {
            self.machine.go(action);
        }
        if let Some(sprite) = &mut world[me].sprite {
            while self.clips.step(&mut self.machine, sprite, tick).is_some() {}
            sprite.flip_x = self.faces_left;
        }
    }
}
