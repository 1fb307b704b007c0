//! The XML of Starling and Sparrow.

use super::letter::{TURNED, WHOLE, atlas, drawn, page, pivot};
use super::*;
use emberloop::world::Atlas;

const TRIM: &str = "x='1' y='1' frameX='-1' frameY='-1' frameWidth='5' frameHeight='6'";

/// Each frame is the letter turned once, with these further attributes.
pub fn sheet(frames: &[&str]) -> String {
    let frame = |more| format!("\n<SubTexture {TRIM} width='3' height='2' rotated='true' {more}/>");
    let frames = String::from_iter(frames.iter().map(frame));
    format!("<TextureAtlas imagePath='page.png'>{frames}</TextureAtlas>")
}

#[test]
fn a_size_is_as_it_lies_and_the_frame_is_measured_from_the_piece() {
    let turned = sheet(&["name='a'"]);
    assert_eq!(drawn(&atlas(&turned, TURNED[1])["a"]), WHOLE);
    let upright = turned.replace("width='3' height='2' rotated='true'", "width='2' height='3'");
    assert_eq!(drawn(&atlas(&upright, TURNED[0])["a"]), WHOLE);
    let unframed = upright.replace("frameWidth='5'", "frameWidth='0'");
    assert_eq!(drawn(&atlas(unframed, TURNED[0])["a"]), "rg bw yc");
}

#[test]
fn a_pivot_is_in_pixels_and_serves_the_rest_of_its_series() {
    let frames = ["name='run01' pivotX='2' pivotY='6'", "name='run02'", "name='run03' pivotY='1'"];
    let atlas = atlas(sheet(&frames), TURNED[1]);
    assert_eq!(Vec::from_iter(atlas.frames().map(pivot)), [(2, 6), (2, 6), (0, 1)]);
}

#[test]
fn the_scale_is_an_attribute_or_in_the_images_name() {
    let image = page(TURNED[1]);
    let size = |root: &str| {
        let text = sheet(&["name='a'"]).replace("imagePath='page.png'", root);
        let atlas = load::<Atlas>(text, &[("page@2x.png", &image), ("given.png", &image)]).unwrap();
        assert_eq!(atlas.warnings(), [""; 0]);
        atlas["a"].size()
    };
    assert_eq!(size("imagePath='page@2x.atf'"), vec2(2.5, 3.0));
    assert_eq!(size("imagePath='renamed.png' scale='0.5'"), vec2(10.0, 12.0));
    assert_eq!(size(""), vec2(5.0, 6.0));
}

#[test]
fn a_mistake_has_its_line_and_attribute() {
    let cases = [
        (sheet(&["name='a'", ""]), "line 3: the <SubTexture> has no `name`"),
        (sheet(&["name='a' pivotX='left'"]), "line 2: `pivotX` must be a number"),
        (sheet(&["name='a'"]).replace("true", "90"), "`rotated` must be true or false, not \"90\""),
        ("<TextureAtlas><sprite/></TextureAtlas>".into(), "a <SubTexture>, not a <sprite>"),
        ("<font/>".into(), "line 1: the XML starts with <font>"),
    ];
    cases.iter().for_each(|(text, words)| assert_refused::<Atlas>(text, words));
}
