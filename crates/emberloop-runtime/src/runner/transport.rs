//! A replay's controls: pause, step, speed and seek.

use super::{Runner, Simulation};
use crate::Replay;
use crate::app::MakeGame;
use emberloop_canvas::{Canvas, Font, TextAlign};
use emberloop_core::{Audio, AudioCommand, Color, Key, PointerPhase, Result, Transform, Vec2};
use emberloop_platform::{HostEvent, Screen};
use std::time::Duration;

/// The height of the strip at the bottom, and the room beside its bar, in the screen's own pixels.
const HEIGHT: f32 = 52.0;
const MARGIN: f32 = 12.0;
const JUMP_SECONDS: u64 = 5;
/// How long a frame may spend on seeking.
const SEEK_BUDGET: Duration = Duration::from_millis(30);

pub(super) struct Transport {
    replay: Replay,
    make: MakeGame,
    has_controls: bool,
    /// The tick that is being sought.
    goal: Option<u64>,
    is_scrubbing: bool,
    /// Once someone has used the controls, the end of the replay no longer closes it.
    pub is_held: bool,
}

impl Transport {
    pub fn new(replay: Replay, make: MakeGame, has_controls: bool) -> Self {
        Self { replay, make, has_controls, goal: None, is_scrubbing: false, is_held: false }
    }
}

impl Runner {
    /// Acts on input while a replay plays.
    pub(super) fn control_replay(&mut self, event: &HostEvent) {
        let Some(transport) = self.transport.as_mut().filter(|transport| transport.has_controls)
        else {
            return;
        };
        let (now, last) =
            (transport.goal.unwrap_or(self.simulation.ticks()), transport.replay.ticks());
        let jump = JUMP_SECONDS * u64::from(transport.replay.tick_rate());
        let (mut paused, mut scale, mut goal) =
            (self.paused, self.clock.time_scale(), transport.goal);
        match *event {
            HostEvent::Key { key, down: true } => match key {
                Key::Space => (paused, goal) = (!paused, if now == last { Some(0) } else { goal }),
                Key::Period => (paused, goal) = (true, Some(now + 1)),
                Key::Comma => (paused, goal) = (true, Some(now.saturating_sub(1))),
                Key::Right => goal = Some(now + jump),
                Key::Left => goal = Some(now.saturating_sub(jump)),
                Key::Home => goal = Some(0),
                Key::End => goal = Some(last),
                Key::Up => scale = (scale * 2.0).min(16.0),
                Key::Down => scale = (scale / 2.0).max(1.0 / 16.0),
                _ => return,
            },
            HostEvent::Pointer { phase, position, .. } => {
                let size = Vec2::new(self.surface.width as f32, self.surface.height as f32)
                    / self.surface.scale_factor;
                let at = position / self.surface.scale_factor;
                transport.is_scrubbing = match phase {
                    PointerPhase::Down => at.y > size.y - HEIGHT,
                    phase => transport.is_scrubbing && phase == PointerPhase::Move,
                };
                if !transport.is_scrubbing {
                    return;
                }
                goal = Some(
                    (f64::from((at.x - MARGIN) / (size.x - 2.0 * MARGIN)) * last as f64) as u64,
                );
            }
            _ => return,
        }
        (transport.goal, transport.is_held, self.stale) =
            (goal.map(|goal| goal.min(last)), true, true);
        self.set_time_scale(scale);
        self.set_paused(paused);
    }

    /// Works toward the tick that is sought, and gives whether there is one. Going back starts the
    /// game again, since a game cannot be copied.
    pub(super) fn seek(&mut self, screen: &dyn Screen) -> Result<bool> {
        let Some(transport) = &mut self.transport else { return Ok(false) };
        let Some(goal) = transport.goal else {
            if transport.is_held && self.simulation.is_over() && !self.paused {
                self.set_paused(true);
                self.stale = true;
            }
            return Ok(false);
        };
        if goal < self.simulation.ticks() {
            self.simulation = Simulation::replaying(&transport.replay, &transport.make)?;
            self.soundtrack.follow(
                &mut Vec::from(
                    [Audio::SOUNDS, Audio::MUSIC].map(|all| AudioCommand::StopGroup(all, 0.0)),
                ),
                0.0,
            );
            self.read_files_now();
        }
        let deadline = screen.stopwatch() + SEEK_BUDGET;
        while self.finish_loading()?
            && self.simulation.ticks() < goal
            && screen.stopwatch() < deadline
            && self.tick()
        {
            let commands = AudioCommand::queue(&mut self.simulation.latest_tick_mut().audio);
            commands.retain(
                |command| !matches!(command, AudioCommand::Play(playing) if !playing.settings.looping),
            );
        }
        if self.simulation.ticks() == goal || self.simulation.is_over() {
            self.transport.iter_mut().for_each(|transport| transport.goal = None);
        }
        self.clock.suspend();
        self.stale = true;
        Ok(true)
    }

    /// Whether a replay is playing, and will reach its end if left alone.
    pub fn is_replaying(&self) -> bool {
        self.transport.is_some() && self.is_ticking()
    }

    pub(super) fn has_replay_controls(&self) -> bool {
        self.transport.as_ref().is_some_and(|transport| transport.has_controls)
    }

    /// `scale` is the rendered pixels to one of the screen's own, and `size` is in the latter.
    pub(super) fn draw_replay_controls(&mut self, size: Vec2, scale: f32) {
        let Some(Transport { replay, goal, .. }) =
            self.transport.as_ref().filter(|transport| transport.has_controls)
        else {
            return;
        };
        let (tick, rate) = (self.simulation.ticks(), u64::from(replay.tick_rate()));
        let clock = |tick: u64| format!("{}:{:02}", tick / rate / 60, tick / rate % 60);
        let along =
            |tick: u64| (size.x - 2.0 * MARGIN) * tick as f32 / replay.ticks().max(1) as f32;
        let canvas: &mut Canvas = &mut self.canvas;
        canvas.begin_overlay(Transform::scale((scale, scale)));
        canvas.translate(0.0, size.y - HEIGHT);
        canvas.set_fill_style(Color::hex(0x05080f).with_alpha(0.8));
        canvas.fill_rect(0.0, 0.0, size.x, HEIGHT);
        for (color, until) in [("#ffffff30", replay.ticks().max(1)), ("#4cc9f0", tick)] {
            canvas.set_fill_style(color);
            canvas.fill_rect(MARGIN, 9.0, along(until), 4.0);
        }
        canvas.fill_circle((MARGIN + along(goal.unwrap_or(tick)), 11.0), 5.0);
        if let Some(divergence) = self.simulation.divergence() {
            canvas.set_fill_style("#ff4d6d");
            canvas.fill_rect(MARGIN + along(divergence.tick) - 1.0, 4.0, 2.0, 14.0);
        }
        canvas.set_font(Font::new(11.0));
        canvas.set_fill_style("#e8eef5");
        canvas.fill_text(
            format!("{} / {}   tick {tick}", clock(tick), clock(replay.ticks())),
            MARGIN,
            31.0,
        );
        canvas.set_text_align(TextAlign::Right);
        let speed =
            if self.paused { "paused".into() } else { format!("x{}", self.clock.time_scale()) };
        canvas.fill_text(speed, size.x - MARGIN, 31.0);
        canvas.set_text_align(TextAlign::Left);
        canvas.set_font(Font::new(9.5));
        canvas.set_fill_style("#8d9bb0");
        canvas.fill_text(
            "Space: pause    , and . : step    Left, Right: seek    Up, Down: speed",
            MARGIN,
            45.0,
        );
    }
}
