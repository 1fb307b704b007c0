//! A grid of pixels in the form that renderers use.

use crate::PixelRect;

/// Premultiplied sRGB pixels, row by row. A pixel's little-endian bytes are red, green, blue, alpha.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Pixmap {
    width: u32,
    height: u32,
    /// The rows, then one more and [`Self::PADDING`] pixels.
    padded: Vec<u32>,
}

impl Pixmap {
    /// The most pixels along one side.
    pub const MAX_SIDE: u32 = 16_384;
    /// The most pixels in all: 8192 by 8192, which is 256 MiB.
    pub const MAX_AREA: u64 = 1 << 26;
    /// Lets a kernel read a whole vector, and the row below, from any pixel.
    const PADDING: usize = 16;

    /// Whether this size is within the limits.
    pub fn fits(width: u32, height: u32) -> bool {
        width.max(height) <= Self::MAX_SIDE
            && u64::from(width) * u64::from(height) <= Self::MAX_AREA
    }

    /// A transparent pixmap.
    pub fn new(width: u32, height: u32) -> Self {
        let length = width as usize * (height as usize + 1) + Self::PADDING;
        Self { width, height, padded: vec![0; length] }
    }

    /// A pixmap from straight RGBA, row by row.
    pub(crate) fn from_straight(width: u32, height: u32, rgba: &[u8]) -> Self {
        let mut pixmap = Self::new(width, height);
        for (pixel, straight) in pixmap.pixels_mut().iter_mut().zip(rgba.as_chunks().0) {
            *pixel = Self::premultiply(*straight);
        }
        pixmap
    }

    /// The number of columns.
    #[inline]
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The number of rows.
    #[inline]
    pub fn height(&self) -> u32 {
        self.height
    }

    /// The whole area.
    pub fn bounds(&self) -> PixelRect {
        PixelRect::of_size(self.width, self.height)
    }

    /// Every pixel, row by row.
    pub fn pixels(&self) -> &[u32] {
        &self.padded[..self.width as usize * self.height as usize]
    }

    /// Every pixel, row by row.
    pub fn pixels_mut(&mut self) -> &mut [u32] {
        &mut self.padded[..self.width as usize * self.height as usize]
    }

    /// The pixels, followed by a spare row and 16 spare pixels.
    #[inline]
    pub fn padded(&self) -> &[u32] {
        &self.padded
    }

    /// [`padded`](Self::padded), to change. What the spare pixels hold never shows.
    pub fn padded_mut(&mut self) -> &mut [u32] {
        &mut self.padded
    }

    /// The pixel at (x, y), or transparent black outside.
    pub fn get(&self, x: i32, y: i32) -> u32 {
        let inside = (x as u32) < self.width && (y as u32) < self.height;
        if inside { self.padded[y as usize * self.width as usize + x as usize] } else { 0 }
    }

    /// Every pixel as straight RGBA bytes.
    pub fn to_rgba(&self) -> Vec<u8> {
        Vec::from_iter(self.pixels().iter().map(|&pixel| Self::unpremultiply(pixel)))
            .into_flattened()
    }

    /// A copy of half the width, half the height or both, rounded up. Each pixel is a mean.
    pub(crate) fn halved(&self, axes: [bool; 2]) -> Self {
        let [across, down] = axes.map(|is_halved| 1 + u32::from(is_halved));
        let mut half = Self::new(self.width.div_ceil(across), self.height.div_ceil(down));
        let (width, half_width) = (self.width.max(1) as usize, half.width.max(1) as usize);
        let mean = |four: [u32; 4]| {
            let sum = |shift: u32| four.iter().map(|p| p >> shift & 0x00ff_00ff).sum::<u32>();
            let quarter = |shift: u32| ((sum(shift) + 0x0002_0002) >> 2 & 0x00ff_00ff) << shift;
            quarter(0) | quarter(8)
        };
        let rows = self.pixels().chunks(width * down as usize);
        for (out, rows) in half.pixels_mut().chunks_mut(half_width).zip(rows) {
            let (upper, lower) = (&rows[..width], &rows[rows.len() - width..]);
            if across == 1 {
                let pairs = upper.iter().zip(lower);
                out.iter_mut().zip(pairs).for_each(|(out, (&a, &b))| *out = mean([a, a, b, b]));
                continue;
            }
            let (a, b) = (upper[width - 1], lower[width - 1]);
            out[half_width - 1] = mean([a, a, b, b]);
            let fours = upper.as_chunks().0.iter().zip(lower.as_chunks().0);
            out.iter_mut()
                .zip(fours)
                .for_each(|(out, (&[a, b], &[c, d]))| *out = mean([a, b, c, d]));
        }
        half
    }

    /// The pixel for straight RGBA.
    #[inline]
    pub fn premultiply(straight: [u8; 4]) -> u32 {
        let (pixel, alpha) = (u32::from_le_bytes(straight), u32::from(straight[3]));
        // Two channels at once, each divided by 255 with rounding.
        let scale = |pair: u32| {
            let product = pair * alpha + 0x0080_0080;
            (product + (product >> 8 & 0x00ff_00ff)) >> 8 & 0x00ff_00ff
        };
        scale(pixel & 0x00ff_00ff) | scale(pixel >> 8 & 0xff) << 8 | alpha << 24
    }

    /// The straight RGBA for a pixel.
    #[inline]
    pub fn unpremultiply(pixel: u32) -> [u8; 4] {
        match pixel.to_le_bytes() {
            [.., 0] => [0; 4],
            opaque @ [.., 255] => opaque,
            [r, g, b, a] => {
                let divide =
                    |c: u8| ((u32::from(c) * 255 + u32::from(a) / 2) / u32::from(a)).min(255);
                [divide(r) as u8, divide(g) as u8, divide(b) as u8, a]
            }
        }
    }
}

impl std::fmt::Debug for Pixmap {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "Pixmap({}x{})", self.width, self.height)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pixel_survives_being_read_and_written_back() {
        for alpha in 0..=255 {
            for channel in 0..=255 {
                let pixel = Pixmap::premultiply([channel, 255 - channel, channel, alpha]);
                let exact = (f32::from(channel) * f32::from(alpha) / 255.0).round();
                assert_eq!(pixel & 255, exact as u32);
                assert_eq!(Pixmap::premultiply(Pixmap::unpremultiply(pixel)), pixel);
            }
        }
    }
}
