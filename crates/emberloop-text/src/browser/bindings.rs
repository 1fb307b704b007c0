//! The few calls of a browser that text needs. Pages and workers both have them.

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// The global object, or its document.
    pub type Scope;
    #[wasm_bindgen(thread_local_v2, js_name = globalThis)]
    static GLOBAL: Scope;
    #[wasm_bindgen(method, getter)]
    fn document(this: &Scope) -> Option<Scope>;
    #[wasm_bindgen(method, getter)]
    fn fonts(this: &Scope) -> Option<FontFaceSet>;

    #[wasm_bindgen(js_namespace = Math)]
    pub fn random() -> f64;

    #[wasm_bindgen(js_name = Object)]
    pub type Options;
    #[wasm_bindgen(constructor, js_class = "Object")]
    pub fn new() -> Options;
    #[wasm_bindgen(method, setter = willReadFrequently)]
    pub fn set_will_read_frequently(this: &Options, value: bool);
    #[wasm_bindgen(method, setter)]
    pub fn set_weight(this: &Options, value: &str);
    #[wasm_bindgen(method, setter)]
    pub fn set_style(this: &Options, value: &str);

    pub type FontFace;
    #[wasm_bindgen(constructor, catch)]
    pub fn new(family: &str, file: &[u8], options: &Options) -> Result<FontFace, JsValue>;
    #[wasm_bindgen(method, getter)]
    pub fn status(this: &FontFace) -> String;

    pub type FontFaceSet;
    #[wasm_bindgen(method)]
    pub fn add(this: &FontFaceSet, face: &FontFace);
    #[wasm_bindgen(method)]
    pub fn delete(this: &FontFaceSet, face: &FontFace);
    #[wasm_bindgen(method, getter)]
    pub fn status(this: &FontFaceSet) -> String;

    pub type OffscreenCanvas;
    #[wasm_bindgen(constructor, catch)]
    pub fn new(width: u32, height: u32) -> Result<OffscreenCanvas, JsValue>;
    #[wasm_bindgen(method, js_name = getContext)]
    pub fn get_context(this: &OffscreenCanvas, kind: &str, options: &Options) -> Option<Context>;

    pub type Context;
    #[wasm_bindgen(method, setter)]
    pub fn set_font(this: &Context, value: &str);
    #[wasm_bindgen(method, setter)]
    pub fn set_lang(this: &Context, value: &str);
    #[wasm_bindgen(method, setter)]
    pub fn set_direction(this: &Context, value: &str);
    #[wasm_bindgen(method, setter = letterSpacing)]
    pub fn set_letter_spacing(this: &Context, value: &str);
    #[wasm_bindgen(method, setter = textAlign)]
    pub fn set_text_align(this: &Context, value: &str);
    #[wasm_bindgen(method, setter = textRendering)]
    pub fn set_text_rendering(this: &Context, value: &str);
    #[wasm_bindgen(method, setter = fillStyle)]
    pub fn set_fill_style(this: &Context, value: &str);
    #[wasm_bindgen(method)]
    pub fn scale(this: &Context, x: f64, y: f64);
    #[wasm_bindgen(method, js_name = clearRect)]
    pub fn clear_rect(this: &Context, x: f64, y: f64, width: f64, height: f64);
    #[wasm_bindgen(method, js_name = fillText)]
    pub fn fill_text(this: &Context, text: &str, x: f64, y: f64);
    #[wasm_bindgen(method, js_name = measureText)]
    pub fn measure_text(this: &Context, text: &str) -> TextMetrics;
    #[wasm_bindgen(method, catch, js_name = getImageData)]
    pub fn get_image_data(
        this: &Context,
        x: u32,
        y: u32,
        width: u32,
        height: u32,
    ) -> Result<ImageData, JsValue>;

    pub type ImageData;
    #[wasm_bindgen(method, getter)]
    pub fn data(this: &ImageData) -> Vec<u8>;

    pub type TextMetrics;
    #[wasm_bindgen(method, getter)]
    pub fn width(this: &TextMetrics) -> f64;
    #[wasm_bindgen(method, getter = actualBoundingBoxLeft)]
    pub fn left(this: &TextMetrics) -> f64;
    #[wasm_bindgen(method, getter = actualBoundingBoxRight)]
    pub fn right(this: &TextMetrics) -> f64;
    #[wasm_bindgen(method, getter = actualBoundingBoxAscent)]
    pub fn ascent(this: &TextMetrics) -> f64;
    #[wasm_bindgen(method, getter = actualBoundingBoxDescent)]
    pub fn descent(this: &TextMetrics) -> f64;
    #[wasm_bindgen(method, getter = fontBoundingBoxAscent)]
    pub fn font_ascent(this: &TextMetrics) -> Option<f64>;
    #[wasm_bindgen(method, getter = fontBoundingBoxDescent)]
    pub fn font_descent(this: &TextMetrics) -> Option<f64>;
}

/// The fonts of the page, or of the worker.
pub fn font_set() -> Option<FontFaceSet> {
    GLOBAL.with(|global| global.document().as_ref().unwrap_or(global).fonts())
}
