//! Three ways to draw less, each with a switch and its measured cost.

mod comets;
mod landscape;
mod panel;

use comets::Comets;
use emberloop::{App, prelude::*};
use landscape::Landscape;
use panel::Meter;

const SIZE: Vec2 = vec2(480.0, 640.0);
/// The part of the screen above the panel.
const STAGE: Rect = Rect::new(0.0, 0.0, SIZE.x, 490.0);

pub fn app() -> App {
    let config = Config::new("Layers").size(SIZE.x as u32, SIZE.y as u32).background(Color::BLACK);
    App::new(config, |setup| Layers::new(&mut setup.rng)).autoplay(|input| {
        match input.tick() % 360 {
            20 | 60 | 140 | 180 | 260 | 300 => _ = input.tap(panel::SWITCH.center()),
            tick @ (0 | 120 | 240) if input.tick() > 0 => {
                _ = input.tap(panel::tab(tick as usize / 120).center())
            }
            _ => {}
        }
    })
}

#[derive(Clone, Copy, Debug, PartialEq, StateHash)]
enum Page {
    Stack,
    Trails,
    Partial,
}

impl Page {
    const ALL: [Self; 3] = [Self::Stack, Self::Trails, Self::Partial];
}

#[derive(StateHash)]
struct Layers {
    page: Page,
    /// Whether the page's technique is in use.
    enabled: bool,
    scroll: Smooth<f32>,
    landscape: Landscape,
    comets: Comets,
    #[state_hash(skip)]
    meter: Meter,
}

impl Layers {
    fn new(rng: &mut Rng) -> emberloop::Result<Self> {
        let (landscape, comets) = (Landscape::new(rng), Comets::new(rng)?);
        Ok(Self {
            page: Page::Stack,
            enabled: true,
            scroll: Smooth::new(0.0),
            landscape,
            comets,
            meter: Meter::default(),
        })
    }
}

impl Game for Layers {
    fn update(&mut self, tick: &mut Tick) {
        let tapped = |area: Rect| tick.input.tap().is_some_and(|tap| area.contains(tap));
        if let Some(index) = (0..Page::ALL.len()).find(|&index| tapped(panel::tab(index))) {
            (self.page, self.enabled) = (Page::ALL[index], true);
        }
        self.enabled ^= tapped(panel::SWITCH) || tick.input.pressed(Key::Space);
        if self.page == Page::Stack {
            let swing = 0.5 - 0.5 * math::cos((tick.time * 0.3 % f64::from(math::TAU)) as f32);
            let eased = math::approach(self.scroll.get(), swing * landscape::TRAVEL, 3.0, tick.dt);
            self.scroll.set(eased, tick);
        }
    }

    fn draw(&self, canvas: &mut Canvas, frame: &Frame) {
        // Every motion here repeats within this many seconds, which keeps the time exact in `f32`.
        let time = (frame.time % (200.0 * std::f64::consts::TAU)) as f32;
        canvas.scoped(|canvas| {
            canvas.begin_path();
            canvas.rect(STAGE.x, STAGE.y, STAGE.width, STAGE.height);
            canvas.clip();
            match self.page {
                Page::Stack => {
                    self.landscape.draw(canvas, self.scroll.at(frame), time, self.enabled)
                }
                Page::Trails if self.enabled => {
                    self.comets.draw_over_last_frame(canvas, time, frame.dt)
                }
                Page::Trails => self.comets.draw_from_scratch(canvas, time),
                Page::Partial => {
                    if self.enabled {
                        canvas.redraw_changes_only();
                    }
                    self.landscape.draw(canvas, self.scroll.get(), time, true);
                }
            }
        });
        self.meter.note(self.page, self.enabled, frame);
        panel::draw(canvas, self.page, self.enabled, &self.meter);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use emberloop::{Headless, HeadlessOptions};

    #[test]
    fn caching_and_partial_redraw_leave_the_picture_as_it_is() {
        for (page, tolerance) in [(0, 1.0), (2, 0.0)] {
            let [with, without] = [true, false].map(|enabled| {
                let options = HeadlessOptions::new().fps(10.0).render_every_frame(true);
                let mut run = Headless::start(app(), options).unwrap();
                run.input().tap(panel::tab(page).center());
                run.advance(0.1).unwrap();
                if !enabled {
                    run.input().tap(panel::SWITCH.center());
                }
                run.advance(0.3).unwrap();
                assert_eq!(
                    (run.game::<Layers>().page, run.game::<Layers>().enabled),
                    (Page::ALL[page], enabled)
                );
                run.screenshot()
                    .get_image_data(0, 0, STAGE.width as i32, STAGE.height as i32)
                    .unwrap()
            });
            let errors =
                with.data().iter().zip(without.data()).map(|(a, b)| f32::from(a.abs_diff(*b)));
            let mean = errors.sum::<f32>() / with.data().len() as f32;
            assert!(mean <= tolerance, "page {page} differs by {mean}");
        }
    }
}
