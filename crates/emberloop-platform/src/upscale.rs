//! Copies a picture to a window's buffer, where the window system cannot scale it.

use emberloop_canvas::{PixelRect, Pixmap};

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

    /// The part of a `window` that can change when `area` of a picture does.
    pub fn reach(area: PixelRect, picture: &Pixmap, window: PixelRect) -> PixelRect {
        if picture.bounds() == window {
            return area;
        }
        let scale = |edge: i32, to: i32, from: u32| {
            (i64::from(edge) * i64::from(to) / i64::from(from)) as i32
        };
        let PixelRect { left, top, right, bottom } = area.inflate(1);
        let [left, right] = [left, right].map(|x| scale(x, window.right, picture.width()));
        let [top, bottom] = [top, bottom].map(|y| scale(y, window.bottom, picture.height()));
        PixelRect::new(left, top, right + 1, bottom + 1).intersect(window)
    }

    /// Fills `area` of `target`, whose rows are `width` pixels long.
    pub fn copy(&mut self, picture: &Pixmap, target: &mut [u32], width: usize, area: PixelRect) {
        let (source_width, source_height) = (picture.width() as usize, picture.height() as usize);
        let (height, smooth) = (target.len() / width, self.smooth);
        let columns = area.left as usize..area.right as usize;
        let lines = target
            .chunks_exact_mut(width)
            .enumerate()
            .take(area.bottom as usize)
            .skip(area.top as usize);
        let lines = lines.map(|(y, line)| (y, &mut line[columns.clone()]));
        if (source_width, source_height) == (width, height) {
            for (y, line) in lines {
                let source = &picture.pixels()[y * width + columns.start..];
                line.iter_mut().zip(source).for_each(|(to, from)| *to = to_window(*from));
            }
            return;
        }
        self.columns.clear();
        self.columns.extend(columns.clone().map(|x| tap(x, width, source_width, smooth)));
        self.rows.iter_mut().for_each(|(number, _)| *number = None);
        for (y, line) in lines {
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
            Upscaler::new(smooth).copy(
                &picture,
                &mut target,
                side,
                PixelRect::of_size(side as u32, side as u32),
            );
            target
        };
        assert_eq!(enlarge(true, 2), [0, 0x80_0000, 0, 0x80_0080]);
        assert_eq!(enlarge(false, 4)[..4], [0, 0, 0x80_0000, 0x80_0000]);
        assert_eq!(enlarge(true, 4)[..4], [0, 0x20_0000, 0x60_0000, 0x80_0000]);
        assert_eq!([7, 11, 15].map(|at| enlarge(true, 4)[at]), [0x80_0020, 0x80_0060, 0x80_0080]);
    }

    #[test]
    fn copying_the_reach_of_a_change_equals_copying_all() {
        let mut rng = emberloop_core::Rng::new(1);
        for round in 0..300 {
            let (mut picture, mut upscaler) = (Pixmap::new(9, 7), Upscaler::new(round % 2 == 0));
            let window = if round % 5 == 0 {
                picture.bounds()
            } else {
                PixelRect::new(0, 0, rng.range(5..40), rng.range(5..40))
            };
            let (mut part, width) = (vec![0; window.area() as usize], window.right as usize);
            let (x, y, mut whole) = (rng.range(0..9), rng.range(0..7), part.clone());
            picture.pixels_mut()[(9 * y + x) as usize] = u32::MAX;
            let reach = Upscaler::reach(PixelRect::new(x, y, x + 1, y + 1), &picture, window);
            upscaler.copy(&picture, &mut part, width, reach);
            upscaler.copy(&picture, &mut whole, width, window);
            assert_eq!(part, whole);
        }
    }
}
