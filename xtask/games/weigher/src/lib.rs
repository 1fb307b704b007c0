//! The linker drops what a game never calls, so this one calls on each feature that it has. It is
//! built to be weighed, and has no assets to run with.

use emberloop::prelude::*;
use emberloop::world::{Object, World};

#[derive(StateHash)]
struct Weigher {
    image: Asset<Image>,
    #[cfg(feature = "import")]
    sheet: Asset<emberloop::world::Atlas>,
    effect: Asset<Effect>,
    particles: Particles,
    world: World,
    #[cfg(feature = "shaders")]
    shader: Asset<emberloop::Shader>,
    #[cfg(feature = "ui")]
    ui: emberloop::ui::Ui,
}

#[cfg(feature = "ui")]
fn menu() -> emberloop::ui::Node {
    use emberloop::ui::*;
    let list = Node::list(99, 40.0, |row| Button::new(row.to_string()));
    Node::grid(2).child(Label::rich("Name")).child(TextField::new("")).child(list)
}

impl Game for Weigher {
    fn update(&mut self, tick: &mut Tick) {
        if let Some(tap) = tick.input.tap() {
            self.particles.play(&self.effect, tap);
            let object = Object::new().at(tap).color(Color::WHITE);
            #[cfg(feature = "physics")]
            let object =
                object.body(emberloop::world::Body::dynamic(emberloop::world::Shape::circle(9.0)));
            self.world.add(object);
            #[cfg(feature = "tilemap")]
            if let Some(map) = tick.load::<emberloop::world::TileMap>("map").get() {
                self.world.add_map(map);
            }
            #[cfg(feature = "strings")]
            std::hint::black_box(emberloop::Strings::load(tick, "strings", &["en"]).get("title"));
            #[cfg(feature = "http")]
            drop(tick.fetch(emberloop::http::Request::post("https://example.com").json(&1)));
            #[cfg(feature = "sound")]
            {
                let (sound, music) = (tick.load::<Sound>("sound"), tick.load::<Music>("music"));
                tick.audio.play(&sound);
                tick.audio.play(&music);
            }
        }
        #[cfg(feature = "ui")]
        self.ui.update(tick);
        self.world.update(tick);
        self.particles.update(tick);
    }

    fn draw(&self, canvas: &mut Canvas, frame: &Frame) {
        canvas.draw_image(&self.image, 0.0, 0.0);
        canvas.fill_text("Weigher", 20.0, 20.0);
        self.world.draw(canvas, frame);
        self.particles.draw(canvas, frame);
        #[cfg(feature = "ui")]
        self.ui.draw(canvas, frame);
        #[cfg(feature = "shaders")]
        canvas.apply_filter(&[emberloop::Filter::Shader(self.shader.with("depth", 4.0))]);
    }
}

fn config() -> Config {
    #[cfg(feature = "manifest")]
    return Config::from_manifest(include_bytes!("../emberloop.toml"));
    #[cfg(not(feature = "manifest"))]
    Config::new("Weigher")
}

emberloop::main!(config(), |setup| {
    Ok(Weigher {
        image: setup.load("image"),
        #[cfg(feature = "import")]
        sheet: setup.load("sheet"),
        effect: setup.load("effect"),
        particles: Particles::new(),
        world: World::new(),
        #[cfg(feature = "shaders")]
        shader: setup.load("shader"),
        #[cfg(feature = "ui")]
        ui: emberloop::ui::Ui::new(menu()),
    })
});
