//! The browser's date and time zone.

use emberloop_core::Moment;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    type Date;

    #[wasm_bindgen(constructor)]
    fn new() -> Date;

    #[wasm_bindgen(method, js_name = getTime)]
    fn millis(this: &Date) -> f64;

    #[wasm_bindgen(method, js_name = getTimezoneOffset)]
    fn minutes_behind_utc(this: &Date) -> f64;
}

/// What the device's clock reads.
pub fn now() -> Moment {
    let date = Date::new();
    Moment { millis: date.millis() as i64, offset: (date.minutes_behind_utc() * -60.0) as i32 }
}
