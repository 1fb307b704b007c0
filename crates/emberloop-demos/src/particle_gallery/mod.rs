//! The presets, a page each, and a page of as many particles as the device can take.

mod pages;
mod scenery;

use emberloop::{App, PointerPhase, prelude::*};
use pages::{Page, Show};

const SIZE: Vec2 = vec2(480.0, 800.0);
/// The part of the view that a page has; the tabs are below it.
const STAGE: Rect = Rect::new(0.0, 0.0, SIZE.x, 660.0);

pub fn app() -> App {
    let config = Config::new("Particle gallery").size(SIZE.x as u32, SIZE.y as u32);
    let config = config.background(Color::hex(0x090b14));
    App::new(config, |_| Ok(Gallery { show: Show::new(Page::Fire)? })).autoplay(|input| {
        // Two seconds a page, with a finger drawn across it in the second.
        let (page, beat) = ((input.tick() / 120) as usize, input.tick() % 120);
        let finger = vec2(150.0 + (beat as f32 - 70.0) * 4.0, 400.0);
        match beat {
            0 => input.tap(tab(page % Page::ALL.len()).center()),
            70 => input.touch(0, PointerPhase::Down, finger),
            71..115 => input.touch(0, PointerPhase::Move, finger),
            115 => input.touch(0, PointerPhase::Up, finger),
            _ => input,
        };
    })
}

fn tab(index: usize) -> Rect {
    let (column, row) = ((index % 3) as f32, (index / 3) as f32);
    Rect::new(8.0 + column * 156.0, STAGE.bottom() + 5.0 + row * 44.0, 152.0, 41.0)
}

#[derive(StateHash)]
struct Gallery {
    show: Show,
}

impl Gallery {
    fn chosen_page(&self, tick: &Tick) -> Option<Page> {
        let (count, current) = (Page::ALL.len(), self.show.page as usize);
        let tapped = tick.input.tap().and_then(|tap| (0..count).find(|&i| tab(i).contains(tap)));
        let next = tick.input.pressed(Key::Right).then_some((current + 1) % count);
        let previous = tick.input.pressed(Key::Left).then_some((current + count - 1) % count);
        tapped.or(next).or(previous).map(|index| Page::ALL[index])
    }

    fn draw_captions(&self, canvas: &mut Canvas, frame: &Frame) {
        let (title, hint) = self.show.page.caption();
        canvas.set_fill_style("white");
        canvas.set_font(Font::new(26.0).bold());
        canvas.fill_text(title, 18.0, 42.0);
        canvas.set_font(Font::new(14.0));
        canvas.set_fill_style("#b9c2dd");
        canvas.fill_text(hint, 18.0, 66.0);

        canvas.set_text_align(TextAlign::Right);
        let count = with_commas(self.show.count());
        canvas.fill_text(format!("{count} particles"), SIZE.x - 18.0, 40.0);
        if self.show.page == Page::Stress {
            let (stats, ms) = (frame.stats, 1000.0);
            let picture = (stats.draw_time + stats.render_time) * ms;
            let cost = format!("update {:.1} ms, draw {picture:.1} ms", stats.update_time * ms);
            canvas.fill_text(&cost, SIZE.x - 18.0, 66.0);
        }
    }

    fn draw_tabs(&self, canvas: &mut Canvas) {
        canvas.set_fill_style("#090b14");
        canvas.fill_rect(0.0, STAGE.bottom(), SIZE.x, SIZE.y - STAGE.bottom());
        canvas.set_font(Font::new(15.0).bold());
        canvas.set_text_align(TextAlign::Center);
        canvas.set_text_baseline(TextBaseline::Middle);
        for (index, page) in Page::ALL.into_iter().enumerate() {
            let (area, current) = (tab(index), page == self.show.page);
            canvas.set_fill_style(if current { "#ff9d3c" } else { "#181d30" });
            canvas.fill_round_rect(area.x, area.y, area.width, area.height, 9.0);
            canvas.set_fill_style(if current { "#201000" } else { "#b9c2dd" });
            canvas.fill_text(page.caption().0, area.center().x, area.center().y);
        }
    }
}

impl Game for Gallery {
    fn update(&mut self, tick: &mut Tick) {
        if let Some(page) = self.chosen_page(tick) {
            self.show = Show::new(page).expect("every page's effect is within the limits");
        }
        self.show.update(tick);
    }

    fn draw(&self, canvas: &mut Canvas, frame: &Frame) {
        canvas.scoped(|canvas| self.show.draw(canvas, frame));
        canvas.scoped(|canvas| self.draw_captions(canvas, frame));
        canvas.scoped(|canvas| self.draw_tabs(canvas));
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
        run.input().tap(tab(page as usize).center());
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
        let mut count_after = |button: Rect| {
            run.input().tap(button.center());
            (0..300).for_each(|_| run.step());
            run.game::<Gallery>().show.count() as f32
        };
        assert!((count_after(pages::FEWER) / 50_000.0 - 1.0).abs() < 0.02);
        assert!((count_after(pages::MORE) / 100_000.0 - 1.0).abs() < 0.02);
    }
}
