//! The 255 colours that stand for a stretch of animation.

use crate::Image;
use std::collections::BTreeMap;

/// The index that leaves a pixel as it was.
pub(super) const UNCHANGED: u8 = 255;
const COLORS: usize = UNCHANGED as usize;
/// About how many pixels are looked at to choose the colours.
const SAMPLES: usize = 600_000;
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
            let samples = counts.iter().map(|(color, count)| (*color, (*count as f64).sqrt()));
            let mut clusters = vec![Cluster::new(samples.collect())];
            while colors.len() + clusters.len() < COLORS {
                clusters.sort_by(|a, b| a.error().total_cmp(&b.error()));
                let Some(worst) = clusters.pop_if(|worst| worst.samples.len() > 1) else { break };
                clusters.extend(worst.split());
            }
            colors.extend(clusters.iter().map(|cluster| cluster.mean.map(|c| c.round() as u8)));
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

/// Weighted colours that one entry of the palette stands for.
struct Cluster {
    samples: Vec<(Rgb, f64)>,
    mean: [f64; 3],
    /// The weighted squared distance from the mean, in each channel.
    spread: [f64; 3],
}

impl Cluster {
    fn new(samples: Vec<(Rgb, f64)>) -> Self {
        let sum = |term: &dyn Fn(Rgb) -> f64| {
            samples.iter().map(|(color, weight)| term(*color) * weight).sum::<f64>()
        };
        let weight = sum(&|_| 1.0);
        let mean = [0, 1, 2].map(|c| sum(&|color| color[c].into()) / weight);
        let spread = [0, 1, 2].map(|c| {
            sum(&|color| (f64::from(color[c]) - mean[c]) * (f64::from(color[c]) - mean[c]))
        });
        Self { samples, mean, spread }
    }

    fn error(&self) -> f64 {
        self.spread.iter().sum()
    }

    /// Cuts it at the mean of the channel in which it varies most.
    fn split(self) -> [Self; 2] {
        let channel =
            (0..3).max_by(|a, b| self.spread[*a].total_cmp(&self.spread[*b])).unwrap_or(0);
        let is_low = |(color, _): &(Rgb, f64)| f64::from(color[channel]) < self.mean[channel];
        let (low, high) = self.samples.iter().partition(|sample| is_low(sample));
        [low, high].map(Self::new)
    }
}
