//! Input that takes time.

use crate::Headless;
use emberloop_core::{Error, Key, PointerPhase, Result, Vec2};

/// Fingers that no script will name.
const FINGERS: [u32; 2] = [u32::MAX - 1, u32::MAX - 2];

impl Headless {
    /// Lets time pass until this many more ticks have run, with the frames that fall in it. While
    /// the game is hidden or paused, their time passes all the same.
    pub fn advance_ticks(&mut self, ticks: u64) -> Result<()> {
        let (goal, rate) =
            (self.ticks().saturating_add(ticks), f64::from(self.runner().tick_rate()));
        while self.ticks() < goal && !self.has_quit() {
            let end = (self.seconds() * rate + (goal - self.ticks()) as f64) / rate;
            // Sums of seconds round, which must not leave the end just short of a tick.
            let on_tick = (end * rate).round() / rate;
            self.advance(
                if (end - on_tick).abs() < 1e-7 { on_tick } else { end } - self.seconds(),
            )?;
            if !self.runner().is_ticking() {
                break;
            }
        }
        Ok(())
    }

    /// Touches and lifts a finger, and runs the tick that sees it. Positions are in logical pixels.
    pub fn tap(&mut self, position: impl Into<Vec2>) -> Result<()> {
        self.input().tap(position);
        self.advance_ticks(1)
    }

    /// Taps the middle of the line of text that says just this in the latest frame: of several, the
    /// one drawn last. If there is none, the error lists those that there are.
    pub fn tap_text(&mut self, text: &str) -> Result<()> {
        let lines = self.drawn_text();
        let Some(line) = lines.iter().rfind(|line| line.text == text) else {
            let texts = Vec::from_iter(lines.iter().map(|line| &line.text));
            return Err(Error::new(format!("nothing says {text:?}; the frame has {texts:?}")));
        };
        self.tap(line.bounds.center())
    }

    /// Writes the latest frame as a PNG file.
    pub fn save_screenshot(&mut self, path: impl AsRef<std::path::Path>) -> Result<()> {
        let path = path.as_ref();
        std::fs::write(path, self.screenshot().encode_png()?)
            .map_err(|cause| Error::new(format!("cannot write {}: {cause}", path.display())))
    }

    /// Holds a key down for `seconds`, and runs the tick that sees it let go.
    pub fn hold(&mut self, key: Key, seconds: f64) -> Result<()> {
        self.input().press(key);
        self.advance(seconds)?;
        self.input().release(key);
        self.advance_ticks(1)
    }

    /// Draws a finger evenly from one point to another in `seconds`, and runs the tick that sees it lift.
    pub fn drag(&mut self, from: impl Into<Vec2>, to: impl Into<Vec2>, seconds: f64) -> Result<()> {
        self.stroke(&[(from.into(), to.into())], seconds)
    }

    /// Moves two fingers, either side of `center`, from one distance apart to another in `seconds`.
    pub fn pinch(
        &mut self,
        center: impl Into<Vec2>,
        from: f32,
        to: f32,
        seconds: f64,
    ) -> Result<()> {
        let center = center.into();
        self.stroke(
            &[-0.5, 0.5].map(|side| (center + Vec2::X * side * from, center + Vec2::X * side * to)),
            seconds,
        )
    }

    fn stroke(&mut self, paths: &[(Vec2, Vec2)], seconds: f64) -> Result<()> {
        crate::config::within("a gesture's time in seconds", seconds, 0.0..=3600.0)?;
        let ticks = (seconds * f64::from(self.runner().tick_rate())).round().max(1.0) as u32;
        let moves = (1..=ticks).map(|tick| (PointerPhase::Move, tick as f32 / ticks as f32));
        for (phase, share) in
            [(PointerPhase::Down, 0.0)].into_iter().chain(moves).chain([(PointerPhase::Up, 1.0)])
        {
            for (finger, (from, to)) in FINGERS.into_iter().zip(paths) {
                self.input().touch(finger, phase, from.lerp(*to, share));
            }
            self.advance_ticks(1)?;
        }
        Ok(())
    }
}
