//! The canvas and the renderers together, judged by their pixels.

mod batches;
mod compositing;
mod coverage;
#[cfg(feature = "flash")]
mod cutouts;
mod effects;
mod fades;
mod figures;
mod filtering;
#[cfg(feature = "flash")]
mod flash;
#[cfg(feature = "gpu")]
mod gpu;
mod hostile;
mod images;
mod layers;
mod paints;
mod paths;
mod random_calls;
mod screen;
mod shaders;
mod state;
mod text;
mod wrapping;

use emberloop_canvas::*;
use emberloop_core::math::{PI, TAU};
use emberloop_core::*;
use emberloop_render::*;

const CLEAR: [u8; 4] = [0; 4];
const BLACK: [u8; 4] = [0, 0, 0, 255];
const RED: [u8; 4] = [255, 0, 0, 255];
const GREEN: [u8; 4] = [0, 255, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];

/// A 100 by 100 canvas that cannot see the system's fonts.
fn blank() -> OffscreenCanvas {
    let mut canvas = OffscreenCanvas::new(100, 100).unwrap();
    canvas.set_system_fonts_enabled(false);
    canvas
}

fn picture(draw: impl FnOnce(&mut Canvas)) -> Image {
    let mut canvas = blank();
    draw(&mut canvas);
    canvas.to_image()
}

fn fill_all(canvas: &mut Canvas, style: impl Into<Style>) {
    canvas.set_fill_style(style);
    canvas.fill_rect(0.0, 0.0, 100.0, 100.0);
}

#[track_caller]
fn assert_near(found: [u8; 4], expected: [u8; 4], tolerance: u8) {
    let close = found.iter().zip(expected).all(|(a, b)| a.abs_diff(b) <= tolerance);
    assert!(close, "{found:?} is not within {tolerance} of {expected:?}");
}

/// The largest and the mean difference between premultiplied channels.
fn difference(a: &Image, b: &Image) -> (u8, f32) {
    let bytes = |image: &Image| -> Vec<u8> {
        image.pixmap().pixels().iter().flat_map(|p| p.to_le_bytes()).collect()
    };
    let errors: Vec<u8> = bytes(a).iter().zip(bytes(b)).map(|(a, b)| a.abs_diff(b)).collect();
    (
        *errors.iter().max().unwrap(),
        errors.iter().map(|&e| f32::from(e)).sum::<f32>() / errors.len() as f32,
    )
}

/// How many pixels have a premultiplied channel that differs by more than `tolerance`.
fn count_off(a: &Image, b: &Image, tolerance: u8) -> usize {
    let is_off = |(a, b): &(&u32, &u32)| {
        a.to_le_bytes().into_iter().zip(b.to_le_bytes()).any(|(a, b)| a.abs_diff(b) > tolerance)
    };
    a.pixmap().pixels().iter().zip(b.pixmap().pixels()).filter(is_off).count()
}

/// The sum of the alphas, in whole pixels.
fn area(image: &Image) -> f32 {
    image.pixmap().pixels().iter().map(|pixel| pixel >> 24).sum::<u32>() as f32 / 255.0
}

/// The box around every pixel that is at least half opaque.
fn ink(image: &Image) -> Rect {
    let points =
        (0..image.height() as i32).flat_map(|y| (0..image.width() as i32).map(move |x| (x, y)));
    let solid = points.filter(|&(x, y)| image.pixel(x, y)[3] >= 128);
    solid
        .map(|(x, y)| Rect::new(x as f32, y as f32, 1.0, 1.0))
        .reduce(Rect::union)
        .unwrap_or_default()
}

/// A screen as a host keeps it.
struct Screen {
    canvas: Canvas,
    setup: FrameSetup,
    changed: PixelRect,
    renderer: CpuRenderer,
    pixmap: Pixmap,
}

impl Screen {
    fn new(width: u32, height: u32, renderer: CpuRenderer) -> Self {
        let mut canvas = Canvas::new();
        canvas.set_text_provider(emberloop_text::default_provider());
        canvas.set_system_fonts_enabled(false);
        let setup = FrameSetup::new(width, height);
        Self { canvas, setup, changed: PixelRect::default(), renderer, pixmap: Pixmap::default() }
    }

    fn frame(&mut self, draw: impl FnOnce(&mut Canvas)) -> Image {
        self.canvas.begin_frame(self.setup);
        draw(&mut self.canvas);
        self.changed = self.renderer.render(self.canvas.display_list(), &mut self.pixmap);
        Image::from_pixmap(self.pixmap.clone())
    }
}
