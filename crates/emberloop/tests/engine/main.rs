//! The engine through its public API alone.

mod device;
mod fit;
#[cfg(feature = "gpu")]
mod gpu;
#[cfg(feature = "gpu")]
mod gpu_particles;
mod headless;
#[cfg(feature = "http")]
mod http;
#[cfg(feature = "import")]
mod import;
mod kit;
#[cfg(all(feature = "m4a", feature = "mp3", feature = "ogg"))]
mod m4a;
#[cfg(feature = "manifest")]
mod manifest;
#[cfg(all(feature = "tilemap", feature = "physics", feature = "gpu"))]
mod maps;
#[cfg(feature = "ui")]
mod menus;
#[cfg(all(feature = "mp3", feature = "ogg"))]
mod mixing;
mod pace;
#[cfg(feature = "import")]
mod reload;
mod replay;
mod saves;
#[cfg(all(feature = "mp3", feature = "ogg"))]
mod sound;
#[cfg(feature = "strings")]
mod strings;

use emberloop::{App, Headless, HeadlessOptions, prelude::*};
use std::rc::Rc;

/// A game that is a state and a closure, and draws nothing.
#[derive(StateHash)]
struct Scripted<S: StateHash> {
    state: S,
    #[state_hash(skip)]
    update: Update<S>,
}

type Update<S> = Rc<dyn Fn(&mut S, &mut Tick)>;

impl<S: StateHash + 'static> Game for Scripted<S> {
    fn update(&mut self, tick: &mut Tick) {
        (self.update)(&mut self.state, tick);
    }

    fn draw(&self, _: &mut Canvas, _: &Frame) {}
}

fn scripted<S: StateHash + 'static>(
    config: Config,
    setup: impl Fn(&mut Tick) -> S + 'static,
    update: impl Fn(&mut S, &mut Tick) + 'static,
) -> App {
    let update: Update<S> = Rc::new(update);
    App::new(config, move |tick| Ok(Scripted { state: setup(tick), update: update.clone() }))
}

fn start(app: App, options: HeadlessOptions) -> Headless {
    Headless::start(app, options).unwrap()
}

fn state<S: StateHash + 'static>(run: &Headless) -> &S {
    &run.game::<Scripted<S>>().state
}

/// Damages a file as chance does: changed, lost, doubled or cut off, or with an extreme number.
fn mutate(bytes: &[u8], rng: &mut Rng) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    for _ in 0..rng.range(1..4) {
        let at = rng.range(0..bytes.len());
        let end = (at + rng.range(1..24usize)).min(bytes.len());
        let digit = (at..bytes.len()).find(|at| bytes[*at].is_ascii_digit()).unwrap_or(at);
        match rng.range(0..8) {
            0 | 1 => bytes[at] = [0, 0x7f, 0xff, rng.next_u32() as u8][rng.range(0..4usize)],
            2 if at > 0 => _ = bytes.drain(at..end),
            3 => _ = bytes.splice(at..at, bytes[at..end].to_vec()),
            4 => bytes.truncate(at + 1),
            _ => {
                _ = bytes.splice(
                    digit..=digit,
                    rng.pick(&["-1", "0", "1e308", "99999", "1e-30", "NaN", "4294967296"])
                        .unwrap()
                        .bytes(),
                )
            }
        }
    }
    bytes
}
