//! Copies a picture to a window's buffer, where the window system cannot scale it.

use emberloop_canvas::Pixmap;

/// From a pixmap's opaque pixel to a window's `0x00RRGGBB`.
fn to_window(pixel: u32) -> u32 {
    pixel.swap_bytes() >> 8
}

/// Mixes `weight` 256ths of `b` into `a`, red and blue in one multiplication.
fn mix(a: u32, b: u32, weight: u32) -> u32 {
    let part = |mask: u32| (((a & mask) * (256 - weight) + (b & mask) * weight) >> 8) & mask;
    part(0x00ff_00ff) | part(0x0000_ff00)
}

/// The two source pixels that one target pixel lies between.
#[derive(Clone, Copy)]
struct Tap {
    first: usize,
    second: usize,
    weight: u32,
}

/// Stretches pictures over a buffer of `0x00RRGGBB` pixels.
pub struct Upscaler {
    smooth: bool,
    columns: Vec<Tap>,
    /// The two source rows in use, already widened, each with its number.
    rows: [(Option<usize>, Vec<u32>); 2],
}

impl Upscaler {
    /// If not `smooth`, it makes square pixels.
    pub fn new(smooth: bool) -> Self {
        Self { smooth, columns: Vec::new(), rows: Default::default() }
    }

    /// Fills `target`, whose rows are `width` pixels long.
    pub fn copy(&mut self, picture: &Pixmap, target: &mut [u32], width: usize) {
        let (source_width, source_height) = (picture.width() as usize, picture.height() as usize);
        let (height, smooth) = (target.len() / width, self.smooth);
        if (source_width, source_height) == (width, height) {
            return target
                .iter_mut()
                .zip(picture.pixels())
                .for_each(|(to, from)| *to = to_window(*from));
        }
        self.columns.clear();
        self.columns.extend((0..width).map(|x| tap(x, width, source_width, smooth)));
        self.rows.iter_mut().for_each(|(number, _)| *number = None);
        for (y, line) in target.chunks_exact_mut(width).enumerate() {
            let Tap { first, second, weight } = tap(y, height, source_height, smooth);
            for row in [first, second] {
                // Neighbouring rows differ in parity, so each has its own place.
                let (number, widened) = &mut self.rows[row % 2];
                if number.replace(row) != Some(row) {
                    let source = &picture.pixels()[row * source_width..][..source_width];
                    let sample = |tap: &Tap| {
                        to_window(mix(source[tap.first], source[tap.second], tap.weight))
                    };
                    widened.clear();
                    widened.extend(self.columns.iter().map(sample));
                }
            }
            let pairs = self.rows[first % 2].1.iter().zip(&self.rows[second % 2].1);
            line.iter_mut().zip(pairs).for_each(|(to, (a, b))| *to = mix(*a, *b, weight));
        }
    }
}

fn tap(index: usize, count: usize, source_count: usize, smooth: bool) -> Tap {
    // The middle of the target pixel, in 256ths of a source pixel.
    let middle = ((2 * index as u64 + 1) * source_count as u64 * 128 / count as u64) as usize;
    let position = if smooth { middle.saturating_sub(128) } else { middle & !255 };
    let first = position >> 8;
    Tap { first, second: (first + 1).min(source_count - 1), weight: position as u32 & 255 }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn red_stays_red_and_edges_are_smooth_or_sharp() {
        let mut picture = Pixmap::new(2, 2);
        picture.pixels_mut().copy_from_slice(&[0xff00_0000, 0xff00_0080, 0xff00_0000, 0xff80_0080]);
        let enlarge = |smooth, side: usize| {
            let mut target = vec![0; side * side];
            Upscaler::new(smooth).copy(&picture, &mut target, side);
            target
        };
        assert_eq!(enlarge(true, 2), [0, 0x80_0000, 0, 0x80_0080]);
        assert_eq!(enlarge(false, 4)[..4], [0, 0, 0x80_0000, 0x80_0000]);
        assert_eq!(enlarge(true, 4)[..4], [0, 0x20_0000, 0x60_0000, 0x80_0000]);
        assert_eq!([7, 11, 15].map(|at| enlarge(true, 4)[at]), [0x80_0020, 0x80_0060, 0x80_0080]);
    }
}
