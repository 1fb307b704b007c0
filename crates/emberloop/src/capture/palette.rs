//! The 255 colours that stand for a stretch of animation.

use crate::{Image, Rng};
use color_quant::NeuQuant;
use std::collections::BTreeMap;

/// The index that leaves a pixel as it was.
pub(super) const UNCHANGED: u8 = 255;
const COLORS: usize = UNCHANGED as usize;
/// About how many pixels are looked at to choose the colours.
const SAMPLES: usize = 300_000;
const BAYER: [[i32; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];

pub(super) type Rgb = [u8; 3];

pub(super) fn rgb(pixel: u32) -> Rgb {
    let [r, g, b, _] = pixel.to_le_bytes();
    [r, g, b]
}

pub(super) struct Palette {
    colors: Vec<Rgb>,
    /// Colours that flat areas are made of, which are kept exact and never dithered.
    exact: Vec<Rgb>,
    /// The nearest colour for each of 128 levels a channel, found when first needed.
    nearest: Vec<u8>,
}

impl Palette {
    pub fn of(frames: &[Image]) -> Self {
        let pixels = frames.iter().flat_map(|frame| frame.pixmap().pixels());
        let total: usize = frames.iter().map(|frame| frame.pixmap().pixels().len()).sum();
        let mut counts = BTreeMap::<Rgb, usize>::new();
        // An odd step does not keep to the same columns of an even width.
        let step = (total / SAMPLES) | 1;
        pixels.step_by(step).for_each(|pixel| *counts.entry(rgb(*pixel)).or_default() += 1);

        let few = counts.len() <= COLORS;
        let is_flat = |count: usize| few || count > total / step / 40;
        let exact: Vec<_> = counts.iter().filter(|(_, n)| is_flat(**n)).map(|(c, _)| *c).collect();
        let mut colors = exact.clone();
        if !few {
            // Weighing by the root of the count keeps small bright things from losing out to a sky.
            let weighted = counts
                .iter()
                .flat_map(|(&[r, g, b], n)| std::iter::repeat_n([r, g, b, 255], n.isqrt()));
            let mut samples: Vec<_> = weighted.collect();
            // The network learns gradually, and needs to see a small set several times.
            samples = samples.repeat((SAMPLES / 3).div_ceil(samples.len()));
            Rng::new(0).shuffle(&mut samples);
            let learnt = NeuQuant::new(1, COLORS - exact.len(), samples.as_flattened());
            colors.extend(learnt.color_map_rgb().as_chunks().0);
        }
        Self { colors, exact, nearest: vec![UNCHANGED; 1 << 21] }
    }

    /// The table as a GIF stores it, with room for [`UNCHANGED`].
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = self.colors.as_flattened().to_vec();
        bytes.resize(256 * 3, 0);
        bytes
    }

    /// The index for a pixel at (x, y). The dither is ordered, so it stands still between frames.
    pub fn index(&mut self, color: Rgb, x: usize, y: usize) -> u8 {
        if let Ok(index) = self.exact.binary_search(&color) {
            return index as u8;
        }
        let nudge = (BAYER[y % 4][x % 4] - 7) / 2;
        let color = color.map(|channel| (i32::from(channel) + nudge).clamp(0, 255) >> 1);
        let cell = &mut self.nearest[(color[0] << 14 | color[1] << 7 | color[2]) as usize];
        if *cell == UNCHANGED {
            let distance = |other: &Rgb| -> i32 {
                let gap = |channel: usize| color[channel] * 2 - i32::from(other[channel]);
                3 * gap(0).pow(2) + 4 * gap(1).pow(2) + 2 * gap(2).pow(2)
            };
            *cell = (0..UNCHANGED)
                .zip(&self.colors)
                .min_by_key(|(_, other)| distance(other))
                .map_or(0, |(i, _)| i);
        }
        *cell
    }
}
