//! Text fields that say what happens to them. Each is 200 by 40 pixels and 20 from the left. The
//! first three are 20, 70 and 120 from the top, and the last is 20 from the bottom.

use emberloop::{App, prelude::*, ui::*};

const FIELDS: [&str; 4] = ["name", "chat", "pin", "low"];

#[derive(StateHash)]
struct Form {
    ui: Ui,
    /// The latest word on each thing that is told when it changes.
    told: Vec<String>,
    #[state_hash(skip)]
    say: fn(&mut Tick, String),
}

pub fn app(say: fn(&mut Tick, String)) -> App {
    let config = Config::new("Form").size(300, 400).viewport(ViewportMode::Resize);
    App::new(config.run_options(true), move |_| {
        let sized = |field: TextField, id: &'static str| field.size(200.0, 40.0).id(id);
        let form = Node::column()
            .padding(20.0)
            .gap(10.0)
            .child(sized(TextField::new("Ann").max_length(8), "name"))
            .child(sized(TextField::new("").placeholder("Chat").stay_on_submit(), "chat"))
            .child(sized(TextField::new("").keyboard(Keyboard::Digits), "pin").font_size(12.0))
            .child(Node::spacer())
            .child(sized(TextField::new("low"), "low"));
        Ok(Form { ui: Ui::new(form), told: Vec::new(), say })
    })
}

impl Game for Form {
    fn update(&mut self, tick: &mut Tick) {
        let mut news =
            Vec::from_iter(tick.input.pressed_keys().map(|key| format!("key {}", key.code())));
        self.ui.update(tick);
        for id in FIELDS {
            if self.ui.submitted(id) {
                news.push(format!("sent {id}={}", self.ui[id].text()));
            }
        }
        if self.ui.submitted("chat") {
            self.ui["chat"].set_text("");
        }
        let edited = FIELDS.into_iter().find(|id| self.ui[*id].is_editing());
        let mut now = Vec::from(FIELDS.map(|id| format!("{id}={}", self.ui[id].text())));
        now.push(format!("editing {}", edited.unwrap_or("nothing")));
        now.push(format!("focused {}", tick.focused()));
        now.push(format!("height {}", tick.size.y));
        now.push(format!("low at {:.0}", self.ui["low"].rect().y));
        news.extend(now.iter().filter(|it| !self.told.contains(it)).cloned());
        self.told = now;
        news.into_iter().for_each(|text| (self.say)(tick, text));
    }

    fn draw(&self, canvas: &mut Canvas, frame: &Frame) {
        self.ui.draw(canvas, frame);
    }
}
