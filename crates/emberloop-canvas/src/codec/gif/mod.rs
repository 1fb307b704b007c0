//! Writes a GIF as a run goes, in bounded memory.

mod palette;

use crate::Image;
use palette::{Palette, Rgb, UNCHANGED, rgb};
use std::io::{self, Write};

/// Viewers slow down anything faster.
const MAX_FPS: f64 = 50.0;
/// Frames wait until there are this many, or this many pixels, and then share a palette.
const SCENE_FRAMES: usize = 30;
const SCENE_PIXELS: usize = 16 << 20;
/// A pixel within this of the colour it was last written for is left alone.
const TOLERANCE: u8 = 3;

/// An animation that is being written.
// It is not generic over its writer, so that its loops are compiled here, with optimisation.
pub struct GifWriter {
    /// It starts when the first frame gives the size, and holds what is not yet written out.
    encoder: Option<gif::Encoder<Vec<u8>>>,
    /// Every nth frame of the run is kept, so motion stays even.
    stride: u64,
    frame_seconds: f64,
    scene: Vec<Image>,
    written: u64,
    /// The true colour that each pixel was last written for.
    shown: Vec<Option<Rgb>>,
}

impl GifWriter {
    /// For a run of `fps` frames a second.
    pub fn new(fps: f64) -> Self {
        let stride = (fps / MAX_FPS).ceil();
        Self {
            encoder: None,
            stride: stride as u64,
            frame_seconds: stride / fps,
            scene: Vec::new(),
            written: 0,
            shown: Vec::new(),
        }
    }

    /// Whether the frame of this number, counted from 0, should be pushed.
    pub fn wants(&self, index: u64) -> bool {
        index.is_multiple_of(self.stride)
    }

    /// Adds a frame of the same size as the first, and writes to `out` whatever is ready.
    pub fn push(&mut self, frame: Image, out: &mut dyn Write) -> io::Result<()> {
        let pixels = frame.pixmap().pixels().len();
        if self.encoder.is_none() {
            let (width, height) = (frame.width() as u16, frame.height() as u16);
            let mut encoder = gif::Encoder::new(Vec::new(), width, height, &[]).map_err(to_io)?;
            encoder.set_repeat(gif::Repeat::Infinite).map_err(to_io)?;
            (self.encoder, self.shown) = (Some(encoder), vec![None; pixels]);
        }
        self.scene.push(frame);
        let full = self.scene.len() >= SCENE_FRAMES || self.scene.len() * pixels >= SCENE_PIXELS;
        if full { self.write_scene(out) } else { Ok(()) }
    }

    /// Writes the rest. It fails if there was no frame.
    pub fn finish(mut self, out: &mut dyn Write) -> io::Result<()> {
        self.write_scene(out)?;
        let encoder = self.encoder.ok_or_else(|| io::Error::other("the run had no frames"))?;
        out.write_all(&encoder.into_inner().map_err(to_io)?)
    }

    fn write_scene(&mut self, out: &mut dyn Write) -> io::Result<()> {
        let Some(encoder) = &mut self.encoder else { return Ok(()) };
        let mut palette = Palette::of(&self.scene);
        for image in self.scene.drain(..) {
            let width = image.width() as usize;
            let pixels = image.pixmap().pixels().iter().zip(&mut self.shown).enumerate();
            let indices = pixels.map(|(at, (pixel, shown))| {
                let color = rgb(*pixel);
                if shown.is_some_and(|old| (0..3).all(|c| old[c].abs_diff(color[c]) <= TOLERANCE)) {
                    return UNCHANGED;
                }
                *shown = Some(color);
                palette.index(color, at % width, at / width)
            });
            let buffer = indices.collect();
            // Delays are whole hundredths. Rounding the times, not the gaps, keeps the total true.
            let hundredths =
                |frame: u64| (frame as f64 * self.frame_seconds * 100.0).round() as u64;
            let frame = gif::Frame {
                delay: (hundredths(self.written + 1) - hundredths(self.written)) as u16,
                dispose: gif::DisposalMethod::Keep,
                transparent: (self.written > 0).then_some(UNCHANGED),
                width: image.width() as u16,
                height: image.height() as u16,
                palette: Some(palette.to_bytes()),
                buffer,
                ..Default::default()
            };
            encoder.write_frame(&frame).map_err(to_io)?;
            out.write_all(&std::mem::take(encoder.get_mut()))?;
            self.written += 1;
        }
        Ok(())
    }
}

fn to_io(error: gif::EncodingError) -> io::Error {
    match error {
        gif::EncodingError::Io(error) => error,
        other => io::Error::other(other),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A dim gradient, with a small bright square that moves.
    fn picture(index: u64) -> Image {
        let pixel = |x: u64, y: u64| match x.wrapping_sub(index % 60) < 2 && y < 2 {
            true => [255, 215, 0, 255],
            false => [x as u8, y as u8, 90, 255],
        };
        let bytes: Vec<u8> = (0..64 * 64).flat_map(|at| pixel(at % 64, at / 64)).collect();
        Image::from_rgba(64, 64, bytes).unwrap()
    }

    #[test]
    fn a_gif_plays_back_the_run_in_its_own_time() {
        for (fps, stride) in [(24, 1), (50, 1), (60, 2), (144, 3)] {
            let (mut animation, mut bytes) = (GifWriter::new(fps as f64), Vec::new());
            for index in 0..fps * 2 {
                if animation.wants(index) {
                    animation.push(picture(index), &mut bytes).unwrap();
                }
            }
            animation.finish(&mut bytes).unwrap();

            let mut options = gif::DecodeOptions::new();
            options.set_color_output(gif::ColorOutput::RGBA);
            let mut decoder = options.read_info(&bytes[..]).unwrap();
            let (mut screen, mut hundredths, mut index) = (vec![[0; 4]; 64 * 64], 0, 0);
            while let Some(frame) = decoder.read_next_frame().unwrap() {
                let pixels = frame.buffer.as_chunks::<4>().0.iter().zip(&mut screen);
                pixels.filter(|(new, _)| new[3] != 0).for_each(|(new, old)| *old = *new);
                let truth = picture(index).pixmap().to_rgba();
                let worst =
                    screen.as_flattened().iter().zip(truth).map(|(a, b)| a.abs_diff(b)).max();
                assert!(worst < Some(12) && frame.delay >= 2, "off by {worst:?} at {fps} fps");
                (hundredths, index) = (hundredths + frame.delay, index + stride);
            }
            assert_eq!((hundredths, index), (200, fps * 2));
        }
    }
}
