//! The 26 composite operators. Those that games use every frame stay in 16-bit integers.

use super::mixing;
use super::pixels::{Pixels, Unpacked, add, alpha, alpha_bytes, complement, over, scale};
use emberloop_canvas::Composite;
use fearless_simd::prelude::*;

#[inline(always)]
pub(super) fn composite<S: Simd>(
    operator: Composite,
    source: Pixels<S>,
    destination: Pixels<S>,
) -> Pixels<S> {
    match operator {
        Composite::SourceOver => over(source, destination),
        Composite::Lighter => add(source, destination),
        Composite::DestinationOut => scale(destination, complement(alpha(source))),
        // s + d·(1 − s)
        Composite::Screen => {
            add(source, Unpacked::new(destination).tint(Unpacked::new(!source).to_weights()).pack())
        }
        // s·(1 − dα) + d·(s + 1 − sα)
        Composite::Multiply => {
            let factor = add(source, !alpha_bytes(source));
            let darkened =
                Unpacked::new(destination).tint(Unpacked::new(factor).to_weights()).pack();
            add(scale(source, complement(alpha(destination))), darkened)
        }
        _ => rare(operator, source, destination),
    }
}

/// Kept out of line, so that each kernel does not carry its own copy.
#[inline(never)]
#[cold]
fn rare<S: Simd>(operator: Composite, source: Pixels<S>, destination: Pixels<S>) -> Pixels<S> {
    source.simd.vectorize(
        #[inline(always)]
        || {
            let (source_alpha, destination_alpha) = (alpha(source), alpha(destination));
            let source_in = scale(source, destination_alpha);
            let source_out = scale(source, complement(destination_alpha));
            let destination_in = scale(destination, source_alpha);
            let destination_out = scale(destination, complement(source_alpha));
            match operator {
                Composite::Copy => source,
                Composite::SourceIn => source_in,
                Composite::SourceOut => source_out,
                Composite::SourceAtop => add(source_in, destination_out),
                Composite::DestinationOver => add(source_out, destination),
                Composite::DestinationIn => destination_in,
                Composite::DestinationAtop => add(source_out, destination_in),
                Composite::Xor => add(source_out, destination_out),
                _ => mixing::mix(operator, source, destination),
            }
        },
    )
}
