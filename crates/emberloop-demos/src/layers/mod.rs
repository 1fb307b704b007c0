//! Three ways to draw less, each with a switch and its measured cost.

mod comets;
mod landscape;
mod meter;
mod panel;

use crate::language::Language;
use crate::split::Split;
use comets::Comets;
use emberloop::{App, prelude::*};
use landscape::Landscape;
use meter::Meter;

pub fn app() -> App {
    let config = Config::new("Layers").size(480, 640).viewport(ViewportMode::ExpandEitherWay);
    App::new(config.background(Color::BLACK), |setup| Layers::new(setup)).autoplay(|input| {
        let split = &input.game::<Layers>().split;
        match input.tick() % 360 {
            20 | 60 | 140 | 180 | 260 | 300 => _ = input.tap(panel::switch(split).center()),
            tick @ (0 | 120 | 240) if input.tick() > 0 => {
                _ = input.tap(panel::tab(tick as usize / 120, split).center())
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
    split: Split,
    page: Page,
    /// Whether the page's technique is in use.
    enabled: bool,
    scroll: Smooth<f32>,
    landscape: Landscape,
    comets: Comets,
    #[state_hash(skip)]
    meter: Meter,
    #[state_hash(skip)]
    language: Language,
}

impl Layers {
    fn new(tick: &mut Tick) -> emberloop::Result<Self> {
        let split = Split::new(tick.size, tick.safe_area, panel::ROOM);
        let landscape = Landscape::new(tick.rng.next_u64(), split.stage);
        let comets = Comets::new(&mut tick.rng)?;
        Ok(Self {
            split,
            language: Language::of(tick),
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
        self.language = Language::of(tick);
        if tick.resized() {
            self.split = Split::new(tick.size, tick.safe_area, panel::ROOM);
            self.landscape.resize(self.split.stage);
        }
        let tapped = |area: Rect| tick.input.tap().is_some_and(|tap| area.contains(tap));
        if let Some(index) =
            (0..Page::ALL.len()).find(|&index| tapped(panel::tab(index, &self.split)))
        {
            (self.page, self.enabled) = (Page::ALL[index], true);
        }
        self.enabled ^= tapped(panel::switch(&self.split)) || tick.input.pressed(Key::Space);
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
            let stage = self.split.stage;
            self.split.clip_to_stage(canvas);
            match self.page {
                Page::Stack => self.landscape.draw(canvas, self.scroll.at(frame), time, in_use),
                Page::Trails if in_use => {
                    self.comets.draw_over_last_frame(canvas, stage, time, frame.dt)
                }
                Page::Trails => self.comets.draw_from_scratch(canvas, stage, time),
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
        panel::draw(canvas, self);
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
        let split = run.game::<Layers>().split;
        run.input().tap(panel::tab(page as usize, &split).center());
        run.advance(0.05)?;
        if !enabled {
            run.input().tap(panel::switch(&split).center());
        }
        run.advance(0.5)?;
        let game = run.game::<Layers>();
        assert_eq!((game.page, game.enabled), (page, enabled));
        Ok(run)
    }

    fn stage(run: &mut Headless) -> Vec<u8> {
        let stage = run.game::<Layers>().split.stage;
        let (width, height) = (stage.width as i32, stage.height as i32);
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
