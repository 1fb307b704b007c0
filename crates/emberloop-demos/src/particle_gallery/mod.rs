//! The presets, a page each, and a page of as many particles as the device can take.

mod pages;
mod scenery;

use crate::language::Language;
use crate::split::Split;
use emberloop::{App, PointerPhase, Strings, prelude::*};
use pages::{Page, Show};

const NIGHT: Color = Color::hex(0x090b14);
/// The room that the tabs need, beside the stage or below it.
const ROOM: Vec2 = vec2(156.0, 140.0);
const TABLES: [(&str, &str); 2] =
    [("en", include_str!("en.ftl")), ("zh-CN", include_str!("zh-CN.ftl"))];

pub fn app() -> App {
    let config =
        Config::new("Particle gallery").size(480, 800).viewport(ViewportMode::ExpandEitherWay);
    App::new(config.background(NIGHT), |setup| Gallery::new(setup)).autoplay(|input| {
        // Two seconds a page, with a finger drawn across it in the second.
        let (page, beat) = ((input.tick() / 120) as usize, input.tick() % 120);
        let game = input.game::<Gallery>();
        let finger = game.split.stage.center() + vec2((beat as f32 - 92.5) * 4.0, 70.0);
        match beat {
            0 => input.tap(game.tab(page % Page::ALL.len()).center()),
            70 => input.touch(0, PointerPhase::Down, finger),
            71..115 => input.touch(0, PointerPhase::Move, finger),
            115 => input.touch(0, PointerPhase::Up, finger),
            _ => input,
        };
    })
}

#[derive(StateHash)]
struct Gallery {
    split: Split,
    show: Show,
    #[state_hash(skip)]
    strings: Strings,
}

impl Gallery {
    fn new(tick: &Tick) -> emberloop::Result<Self> {
        Ok(Self {
            split: Split::new(tick.size, tick.safe_area, ROOM),
            show: Show::new(Page::Fire)?,
            strings: Strings::from_sources(tick, &TABLES)?,
        })
    }

    fn tab(&self, index: usize) -> Rect {
        let (area, columns) =
            (self.split.controls.inflate(-5.0), if self.split.is_beside { 1 } else { 3 });
        let cell = area.size() / vec2(columns as f32, (Page::ALL.len() / columns) as f32);
        let corner =
            area.position() + cell * vec2((index % columns) as f32, (index / columns) as f32);
        Rect::from_corners(corner, corner + cell).inflate(-2.0)
    }

    /// The part of the stage that is clear of notches.
    fn clear_stage(&self, safe_area: Rect) -> Rect {
        self.split.stage.intersection(safe_area).unwrap_or(self.split.stage)
    }

    /// The stress page's buttons: each one's place, message and factor.
    fn buttons(&self, safe_area: Rect) -> impl Iterator<Item = (Rect, &'static str, f32)> + use<> {
        let stage = self.clear_stage(safe_area);
        let area =
            |x| Rect::from_center((stage.center().x + x, stage.bottom() - 42.0), (112.0, 44.0));
        let are_shown = self.show.page == Page::Stress;
        [(area(-64.0), "half", 0.5), (area(64.0), "double", 2.0)]
            .into_iter()
            .filter(move |_| are_shown)
    }

    fn chosen_page(&self, tick: &Tick) -> Option<Page> {
        let (count, current) = (Page::ALL.len(), self.show.page as usize);
        let tapped =
            tick.input.tap().and_then(|tap| (0..count).find(|&i| self.tab(i).contains(tap)));
        let next = tick.input.pressed(Key::Right).then_some((current + 1) % count);
        let previous = tick.input.pressed(Key::Left).then_some((current + count - 1) % count);
        tapped.or(next).or(previous).map(|index| Page::ALL[index])
    }

    fn draw_captions(&self, strings: &Strings, canvas: &mut Canvas, frame: &Frame) {
        let (key, area) = (self.show.page.key(), self.clear_stage(frame.safe_area).inflate(-18.0));
        canvas.set_fill_style("white");
        canvas.set_font(Font::new(26.0).bold());
        canvas.fill_text(strings.get(key), area.x, area.y + 24.0);
        canvas.set_font(Font::new(15.0));
        canvas.set_fill_style("#b9c2dd");
        canvas.fill_text(strings.get(&format!("{key}.hint")), area.x, area.y + 48.0);

        canvas.set_text_align(TextAlign::Right);
        let count = self.show.count();
        let text =
            strings.format("particles", &[("count", &count), ("digits", &with_commas(count))]);
        canvas.fill_text(text, area.right(), area.y + 22.0);
        if self.show.page == Page::Stress {
            let stats = frame.stats;
            let [update, draw] =
                [stats.update_time, stats.draw_time + stats.render_time].map(|s| s * 1e3);
            let cost = strings.format("cost", &[("update", &update), ("draw", &draw)]);
            canvas.fill_text(cost, area.right(), area.y + 48.0);
        }
    }

    fn draw_controls(&self, strings: &Strings, canvas: &mut Canvas, frame: &Frame) {
        self.split.fill_panel(canvas, NIGHT);
        canvas.set_font(Font::new(16.0).bold());
        canvas.set_text_align(TextAlign::Center);
        canvas.set_text_baseline(TextBaseline::Middle);
        let mut draw = |area: Rect, radius: f32, key, [fill, ink]: [&str; 2]| {
            canvas.set_fill_style(fill);
            canvas.fill_round_rect(area.x, area.y, area.width, area.height, radius);
            canvas.set_fill_style(ink);
            canvas.fill_text(strings.get(key), area.center().x, area.center().y);
        };
        for (index, page) in Page::ALL.into_iter().enumerate() {
            let colors = if page == self.show.page {
                ["#ff9d3c", "#201000"]
            } else {
                ["#181d30", "#b9c2dd"]
            };
            draw(self.tab(index), 9.0, page.key(), colors);
        }
        for (area, key, _) in self.buttons(frame.safe_area) {
            draw(area, 22.0, key, ["#232a45e0", "white"]);
        }
    }
}

impl Game for Gallery {
    fn update(&mut self, tick: &mut Tick) {
        self.split = Split::new(tick.size, tick.safe_area, ROOM);
        self.strings.update(tick);
        if let Some(page) = self.chosen_page(tick) {
            self.show = Show::new(page).expect("every page's effect is within the limits");
        }
        let mut pointer =
            tick.input.pointer().filter(|it| self.split.stage.contains(it.start)).copied();
        for (area, _, factor) in self.buttons(tick.safe_area) {
            pointer.take_if(|pointer| area.contains(pointer.position));
            if tick.input.tap().is_some_and(|tap| area.contains(tap)) {
                self.show.resize_crowd(factor);
            }
        }
        self.show.update(pointer, self.split.stage, tick);
    }

    fn draw(&self, canvas: &mut Canvas, frame: &Frame) {
        let strings = &self.strings;
        Language::named(strings.language()).supply_font(canvas);
        canvas.scoped(|canvas| {
            self.split.clip_to_stage(canvas);
            self.show.draw(self.split.stage, canvas, frame);
        });
        canvas.scoped(|canvas| self.draw_captions(strings, canvas, frame));
        canvas.scoped(|canvas| self.draw_controls(strings, canvas, frame));
    }
}

fn with_commas(number: usize) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", with_commas(number / 1000), number % 1000),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use emberloop::{Headless, HeadlessOptions};

    fn on_page(page: Page) -> Headless {
        let mut run = Headless::start(app(), HeadlessOptions::new()).unwrap();
        let tab = run.game::<Gallery>().tab(page as usize);
        run.input().tap(tab.center());
        run.step();
        run
    }

    #[test]
    fn every_page_opens_from_its_tab_and_answers_a_finger() {
        for page in Page::ALL {
            let [untouched, touched] = [false, true].map(|touch| {
                let mut run = on_page(page);
                for step in (0..20).filter(|_| touch) {
                    let phase = if step == 0 { PointerPhase::Down } else { PointerPhase::Move };
                    run.input().touch(0, phase, (200.0 + step as f32 * 3.0, 400.0));
                    run.step();
                }
                (run.ticks()..21).for_each(|_| run.step());
                let show = &run.game::<Gallery>().show;
                assert!(show.page == page && show.count() > 100, "{page:?}");
                run.screenshot().get_image_data(0, 100, 480, 500).unwrap()
            });
            assert!(untouched != touched, "{page:?}");
        }
    }

    #[test]
    fn the_stress_page_doubles_and_halves() {
        let mut run = on_page(Page::Stress);
        let buttons = Vec::from_iter(run.game::<Gallery>().buttons(run.safe_area()));
        let mut count_after = |button: Rect| {
            run.input().tap(button.center());
            (0..300).for_each(|_| run.step());
            run.game::<Gallery>().show.count() as f32
        };
        assert!((count_after(buttons[0].0) / 50_000.0 - 1.0).abs() < 0.02);
        assert!((count_after(buttons[1].0) / 100_000.0 - 1.0).abs() < 0.02);
    }
}
