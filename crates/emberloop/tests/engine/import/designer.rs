use super::*;
use base64::Engine;
use flate2::write::{GzEncoder, ZlibEncoder};
use std::io::Write;

pub const TIFF: &[u8] = include_bytes!("../samples/orange.tiff");
pub const BINARY: &[u8] = include_bytes!("../samples/binary.plist");

/// `keys` are `name=value` with spaces between, over a white, still particle that lives for 2 s.
pub fn plist(keys: &str) -> String {
    let usual = "maxParticles=200 particleLifespan=2 duration=-1 startParticleSize=20 finishParticleSize=20 startColorRed=1 \
        startColorGreen=1 startColorBlue=1 startColorAlpha=1 finishColorRed=1 finishColorGreen=1 finishColorBlue=1 \
        finishColorAlpha=1 blendFuncSource=1 blendFuncDestination=771 textureFileName=dot.png";
    let pairs = usual
        .split_whitespace()
        .chain(keys.split_whitespace())
        .map(|pair| pair.split_once('=').unwrap());
    let entries = String::from_iter(
        pairs.map(|(key, value)| format!("<key>{key}</key><string>{value}</string>\n")),
    );
    format!("<?xml version=\"1.0\"?>\n<plist version=\"1.0\"><dict>\n{entries}</dict></plist>")
}

pub fn pex(elements: &str) -> String {
    format!(
        r#"<particleEmitterConfig><texture name="dot.png"/><maxParticles value="201"/><particleLifeSpan value="2"/>
        <startParticleSize value="20"/><finishParticleSize value="20"/><startColor red="1" green="1" blue="1" alpha="1"/>
        <finishColor red="1" green="1" blue="1" alpha="1"/><blendFuncSource value="1"/><blendFuncDestination value="771"/>
        {elements}</particleEmitterConfig>"#
    )
}

fn play(text: &str, seconds: f32) -> Playing {
    Playing::of(&effect(text), seconds)
}

#[test]
fn y_is_up_in_a_plist_and_down_in_a_pex() {
    let velocity = |text: &str| play(text, 1.01).oldest().velocity();
    assert_near(
        velocity(&plist("angle=90 speed=100 gravityx=10 gravityy=30")),
        (10.0, -130.0),
        0.5,
    );
    assert_near(
        velocity(&plist("angle=90 speed=100 gravityx=10 gravityy=30 yCoordFlipped=-1")),
        (-10.0, 130.0),
        0.5,
    );
    assert_near(
        velocity(&pex(r#"<angle value="90"/><speed value="100"/><gravity x="10" y="30"/>"#)),
        (10.0, 130.0),
        0.5,
    );
}

#[test]
fn variance_is_half_the_width_whatever_its_sign() {
    let playing = play(
        &plist("maxParticles=4000 angle=90 angleVariance=-30 speed=100 speedVariance=20"),
        1.0,
    );
    assert_near(
        playing.span(|particle| particle.velocity().to_angle().to_degrees()),
        (-120.0, -60.0),
        0.5,
    );
    assert_near(playing.span(|particle| particle.velocity().length()), (80.0, 120.0), 0.5);
    let playing = play(
        &plist(
            "maxParticles=4000 sourcePositionx=99 sourcePositionVariancex=50 sourcePositionVariancey=-5",
        ),
        1.0,
    );
    assert_near(playing.span(|particle| particle.position().x), (-50.0, 50.0), 0.5);
    assert_near(playing.span(|particle| particle.position().y), (-5.0, 5.0), 0.1);
}

#[test]
fn radial_pushes_outward_and_tangential_turns_toward_plus_y() {
    let velocity = |text: &str| play(text, 0.11).oldest().velocity();
    assert_near(
        velocity(&plist("speed=1000 radialAcceleration=200 tangentialAcceleration=100")),
        (1020.0, -10.0),
        2.5,
    );
    assert_near(
        velocity(&pex(r#"<speed value="1000"/><tangentialAcceleration value="100"/>"#)),
        (1000.0, 10.0),
        1.5,
    );
}

#[test]
fn an_orbit_starts_opposite_its_angle_and_runs_from_max_radius_to_min() {
    let orbit =
        "emitterType=1 maxRadius=100 minRadius=20 rotatePerSecond=90 speed=500 gravityy=500";
    let after_a_second = |text: &str| play(text, 1.01).oldest().position();
    assert_near(play(&plist(orbit), 0.017).oldest().position(), (-100.0, 0.0), 2.0);
    assert_near(after_a_second(&plist(orbit)), (0.0, 60.0), 1.0);
    assert_near(after_a_second(&plist(&format!("{orbit} yCoordFlipped=-1"))), (0.0, -60.0), 1.0);
    assert_near(after_a_second(&plist(&format!("{orbit} minRadius=-1"))), (0.0, 100.0), 1.0);
    assert_near(
        after_a_second(&plist("emitterType=1 maxRadius=9.9 minRadius=9.9 configName=x")),
        (-9.0, 0.0),
        0.01,
    );

    let starling = pex(
        r#"<emitterType value="1"/><maxRadius value="100"/><minRadius value="20"/><rotatePerSecond value="90"/>"#,
    );
    for (text, wanted) in [(plist(orbit), (0.0, 60.0)), (starling, (300.0, -60.0))] {
        let mut playing = play(&text, 0.5);
        playing.system.teleport((300.0, 0.0));
        assert_near(playing.run(0.51).oldest().position(), wanted, 1.0);
    }
}

#[test]
fn sizes_colours_and_spins_run_from_start_to_end() {
    let playing = play(
        &plist(
            "finishParticleSize=60 finishColorRed=0 finishColorAlpha=-3 rotationStart=10 rotationEnd=90",
        ),
        1.01,
    );
    let (particle, color) = (playing.oldest(), playing.oldest().color());
    assert_near((particle.size(), particle.rotation().to_degrees()), (40.0, 50.0), 0.3);
    assert_near((color.r, color.a), (0.5, 0.5), 0.01);
    assert_eq!(
        play(&plist("finishParticleSize=-1 finishParticleSizeVariance=9"), 1.0)
            .span(|particle| particle.size()),
        vec2(20.0, 20.0)
    );
    let facing =
        play(&plist("rotationIsDir=true angle=30 speed=9 rotationStart=70 rotationEnd=70"), 1.0)
            .oldest()
            .rotation();
    assert!((facing.to_degrees() + 30.0).abs() < 0.01, "{facing}");
    // Starling clamps what it draws, so a red of 3 is still full half-way to 0.
    let color =
        play(&pex(r#"<startColor red="3" alpha="1"/><finishColor red="0" alpha="1"/>"#), 1.01)
            .oldest()
            .color();
    assert_eq!(color.r, 1.0);
}

#[test]
fn emission_follows_each_engines_rule() {
    assert_eq!(play(&plist(""), 1.0).system.born(), 100);
    assert_eq!(play(&pex(""), 1.0).system.born(), 100);
    assert_eq!(play(&plist("duration=0.5"), 1.0).system.born(), 50);
    assert_eq!(play(&plist("maxParticles=12000 duration=0"), 1.0).system.born(), 100);
    // A quarter of the draws from -2 to 6 use up a birth and show nothing.
    let born = play(&plist("maxParticles=8000 particleLifespanVariance=4"), 1.0).system.born();
    assert!((2900..3100).contains(&born), "{born}");
    assert!(
        play(&plist("particleLifespan=0 particleLifespanVariance=2"), 0.1).system.count() > 190
    );
}

#[test]
fn blend_factors_give_what_opengl_would() {
    let half = png(4, 4, Color::rgba(0.4, 0.4, 0.4, 0.5));
    let grey = |text: String| {
        let playing = Playing::of(&load(text, &[("dot.png", &half)]).unwrap(), 1.6);
        assert_eq!(playing.system.count(), 1);
        f32::from(playing.picture().pixel(20, 20)[0])
    };
    // The premultiplied texel is 51 with an alpha of a half, and the particle's alpha is a half too.
    let cases = [
        ((1, 771), 100.5),
        ((770, 771), 87.75),
        ((770, 1), 112.75),
        ((1, 1), 151.0),
        ((1, 772), 151.0),
        ((775, 1), 131.0),
        ((774, 771), 85.0),
    ];
    for ((source, target), wanted) in cases {
        let found = grey(plist(&format!(
            "maxParticles=1 particleLifespan=1 startColorAlpha=0.5 finishColorAlpha=0.5 blendFuncSource={source} blendFuncDestination={target}"
        )));
        assert!((found - wanted).abs() < 2.0, "({source}, {target}) gives {found}");
    }
    let starling = r#"<maxParticles value="2"/><particleLifeSpan value="1"/><startColor alpha="0.5"/><finishColor alpha="0.5"/><blendFuncDestination value="1"/>"#;
    assert!((grey(pex(starling)) - 125.5).abs() < 2.0);
    assert_warns(&effect(&plist("blendFuncSource=769")), "(769, 771)");
}

#[test]
fn a_plists_sprite_is_square_and_a_pexs_keeps_its_shape() {
    assert_eq!(
        [plist(""), pex("")].map(|text| play(&text, 0.1).picture().pixel(20, 28)[0]),
        [255, 100]
    );
}

#[test]
fn an_embedded_image_serves_when_the_named_one_is_absent() {
    let (mut gzip, mut zlib) = (
        GzEncoder::new(Vec::new(), Default::default()),
        ZlibEncoder::new(Vec::new(), Default::default()),
    );
    let plain = png(4, 2, Color::hex(0xff8000).with_alpha(0.5));
    gzip.write_all(TIFF).and(zlib.write_all(&plain)).unwrap();
    for bytes in [
        gzip.finish().unwrap(),
        zlib.finish().unwrap(),
        TIFF.into(),
        include_bytes!("../samples/orange-lzw.tiff").into(),
        plain,
    ] {
        let data = base64::engine::general_purpose::STANDARD_NO_PAD.encode(bytes);
        let text = plist(&format!(
            "maxParticles=1 particleLifespan=1 textureImageData={data} textureFileName=C:\\art\\\\dot.png"
        ));
        let alone = load::<Effect>(&text, &[]).unwrap();
        let [red, green, blue, _] = Playing::of(&alone, 1.5).picture().pixel(20, 20);
        assert!(
            alone.warnings().is_empty()
                && red.abs_diff(178) < 3
                && green.abs_diff(114) < 3
                && blue.abs_diff(50) < 3,
            "{red} {green} {blue}"
        );
        assert_eq!(play(&text, 1.5).picture().pixel(20, 20), [255; 4]);
    }
}

#[test]
fn a_binary_plist_is_read() {
    let asset = load::<Effect>(BINARY, &[]).unwrap();
    let playing = Playing::of(&asset, 1.0);
    assert_near(playing.oldest().velocity(), (0.0, -100.5), 0.01);
    assert_eq!(
        (playing.system.born(), playing.oldest().size(), asset.warnings()),
        (25, 8.0, &[][..])
    );
}

#[test]
fn what_is_not_honoured_is_named() {
    let asset =
        effect(&plist("wobble=30 maxRadius=__maxRadius__ glow=a1 textureFileName= //note=x"));
    ["`glow`, `wobble`", "placeholder counts as 0: `maxRadius`", "soft disc"]
        .iter()
        .for_each(|words| assert_warns(&asset, words));
    assert_eq!(asset.warnings().len(), 3);
    assert_warns(
        &effect(&plist("textureFileName=gone.png textureImageData=H4sI!")),
        "gone.png: no such file; the embedded image: its base64 is damaged",
    );
    assert_warns(&effect(&pex(r#"<maxParticles value="20000"/>"#)), "16383");
    assert_eq!(
        load::<Effect>(plist("speed=1,5,0"), &[]).unwrap_err(),
        "line 19: `speed` must be a number such as 1.5, not \"1,5,0\""
    );
}

#[test]
fn a_decimal_comma_is_read_unless_it_could_mark_thousands() {
    let speed = |text: &str| play(text, 0.1).oldest().velocity();
    assert_near(speed(&plist("speed=0,5")), (0.5, 0.0), 1e-4);
    assert_near(speed(&pex(r#"<speed value="-12,25"/>"#)), (-12.25, 0.0), 1e-4);
    assert_near(speed(&plist("speed=1,500 angle=0,000")), (1.5, 0.0), 1e-4);
    assert_eq!(
        load::<Effect>(plist("speed=1,500"), &[]).unwrap_err(),
        "line 19: `speed` is \"1,500\", which could be 1.500 or 1500; write one of those"
    );
}

#[test]
fn an_empty_number_is_named() {
    for element in [r#"<speed value=""/>"#, "<speed/>"] {
        assert_warns(&effect(&pex(element)), "line 4: `speed` is empty");
    }
    assert_warns(&effect(&plist("gravityx=")), "line 19: `gravityx` is empty");
    assert_eq!(play(&pex(r#"<duration value=" "/>"#), 1.0).system.born(), 100);
    assert!(load::<Effect>(plist("maxParticles="), &[]).unwrap_err().contains("is empty"));
}
