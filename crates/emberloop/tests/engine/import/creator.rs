//! Plists that follow Cocos Creator's `particle-system-2d.ts` and `particle-simulator-2d.ts`.

use super::designer::plist;
use super::*;

fn creator(keys: &str, texture: &[u8]) -> Asset<Effect> {
    let keys = format!("spriteFrameUuid=a1 blendFuncSource=770 {keys}");
    load(plist(&keys), &[("dot.png", texture)]).unwrap()
}

#[test]
fn the_stated_emission_rate_counts_unless_an_editor_for_cocos2d_x_wrote_it() {
    let keys = "maxParticles=30 particleLifespan=3 blendFuncSource=770 emissionRate";
    for (rest, born, warnings) in [("=120", 24, 0), ("=0", 2, 0), ("=120 blendAdditive=1", 2, 1)] {
        let asset = effect(&plist(&format!("{keys}{rest}")));
        assert_eq!(
            (Playing::of(&asset, 0.2).system.born(), asset.warnings().len()),
            (born, warnings)
        );
    }
}

#[test]
fn grouped_particles_move_with_their_emitter() {
    for (kind, x) in [(0, 20), (1, 20), (2, 32)] {
        let keys =
            format!("positionType={kind} duration=0.1 startParticleSize=6 finishParticleSize=6");
        let mut playing = Playing::of(&effect(&plist(&keys)), 0.5);
        playing.system.teleport((12.0, 0.0));
        let picture = playing.run(0.1).picture();
        assert_eq!([picture.pixel(x, 20)[0], picture.pixel(52 - x, 20)[0]], [255, 100], "{kind}");
    }
}

#[test]
fn a_size_is_that_of_the_textures_longer_side() {
    for (width, height, wanted) in [(8, 4, [255, 100, 100]), (4, 8, [100, 255, 100])] {
        let picture = Playing::of(&creator("", &png(width, height, Color::WHITE)), 0.1).picture();
        assert_eq!([(28, 20), (20, 28), (20, 32)].map(|(x, y)| picture.pixel(x, y)[0]), wanted);
    }
}

#[test]
fn blending_is_of_straight_alpha_and_in_either_numbering() {
    let half = png(4, 4, Color::rgba(0.4, 0.4, 0.4, 0.5));
    // The texel is 102, on 100, and its alpha and the particle's are each a half.
    let cases = [
        ((770, 771), 100.5),
        ((2, 4), 100.5),
        ((0, 0), 100.5),
        ((2, 1), 125.5),
        ((1, 1), 202.0),
        ((9, 1), 162.0),
        ((7, 4), 85.0),
    ];
    for ((source, target), wanted) in cases {
        let keys = format!(
            "maxParticles=1 particleLifespan=1 startColorAlpha=0.5 finishColorAlpha=0.5 \
             blendFuncSource={source} blendFuncDestination={target}"
        );
        let asset = creator(&keys, &half);
        let found = f32::from(Playing::of(&asset, 1.6).picture().pixel(20, 20)[0]);
        assert!((found - wanted).abs() < 2.0, "({source}, {target}) gives {found}");
        assert!(asset.warnings().is_empty(), "{:?}", asset.warnings());
    }
}

#[test]
fn a_texture_known_only_by_uuid_is_the_png_of_the_plists_name() {
    let text = plist("spriteFrameUuid=a1 textureFileName= blendFuncSource=2");
    let asset = load(text, &[("given.png", &png(4, 4, Color::hex(0x00ff00)))]).unwrap();
    assert_eq!(Playing::of(&asset, 0.1).picture().pixel(20, 20), [0, 255, 0, 255]);
}
