use super::*;
use emberloop::world::{Atlas, Sprite};

pub const PACKED: &str = r#"{
    "frames": {"door.png": {"frame": {"x": 1, "y": 0, "w": 2, "h": 4}, "rotated": true, "anchor": {"x": 0, "y": 0},
        "spriteSourceSize": {"x": 3, "y": 1, "w": 2, "h": 4}, "sourceSize": {"w": 8, "h": 6}}},
    "animations": {"shut": ["door.png", "absent.png"]},
    "meta": {"image": "sheet.png", "scale": "0.5"}}"#;

/// Twelve frames in an object, named so that sorting them would put 10 before 2.
pub fn aseprite(tags: &str) -> String {
    let frame = |index| {
        format!(
            r#""{index}": {{"frame": {{"x": 0, "y": 0, "w": {}, "h": 1}}, "duration": 100}}"#,
            index + 1
        )
    };
    format!(
        r#"{{"frames": {{{}}}, "meta": {{"frameTags": [{tags}]}}}}"#,
        Vec::from_iter((0..12).map(frame)).join(",")
    )
}

#[test]
fn a_turned_and_trimmed_frame_is_drawn_upright_in_its_place() {
    // Turned clockwise, the red top of the door is on the right.
    let image =
        Image::from_fn(6, 2, |x, _| Color::hex(if x >= 3 { 0xff0000 } else { 0x0000ff })).unwrap();
    let asset = load::<Atlas>(PACKED, &[("sheet.png", &image.encode_png().unwrap())]).unwrap();
    let door = asset.get().unwrap().frame("door.png").unwrap();
    let mut canvas = emberloop::OffscreenCanvas::new(16, 12).unwrap();
    Sprite::new(door).draw(&mut canvas, Vec2::ZERO, 0.0);
    let picture = canvas.to_image();
    assert_eq!(door.size(), vec2(16.0, 12.0));
    assert_eq!(
        [(7, 3), (7, 8), (4, 3), (7, 11)].map(|(x, y)| picture.pixel(x, y)),
        [[255, 0, 0, 255], [0, 0, 255, 255], [0; 4], [0; 4]]
    );
    assert_eq!(asset.get().unwrap().clip("shut").unwrap().frames().len(), 1);
    assert_warns(&asset, "`absent.png`");
}

#[test]
fn tags_count_in_file_order_and_play_in_their_direction() {
    let cases = [
        ("forward", [10, 11, 12, 10, 11]),
        ("reverse", [12, 11, 10, 12, 11]),
        ("pingpong", [10, 11, 12, 11, 10]),
        ("pingpong_reverse", [12, 11, 10, 11, 12]),
    ];
    for (direction, wanted) in cases {
        let asset = load::<Atlas>(
            aseprite(&format!(
                r#"{{"name": "end", "from": 9, "to": 11, "direction": "{direction}"}}"#
            )),
            &[],
        )
        .unwrap();
        let (mut sprite, mut driver) =
            (Sprite::animated(asset.get().unwrap().clip("end").unwrap()), TestDriver::new(20));
        let widths = wanted.map(|_| {
            sprite.update(driver.tick());
            let width = sprite.frame().size().x.round() as i32;
            sprite.update(driver.tick());
            width
        });
        assert_eq!(widths, wanted, "{direction}");
        assert_warns(&asset, "given.png cannot be used");
    }
    assert_eq!(
        load::<Atlas>(aseprite(""), &[])
            .unwrap()
            .get()
            .unwrap()
            .clip("all")
            .unwrap()
            .frames()
            .len(),
        12
    );
    let error = load::<Atlas>(aseprite(r#"{"name": "a", "from": 5, "to": 2}"#), &[]).unwrap_err();
    assert_eq!(error, "`meta.frameTags[0].to` must be from 4 to 65536, not 2");
}

#[test]
fn a_scale_with_a_decimal_comma_is_read() {
    let atlas = load::<Atlas>(PACKED.replace("\"0.5\"", "\"0,5\""), &[]).unwrap();
    assert_near(atlas["door.png"].size(), (16.0, 12.0), 0.001);
}

#[test]
fn an_empty_file_of_any_kind_is_called_that() {
    for bytes in [&b""[..], b" \r\n", b"\xef\xbb\xbf\n", b"\xff\xfe\r\0\n\0"] {
        let causes = [
            load::<Atlas>(bytes, &[]).err(),
            load::<Effect>(bytes, &[]).err(),
            load::<Image>(bytes, &[]).err(),
            load::<emberloop::FontFile>(bytes, &[]).err(),
            #[cfg(feature = "shaders")]
            load::<emberloop::Shader>(bytes, &[]).err(),
            #[cfg(feature = "sound")]
            load::<Music>(bytes, &[]).err(),
            #[cfg(feature = "sound")]
            Sound::decode(bytes).err().map(|error| error.to_string()),
            #[cfg(feature = "manifest")]
            emberloop::Manifest::parse(bytes).err().map(|error| error.to_string()),
            load::<Atlas>(PACKED, &[("sheet.png", bytes)]).unwrap().warnings().last().cloned(),
        ];
        for cause in causes {
            assert!(
                cause.as_ref().is_some_and(|cause| cause.contains("the file is empty")),
                "{cause:?}"
            );
        }
        assert_eq!(*load::<Vec<u8>>(bytes, &[]).unwrap(), bytes);
    }
}
