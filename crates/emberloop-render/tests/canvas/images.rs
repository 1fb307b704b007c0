//! Image files, drawing images, pixels and offscreen canvases.

use crate::*;

const FILES: [(&str, &[u8]); 3] = [
    ("PNG", include_bytes!("../data/red-blue-palette.png")),
    ("JPEG", include_bytes!("../data/red-blue.jpg")),
    ("WebP", include_bytes!("../data/red-blue.webp")),
];

#[test]
fn each_format_is_read() {
    for (_, bytes) in FILES {
        let image = Image::decode(bytes).unwrap();
        assert_eq!(image.size(), vec2(32.0, 16.0));
        assert_near(image.pixel(4, 8), RED, 3);
        assert_near(image.pixel(28, 8), BLUE, 3);
    }
}

#[test]
fn a_photograph_is_turned_the_way_that_its_camera_says() {
    let image = Image::decode(include_bytes!("../data/red-blue-turned.jpg")).unwrap();
    assert_eq!(image.size(), vec2(16.0, 32.0));
    assert_near(image.pixel(8, 4), RED, 3);
}

#[test]
fn a_file_cut_short_is_an_error_or_is_whole() {
    for (format, bytes) in FILES {
        let whole = Image::decode(bytes).unwrap();
        for length in 0..bytes.len() {
            assert!(
                Image::decode(&bytes[..length]).map_or(true, |image| image == whole),
                "{format} cut at {length}"
            );
        }
        let message = Image::decode(&bytes[..bytes.len() * 2 / 3]).unwrap_err().to_string();
        assert!(
            message.starts_with(&format!("the {format} image is damaged or cut short")),
            "{message}"
        );
    }
    assert_eq!(
        Image::decode(b"<html>").unwrap_err().to_string(),
        "this is not a PNG, JPEG or WebP image"
    );
}

#[test]
fn a_file_with_changed_bytes_is_refused_or_keeps_within_the_limits() {
    let mut rng = Rng::new(8);
    for (_, bytes) in FILES.iter().cycle().take(900) {
        let mut damaged = bytes.to_vec();
        damaged[rng.range(0..bytes.len())] = rng.range(0..=255);
        assert!(
            Image::decode(&damaged).map_or(true, |image| image.size().max_element() <= 16_384.0)
        );
    }
}

#[test]
fn sizes_past_the_limit_are_refused_with_the_limit() {
    let mut huge = FILES[1].1.to_vec();
    let header = huge.windows(2).position(|marker| marker == [0xff, 0xc0]).unwrap();
    huge[header + 5..header + 9].copy_from_slice(&[0x3f, 0xff, 0x3f, 0xff]);
    let errors = [
        Image::decode(&huge).err(),
        OffscreenCanvas::new(20_000, 1).err(),
        blank().get_image_data(0, 0, i32::MIN, 9).err(),
    ];
    errors
        .map(|error| error.unwrap().to_string())
        .iter()
        .for_each(|text| assert!(text.contains("limit of 16384"), "{text}"));
    assert_eq!(
        Image::from_rgba(2, 2, [0; 15]).unwrap_err().to_string(),
        "2x2 pixels take 16 bytes of RGBA, not 15"
    );
}

#[test]
fn smoothing_blends_pixels_and_without_it_they_are_squares() {
    let image = Image::from_rgba(2, 1, [RED, BLUE].concat()).unwrap();
    let [smooth, blocky] = [true, false].map(|enabled| {
        picture(|canvas| {
            canvas.set_image_smoothing_enabled(enabled);
            canvas.draw_image_scaled(&image, 0.0, 0.0, 100.0, 100.0);
        })
    });
    assert_near(smooth.pixel(50, 50), [125, 0, 130, 255], 1);
    assert_eq!([smooth.pixel(0, 0), blocky.pixel(49, 0), blocky.pixel(50, 0)], [RED, RED, BLUE]);
}

#[test]
fn tiles_from_an_atlas_neither_bleed_nor_leave_seams() {
    let atlas = Image::from_fn(32, 16, |x, _| Color::hex(if x < 16 { 0xff0000 } else { 0x00ff00 }))
        .unwrap();
    for (zoom, step) in
        [1.0, 1.5, 4.0].into_iter().flat_map(|zoom| (0..16).map(move |step| (zoom, step)))
    {
        let drawn = picture(|canvas| {
            canvas.translate(step as f32 / 16.0 - 2.0, step as f32 / 16.0 - 2.0);
            canvas.scale(zoom, zoom);
            for tile in 0..49 {
                let at = vec2((tile % 7) as f32, (tile / 7) as f32) * 16.0;
                canvas.draw_image_part(&atlas, (0.0, 0.0, 16.0, 16.0), (at.x, at.y, 16.0, 16.0));
            }
        });
        assert!(
            drawn.pixmap().pixels().iter().all(|pixel| pixel.to_le_bytes() == RED),
            "zoom {zoom}, step {step}"
        );
    }
}

#[test]
fn pixels_are_written_whatever_the_state_and_read_back() {
    let mut canvas = blank();
    fill_all(&mut canvas, "blue");
    canvas.set_global_alpha(0.1);
    canvas.translate(30.0, 30.0);
    canvas.clip();
    let mut data = ImageData::new(3, 1).unwrap();
    (0..2).for_each(|x| data.set_pixel(x, 0, [255, 0, 0, 51]));
    canvas.put_image_data_part(&data, 10, 10, [3, 0, -2, 1]);
    let read = canvas.get_image_data(14, 11, -4, -1).unwrap();
    assert_eq!(read.data(), [BLUE, [255, 0, 0, 51], CLEAR, BLUE].concat());
}

#[test]
fn an_offscreen_canvas_is_drawn_on_another_thread_and_handed_over_whole() {
    let mut canvas = blank();
    fill_all(&mut canvas, "red");
    let before = canvas.to_image();
    let worker = std::thread::spawn(move || {
        canvas.set_fill_style("lime");
        canvas.fill_rect(0.0, 0.0, 50.0, 100.0);
        let itself = canvas.to_image();
        canvas.draw_image(&itself, 25.0, 0.0);
        canvas
    });
    let mut canvas = worker.join().unwrap();
    let after = canvas.transfer_to_image();
    assert_eq!([before.pixel(9, 9), after.pixel(70, 9), after.pixel(80, 9)], [RED, GREEN, RED]);
    assert_eq!(area(&canvas.to_image()), 0.0);
}

#[test]
fn a_pile_of_opaque_sprites_looks_as_if_each_were_drawn() {
    let color = |x: u32, y: u32| Color::rgba8(16 * x as u8, 16 * y as u8, 99, 255);
    let images = [(); 2].map(|()| Image::from_fn(16, 16, color).unwrap());
    for seed in 0..20 {
        // Sprites of two images in turn are never one batch, and so hide nothing.
        let [together, apart] = [1, 2].map(|kinds| {
            let mut rng = Rng::new(seed);
            picture(|canvas| {
                for index in 0..150 {
                    let kind = rng.unit();
                    let mut place = vec2(rng.range(-20.0..100.0), rng.range(-20.0..100.0));
                    let mut size = vec2(rng.range(-40.0..40.0), rng.range(0.5..40.0));
                    if kind < 0.2 {
                        (place, size) = (place.round(), Vec2::splat(16.0));
                    }
                    canvas.reset_transform();
                    canvas.set_global_alpha(if kind > 0.9 { 0.5 } else { 1.0 });
                    canvas.translate(place.x, place.y);
                    canvas.rotate(if (0.2..0.3).contains(&kind) { kind } else { 0.0 });
                    canvas.scale(size.x / 16.0, size.y / 16.0);
                    canvas.draw_image(&images[index % kinds], 0.0, 0.0);
                }
            })
        });
        assert_eq!(count_off(&together, &apart, 0), 0, "seed {seed}");
    }
}
