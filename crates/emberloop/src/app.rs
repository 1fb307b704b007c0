//! A game that is ready to be started by any host.

use crate::{Config, Game, Result, ScriptedInput, Setup, Vec2};
use std::fmt;

pub(crate) type MakeGame = Box<dyn FnOnce(&mut Setup) -> Result<Box<dyn Game>>>;
pub(crate) type Autoplay = Box<dyn FnMut(&mut ScriptedInput)>;

/// A configuration and the function that makes the game. [`main!`](crate::main) builds one.
#[must_use]
pub struct App {
    pub(crate) config: Config,
    pub(crate) make: MakeGame,
    pub(crate) autoplay: Option<Autoplay>,
}

impl App {
    /// An app whose game `setup` makes, once the host knows its size and locale.
    pub fn new<G: Game>(
        config: Config,
        setup: impl FnOnce(&mut Setup) -> Result<G> + 'static,
    ) -> Self {
        let make: MakeGame = Box::new(|context| Ok(Box::new(setup(context)?)));
        Self { config, make, autoplay: None }
    }

    /// Gives the game a player for `--headless` runs. `script` is called before each tick, so it
    /// plays the same at any frame rate.
    pub fn autoplay(self, script: impl FnMut(&mut ScriptedInput) + 'static) -> Self {
        Self { autoplay: Some(Box::new(script)), ..self }
    }

    /// The game's configured size in logical pixels.
    pub fn size(&self) -> Vec2 {
        self.config.logical_size()
    }

    /// Plays the game in a window until it is closed, or as the run options say if the
    /// configuration asks for them. Warnings, and any error, go to standard error.
    #[cfg(process)]
    pub fn run(self) -> std::process::ExitCode {
        crate::launch::main(self)
    }
}

impl fmt::Debug for App {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("App").field("title", &self.config.title).finish_non_exhaustive()
    }
}

/// Declares a game's entry points, from the arguments of [`App::new`].
///
/// It defines `pub fn app() -> App`, which tests give to [`Headless`](crate::Headless), and, on the
/// desktop, `pub fn main() -> ExitCode`. In a one-file program that is all. In a library, which is
/// what the other hosts need, the binary is `fn main() -> ExitCode { my_game::main() }`.
#[macro_export]
macro_rules! main {
    ($config:expr, $setup:expr $(,)?) => {
        /// The game, for any host to start.
        pub fn app() -> $crate::App {
            $crate::App::new($config, $setup)
        }

        /// Plays the game on the desktop.
        #[cfg(not(any(target_arch = "wasm32", target_env = "ohos")))]
        pub fn main() -> ::std::process::ExitCode {
            app().run()
        }
    };
}
