//! What is on the glass: the toys to pick, the stick, the buttons and the title.

use super::Shared;
use super::art::{self, Toy};
use emberloop::prelude::*;
use emberloop::world::*;

#[derive(StateHash)]
pub struct Controls {
    pub pickers: [Button; 4],
    pub stick: Stick,
    pub jump: Button,
    pub menu: Button,
}

impl Controls {
    /// The height that they take at the foot of the safe area. An upright screen has two rows.
    pub fn height(is_tall: bool) -> f32 {
        if is_tall { 240.0 } else { 110.0 }
    }

    pub fn new(style: &WidgetStyle, is_tall: bool) -> Self {
        let (side, rise, thumb) = if is_tall { (80.0, 138.0, 108.0) } else { (68.0, 16.0, 80.0) };
        let picker = |toy: Toy| {
            let button = Button::new("").size(side, side).style(style);
            button.at(Anchor::BOTTOM, ((toy as i32 as f32 - 1.5) * (side + 10.0), -rise))
        };
        let jump = Button::new("").size(thumb, thumb).at(Anchor::BOTTOM_RIGHT, (-28.0, -10.0));
        let jump = jump.key(Key::Space).key(Key::Up).key(Key::W);
        let menu = Button::new("").size(104.0, 52.0).at(Anchor::TOP_RIGHT, (-14.0, 14.0));
        let stick = Stick::new().radius(0.46 * thumb).size(160.0, thumb + 20.0);
        Self {
            pickers: Toy::ALL.map(picker),
            stick: stick.at(Anchor::BOTTOM_LEFT, (0.0, 0.0)).with_keys().style(style),
            jump: jump.style(&style.clone().corner_radius(thumb / 2.0)),
            menu: menu.key(Key::Escape).style(style),
        }
    }

    pub fn draw(&self, chosen: Toy, shared: &Shared, canvas: &mut Canvas, frame: &Frame) {
        for (toy, picker) in Toy::ALL.into_iter().zip(&self.pickers) {
            picker.draw(canvas, frame);
            let rect = picker.rect(frame.safe_area);
            if let Ok(picture) = shared.art.atlas.frame(toy.name()) {
                let side = rect.width - 8.0;
                Sprite::new(picture).size(side, side).draw(canvas, rect.center(), -0.3);
            }
            if toy == chosen {
                canvas.begin_path();
                canvas.round_rect(rect.x, rect.y, rect.width, rect.height, 12.0);
                canvas.set_stroke_style(art::EMBER);
                canvas.set_line_width(3.0);
                canvas.stroke();
            }
        }
        let language = shared.language;
        language.supply_font(canvas);
        self.stick.draw(canvas, frame);
        language.draw_button(&self.jump, ["Jump", "跳跃"], canvas, frame);
        language.draw_button(&self.menu, ["Menu", "菜单"], canvas, frame);
        let Vec2 { x, y } = frame.safe_area.position() + 18.0;
        canvas.set_fill_style(Color::WHITE);
        canvas.set_font(Font::new(26.0).bold());
        canvas.fill_text(language.pick("Physics sandbox", "物理沙盒"), x, y + 22.0);
        canvas.set_fill_style(Color::WHITE.with_alpha(0.8));
        canvas.set_font(Font::new(18.0));
        let toys = language
            .pick("Tap to drop. Drag and fling anything.", "点击放下物体，样样都能拖动、抛出。");
        canvas.fill_text(toys, x, y + 50.0);
        canvas.fill_text(
            language.pick("Arrows to run, Space to jump.", "方向键奔跑，空格键跳跃。"),
            x,
            y + 74.0,
        );
    }
}
