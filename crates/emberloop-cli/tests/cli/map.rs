//! `emberloop map`, and `inspect` of a map.

use crate::{Outcome, emberloop_in};
use emberloop::{Color, Image};
use tempfile::TempDir;

const ORANGE: [u8; 4] = [255, 128, 0, 255];
const MAP: &str = r##"<map orientation="orthogonal" width="2" height="1" tilewidth="8" tileheight="8" backgroundcolor="#0000ff">
<tileset firstgid="1" name="set" tilewidth="8" tileheight="8"><image source="../art/tile.png"/></tileset>
<layer name="Far" width="2" height="1" parallaxx="0.1"><data encoding="csv">1,0</data></layer>
<objectgroup name="Things"><object type="door" x="9" y="1" width="4" height="4"/></objectgroup></map>"##;

/// Runs it beside `assets`, which has a world of two maps, and art in a folder beside theirs.
fn in_project(arguments: &str) -> Outcome {
    let folder = TempDir::new().unwrap();
    let tile = Image::from_fn(8, 8, |_, _| Color::hex(0xff8000)).unwrap().encode_png().unwrap();
    let world =
        r#"{"patterns": [{"regexp": "m(\\d)-(\\d)", "multiplierX": 16, "multiplierY": 8}]}"#;
    let outside = MAP.replace("../art", "../..");
    for (name, bytes) in [
        ("assets/art/tile.png", &tile[..]),
        ("tile.png", &tile[..]),
        ("assets/maps/m0-0.tmx", MAP.as_bytes()),
        ("assets/maps/m1-1.tmx", MAP.as_bytes()),
        ("assets/maps/out.tmx", outside.as_bytes()),
        ("assets/maps/cut.tmx", &MAP.as_bytes()[..150]),
        ("assets/maps/all.world", world.as_bytes()),
    ] {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }
    emberloop_in(folder, arguments)
}

fn picture(arguments: &str) -> Image {
    Image::decode(&in_project(&format!("map {arguments} --out a.png")).succeeded().file("a.png"))
        .unwrap()
}

#[test]
fn a_view_is_drawn_with_no_parallax_background_or_shapes() {
    let shown = picture("assets/maps/m0-0.tmx --view -2,0,20,9");
    assert_eq!((shown.width(), shown.height()), (20, 9));
    assert_eq!(
        [1, 2, 9, 10, 11].map(|x| shown.pixel(x, 1)),
        [[0; 4], ORANGE, ORANGE, [0; 4], [0; 4]]
    );
}

#[test]
fn a_world_is_drawn_whole_or_a_map_at_a_time() {
    let whole = picture("assets/maps/all.world");
    assert_eq!((whole.width(), whole.height(), whole.pixel(17, 9)), (32, 16, ORANGE));
    assert_eq!(picture("assets/maps/all.world --level 1 --view 0,0,4,4").pixel(1, 1), ORANGE);
    in_project("map assets/maps/all.world --level 2 --out a.png")
        .failed(1, "it has no level 2: it has 2");
}

#[test]
fn the_window_fits_the_map_and_shows_its_background_and_parallax() {
    let shown = picture("assets/maps/all.world --level 0 --headless --seconds 0.1");
    assert_eq!(
        [(300, 300), (1000, 560)].map(|(x, y)| shown.pixel(x, y)),
        [[0, 0, 255, 255], ORANGE]
    );
}

#[test]
fn it_reads_nothing_outside_the_assets_and_replaces_nothing_that_it_reads() {
    in_project("map assets/maps/out.tmx --out a.png")
        .failed(1, "out.tmx: line 2: \"../../tile.png\": the path leads out");
    assert_eq!(picture("assets/maps/out.tmx --assets .").pixel(1, 1), ORANGE);
    in_project("map assets/maps/m0-0.tmx --out assets/art/tile.png").failed(1, "would replace it");
    in_project("map assets/maps/m0-0.tmx --out a.png --view 0,0,99999,9").failed(1, "at most 8192");
    in_project("map assets/maps/m0-0.tmx --out a.png --view 0,0,9").failed(2, "four numbers");
}

#[test]
fn inspect_describes_a_map_or_says_what_is_wrong_with_it() {
    let facts = in_project("inspect assets/maps/all.world --json").succeeded().stats();
    assert_eq!(
        (&facts["kind"], &facts["level_count"], &facts["layers"][0]["tiles"]),
        (&"map".into(), &2.into(), &1.into())
    );
    let text = in_project("inspect assets/maps/m0-0.tmx").succeeded().stdout;
    assert!(
        text.starts_with("A map: orthogonal, 2x1 cells of 8x8 px") && text.contains("1 \"door\""),
        "{text}"
    );
    in_project("inspect assets/maps/cut.tmx").failed(1, "cut.tmx: line 2");
}
