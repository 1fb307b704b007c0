//! The list of demos, beside a live preview of the one that is selected.

use crate::DEMOS;
use crate::language::Language;
use emberloop::prelude::*;
use emberloop::{App, Headless, HeadlessOptions};
use std::cell::{Cell, RefCell};
use std::rc::Rc;

const EMBER: Color = Color::hex(0xff9800);
const TEXT: Color = Color::hex(0xeef3f9);
const FAINT: Color = Color::hex(0x8496ad);

/// The name and summary of each of [`DEMOS`].
const IN_CHINESE: [[&str; 2]; DEMOS.len()] = [
    ["太空射击", "完整的街机游戏：连击、道具和首领战"],
    ["平台跳跃", "Tiled 关卡：视差背景、斜坡和移动平台"],
    ["最后的火种", "完整的手机游戏：两千敌人、升级卡牌和商店"],
    ["小球", "盒子里的小球：最适合先读的简短示例"],
    ["烟花", "点击夜空：火箭、尾迹和噼啪作响的火花"],
    ["粒子展厅", "火焰、雨雪、3D 星系和压力测试"],
    ["海浪", "屏幕特效、自定义着色器和 GPU 火花"],
    ["图层", "图层缓存、拖尾和局部重绘，附实测耗时"],
    ["弹跳球", "一个球，三块平台，点一下就走"],
    ["触控", "各种手势，还有能捏合缩放的镜头"],
    ["物理沙盒", "刚体、关节、火花和一个奔跑的小人"],
];

/// The chooser, opening on demo number `first`. When the player picks one, it puts that demo's
/// number in `choice` and quits.
pub fn chooser(first: usize, choice: Rc<Cell<Option<usize>>>) -> App {
    let background = Color::hex(0x0a1220);
    let config = Config::new("Emberloop")
        .size(960, 620)
        .viewport(ViewportMode::ExpandEitherWay)
        .background(background);
    App::new(config, move |setup| {
        let (selected, locale) = (first.min(DEMOS.len() - 1), setup.locale().to_owned());
        let (highlight, choice) =
            (Smooth::new(Layout::new(setup.safe_area).row(selected)), choice.clone());
        Ok(Chooser {
            selected,
            highlight,
            choice,
            locale,
            language: Language::of(setup),
            preview: RefCell::new(None),
        })
    })
}

#[derive(StateHash)]
struct Chooser {
    selected: usize,
    highlight: Smooth<Rect>,
    #[state_hash(skip)]
    choice: Rc<Cell<Option<usize>>>,
    #[state_hash(skip)]
    locale: String,
    #[state_hash(skip)]
    language: Language,
    /// The preview is only presentation, so it runs on the frame's clock.
    #[state_hash(skip)]
    preview: RefCell<Option<Preview>>,
}

struct Preview {
    /// The demo's number, and the size in pixels that it was made for.
    key: (usize, Vec2),
    run: emberloop::Result<Headless>,
}

/// The list is beside the preview, or in two columns below it on an upright screen.
struct Layout {
    list: Rect,
    columns: usize,
    /// The summary is just below it.
    stage: Rect,
}

impl Layout {
    fn new(safe_area: Rect) -> Self {
        let Rect { x, y, width, height } = safe_area.inflate(-32.0);
        if width > height {
            let list = Rect::new(x, y + 96.0, 300.0, (height - 120.0).min(560.0));
            Self { list, columns: 1, stage: Rect::new(x + 332.0, y, width - 332.0, height - 64.0) }
        } else {
            let list = Rect::new(x, y + height - 330.0, width, 300.0);
            Self { list, columns: 2, stage: Rect::new(x, y + 96.0, width, height - 486.0) }
        }
    }

    fn row(&self, index: usize) -> Rect {
        let rows = DEMOS.len().div_ceil(self.columns);
        let cell = self.list.size() / vec2(self.columns as f32, rows as f32);
        let corner =
            self.list.position() + cell * vec2((index / rows) as f32, (index % rows) as f32);
        Rect::from_corners(corner, corner + cell - 2.0)
    }
}

impl Game for Chooser {
    fn update(&mut self, tick: &mut Tick) {
        let layout = Layout::new(tick.safe_area);
        self.language = Language::of(tick);
        let (input, count) = (&tick.input, DEMOS.len());
        let row_at = |point: Vec2| (0..count).find(|index| layout.row(*index).contains(point));
        let hovered = input.mouse_position().filter(|_| input.mouse_delta() != Vec2::ZERO);
        let pointed = input.tap().or(hovered).and_then(row_at);
        let down = usize::from(input.pressed(Key::Down) || input.wheel().y >= 20.0);
        let up = usize::from(input.pressed(Key::Up) || input.wheel().y <= -20.0);
        self.selected = pointed.unwrap_or((self.selected + count + down - up) % count);

        let tapped =
            input.tap().is_some_and(|tap| row_at(tap).is_some() || layout.stage.contains(tap));
        if tapped || input.pressed(Key::Enter) || input.pressed(Key::Space) {
            self.choice.set(Some(self.selected));
            tick.quit();
        } else if input.pressed(Key::Escape) {
            tick.quit();
        }
        let eased = math::approach(self.highlight.get(), layout.row(self.selected), 20.0, tick.dt);
        self.highlight.set(eased, tick);
    }

    fn draw(&self, canvas: &mut Canvas, frame: &Frame) {
        let (layout, language) = (Layout::new(frame.safe_area), self.language);
        language.supply_font(canvas);
        draw_heading(canvas, language, frame);
        let highlight = self.highlight.at(frame);
        let glow = Gradient::linear(highlight.x, 0.0, highlight.right(), 0.0);
        canvas.set_fill_style(
            glow.stop(0.0, EMBER.fade(0.22)).stop(1.0, Color::hex(0xe94560).fade(0.06)),
        );
        trace(canvas, highlight, 10.0);
        canvas.fill();
        canvas.set_fill_style(EMBER);
        trace(
            canvas,
            Rect::new(highlight.x, highlight.y + 10.0, 3.0, highlight.height - 20.0),
            1.5,
        );
        canvas.fill();
        canvas.set_text_baseline(TextBaseline::Middle);
        canvas.set_font(Font::new(21.0).bold());
        for (index, (demo, [chinese, _])) in DEMOS.iter().zip(IN_CHINESE).enumerate() {
            let row = layout.row(index);
            canvas.set_fill_style(if index == self.selected { Color::hex(0xffc266) } else { TEXT });
            canvas.fill_text(language.pick(demo.name, chinese), row.x + 18.0, row.center().y);
        }
        canvas.set_font(Font::new(18.0));
        canvas.set_fill_style(FAINT);
        let hint = language.pick(
            "Click or press Enter to play. Close a demo to come back.",
            "点击或按回车键开始，关闭演示即可返回。",
        );
        canvas.fill_text(hint, layout.list.x, frame.safe_area.bottom() - 28.0);
        canvas.set_fill_style(TEXT);
        let summary = language.pick(DEMOS[self.selected].summary, IN_CHINESE[self.selected][1]);
        canvas.fill_text(summary, layout.stage.x, layout.stage.bottom() + 26.0);
        self.draw_preview(layout.stage, canvas, frame);
    }
}

impl Chooser {
    fn draw_preview(&self, stage: Rect, canvas: &mut Canvas, frame: &Frame) {
        let ratio = canvas.pixel_ratio();
        let pixels = (stage.size() * ratio).floor().max(Vec2::ONE);
        let (key, mut slot) = ((self.selected, pixels), self.preview.borrow_mut());
        slot.take_if(|preview| preview.key != key);
        let preview =
            slot.get_or_insert_with(|| Preview { key, run: self.start_preview(pixels, ratio) });
        // A demo too heavy for this device slows down, and the list stays responsive.
        let seconds = f64::from(frame.dt).min(0.04);
        let picture = preview.run.as_mut().map_err(|error| error.clone()).and_then(|run| {
            run.advance(seconds)?;
            Ok(run.screenshot())
        });
        match picture {
            Ok(picture) => canvas.scoped(|canvas| {
                let size = picture.size() / ratio;
                let corner = ((stage.center() - size / 2.0) * ratio).round() / ratio;
                let area = Rect::from_corners(corner, corner + size);
                canvas.draw_image_scaled(&picture, area.x, area.y, area.width, area.height);
                canvas.set_line_width(4.0);
                canvas.set_stroke_style("#22344d");
                trace(canvas, area.inflate(1.0), 6.0);
                canvas.stroke();
            }),
            Err(error) => {
                _ = canvas.fill_text_wrapped(
                    error.to_string(),
                    stage.x,
                    stage.center().y,
                    stage.width,
                )
            }
        }
    }

    fn start_preview(&self, pixels: Vec2, ratio: f32) -> emberloop::Result<Headless> {
        // Each `advance` ends in a frame, and the preview needs no others.
        let options = HeadlessOptions::new().fps(0.1).autoplay(true).locale(&self.locale);
        let options =
            options.size(pixels.x as u32, pixels.y as u32).scale_factor(ratio.clamp(0.1, 16.0));
        Headless::start((DEMOS[self.selected].app)(), options)
    }
}

fn draw_heading(canvas: &mut Canvas, language: Language, frame: &Frame) {
    let corner = frame.safe_area.position();
    let (center, turn) =
        (corner + vec2(62.0, 68.0), (frame.time * 2.2 % f64::from(math::TAU)) as f32);
    canvas.scoped(|canvas| {
        canvas.set_global_composite_operation(Composite::Lighter);
        canvas.fill_glows([Disc::new(center, 64.0, Color::hex(0xe94560).fade(0.2))]);
        canvas.fill_glows((0..72).map(|index| {
            let age = index as f32 / 72.0;
            let color = Color::hex(0xffb640).lerp(Color::hex(0xe94560), (age * 1.6).min(1.0));
            let position = center + Vec2::from_angle(turn - age * 5.9) * 21.0;
            Disc::new(position, 10.0 - 6.0 * age, color.fade(0.6 - 0.5 * age))
        }));
    });
    canvas.set_font(Font::new(34.0).bold());
    canvas.set_fill_style(TEXT);
    canvas.fill_text("Emberloop", corner.x + 106.0, corner.y + 68.0);
    canvas.set_font(Font::new(18.0));
    canvas.set_fill_style(FAINT);
    canvas.fill_text(
        language.pick("A 2D game engine in Rust", "用 Rust 编写的 2D 游戏引擎"),
        corner.x + 108.0,
        corner.y + 94.0,
    );
}

fn trace(canvas: &mut Canvas, area: Rect, radius: f32) {
    canvas.begin_path();
    canvas.round_rect(area.x, area.y, area.width, area.height, radius);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_demo_is_picked_by_key_or_by_tap_and_escape_picks_none() {
        let pick = |act: fn(&mut emberloop::ScriptedInput)| {
            let choice = Rc::new(Cell::new(None));
            let mut run =
                Headless::start(chooser(0, choice.clone()), HeadlessOptions::new()).unwrap();
            act(&mut run.input());
            run.step();
            assert!(run.has_quit());
            choice.get()
        };
        assert_eq!(pick(|input| _ = input.press(Key::Up).press(Key::Enter)), Some(DEMOS.len() - 1));
        assert_eq!(pick(|input| _ = input.tap((100.0, 190.0))), Some(1));
        assert_eq!(pick(|input| _ = input.press(Key::Escape)), None);
    }
}
