//! What a game implements.

use emberloop_canvas::Canvas;
use emberloop_core::{Frame, Result, StateHash, Tick};
use std::any::{Any, type_name};
use std::ops::{Deref, DerefMut};

/// A game: a state that ticks change and frames show.
pub trait Game: StateHash + Any {
    /// Is called once, when the assets that setup asked for have loaded and before the first tick:
    /// the place to build what is made from them. What it loads in turn is there for the first
    /// tick and frame. An error ends the game.
    fn start(&mut self, _setup: &mut Setup) -> Result<()> {
        Ok(())
    }

    /// Advances the game by one tick. For a run to be repeatable, it must depend on nothing but
    /// `self` and `tick`.
    fn update(&mut self, tick: &mut Tick);

    /// Draws the game on a cleared canvas, in logical pixels.
    fn draw(&self, canvas: &mut Canvas, frame: &Frame);

    /// Whether the picture may be changing, asked after each tick. While it is false the last
    /// picture stays on screen and ticks go on, which costs a battery almost nothing.
    fn needs_redraw(&self) -> bool {
        true
    }
}

/// The game as its own type. Panics if it has another, which is a mistake in a test or a script.
#[track_caller]
pub(crate) fn downcast<G: Game>(game: &dyn Game) -> &G {
    let Some(game) = (game as &dyn Any).downcast_ref() else {
        panic!("the game is not a {}", type_name::<G>())
    };
    game
}

#[track_caller]
pub(crate) fn downcast_mut<G: Game>(game: &mut dyn Game) -> &mut G {
    let Some(game) = (game as &mut dyn Any).downcast_mut() else {
        panic!("the game is not a {}", type_name::<G>())
    };
    game
}

/// What a game knows as it is made: tick 0, with the size, locale and random numbers.
///
/// Assets asked for with [`load`](Tick::load) as the game is made are all there from
/// [`Game::start`] on, and those asked for in `start` from the first tick on. If one cannot be
/// loaded, the game does not start, and the error names the file.
#[derive(Debug)]
pub struct Setup<'a>(pub(crate) &'a mut Tick);

impl Deref for Setup<'_> {
    type Target = Tick;

    fn deref(&self) -> &Tick {
        self.0
    }
}

impl DerefMut for Setup<'_> {
    fn deref_mut(&mut self) -> &mut Tick {
        self.0
    }
}
