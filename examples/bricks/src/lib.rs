//! A brick-breaker. docs/tutorial.md goes through it.

use emberloop::prelude::*;
use emberloop::world::*;

const PADDLE: Vec2 = vec2(76.0, 14.0);
const BRICK: Vec2 = vec2(40.0, 18.0);
const SPEED: f32 = 380.0;
const ROWS: [u32; 6] = [0xff5d73, 0xff9f45, 0xffd84d, 0x5fe08b, 0x4cc9f0, 0xb18cff];

#[derive(StateHash)]
struct Brick {
    number: usize,
    hits_left: u32,
}

impl Behavior for Brick {}

#[derive(StateHash)]
struct Bricks {
    art: Asset<Atlas>,
    shards: Asset<Effect>,
    trail: Asset<Effect>,
    ping: Sound,
    world: World,
    paddle: ObjectId,
    ball: ObjectId,
    /// The walls, which are at the edges of the safe area.
    court: Rect,
    is_flying: bool,
    lives: u32,
    score: u32,
    best: u32,
}

impl Bricks {
    fn new(setup: &mut Setup) -> emberloop::Result<Self> {
        Ok(Self {
            art: setup.load("art.json"),
            shards: setup.load("shards.toml"),
            trail: setup.load("trail.toml"),
            ping: Sound::from_fn(0.3, |time| {
                0.3 * math::sin(math::TAU * 440.0 * time) * math::exp(-20.0 * time)
            }),
            world: World::new(),
            paddle: ObjectId::default(),
            ball: ObjectId::default(),
            court: setup.safe_area,
            is_flying: false,
            lives: 3,
            score: 0,
            best: setup.saves.get("best").unwrap_or(0),
        })
    }

    fn build_wall(&mut self) {
        for number in 0..48 {
            let body = Body::fixed(Shape::rect(BRICK.x, BRICK.y));
            let brick = Brick { number, hits_left: if number < 16 { 2 } else { 1 } };
            let sprite = Sprite::new(&self.art["brick"]);
            self.world.add(Object::new().sprite(sprite).body(body).behavior(brick));
        }
        self.place_bricks();
    }

    /// A wide court has the same bricks in fewer rows.
    fn place_bricks(&mut self) {
        let (court, step) = (self.court, BRICK + 3.0);
        let columns = [16, 12].into_iter().find(|n| *n as f32 * step.x < court.width).unwrap_or(8);
        let corner = vec2(
            court.center().x - (columns - 1) as f32 * step.x / 2.0,
            court.y + (court.height / 6.0).max(70.0),
        );
        for (id, number) in
            Vec::from_iter(self.world.all::<Brick>().map(|(id, it)| (id, it.number)))
        {
            let (column, row) = (number % columns, number / columns);
            self.world.teleport(id, corner + vec2(column as f32, row as f32) * step);
            if let Some(sprite) = &mut self.world[id].sprite {
                sprite.tint = Color::hex(ROWS[row]);
            }
        }
    }

    /// Fits the game to a screen that is new, turned or resized, and serves again.
    fn lay_out(&mut self, court: Rect) {
        (self.court, self.is_flying) = (court, false);
        // The floor is out of sight, so that a ball can be lost.
        self.world.physics_mut().set_bounds(Rect { height: court.height + 100.0, ..court });
        let foot = vec2(court.center().x, court.y + 0.9 * court.height);
        self.world.teleport(self.paddle, foot);
        self.world.teleport(self.ball, foot - vec2(0.0, 18.0));
        self.place_bricks();
    }

    fn steer(&mut self, tick: &Tick) {
        let x = &mut self.world[self.paddle].position.x;
        if let Some(pointer) = tick.input.pointer() {
            *x = math::approach(*x, pointer.position.x, 20.0, tick.dt);
        }
        *x += tick.input.direction().x * 420.0 * tick.dt;
        *x = x.max(self.court.x + PADDLE.x / 2.0).min(self.court.right() - PADDLE.x / 2.0);
    }

    fn aim(&mut self, direction: Vec2) {
        // A ball that flew level would never come down.
        let upright = direction.y.abs().max(0.3 * direction.length()).copysign(direction.y);
        // A low court leaves less time to react, so the ball is slower there.
        let speed = SPEED * (self.court.height / 600.0).sqrt();
        if let Some(mut ball) = self.world.body_mut(self.ball) {
            ball.set_velocity(vec2(direction.x, upright).normalize_or_zero() * speed);
        }
    }

    fn serve(&mut self, tick: &Tick) {
        self.world.teleport(self.ball, self.world[self.paddle].position - vec2(0.0, 18.0));
        self.is_flying = tick.input.tap().is_some() || tick.input.pressed(Key::Space);
        self.aim(if self.is_flying { vec2(0.4, -1.0) } else { Vec2::ZERO });
        if self.is_flying && self.lives == 0 {
            let left = Vec::from_iter(self.world.all::<Brick>().map(|(id, _)| id));
            left.into_iter().for_each(|id| _ = self.world.remove(id));
            (self.lives, self.score) = (3, 0);
        }
    }

    fn bounce(&mut self, tick: &mut Tick) {
        let position = self.world[self.ball].position;
        let mut direction = self.world.body(self.ball).map_or(Vec2::Y, |ball| ball.velocity());
        let contacts =
            self.world.contacts().iter().filter_map(|contact| contact.seen_from(self.ball));
        for other in
            Vec::from_iter(contacts.filter(|contact| contact.began).map(|contact| contact.other))
        {
            let pitch = 2.0 - 1.4 * position.y / tick.size.y;
            tick.audio.play(&self.ping).pitch(pitch).pan(position.x / tick.size.x - 0.5);
            if other == self.paddle {
                direction = vec2(position.x - self.world[other].position.x, -PADDLE.x / 3.0);
            }
            self.hit(other, tick);
        }
        self.aim(direction);
        if position.y > self.court.bottom() + 20.0 {
            (self.is_flying, self.lives) = (false, self.lives - 1);
            self.world.camera.shake(8.0, 0.3);
        }
    }

    fn hit(&mut self, id: ObjectId, tick: &mut Tick) {
        let Some(brick) = self.world.get_mut::<Brick>(id) else { return };
        brick.hits_left -= 1;
        let (is_broken, position) = (brick.hits_left == 0, self.world[id].position);
        let Some(sprite) = &mut self.world[id].sprite else { return };
        sprite.set_frame(&self.art["cracked"]);
        if is_broken {
            let tint = sprite.tint;
            self.world.play_effect(&self.shards, position).set_tint(tint);
            self.world.remove(id);
            self.score += 10;
            self.best = self.best.max(self.score);
            tick.saves.set("best", self.best);
        }
    }
}

impl Game for Bricks {
    fn start(&mut self, _: &mut Setup) -> emberloop::Result<()> {
        self.world.physics_mut().set_gravity(Vec2::ZERO);
        let paddle = Object::new().sprite(Sprite::new(&self.art["paddle"]));
        self.paddle = self.world.add(paddle.body(Body::kinematic(Shape::rect(PADDLE.x, PADDLE.y))));

        let body = Body::dynamic(Shape::circle(7.0)).restitution(1.0).friction(0.0).bullet();
        let ball = Object::new().sprite(Sprite::new(&self.art["ball"])).effect(&self.trail);
        self.ball = self.world.add(ball.body(body));
        self.lay_out(self.court);
        Ok(())
    }

    fn update(&mut self, tick: &mut Tick) {
        if tick.resized() {
            self.lay_out(tick.safe_area);
        }
        self.steer(tick);
        if !self.is_flying {
            self.serve(tick);
        }
        let is_ball_low = self.world[self.ball].position.y > self.court.center().y;
        if self.world.find::<Brick>().is_none() && is_ball_low {
            self.build_wall();
        }
        self.world.update(tick);
        if self.is_flying {
            self.bounce(tick);
        }
    }

    fn draw(&self, canvas: &mut Canvas, frame: &Frame) {
        let (size, court) = (frame.size, self.court);
        let sky = Gradient::linear(0.0, 0.0, 0.0, size.y).stop(0.0, "#1b1440").stop(1.0, "#080a1c");
        canvas.set_fill_style(sky);
        canvas.fill_rect(0.0, 0.0, size.x, size.y);
        self.world.draw(canvas, frame);
        // The walls show only where a notch keeps them from the screen's edges.
        canvas.set_stroke_style("#ffffff30");
        canvas.stroke_rect(court.x - 1.0, court.y - 1.0, court.width + 2.0, size.y + 2.0);

        canvas.set_fill_style("white");
        canvas.set_font(Font::new(18.0));
        canvas.fill_text(
            format!("{}   best {}", self.score, self.best),
            court.x + 14.0,
            court.y + 40.0,
        );
        for life in 0..self.lives {
            canvas.fill_circle((court.right() - 20.0 - 18.0 * life as f32, court.y + 34.0), 5.0);
        }
        if !self.is_flying {
            canvas.set_text_align(TextAlign::Center);
            let words =
                if self.lives == 0 { "Game over. Tap to play again" } else { "Tap to serve" };
            canvas.fill_text(words, court.center().x, court.y + 0.64 * court.height);
        }
    }
}

fn config() -> Config {
    let config = Config::from_manifest(include_bytes!("../emberloop.toml"));
    config.size(360, 600).viewport(ViewportMode::ExpandEitherWay).run_options(true)
}

/// Serves, and keeps a finger a little to one side of the ball.
fn play_well(input: &mut emberloop::ScriptedInput) {
    let game = input.game::<Bricks>();
    let side = 15.0 * math::sin(input.tick() as f32 / 70.0);
    let finger = game.world[game.ball].position + vec2(side, 0.0);
    match game.is_flying {
        true => input.touch(0, emberloop::PointerPhase::Move, finger),
        false if input.tick().is_multiple_of(2) => {
            input.touch(0, emberloop::PointerPhase::Up, finger)
        }
        false => input.tap(finger).touch(0, emberloop::PointerPhase::Down, finger),
    };
}

emberloop::main!(emberloop::App::new(config(), Bricks::new).autoplay(play_well));

#[cfg(test)]
mod tests;
