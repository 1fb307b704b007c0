//! A game that is ready to be started by any host.

use crate::{Config, Game, ScriptedInput, Setup};
use emberloop_core::{Result, Vec2};
use std::fmt;

pub(crate) type MakeGame = Box<dyn Fn(&mut Setup) -> Result<Box<dyn Game>>>;
/// Makes the app of a name.
pub type ChooseApp = fn(&str) -> App;
pub(crate) type Autoplay = Box<dyn FnMut(&mut ScriptedInput)>;

/// A configuration and the function that makes the game. [`main!`](crate::main) builds one.
#[must_use]
pub struct App {
    pub(crate) config: Config,
    pub(crate) make: MakeGame,
    pub(crate) autoplay: Option<Autoplay>,
}

impl App {
    /// An app whose game `setup` makes, once the host knows its size and locale. Rewinding a
    /// replay calls it again.
    pub fn new<G: Game>(config: Config, setup: impl Fn(&mut Setup) -> Result<G> + 'static) -> Self {
        let make: MakeGame = Box::new(move |context| Ok(Box::new(setup(context)?)));
        let config = Config { program: std::any::type_name::<G>().into(), ..config };
        Self { config, make, autoplay: None }
    }

    /// The app of a name. Those of one library can share a type, so the name is part of its program.
    pub fn chosen(choose: ChooseApp, name: &str) -> Self {
        let mut app = choose(name);
        if !name.is_empty() {
            app.config.program += &format!(" {name}");
        }
        app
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
}

impl fmt::Debug for App {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("App").field("title", &self.config.title).finish_non_exhaustive()
    }
}

/// Declares a game's entry points on every host, from the arguments of [`App::new`] or from a
/// whole [`App`].
///
/// It defines `pub fn app() -> App`, which tests give to [`Headless`](crate::Headless), and
/// `pub fn main() -> ExitCode`. In a one-file program that is all. In a library, which is
/// what the other hosts need, the binary is `fn main() -> ExitCode { my_game::main() }`.
///
/// One library can hold several games or effects: `main!(by_name: |name| ...)` makes the `App` for
/// the name that a web page or an ArkUI page asks for. On the desktop the name is empty.
#[macro_export]
macro_rules! main {
    (by_name: $choose:expr $(,)?) => {
        /// The game, for any host to start.
        pub fn app() -> $crate::App {
            let choose: fn(&str) -> $crate::App = $choose;
            choose("")
        }

        $crate::entry_points!($choose);
    };
    ($config:expr, $setup:expr $(,)?) => {
        $crate::main!($crate::App::new($config, $setup));
    };
    ($app:expr $(,)?) => {
        /// The game, for any host to start.
        pub fn app() -> $crate::App {
            $app
        }

        $crate::entry_points!(|_| app());
    };
}
