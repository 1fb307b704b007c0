//! The kernels against each other.

use crate::{ParticleSystem, presets};
use emberloop_core::StateHash;
use fearless_simd::Level;

#[test]
fn every_vector_width_gives_the_same_state() {
    let everything = include_str!("../../tests/particles/samples/format-1.toml");
    for text in presets::names().filter_map(presets::source).chain([everything]) {
        let effect =
            text.parse::<crate::Effect>().unwrap().to_builder().prewarm(0.0).build().unwrap();
        let hashes = [Level::baseline(), Level::new()].map(|level| {
            let mut system = ParticleSystem::new(&effect, (3.0, 4.0));
            (0..70).for_each(|_| system.advance(1.0 / 60.0, 1.0, None, level));
            assert!(system.born() > 0);
            system.state_hash()
        });
        assert!(hashes.iter().all(|hash| *hash == hashes[0]), "{hashes:x?} for {text}");
    }
}
