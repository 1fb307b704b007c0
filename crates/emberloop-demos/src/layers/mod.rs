//! Three ways to draw less, each with a switch and its measured cost.

mod comets;
mod landscape;
mod meter;
mod panel;

use comets::Comets;
use emberloop::{App, prelude::*};
use landscape::Landscape;
use meter::Meter;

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
        let in_use = self.meter.choose(self.page, self.enabled, frame);
        canvas.scoped(|canvas| {
            canvas.begin_path();
            canvas.rect(STAGE.x, STAGE.y, STAGE.width, STAGE.height);
            canvas.clip();
            match self.page {
                Page::Stack => self.landscape.draw(canvas, self.scroll.at(frame), time, in_use),
                Page::Trails if in_use => self.comets.draw_over_last_frame(canvas, time, frame.dt),
                Page::Trails => self.comets.draw_from_scratch(canvas, time),
                Page::Partial => {
                    if in_use {
                        canvas.redraw_changes_only();
                    }
                    if in_use == self.enabled {
                        canvas.show_redrawn_areas();
                    }
                    self.landscape.draw(canvas, self.scroll.get(), time, true);
                }
            }
        });
        panel::draw(canvas, self.page, self.enabled, &self.meter);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use emberloop::{Headless, HeadlessOptions, Renderer};

    /// The demo on one page, once it has measured that.
    fn open(page: Page, enabled: bool, renderer: Renderer) -> Result<Headless, emberloop::Error> {
        let options = HeadlessOptions::new().fps(20.0).render_every_frame(true).renderer(renderer);
        let mut run = Headless::start(app(), options)?;
        run.input().tap(panel::tab(page as usize).center());
        run.advance(0.05)?;
        if !enabled {
            run.input().tap(panel::SWITCH.center());
        }
        run.advance(0.5)?;
        let game = run.game::<Layers>();
        assert_eq!((game.page, game.enabled), (page, enabled));
        Ok(run)
    }

    fn stage(run: &mut Headless) -> Vec<u8> {
        let (width, height) = (STAGE.width as i32, STAGE.height as i32);
        run.screenshot().get_image_data(0, 0, width, height).unwrap().data().to_vec()
    }

    #[test]
    fn caching_leaves_the_picture_as_it_is_and_both_costs_are_measured_unasked() {
        let [mut with, mut without] =
            [true, false].map(|enabled| open(Page::Stack, enabled, Renderer::Cpu).unwrap());
        assert!(with.game::<Layers>().meter.costs(Page::Stack).iter().all(Option::is_some));
        let (with, without) = (stage(&mut with), stage(&mut without));
        let errors = with.iter().zip(&without).map(|(a, b)| f32::from(a.abs_diff(*b)));
        let mean = errors.sum::<f32>() / with.len() as f32;
        assert!(mean <= 1.0, "they differ by {mean}");
    }

    #[test]
    fn partial_redraw_saves_pixels_and_tints_the_rest_on_either_renderer() {
        for renderer in [Renderer::Cpu, Renderer::Gpu] {
            let opened = [true, false].map(|enabled| open(Page::Partial, enabled, renderer));
            let [Ok(mut with), Ok(mut without)] = opened else {
                assert!(renderer == Renderer::Gpu && std::env::var_os("CI").is_none());
                return eprintln!("SKIPPED: there is no GPU");
            };
            let [off, on] = with.game::<Layers>().meter.costs(Page::Partial).map(Option::unwrap);
            assert!(off == 1.0 && (0.01..0.2).contains(&on), "{renderer:?}: {on} of {off}");
            // Without it every square is tinted, so the two match in those that are with it.
            let (with, without) = (stage(&mut with), stage(&mut without));
            let middles =
                (16..480).step_by(32).flat_map(|y| (16..480).step_by(32).map(move |x| (x, y)));
            let green = |(x, y): &(usize, usize)| 4 * (y * 480 + x) + 1;
            let tinted = Vec::from_iter(middles.filter(|at| with[green(at)] == without[green(at)]));
            assert!(tinted.len() > 3 && tinted.iter().all(|&(_, y)| y > 320), "{tinted:?}");
        }
    }
}
