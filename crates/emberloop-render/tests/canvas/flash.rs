//! Sprites that are blended toward a colour.

use crate::*;

/// Colours and a soft rim, of which the flashing draws only a part.
fn sheet() -> Image {
    let color = |x: u32, y: u32| {
        let away = vec2(x as f32 - 19.5, y as f32 - 11.5).length();
        Color::rgba(x as f32 / 32.0, y as f32 / 24.0, 0.3, ((10.0 - away) / 4.0).clamp(0.0, 1.0))
    };
    Image::from_fn(32, 24, color).unwrap()
}

/// One for each kernel: copied, stretched, turned, and turned at another size.
fn placed(index: usize) -> SpriteQuad {
    let (size, angle) = [(24.0, 0.0), (21.0, 0.0), (24.0, 0.5), (9.0, 0.9)][index / 2 % 4];
    let center = vec2((index % 4) as f32, (index / 4 % 4) as f32) * 24.0 + 12.0;
    SpriteQuad::new((8.0, 0.0, 24.0, 24.0), center, (size, size)).rotation(angle)
}

/// `count` sprites, of which every other one flashes.
pub fn draw_mixed(canvas: &mut Canvas, count: usize, flash: Color) {
    let sprite = |index| {
        let tinted = placed(index).tint(Color::rgba(1.0, 0.5, 0.8, 0.9));
        if index % 2 == 0 { tinted.flash(flash) } else { tinted }
    };
    canvas.draw_sprites(&sheet(), (0..count).map(sprite));
}

#[test]
fn it_blends_the_colours_keeps_the_alpha_and_leaves_its_neighbours() {
    for composite in [Composite::SourceOver, Composite::Lighter, Composite::Screen] {
        let draw = |flash| {
            picture(|canvas| {
                canvas.set_global_composite_operation(composite);
                draw_mixed(canvas, 16, flash);
            })
        };
        let plain = draw(Color::TRANSPARENT);
        assert!(plain == draw(Color::WHITE.with_alpha(f32::NAN)));
        for flash in [Color::WHITE, Color::BLACK, Color::rgba(1.0, 0.2, 0.0, 0.4)] {
            let flashed = draw(flash);
            for (x, y) in (0..96 * 96).map(|index| (index % 96, index / 96)) {
                let [before, found] =
                    [&plain, &flashed].map(|it| it.pixmap().get(x, y).to_le_bytes());
                let amount = if x / 24 % 2 == 0 { flash.a } else { 0.0 };
                let mix = |index: usize, to: f32| {
                    let from = f32::from(before[index]);
                    (from + (to * f32::from(before[3]) - from) * amount).round() as u8
                };
                assert_near(
                    found,
                    [mix(0, flash.r), mix(1, flash.g), mix(2, flash.b), before[3]],
                    2,
                );
                assert!(found.iter().all(|&channel| channel <= found[3]));
            }
        }
    }
}

#[test]
fn flashing_and_plain_sprites_are_one_batch() {
    let mut canvas = Canvas::new();
    canvas.begin_frame(FrameSetup::new(96, 96));
    draw_mixed(&mut canvas, 2000, Color::WHITE);
    assert_eq!(canvas.display_list().commands.len(), 1);
}
