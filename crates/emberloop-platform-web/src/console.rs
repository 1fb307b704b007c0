//! The browser's console as the log.

use emberloop_platform::Logger;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = console)]
    fn info(text: &str);
    #[wasm_bindgen(js_namespace = console)]
    fn warn(text: &str);
}

/// Sends warnings, and the engine's notes, to the console, unless there is a logger already.
pub fn install_logger() {
    static LOGGER: Logger =
        Logger(|level, text| if level <= log::Level::Warn { warn(text) } else { info(text) });
    LOGGER.install();
}
