//! The panel that pauses the sandbox.

use super::art::NIGHT;
use super::{Play, Shared};
use emberloop::prelude::*;
use emberloop::world::*;

#[derive(StateHash)]
pub struct Menu {
    gravity: Slider,
    debug_view: Toggle,
    reset: Button,
    resume: Button,
}

impl Menu {
    pub fn new(shared: &Shared) -> Self {
        let style = &shared.art.style;
        let button =
            |x| Button::new("").size(172.0, 64.0).at(Anchor::CENTER, (x, 124.0)).style(style);
        let gravity = Slider::new(0.1..=2.0, shared.gravity).step(0.1).size(360.0, 44.0);
        let debug_view = Toggle::new("", shared.shows_debug_view).size(360.0, 44.0);
        Self {
            gravity: gravity.at(Anchor::CENTER, (0.0, -26.0)).style(style),
            debug_view: debug_view.at(Anchor::CENTER, (0.0, 42.0)).style(style),
            reset: button(-94.0).key(Key::R),
            resume: button(94.0).key(Key::Escape).key(Key::Enter),
        }
    }
}

impl Scene<Shared> for Menu {
    fn update(&mut self, shared: &mut Shared, tick: &mut Tick) -> Next<Shared> {
        self.gravity.update(tick);
        self.debug_view.update(tick);
        (shared.gravity, shared.shows_debug_view) = (self.gravity.value(), self.debug_view.is_on());
        if self.reset.update(tick)
            && let Ok(play) = Play::new(shared, tick)
        {
            let center = self.reset.rect(tick.safe_area).center();
            return Next::reset(play).with(Transition::iris(center, 0.6));
        }
        if self.resume.update(tick) {
            Next::pop().with(Transition::dissolve(0.15))
        } else {
            Next::stay()
        }
    }

    fn draw(&self, shared: &Shared, canvas: &mut Canvas, frame: &Frame) {
        canvas.set_fill_style(NIGHT.with_alpha(0.55));
        canvas.fill_rect(0.0, 0.0, frame.size.x, frame.size.y);
        let panel = Anchor::CENTER.place((450.0, 390.0), frame.safe_area);
        shared.art.panel.draw(canvas, panel);
        let Vec2 { x, y } = panel.center();
        canvas.set_fill_style(Color::WHITE);
        let language = shared.language;
        language.supply_font(canvas);
        canvas.set_font(Font::new(21.0).bold());
        canvas.set_text_baseline(TextBaseline::Middle);
        canvas.fill_text(language.pick("Gravity", "重力"), x - 180.0, y - 66.0);
        canvas.fill_text(language.pick("Debug view", "调试视图"), x - 180.0, y + 42.0);
        canvas.set_text_align(TextAlign::Right);
        canvas.fill_text(format!("×{:.1}", shared.gravity), x + 180.0, y - 66.0);
        canvas.set_text_align(TextAlign::Center);
        canvas.set_font(Font::new(34.0).bold());
        canvas.fill_text(language.pick("Paused", "已暂停"), x, y - 134.0);
        self.gravity.draw(canvas, frame);
        self.debug_view.draw(canvas, frame);
        language.draw_button(&self.reset, ["Reset", "重置"], canvas, frame);
        language.draw_button(&self.resume, ["Resume", "继续"], canvas, frame);
    }

    fn is_overlay(&self) -> bool {
        true
    }
}
