//! Gaussian blur, in a time that does not grow with its width: a wide one is done on a smaller copy.

use super::kernels::{Edges, MOST_TAPS, Taps, convolve, halve};
use emberloop_canvas::{PixelRect, Pixmap};
use emberloop_core::math;
use fearless_simd::Level;

/// A picture is halved for as long as that leaves its blur this wide. The first halving saves the most
/// time, and enlarging from it is the least to be seen.
const LEAST_SIGMA: f32 = 1.8;
const LEAST_SIGMA_AT_HALF: f32 = 1.25;

/// A blurred picture that is still to be enlarged.
pub(crate) struct Blurred {
    pub pixmap: Pixmap,
    /// The pixels of the source that it stands for, which are a whole multiple of its own.
    pub area: PixelRect,
}

/// How often a picture is halved for this blur.
pub(super) fn halvings(sigma: f32) -> u32 {
    ((sigma / LEAST_SIGMA) as u32).max(1).ilog2().max((sigma >= 2.0 * LEAST_SIGMA_AT_HALF).into())
}

/// Blurs `area` of a pixmap. A narrow blur is done in place. A wide one leaves the pixmap alone, and
/// gives a picture that has the `wanted` part.
pub(super) fn blur(
    level: Level,
    pixmap: &mut Pixmap,
    area: PixelRect,
    edges: Edges,
    sigma: f32,
    wanted: PixelRect,
) -> Option<Blurred> {
    let shift = halvings(sigma);
    // Halving blurs by ¾ of a pixel squared each time, and enlarging by a sixth of a small one.
    let (scaled, square) = (sigma / (1 << shift) as f32, 1.0 / (1 << (2 * shift)) as f32);
    let resampling = if shift > 0 { 0.25 + 1.0 / 6.0 - square / 6.0 } else { 0.0 };
    let taps = &gaussian(scaled * scaled - resampling);
    if shift == 0 {
        convolve(level, pixmap, area, edges, taps);
        return None;
    }
    let shrunk = |PixelRect { left, top, right, bottom }, shift: u32| {
        PixelRect::new(left >> shift, top >> shift, -(-right >> shift), -(-bottom >> shift))
    };
    // The outermost pixels of each copy hold only what lies beyond the area.
    let (mut small, mut held) = (None::<Pixmap>, area);
    for done in 1..=shift {
        let (source, within) = small.as_ref().map_or((&*pixmap, area), |s| (s, s.bounds()));
        let mut cells = shrunk(held, 1).inflate(2);
        if done == shift {
            let shown = shrunk(wanted.inflate(1 << (shift - 1)), shift);
            cells = cells.intersect(shown.inflate(taps.reach as i32)).union(shown);
        }
        let corner =
            [2 * cells.left + within.left - held.left, 2 * cells.top + within.top - held.top];
        let mut half = Pixmap::new(cells.width(), cells.height());
        halve(level, source, within, edges, corner, &mut half);
        (small, held) = (Some(half), cells);
    }
    let mut pixmap = small?;
    let (bounds, PixelRect { left, top, right, bottom }) = (pixmap.bounds(), held);
    convolve(level, &mut pixmap, bounds, edges, taps);
    Some(Blurred {
        pixmap,
        area: PixelRect::new(left << shift, top << shift, right << shift, bottom << shift),
    })
}

fn gaussian(variance: f32) -> Taps {
    // Samples of a Gaussian this narrow would have too little spread.
    let (mut shares, mut reach) = ([0.0; MOST_TAPS + 1], 1);
    (shares[0], shares[1]) = (1.0 - variance, variance / 2.0);
    if variance >= 0.5 {
        reach = ((3.0 * variance.sqrt() + 0.7) as usize).min(MOST_TAPS);
        // Each share is the one before times a ratio, which itself shrinks by a fixed one.
        let first = math::exp(-0.5 / variance);
        let (mut share, mut ratio) = (1.0, first);
        for slot in &mut shares[..=reach] {
            (*slot, share, ratio) = (share, share * ratio, ratio * first * first);
        }
    }
    let total = 2.0 * shares.iter().sum::<f32>() - shares[0];
    let mut weights = shares.map(|share| (share / total * 32_768.0 + 0.5) as i16);
    let others: i32 = weights[1..].iter().map(|&weight| 2 * i32::from(weight)).sum();
    weights[0] = (32_768 - others).min(i16::MAX.into()) as i16;
    Taps { weights, reach }
}
