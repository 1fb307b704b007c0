//! Faint rectangles over kept pixels, which must leave no ghost.

use crate::*;

/// Fades a 128 by 128 screen in sixteen tiles, and only then asks for the last frame's pixels.
pub fn fade_in_tiles(canvas: &mut Canvas, operator: Composite, color: Color) {
    canvas.set_global_composite_operation(operator);
    canvas.set_fill_style(color);
    for tile in 0..16 {
        canvas.fill_rect((tile % 4 * 32) as f32, (tile / 4 * 32) as f32, 32.0, 32.0);
    }
    canvas.keep_previous_frame();
}

/// Every level of every channel.
pub fn trails(canvas: &mut Canvas) {
    let colors = Gradient::linear(0.0, 0.0, 128.0, 0.0).stop(0.0, "black").stop(0.5, "orange");
    canvas.set_fill_style(colors.stop(1.0, "white"));
    canvas.fill_rect(0.0, 0.0, 128.0, 128.0);
}

/// An operator, a colour, and the pixel that they fade to.
pub const FADES: [(Composite, Color, [u8; 4]); 3] = [
    (Composite::SourceOver, Color::BLACK, BLACK),
    (Composite::SourceOver, Color::hex(0x1020c4), [0x10, 0x20, 0xc4, 255]),
    (Composite::DestinationOut, Color::WHITE, CLEAR),
];

pub fn is_all(image: &Image, expected: [u8; 4]) -> bool {
    image.pixmap().pixels().iter().all(|pixel| pixel.to_le_bytes() == expected)
}

#[test]
fn a_fade_reaches_its_very_colour() {
    for (operator, color, expected) in FADES {
        let mut screen = Screen::new(128, 128, CpuRenderer::new(1));
        screen.frame(trails);
        let fade = |_| screen.frame(|canvas| fade_in_tiles(canvas, operator, color.fade(0.05)));
        let last = (0..90).map(fade).last().unwrap();
        assert!(is_all(&last, expected), "{expected:?} is {:?}", last.pixel(127, 0));
    }
}

#[test]
fn a_rectangle_in_an_ordinary_frame_blends_alike_at_any_size() {
    let mut screen = Screen::new(128, 128, CpuRenderer::new(1));
    let [small, large] = [16, 128].map(|side| {
        screen.frame(|canvas| {
            trails(canvas);
            canvas.set_fill_style("#20408030");
            for (x, y) in
                (0..128).step_by(side).flat_map(|x| (0..128).step_by(side).map(move |y| (x, y)))
            {
                canvas.fill_rect(x as f32, y as f32, side as f32, side as f32);
            }
        })
    });
    assert_eq!(count_off(&small, &large, 0), 0);
}

#[test]
fn a_fade_is_within_a_level_or_two_of_ordinary_blending_at_its_edges_and_in_a_clip() {
    let mut rng = Rng::new(8);
    for _ in 0..40 {
        let color = Color::rgba(rng.unit(), rng.unit(), rng.unit(), rng.range(0.0..0.5));
        let (corner, erases) = (rng.point_in(Rect::new(-9.0, -9.0, 60.0, 60.0)), rng.chance(0.3));
        let [kept, ordinary] = [true, false].map(|keeps| {
            Screen::new(128, 128, CpuRenderer::new(1)).frame(|canvas| {
                if keeps {
                    canvas.keep_previous_frame();
                }
                trails(canvas);
                canvas.clip_path(&Path::polygon([(0.0, 0.0), (128.0, 20.0), (30.0, 128.0)]));
                if erases {
                    canvas.set_global_composite_operation(Composite::DestinationOut);
                }
                canvas.set_fill_style(color);
                canvas.fill_rect(corner.x, corner.y, 70.3, 50.6);
            })
        });
        assert_eq!(count_off(&kept, &ordinary, 2), 0, "{color:?} at {corner}");
    }
}
