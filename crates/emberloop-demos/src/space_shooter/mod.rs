//! A whole arcade game. This file has its screens, `battle` its rules and `view` its looks.

mod autoplay;
mod battle;
mod effects;
mod field;
mod sounds;
#[cfg(test)]
mod tests;
mod view;

use crate::language::Language;
use battle::Battle;
use emberloop::{App, prelude::*};
use field::Field;
use sounds::Sounds;
use view::View;

const HIGH_SCORE: &str = "high_score";
/// The seconds for which game over ignores input, so that a late tap does not skip the score.
const GAME_OVER_GUARD: f32 = 0.7;

const NIGHT: Color = Color::hex(0x0d1b2a);
const CYAN: Color = Color::hex(0x00b4d8);
const BLUE: Color = Color::hex(0x0077b6);
const RED: Color = Color::hex(0xe94560);
const PURPLE: Color = Color::hex(0x533483);
const ORANGE: Color = Color::hex(0xff9800);
const GOLD: Color = Color::hex(0xffd700);
/// Purple is too dark to glow against the night, so its light is this.
const VIOLET: Color = Color::hex(0xb18cff);

/// The game, with its autoplay script.
pub fn app() -> App {
    let config = Config::new("Space Shooter")
        .id("com.example.space_shooter")
        .size(360, 600)
        .viewport(ViewportMode::ExpandEitherWay)
        .background(NIGHT)
        .max_render_scale(2.5);
    App::new(config, Shooter::new).autoplay(autoplay::play)
}

#[derive(Clone, Copy, Debug, PartialEq, StateHash)]
enum Screen {
    Menu,
    Play,
    Paused,
    GameOver,
}

#[derive(StateHash)]
struct Star {
    position: Smooth<Vec2>,
    speed: f32,
}

#[derive(StateHash)]
struct Shooter {
    screen: StateMachine<Screen>,
    battle: Battle,
    stars: Vec<Star>,
    /// The seconds flown, which stop while paused. All ambient animation follows them.
    flight: Smooth<f32>,
    high_score: u32,
    new_record: bool,
    focused: bool,
    #[state_hash(skip)]
    sounds: Sounds,
    #[state_hash(skip)]
    view: View,
}

impl Shooter {
    fn new(setup: &mut Setup) -> emberloop::Result<Self> {
        use Screen::*;
        let (area, rng) = (Field::of(setup).area, &mut setup.rng);
        let star = |_| Star { position: rng.point_in(area).into(), speed: rng.range(30.0..=130.0) };
        Ok(Self {
            screen: StateMachine::new(Menu)
                .allow(Menu, [Play])
                .allow(Play, [Paused, GameOver])
                .allow(Paused, [Play, Menu])
                .allow(GameOver, [Play, Menu]),
            stars: (0..100).map(star).collect(),
            battle: Battle::new(setup),
            flight: Smooth::new(0.0),
            high_score: setup.saves.get(HIGH_SCORE).unwrap_or(0),
            new_record: false,
            focused: true,
            sounds: Sounds::new(),
            view: View::new(setup)?,
        })
    }

    /// Runs the present screen for a tick, and gives the one to change to.
    fn update_screen(&mut self, screen: Screen, tick: &mut Tick) -> Option<Screen> {
        let input = &tick.input;
        // Only a fresh press counts: a finger that was already down does nothing.
        let presses = || input.pointers().iter().filter(|pointer| pointer.pressed);
        let pressed_on = |area: Rect| presses().any(|pointer| area.contains(pointer.start));
        let confirm =
            presses().next().is_some() || input.pressed(Key::Space) || input.pressed(Key::Enter);
        let back = input.pressed(Key::Escape) || input.pressed(Key::P);
        let looked_away = tick.hiding() || (self.focused && !tick.focused());
        match screen {
            Screen::Menu => confirm.then_some(Screen::Play),
            Screen::Play
                if back || looked_away || pressed_on(view::pause_button(tick.safe_area)) =>
            {
                Some(Screen::Paused)
            }
            Screen::Paused
                if pressed_on(view::quit_button(tick.safe_area)) || input.pressed(Key::Q) =>
            {
                Some(Screen::Menu)
            }
            Screen::Paused => (confirm || back).then_some(Screen::Play),
            Screen::GameOver if self.screen.elapsed() > GAME_OVER_GUARD && (confirm || back) => {
                Some(if back { Screen::Menu } else { Screen::Play })
            }
            Screen::Play | Screen::GameOver => {
                self.battle.update(tick);
                let (to_screen, width) = (self.battle.field.to_screen(), tick.size.x);
                let cues = self.battle.effects.cues.drain(..);
                self.sounds.play(
                    cues.map(|(cue, at)| (cue, to_screen.apply(at).x / width - 0.5)),
                    &mut tick.audio,
                );
                (screen == Screen::Play && self.battle.is_lost()).then_some(Screen::GameOver)
            }
        }
    }

    fn enter(&mut self, screen: Screen, tick: &mut Tick) {
        if matches!(screen, Screen::GameOver | Screen::Menu) {
            self.new_record = self.battle.score > self.high_score;
            self.high_score = self.high_score.max(self.battle.score);
        }
        // A player who is called away may never come back to finish the game.
        if self.battle.score > tick.saves.get(HIGH_SCORE).unwrap_or(0) {
            tick.saves.set(HIGH_SCORE, self.battle.score);
        }
        let resumed = self.screen.previous() == Some(Screen::Paused);
        if screen == Screen::Menu || (screen == Screen::Play && !resumed) {
            self.battle = Battle::new(tick);
        }
    }

    fn fly(&mut self, tick: &mut Tick) {
        self.flight.add(tick.dt, tick);
        let area = self.battle.field.area;
        for star in &mut self.stars {
            star.position.add(Vec2::Y * star.speed * tick.dt, tick);
            if star.position.get().y > area.bottom() + 8.0 {
                star.position.teleport(vec2(tick.rng.range(0.0..area.width), -8.0));
            }
        }
    }
}

/// A finger that pauses or resumes has worked a control, and does not go on to steer the ship.
fn capture_presses(tick: &mut Tick) {
    while let Some(&pointer) = tick.input.pointers().iter().find(|pointer| pointer.pressed) {
        tick.input.capture(pointer.id);
    }
}

impl Game for Shooter {
    fn update(&mut self, tick: &mut Tick) {
        if tick.resized() {
            let growth = self.battle.move_to(Field::of(tick));
            self.stars.iter_mut().for_each(|star| field::stretch(&mut star.position, growth));
        }
        while let Some(step) = self.screen.step(tick) {
            match step {
                StateStep::Enter(screen) => self.enter(screen, tick),
                StateStep::Update(screen) => {
                    if let Some(next) = self.update_screen(screen, tick) {
                        if [screen, next].contains(&Screen::Paused) {
                            capture_presses(tick);
                        }
                        self.screen.go(next);
                    }
                }
                StateStep::Exit(_) => {}
            }
        }
        if self.screen.state() != Screen::Paused {
            self.fly(tick);
        }
        self.focused = tick.focused();
        self.view.language = Language::of(tick);
    }

    fn draw(&self, canvas: &mut Canvas, frame: &Frame) {
        self.view.draw(self, canvas, frame);
    }

    fn needs_redraw(&self) -> bool {
        self.screen.state() != Screen::Paused || self.screen.elapsed() < view::FADE_TIME
    }
}
