use super::*;

pub fn flat(keys: &str) -> String {
    format!(
        r#"{{"lifetime": {{"min": 2, "max": 2}}, "frequency": 0.001, "maxParticles": 5000, {keys}}}"#
    )
}

/// `behaviors` are each a type and its config.
pub fn version_5(keys: &str, behaviors: &[(&str, &str)]) -> String {
    let list = Vec::from_iter(
        behaviors
            .iter()
            .map(|(kind, config)| format!(r#"{{"type": "{kind}", "config": {config}}}"#)),
    );
    flat(&format!(r#"{keys} "behaviors": [{}]"#, list.join(",")))
}

fn play(text: &str, seconds: f32) -> Playing {
    Playing::of(&effect(text), seconds)
}

#[test]
fn the_start_rotation_is_heading_and_angle_and_spin_does_not_steer() {
    let keys = r#""speed": {"start": 100, "end": 300}, "startRotation": {"min": 270, "max": 270}, "rotationSpeed": {"min": 45, "max": 45}"#;
    let playing = play(&flat(keys), 1.0);
    assert_near(playing.oldest().position(), (0.0, -150.0), 1.0);
    assert_near(
        Vec2::from_angle(playing.oldest().rotation()),
        Vec2::from_angle(315f32.to_radians()),
        0.01,
    );
    let upright = play(&flat(&format!(r#"{keys}, "noRotation": true"#)), 1.0).oldest().rotation();
    assert!((upright.to_degrees() - 45.0).abs() < 0.1, "{upright}");
}

#[test]
fn an_acceleration_replaces_the_end_speed_and_brings_the_limit() {
    let keys = r#""speed": {"start": 30, "end": 900}, "acceleration": {"x": 0, "y": 40}"#;
    assert_near(play(&flat(keys), 1.0).oldest().velocity(), (30.0, 40.0), 0.1);
    assert!(
        play(&flat(&format!(r#"{keys}, "maxSpeed": 35"#)), 1.0).oldest().velocity().length()
            < 35.01
    );
    assert_near(
        play(&flat(r#""speed": {"start": 90, "end": 90}, "maxSpeed": 35"#), 1.0)
            .oldest()
            .velocity(),
        (90.0, 0.0),
        0.1,
    );
}

#[test]
fn each_wave_first_takes_its_interval_off_the_emitters_life() {
    let waves = |keys: &str| {
        play(&flat(&format!(r#""frequency": 0.1, "particlesPerWave": 10, {keys}"#)), 0.95)
            .system
            .born()
    };
    assert_eq!(
        [
            r#""emitterLifetime": 0.31"#,
            r#""emitterLifetime": 0"#,
            r#""frequency": 0, "spawnChance": 0"#
        ]
        .map(waves),
        [30, 100, 10]
    );
    let born = play(&flat(r#""spawnChance": 0.25"#), 1.9).system.born();
    assert!((420..530).contains(&born), "{born}");
}

#[test]
fn keys_are_joined_stepped_or_eased() {
    let alpha_after_a_second = |alpha: &str, ease: &str| {
        play(&flat(&format!(r#""alpha": {alpha}, "ease": [{ease}]"#)), 1.0).oldest().color().a
    };
    let three = r#""list": [{"time": 0, "value": 1}, {"time": 0.8, "value": 0.2}, {"time": 1, "value": 0}]"#;
    let two = r#"{"list": [{"time": 0, "value": 1}, {"time": 1, "value": 0}], "isStepped": true}"#;
    let cases = [
        (&*format!("{{{three}}}"), "", 0.5),
        (&format!(r#"{{{three}, "isStepped": true}}"#), "", 1.0),
        (two, "", 0.5),
        (two, r#"{"s": 0, "cp": 0, "e": 1}"#, 0.75),
    ];
    for (alpha, ease, wanted) in cases {
        assert!((alpha_after_a_second(alpha, ease) - wanted).abs() < 0.01, "{alpha} {ease}");
    }
    let color = play(&flat(r##""color": {"start": "#80FF0000", "end": "0x0000ff"}"##), 1.0)
        .oldest()
        .color();
    assert_near((color.r + color.a, color.b), (1.5, 0.5), 0.01);
}

#[test]
fn shapes_are_placed_and_filled_as_in_pixi() {
    let playing = play(
        &flat(
            r#""pos": {"x": 5, "y": 0}, "spawnType": "rect", "spawnRect": {"x": 10, "y": 20, "w": 30, "h": 40}"#,
        ),
        1.0,
    );
    assert_near(playing.span(|particle| particle.position().x), (15.0, 45.0), 0.3);
    assert_near(playing.span(|particle| particle.position().y), (20.0, 60.0), 0.3);
    let playing = play(&flat(r#""spawnType": "circle", "spawnCircle": {"r": 40}"#), 1.0);
    assert!((450..550).contains(
        &playing.system.particles().filter(|particle| particle.position().length() < 20.0).count()
    ));
    let playing = play(
        &flat(
            r#""spawnType": "ring", "spawnCircle": {"r": 40, "minR": 30}, "speed": {"start": 9, "end": 9}"#,
        ),
        0.5,
    );
    assert_near(
        playing.span(|particle| particle.position().angle_to(particle.velocity())),
        (0.0, 0.0),
        0.01,
    );

    let burst = version_5(
        r#""frequency": 9, "particlesPerWave": 4,"#,
        &[("spawnBurst", r#"{"spacing": 90, "start": 90, "distance": 10}"#)],
    );
    let playing = play(&burst, 0.1);
    for wanted in [(0.0, 10.0), (-10.0, 0.0), (0.0, -10.0), (10.0, 0.0)] {
        assert!(
            playing
                .system
                .particles()
                .any(|particle| particle.position().distance(wanted.into()) < 0.01),
            "{wanted:?}"
        );
    }
}

#[test]
fn a_path_is_sideways_of_the_heading() {
    let path = |formula: &str| {
        let config = format!(
            r#"{{"path": "{formula}", "speed": {{"list": [{{"time": 0, "value": 50}}]}}}}"#
        );
        effect(&version_5(
            "",
            &[("movePath", &config), ("rotationStatic", r#"{"min": 90, "max": 90}"#)],
        ))
    };
    assert_near(
        Playing::of(&path("sin(x/10)*20"), 1.0).oldest().position(),
        (-20.0 * math::sin(5.0), 50.0),
        0.3,
    );
    assert_warns(&path("random()"), "`behaviors[0].config.path` cannot be understood");
}

#[test]
fn scale_multiplies_the_image_and_frames_run_at_their_rate() {
    let files = [
        ("a.png", &*png(8, 4, Color::hex(0xff0000))),
        ("b.png", &*png(8, 4, Color::hex(0x0000ff))),
    ];
    let animation = r#"{"anim": {"framerate": 2, "loop": true, "textures": [{"texture": "a.png", "count": 2}, "b.png"]}}"#;
    let text = version_5(
        r#""frequency": 9,"#,
        &[("scaleStatic", r#"{"min": 3, "max": 3}"#), ("animatedSingle", animation)],
    );
    let asset = load(text, &files).unwrap();
    let pictures = [0.7, 1.2, 1.7].map(|seconds| Playing::of(&asset, seconds).picture());
    assert_eq!(pictures.each_ref().map(|picture| picture.pixel(30, 24)[0]), [255, 0, 255]);
    assert_eq!([(33, 20), (20, 27)].map(|(x, y)| pictures[0].pixel(x, y)[0]), [100; 2]);
    // A flat file names no image, and takes the one of its own name.
    let namesake =
        load(flat(r#""scale": {"start": 1, "end": 1}"#), &[("given.png", files[1].1)]).unwrap();
    assert_eq!(
        (Playing::of(&namesake, 0.1).picture().pixel(20, 20), namesake.warnings()),
        ([0, 0, 255, 255], &[][..])
    );
}

#[test]
fn what_is_not_honoured_is_named() {
    let behaviors = [
        ("wobble", "{}"),
        ("blendMode", r#"{"blendMode": "Overlay"}"#),
        ("textureOrdered", r#"{"textures": ["../../secret.png"]}"#),
    ];
    let asset = effect(&version_5(r#""extra": 1,"#, &behaviors));
    ["`wobble`", "`Overlay`", "`extra`", "leads out of the asset folder"]
        .iter()
        .for_each(|words| assert_warns(&asset, words));
    let error =
        load::<Effect>(version_5("", &[("alphaStatic", r#"{"alpha": "half"}"#)]), &[]).unwrap_err();
    assert_eq!(error, "`behaviors[0].config.alpha` must be a number, not the text \"half\"");
}

#[test]
fn comments_and_last_commas_are_passed_over() {
    let text = format!(
        "// 雪 \"\n{}",
        flat(r#""a//\"b,]": [1, /* , */ ], "alpha": {"start": 0.5, "end": 0.5,},"#)
    );
    assert_warns(&effect(&text), r#"`a//"b,]`"#);
    assert!((play(&text, 0.1).oldest().color().a - 0.5).abs() < 0.01);
}

#[test]
fn a_texture_can_be_a_frame_of_a_sheet() {
    // Turned clockwise, the red top of the door is on the right.
    let image = Image::from_fn(6, 2, |x, _| Color::hex(if x >= 3 { 0xff0000 } else { 0x0000ff }));
    let image = image.unwrap().encode_png().unwrap();
    let files = [("art/all.json", sheets::PACKED.as_bytes()), ("art/sheet.png", &image)];
    let behaviors = [("textureSingle", r#"{"texture": "door.png"}"#)];
    let asset = load(version_5(r#""spritesheet": "art/all.json","#, &behaviors), &files).unwrap();
    let picture = Playing::of(&asset, 0.1).picture();
    // At a scale of a half it is 16 by 12, of which 4 by 8 about the middle are left.
    assert_eq!(
        [(19, 17), (19, 22), (16, 17), (19, 25)].map(|(x, y)| picture.pixel(x, y)),
        [[255, 0, 0, 255], [0, 0, 255, 255], [100, 100, 100, 255], [100, 100, 100, 255]]
    );
    assert_warns(&effect(&version_5("", &behaviors)), "\"spritesheet\"");
}

#[test]
fn nothing_is_born_between_the_lines_of_a_chain() {
    let chain =
        r#"{"type": "polygonalChain", "data": [[{"x": 0}, {"x": 10}], [{"x": 100}, {"x": 130}]]}"#;
    let playing = play(&version_5("", &[("spawnShape", chain)]), 1.0);
    let count = |span: std::ops::RangeInclusive<f32>| {
        playing.system.particles().filter(|particle| span.contains(&particle.position().x)).count()
    };
    let (near, far) = (count(0.0..=10.0), count(100.0..=130.0));
    assert!(near + far == playing.system.count() && (200..300).contains(&near), "{near} {far}");
}

#[test]
fn ordered_textures_come_in_turn() {
    let colors = [0xff0000, 0x00ff00, 0x0000ff];
    let [red, green, blue] = colors.map(|color| png(4, 4, Color::hex(color)));
    let behaviors = [("textureOrdered", r#"{"textures": ["r.png", "g.png", "b.png"]}"#)];
    let text = version_5(r#""frequency": 0.1,"#, &behaviors);
    let asset = load(text, &[("r.png", &red), ("g.png", &green), ("b.png", &blue)]).unwrap();
    let mut playing = Playing::of(&asset, 0.05);
    for color in colors.repeat(4) {
        assert_eq!(u32::from_be_bytes(playing.picture().pixel(20, 20)) >> 8, color);
        playing = playing.run(0.1);
    }
}
