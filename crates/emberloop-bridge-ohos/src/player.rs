//! Plays the bridge's commands and the package's own.

use crate::commands::Command;
use crate::effects::Effects;
use crate::text::{self, Style, from_words};
use crate::windows::Windows;
use emberloop_bridge::{BridgeError, Fault, NoGpu};
use emberloop_canvas::{Canvas, PixelRect, Pixmap};
use emberloop_core::{Color, StateHash, Vec2};
use emberloop_particles::ParticleSystem;

type Bridge = emberloop_bridge::Bridge<NoGpu>;

/// About what a letter or a particle adds to a display list.
const WORDS_PER_ITEM: usize = 12;

/// All that one script has in the engine.
pub(crate) struct Player {
    bridge: Bridge,
    pub effects: Effects,
    pub windows: Windows,
}

impl Player {
    pub fn new() -> Self {
        Self { bridge: Bridge::new(0), effects: Effects::default(), windows: Windows::default() }
    }

    /// Gives the answer to the last command that has one.
    pub fn play(&mut self, words: &[u32]) -> Result<Vec<u32>, BridgeError> {
        let (Self { bridge, effects, windows }, mut answer) = (self, Vec::new());
        let had_pixels = !bridge.is_empty();
        bridge.play_with(words, |bridge, number, rest| {
            obey(Command::read(number, rest)?, bridge, effects, windows, &mut answer)
        })?;
        if had_pixels && bridge.is_empty() {
            // That frees the renderer's caches.
            *bridge = Bridge::new(0);
        }
        Ok(answer)
    }

    pub fn show(&mut self) {
        self.windows.show_due(&mut self.bridge);
    }
}

fn obey(
    command: Command,
    bridge: &mut Bridge,
    effects: &mut Effects,
    windows: &mut Windows,
    answer: &mut Vec<u32>,
) -> Result<(), Fault> {
    use Command::*;
    match command {
        HardFillRect { x, y, width, height } => {
            let canvas = bridge.canvas(0)?;
            let (x, y, width, height) = on_pixels(canvas, x, y, width, height);
            canvas.fill_rect(x, y, width, height);
        }
        HardClearRect { x, y, width, height } => {
            let canvas = bridge.canvas(0)?;
            let (x, y, width, height) = on_pixels(canvas, x, y, width, height);
            canvas.clear_rect(x, y, width, height);
        }
        HardImage { image, sx, sy, sw, sh, x, y, width, height } => {
            let image = bridge.image(image)?.clone();
            let canvas = bridge.canvas(0)?;
            let area = on_pixels(canvas, x, y, width, height);
            canvas.draw_image_part(&image, (sx, sy, sw, sh), area);
        }
        Discard {} => bridge.canvas(0)?.discard_commands(),
        AllowFades {} => bridge.canvas(0)?.keep_previous_frame(),
        SetBgraRows { image, y, colors } => {
            let colors = Vec::from_iter(colors.iter().map(|it| it.swap_bytes().rotate_right(8)));
            bridge.set_rows(image, y, &colors)?;
        }
        SetFont { size, weight, is_italic, spacing, is_rtl, families } => {
            let families = from_words(families);
            Style { families, size, weight, is_italic, spacing, is_rtl }.apply(bridge.canvas(0)?);
        }
        DrawText { is_stroked, align, baseline, x, y, max_width, text } => {
            let canvas = bridge.canvas(WORDS_PER_ITEM * text.len())?;
            text::draw(canvas, &from_words(text), is_stroked, baseline, [align, x, y, max_width])?;
        }

        Show { window, surface } => windows.plan(window, surface),
        CancelShow { window } => windows.cancel(window),
        DropWindow { window } => drop(windows.open.remove(&window)),

        ReadSurface { surface, x, y, width, height } => {
            let sides = [x, y, x.saturating_add(width), y.saturating_add(height)];
            let [left, top, right, bottom] = sides.map(|side| side.min(1 << 20) as i32);
            *answer = bridge.read(surface, PixelRect::new(left, top, right, bottom))?.to_vec();
        }
        ReadImage { image } => {
            let pixels = bridge.image(image)?.pixmap().pixels().iter();
            *answer = pixels.map(|&it| u32::from_le_bytes(Pixmap::unpremultiply(it))).collect();
        }

        NewSystem { system, effect, x, y, dt, seed_low, seed_high } => {
            let seed = u64::from(seed_high) << 32 | u64::from(seed_low);
            effects.play([system, effect], Vec2::new(x, y), dt, seed)?;
        }
        PlaceSystem { system, x, y, rotation, scale, is_at_once } => {
            effects.with(system, |it| {
                it.set_rotation(rotation);
                it.set_scale((scale, scale));
                if is_at_once { it.teleport((x, y)) } else { it.set_position((x, y)) }
            });
        }
        TuneSystem { system, rate, tint } => {
            let [r, g, b, a] = tint.to_le_bytes();
            effects.with(system, |it| {
                it.set_rate_scale(rate);
                it.set_tint(Color::rgba8(r, g, b, a));
            });
        }
        StepSystem { system } => effects.step(system),
        StartSystem { system } => _ = effects.with(system, ParticleSystem::start),
        RestartSystem { system } => _ = effects.with(system, ParticleSystem::restart),
        StopSystem { system } => _ = effects.with(system, ParticleSystem::stop),
        ClearSystem { system } => _ = effects.with(system, ParticleSystem::clear),
        BurstSystem { system, count } => _ = effects.with(system, |it| it.burst(count)),
        DrawSystem { system, between } => {
            let draw = |it: &mut ParticleSystem| {
                bridge.canvas(WORDS_PER_ITEM * it.count()).map(|canvas| it.draw_at(canvas, between))
            };
            effects.with(system, draw).transpose()?;
        }
        CountSystem { system } => {
            *answer = effects.with(system, |it| vec![it.count() as u32, 0]).unwrap_or(vec![0, 1]);
        }
        ReadSystem { system } => {
            let places = |it: &mut ParticleSystem| {
                it.particles().flat_map(|it| it.position().to_array().map(f32::to_bits)).collect()
            };
            *answer = effects.with(system, places).unwrap_or_default();
        }
        HashSystem { system } => {
            let hash = effects.with(system, |it| it.state_hash()).unwrap_or(0);
            *answer = vec![hash as u32, (hash >> 32) as u32];
        }
        DropSystem { system } => effects.remove(system),
        DropEffect { effect } => drop(effects.loaded.remove(&effect)),
    }
    Ok(())
}

/// The pixels whose centres a rectangle holds, as drawing with no antialiasing picks them. Tiles
/// then meet with no seam at any density.
fn on_pixels(canvas: &Canvas, x: f32, y: f32, width: f32, height: f32) -> (f32, f32, f32, f32) {
    let [a, b, c, d, e, f] = canvas.get_transform().to_array();
    if b != 0.0 || c != 0.0 || a == 0.0 || d == 0.0 {
        return (x, y, width, height);
    }
    // The little extra gives one answer for an edge at half a pixel, however it was added up.
    let snap =
        |at: f32, scale: f32, shift: f32| ((at * scale + shift + 0.504).floor() - shift) / scale;
    let (left, top) = (snap(x, a, e), snap(y, d, f));
    (left, top, snap(x + width, a, e) - left, snap(y + height, d, f) - top)
}
