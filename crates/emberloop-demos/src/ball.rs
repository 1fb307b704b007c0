//! A ball in a box: the loop, input and Canvas drawing on one page.

use crate::language::Language;
use emberloop::{App, prelude::*};

const RADIUS: f32 = 30.0;
const GRAVITY: Vec2 = vec2(0.0, 900.0);

pub fn app() -> App {
    let config = Config::new("Ball").size(360, 600).viewport(ViewportMode::ExpandEitherWay);
    App::new(config.background(Color::hex(0x0d1b2a)), |setup| Ok(Ball::new(setup))).autoplay(
        |input| {
            let (_, [pause, resume, reset]) = layout(input.safe_area());
            match input.tick() % 600 {
                330 => _ = input.tap(pause.center()),
                370 => _ = input.tap(resume.center()),
                560 => _ = input.tap(reset.center()),
                _ => {}
            }
        },
    )
}

/// The box and its three buttons, which are below it or, on a wide screen, beside it.
fn layout(safe_area: Rect) -> (Rect, [Rect; 3]) {
    let area = safe_area.inflate(-20.0);
    if area.width > area.height {
        let button = |row: f32| {
            Rect::from_center((area.right() - 50.0, area.center().y + 60.0 * row), (100.0, 48.0))
        };
        (
            Rect { width: area.width - 120.0, height: area.height - 12.0, ..area },
            [-1.0, 0.0, 1.0].map(button),
        )
    } else {
        let step = (area.width + 10.0) / 3.0;
        let button = |column: f32| {
            Rect::new(area.x + step * column, area.bottom() - 54.0, step - 10.0, 48.0)
        };
        (Rect { height: area.height - 80.0, ..area }, [0.0, 1.0, 2.0].map(button))
    }
}

#[derive(StateHash)]
struct Ball {
    position: Smooth<Vec2>,
    velocity: Vec2,
    paused: bool,
    #[state_hash(skip)]
    language: Language,
}

impl Ball {
    fn new(tick: &Tick) -> Self {
        Self {
            position: Smooth::new(layout(tick.safe_area).0.position() + 80.0),
            velocity: vec2(170.0, 0.0),
            paused: false,
            language: Language::of(tick),
        }
    }
}

impl Game for Ball {
    fn update(&mut self, tick: &mut Tick) {
        let (walls, [pause, resume, reset]) = layout(tick.safe_area);
        let room = walls.inflate(-RADIUS);
        self.language = Language::of(tick);
        if tick.resized() {
            self.position.teleport(room.clamp(self.position.get()));
        }
        match tick.input.tap() {
            Some(tap) if pause.contains(tap) => self.paused = true,
            Some(tap) if resume.contains(tap) => self.paused = false,
            Some(tap) if reset.contains(tap) => *self = Self::new(tick),
            _ => {}
        }
        if self.paused {
            return;
        }
        let (from, velocity) = (self.position.get(), self.velocity + GRAVITY * tick.dt);
        let to = from + (self.velocity + velocity) / 2.0 * tick.dt;
        // On an axis where it would pass a wall, it turns round as it was, and so loses no height.
        let hits_wall = to.cmpne(room.clamp(to));
        self.velocity = Vec2::select(hits_wall, -self.velocity, velocity);
        self.position.set(Vec2::select(hits_wall, from, to), tick);
    }

    fn draw(&self, canvas: &mut Canvas, frame: &Frame) {
        let (walls, [pause, resume, reset]) = layout(frame.safe_area);
        let paint = Gradient::linear(0.0, walls.y, 0.0, walls.bottom());
        canvas
            .set_fill_style(paint.stop(0.0, "#14283f").stop(0.85, "#234a6e").stop(1.0, "#33648f"));
        fill_rounded(canvas, Rect { height: walls.height + 12.0, ..walls });

        // `at` gives the position between two ticks, so the ball is smooth on any display.
        let Vec2 { x, y } = self.position.at(frame);
        let nearness = (y - walls.y) / walls.height;
        canvas.scoped(|canvas| {
            canvas.translate(x, walls.bottom() - 2.0);
            canvas.scale(1.0, 0.24);
            let shade = Color::BLACK.with_alpha(0.75 * nearness);
            canvas.fill_glows([Disc::new((0.0, 0.0), RADIUS * (1.1 + 0.6 * nearness), shade)]);
        });

        let skin = Gradient::radial(x - 10.0, y - 12.0, 2.0, x, y, RADIUS);
        canvas.set_fill_style(skin.stop(0.0, "#ffa3ad").stop(0.45, "#e94560").stop(1.0, "#7d1533"));
        canvas.fill_circle((x, y), RADIUS);
        canvas.fill_glows([Disc::new((x - 10.0, y - 12.0), 11.0, Color::WHITE)]);

        let language = self.language;
        language.supply_font(canvas);
        draw_button(canvas, pause, language.pick("Pause", "暂停"), !self.paused);
        draw_button(canvas, resume, language.pick("Resume", "继续"), self.paused);
        draw_button(canvas, reset, language.pick("Reset", "重置"), true);
    }
}

fn draw_button(canvas: &mut Canvas, area: Rect, label: &str, enabled: bool) {
    canvas.set_fill_style(if enabled { "#0077b6" } else { "#16293d" });
    fill_rounded(canvas, area);
    canvas.set_font(Font::new(16.0).bold());
    canvas.set_text_align(TextAlign::Center);
    canvas.set_text_baseline(TextBaseline::Middle);
    canvas.set_fill_style(if enabled { "white" } else { "#5c748c" });
    canvas.fill_text(label, area.center().x, area.center().y);
}

fn fill_rounded(canvas: &mut Canvas, area: Rect) {
    canvas.fill_round_rect(area.x, area.y, area.width, area.height, 12.0);
}

#[cfg(test)]
mod tests {
    use super::*;
    use emberloop::{Headless, HeadlessOptions};

    #[test]
    fn the_buttons_work_and_the_ball_bounces_on_inside_its_box() {
        let mut run = Headless::start(app(), HeadlessOptions::new()).unwrap();
        let (walls, [pause, resume, reset]) = layout(run.safe_area());
        let mut after = |button: Rect, ticks| {
            run.input().tap(button.center());
            let step = |_| {
                run.step();
                run.game::<Ball>().position.get()
            };
            (0..ticks).map(step).collect::<Vec<_>>()
        };
        let path = after(resume, 10_000);
        assert!(path.iter().all(|point| walls.inflate(0.01 - RADIUS).contains(*point)));
        assert!(path[9_800..].iter().any(|point| point.y < 102.0));
        assert_eq!(after(pause, 5), [path[9_999]; 5]);
        assert_ne!(after(resume, 5)[4], path[9_999]);
        assert_eq!(after(reset, 5), path[..5]);
    }
}
