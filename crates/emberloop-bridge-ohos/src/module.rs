//! What ArkTS imports as `libemberloop.so`. `index.d.ts` in `packages/ohos/har` describes each function.
//!
//! Buffers are `ArrayBuffer`s and strings are read as UTF-16, since OpenHarmony measures a typed array
//! in bytes, and gives invalid UTF-8 for half of a surrogate pair.
#![expect(unsafe_code, reason = "a script's buffer is written in place")]
#![allow(clippy::missing_const_for_thread_local, reason = "it misses the `const` on this target")]

use crate::text::Style;
use crate::{Worker, effects};
use emberloop_canvas::{Canvas, Image};
use emberloop_core::Color;
use emberloop_particles::presets;
use emberloop_platform_ohos::{SharedWindow, hurry_this_thread, install_log};
use napi_derive_ohos::napi;
use napi_ohos::bindgen_prelude::{ArrayBuffer, Function, Utf16String};
use napi_ohos::{Env, Error, JsValue, Result, check_status, sys};
use std::cell::{OnceCell, RefCell};
use std::hash::Hasher;

thread_local! {
    /// Each of an app's workers is a script of its own, on a thread of its own.
    static WORKER: OnceCell<std::result::Result<Worker, String>> = const { OnceCell::new() };
    /// Text is measured here, so that the script does not wait for a frame to be drawn.
    static RULER: RefCell<Canvas> = RefCell::default();
}

fn with_worker<R>(work: impl FnOnce(&Worker) -> R) -> Result<R> {
    let start = || {
        install_log();
        Worker::start(hurry_this_thread)
    };
    WORKER.with(|it| it.get_or_init(start).as_ref().map(work).map_err(Error::from_reason))
}

fn text_of(text: &Utf16String) -> String {
    String::from_utf16_lossy(text)
}

fn words_of(buffer: &ArrayBuffer, length: u32) -> Result<Vec<u32>> {
    let bytes = buffer.get(..(length as usize).saturating_mul(4));
    bytes
        .map(bytemuck::pod_collect_to_vec)
        .ok_or_else(|| Error::from_reason("the buffer is too short"))
}

/// Writes as many words as fit.
fn write(buffer: ArrayBuffer, words: &[u32]) -> Result<()> {
    let (buffer, bytes) = (buffer.value(), bytemuck::cast_slice::<u32, u8>(words));
    let (mut start, mut room) = (std::ptr::null_mut(), 0);
    // SAFETY: the value belongs to the call that is running, and both pointers outlive this one.
    check_status!(unsafe {
        sys::napi_get_arraybuffer_info(buffer.env, buffer.value, &raw mut start, &raw mut room)
    })?;
    if !start.is_null() {
        // SAFETY: there is that much room, the script is waiting, and the view of it has gone.
        unsafe { bytes.as_ptr().copy_to_nonoverlapping(start.cast(), bytes.len().min(room)) };
    }
    Ok(())
}

#[napi(catch_unwind)]
fn submit(buffer: ArrayBuffer, length: u32, ends_frame: bool, wait_for: f64) -> Result<f64> {
    let words = words_of(&buffer, length)?;
    with_worker(|worker| {
        worker.submit(words, ends_frame);
        let done = worker.wait_for(wait_for as u64);
        let news = worker.take_news((buffer.len() / 8).saturating_sub(1));
        let pairs = news.iter().flat_map(|&(system, ticks)| [system, ticks]);
        let report = Vec::from_iter([news.len() as u32].into_iter().chain(pairs));
        write(buffer, &report).map(|()| done as f64)
    })?
}

#[napi(catch_unwind)]
fn progress() -> Result<f64> {
    with_worker(|worker| worker.wait_for(0) as f64)
}

#[napi(catch_unwind)]
fn ask(buffer: ArrayBuffer, length: u32, out: ArrayBuffer) -> Result<()> {
    let words = words_of(&buffer, length)?;
    write(out, &with_worker(|worker| worker.ask(words))?.map_err(Error::from_reason)?)
}

#[napi(catch_unwind)]
fn open_window(number: u32, surface_id: Utf16String) -> Result<()> {
    let id = text_of(&surface_id);
    let id = id.parse().map_err(|_| Error::from_reason(format!("{id:?} is no surface's id")))?;
    let window = SharedWindow::open(id).map_err(Error::from_reason)?;
    with_worker(|worker| worker.add_window(number, Box::new(move |pixmap| window.show(pixmap))))
}

#[napi(catch_unwind)]
fn measure(
    text: Utf16String,
    families: Utf16String,
    size: f64,
    weight: u32,
    is_italic: bool,
    spacing: f64,
) -> Vec<f64> {
    let (families, size, spacing) = (text_of(&families), size as f32, spacing as f32);
    let style = Style { families, size, weight, is_italic, spacing, is_rtl: false };
    RULER.with_borrow_mut(|ruler| style.measure(ruler, &text_of(&text))).map(f64::from).into()
}

#[napi(catch_unwind)]
fn add_font(file: ArrayBuffer) -> Result<String> {
    crate::text::add_font(&file).map_err(Error::from_reason)
}

#[napi(catch_unwind)]
fn parse_color(text: Utf16String) -> f64 {
    let color = text_of(&text).parse::<Color>();
    color.map_or(f64::NAN, |color| i32::from_le_bytes(color.to_rgba8()).into())
}

#[napi(catch_unwind)]
fn encode_png<'a>(
    env: &Env,
    width: u32,
    height: u32,
    rgba: ArrayBuffer,
) -> Result<ArrayBuffer<'a>> {
    let file = Image::from_rgba(width, height, &*rgba).and_then(|image| image.encode_png());
    ArrayBuffer::from_data(env, file.map_err(|error| Error::from_reason(error.to_string()))?)
}

#[napi(catch_unwind)]
fn digest(buffer: ArrayBuffer, length: u32) -> f64 {
    let mut hasher = rustc_hash::FxHasher::default();
    hasher.write(&buffer[..buffer.len().min(length as usize)]);
    (hasher.finish() >> 11) as f64
}

#[napi(catch_unwind)]
fn ballast<'a>(env: &Env, bytes: u32) -> Result<ArrayBuffer<'a>> {
    // Pages that are never touched take no memory.
    ArrayBuffer::from_data(env, vec![0; bytes.min(1 << 28) as usize])
}

#[napi(catch_unwind)]
fn preset(name: Utf16String) -> Result<String> {
    let name = text_of(&name);
    presets::source(&name).map(String::from).ok_or_else(|| {
        let names = Vec::from_iter(presets::names()).join(", ");
        Error::from_reason(format!("there is no preset \"{name}\"; there are {names}"))
    })
}

#[napi(catch_unwind)]
fn load_effect(
    number: u32,
    path: Utf16String,
    read: Function<String, Option<ArrayBuffer>>,
) -> Result<String> {
    let read = |path: &str| match read.call(path.into()).map_err(|error| error.to_string())? {
        Some(contents) => Ok(contents.to_vec()),
        None => Err("there is no such file in resources/rawfile".into()),
    };
    let (effect, warnings) = effects::load(&text_of(&path), read).map_err(Error::from_reason)?;
    with_worker(|worker| worker.add_effect(number, effect)).map(|()| warnings.join("\n"))
}
