//! A sprite that is drawn often takes another kernel, which must give the same pixels.

use crate::*;

/// Clear, soft and opaque parts, with holes.
fn sheet(rng: &mut Rng, is_opaque: bool) -> Image {
    let color = |x: u32, y: u32| {
        let rim = (34.0 - vec2(x as f32 - 45.0, y as f32 - 38.0).length()) / 5.0;
        let alpha = if is_opaque {
            1.0
        } else if (x / 11 + y).is_multiple_of(7) {
            0.0
        } else {
            rim
        };
        Color::rgba(rng.unit(), rng.unit(), rng.unit(), alpha.clamp(0.0, 1.0))
    };
    Image::from_fn(90, 80, color).unwrap()
}

#[test]
fn a_crowd_of_one_image_looks_like_one_whose_every_sprite_has_its_own() {
    let mut rng = Rng::new(1);
    for round in 0..60 {
        let image = sheet(&mut rng, round % 5 == 0);
        let [x, y, width, height] = [-4..20, -4..20, 24..80, 1..80].map(|it| rng.range(it) as f32);
        let source = Rect::new(x, y, width, height);
        let sprites = Vec::from_iter((0..80).map(|index| {
            let corner = vec2(rng.range(-10..50) as f32, rng.range(-30..90) as f32);
            let sprite = SpriteQuad::new(source, corner + source.size() / 2.0, source.size());
            let tints = [Color::WHITE, Color::rgb(1.0, 0.4, 0.7), Color::WHITE.with_alpha(0.6)];
            sprite
                .tint(tints[index % 3])
                .flash(Color::WHITE.with_alpha([0.0, 0.0, 0.7, 1.0][index / 2 % 4]))
        }));
        let composite = if round % 4 == 0 { Composite::Lighter } else { Composite::SourceOver };
        let [shared, apart] = [false, true].map(|is_apart| {
            picture(|canvas| {
                canvas.set_global_composite_operation(composite);
                for sprite in &sprites {
                    let own = || Image::from_pixmap(image.pixmap().clone());
                    canvas.draw_sprites(&if is_apart { own() } else { image.clone() }, [*sprite]);
                }
            })
        });
        assert_eq!(difference(&shared, &apart).0, 0, "round {round}");
    }
}
