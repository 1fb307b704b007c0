//! A game in a browser. The page's half, which `emberloop build web` writes, listens to the browser
//! and calls an `Engine`. Each game has a wasm instance of its own.

mod engine;
#[cfg(feature = "http")]
mod http;
mod store;
#[cfg(feature = "text-entry")]
mod typing;

use crate::app::ChooseApp;
use crate::runner::SharedRecorder;
use std::cell::{Cell, RefCell};
use wasm_bindgen::prelude::*;

/// Declares this host's entry points, for `main!`.
#[macro_export]
macro_rules! entry_points {
    ($choose:expr) => {
        /// Fails, since this host loads the library. It lets the whole project build for any target.
        pub fn main() -> ::std::process::ExitCode {
            $crate::host::not_a_program()
        }

        const _: () = {
            #[unsafe(no_mangle)]
            extern "C" fn emberloop_register() {
                $crate::host::web::register($choose);
            }
        };
    };
}

#[wasm_bindgen]
extern "C" {
    /// The page's half defines it around this instance. A panic's trap carries no message.
    #[wasm_bindgen(js_name = notePanic)]
    fn note_panic(text: &str, replay: Option<Vec<u8>>);
}

thread_local! {
    static MAKE_APP: Cell<Option<ChooseApp>> = const { Cell::new(None) };
    static RECORDER: RefCell<Option<SharedRecorder>> = const { RefCell::new(None) };
}

/// Tells the host how to make this module's games.
pub fn register(make: ChooseApp) {
    MAKE_APP.set(Some(make));
    emberloop_platform_web::install_logger();
    std::panic::set_hook(Box::new(|panic| {
        let replay =
            RECORDER.take().and_then(|recorder| Some(recorder.try_borrow().ok()?.bytes(None)));
        note_panic(&panic.to_string(), replay);
    }));
}
