//! LDtk's files.

use super::*;
use serde_json::{Value, json};

fn layer(kind: &str, rest: Value) -> Value {
    let mut layer = json!({ "__identifier": kind, "__type": kind, "__cWid": 2, "__cHei": 2, "__gridSize": 16, "layerDefUid": 9, "__tilesetDefUid": 1 });
    layer.as_object_mut().unwrap().extend(rest.as_object().unwrap().clone());
    layer
}

fn tile(x: i32, y: i32, index: i32) -> Value {
    json!({ "px": [x, y], "src": [index % 2 * 16, index / 2 * 16], "f": 0 })
}

fn project(layers: Value) -> Value {
    let tileset = json!({ "uid": 1, "relPath": "sheet.png", "pxWid": 32, "pxHei": 32, "tileGridSize": 16, "enumTags": [{ "enumValueId": "Solid", "tileIds": [3] }] });
    let values = json!([{ "value": 1, "identifier": "wall", "color": "#0000ff" }, { "value": 2, "identifier": "ledge", "color": "#00ff00" }]);
    json!({
        "jsonVersion": "1.5.3", "worldLayout": "Free", "defs": { "tilesets": [tileset], "layers": [{ "uid": 9, "intGridValues": values }] },
        "levels": [{ "identifier": "One", "iid": "a", "worldX": 32, "worldY": 0, "pxWid": 32, "pxHei": 32, "layerInstances": layers }],
    })
}

pub fn sample() -> String {
    let field = |name: &str, kind: &str, value: Value| json!({ "__identifier": name, "__type": kind, "__value": value });
    let fields = [
        field("life", "Int", json!(3)),
        field("item", "LocalEnum.Item", json!("Key")),
        field("lost", "String", Value::Null),
        field("route", "Array<Point>", json!([{ "cx": 1, "cy": 0 }, null])),
        field("friend", "EntityRef", json!({ "entityIid": "e" })),
    ];
    let icon = json!({ "tilesetUid": 1, "x": 16, "y": 0, "w": 16, "h": 16 });
    let entity = json!({ "__identifier": "Hero", "iid": "e", "px": [8, 32], "__pivot": [0.5, 1], "width": 10, "height": 20, "__tags": ["actor"], "__tile": icon, "fieldInstances": fields });
    let values = layer(
        "IntGrid",
        json!({ "intGridCsv": [0, 0, 1, 2], "autoLayerTiles": [tile(0, 0, 0), tile(0, 16, 2)] }),
    );
    project(json!([layer("Entities", json!({ "entityInstances": [entity] })), values])).to_string()
}

#[test]
fn entities_have_their_fields_at_their_place_in_the_world() {
    let levels = try_load::<Levels>(&[("a.ldtk", sample().as_bytes())]).unwrap();
    let hero = levels[0].map.object("Hero").unwrap();
    assert_eq!(
        (hero.position, hero.bounds(), &hero.tags[..]),
        (vec2(40.0, 32.0), Rect::new(35.0, 12.0, 10.0, 20.0), &["actor".to_owned()][..])
    );
    let fields = &hero.properties;
    assert_eq!(
        (fields.int("life"), fields.text("item"), fields.text("lost")),
        (Some(3), Some("Key"), None)
    );
    assert_eq!(
        (fields.points("route"), fields.text("friend")),
        (vec![vec2(56.0, 8.0)], Some(&*hero.id))
    );
    let icon = picture(16, |canvas, _| hero.to_sprite().unwrap().draw(canvas, (8.0, 8.0), 0.0));
    assert_eq!(icon.pixel(8, 8), GREEN);
    assert_eq!(load(&sample()).object("Hero").unwrap().position, vec2(8.0, 32.0));
}

#[test]
fn values_are_solid_and_the_tiles_made_of_them_are_not() {
    let mut map = load(&sample());
    assert_eq!(
        (quarters(&drawn(&map)), map.outlines(map.bounds().inflate(9.0)).len()),
        ([RED, CLEAR, BLUE, CLEAR], 0)
    );
    let grid = &mut map["IntGrid"];
    grid.solid = Solid::All;
    grid.set_collider(grid.value_named("ledge").unwrap(), Collider::full().one_way());
    assert_eq!([(0, 0), (0, 1), (1, 1)].map(|cell| map.is_solid(cell)), [false, true, false]);
    map["IntGrid"].set_value((0, 0), 1);
    assert!(map.is_solid((0, 0)));
}

#[test]
fn stacked_faded_and_shifted_tiles_keep_their_order_and_stay_in_the_level() {
    let mut faded = tile(0, 0, 2);
    faded["a"] = 0.5.into();
    let tiles =
        [tile(0, 0, 0), faded, tile(20, 4, 1), tile(16, 16, 3), tile(0, 16, 0), tile(0, 16, 1)];
    let mut map =
        load(&project(json!([layer("AutoLayer", json!({ "autoLayerTiles": tiles }))])).to_string());
    let shown = drawn(&map);
    assert_eq!(quarters(&shown), [[127, 0, 128, 255], GREEN, GREEN, YELLOW]);
    assert_eq!(
        [(18, 8), (24, 18), (33, 8)].map(|(x, y)| shown.pixel(x, y)),
        [CLEAR, YELLOW, CLEAR]
    );
    assert!(map["AutoLayer"].tile((0, 1)).id() == 2 && map.is_solid((1, 1)));
    map["AutoLayer"].set_tile((0, 1), Tile::EMPTY);
    assert_eq!(drawn(&map).pixel(8, 24), CLEAR);
}

#[test]
fn a_tileset_may_have_padding_and_spacing_and_be_an_aseprite_file() {
    let chunk = |kind: u16, data: &[u8]| {
        [&(data.len() as u32 + 6).to_le_bytes()[..], &kind.to_le_bytes(), data].concat()
    };
    let layer_chunk = |flags: u8, kind: u8, level: u8| {
        chunk(0x2004, &[flags, 0, kind, 0, level, 0, 0, 0, 0, 0, 0, 0, 255, 0, 0, 0, 0, 0])
    };
    let cel = |layer: u8, at: u8, color: [u8; 4]| {
        let head = [layer, 0, at, 0, 2, 0, 255, 2, 0, 0, 0, 0, 0, 0, 0, 0, 16, 0, 16, 0];
        chunk(0x2005, &[&head[..], &zlib(&color.repeat(256))].concat())
    };
    // The last layer is in a hidden group.
    let chunks = [
        layer_chunk(1, 0, 0),
        layer_chunk(1, 0, 0),
        layer_chunk(0, 1, 0),
        layer_chunk(1, 0, 1),
        cel(0, 2, RED),
        cel(1, 21, GREEN),
        cel(3, 21, BLUE),
    ]
    .concat();
    let mut file = vec![0; 128 + 16];
    file[4..15].copy_from_slice(&[0xe0, 0xa5, 1, 0, 39, 0, 20, 0, 32, 0, 1]);
    file[128..132].copy_from_slice(&(chunks.len() as u32 + 16).to_le_bytes());
    file.extend(chunks);

    let tiles = json!([{ "px": [0, 0], "src": [21, 2] }, { "px": [16, 0], "src": [2, 2] }]);
    let mut text = project(json!([layer("Tiles", json!({ "gridTiles": tiles }))]));
    text["defs"]["tilesets"][0] = json!({ "uid": 1, "relPath": "t.aseprite", "pxWid": 39, "pxHei": 20, "tileGridSize": 16, "padding": 2, "spacing": 3 });
    let text = text.to_string();
    let with =
        |file: &[u8]| try_load::<TileMap>(&[("a.ldtk", text.as_bytes()), ("t.aseprite", file)]);
    let shown = drawn(&with(&file).unwrap());
    assert_eq!(
        [(0, 0), (15, 15), (16, 0), (31, 15)].map(|(x, y)| shown.pixel(x, y)),
        [GREEN, GREEN, RED, RED]
    );
    assert!(
        with(&file[..200])
            .unwrap_err()
            .ends_with("t.aseprite: the Aseprite file is damaged or cut short")
    );
    let mut rng = Rng::new(1);
    let failures = (0..300).filter(|_| with(&crate::mutate(&file, &mut rng)).is_err()).count();
    assert!((50..300).contains(&failures), "{failures}");
}

#[test]
fn external_levels_have_backgrounds_and_neighbours() {
    let mut text = project(json!([layer("IntGrid", json!({ "intGridCsv": [0, 0, 0, 1] }))]));
    let mut level = text["levels"][0].clone();
    (level["__bgColor"], level["bgRelPath"]) = ("#ffffff".into(), "sheet.png".into());
    level["__bgPos"] = json!({ "topLeftPx": [16, 0], "scale": [2, 2], "cropRect": [16, 0, 8, 8] });
    let stub = json!({ "identifier": "Two", "iid": "b", "pxWid": 32, "pxHei": 32, "externalRelPath": "a/Two.ldtkl", "__neighbours": [{ "levelIid": "a", "dir": "e" }] });
    text["levels"].as_array_mut().unwrap().push(stub);
    let levels = try_load::<Levels>(&[
        ("a.ldtk", text.to_string().as_bytes()),
        ("a/Two.ldtkl", level.to_string().as_bytes()),
    ])
    .unwrap();
    let two = levels.named("Two").unwrap();
    assert_eq!((two.neighbors[0].level, two.neighbors[0].side), (0, Side::East));
    // With no art, its values show in their colours.
    assert_eq!(quarters(&drawn(&two.map)), [WHITE, GREEN, WHITE, BLUE]);
}

#[test]
fn a_tile_that_hangs_over_the_edge_does_not_enlarge_the_level() {
    let tiles = [tile(-12, 28, 1)];
    let map =
        load(&project(json!([layer("AutoLayer", json!({ "autoLayerTiles": tiles }))])).to_string());
    assert_eq!((map.bounds(), map.size()), (Rect::new(0.0, 0.0, 32.0, 32.0), ivec2(2, 2)));
    assert_eq!(
        [(3, 31), (4, 31), (3, 32)].map(|(x, y)| drawn(&map).pixel(x, y)),
        [GREEN, CLEAR, CLEAR]
    );
}

#[test]
fn tiles_keep_their_places_in_an_image_that_has_been_widened() {
    let text =
        project(json!([layer("Tiles", json!({ "gridTiles": [tile(0, 0, 2)] }))])).to_string();
    let wide =
        image(64, 32, |x, y| if x < 16 && y >= 16 { BLUE } else { RED }).encode_png().unwrap();
    let map = try_load::<TileMap>(&[("a.ldtk", text.as_bytes()), ("sheet.png", &wide)]).unwrap();
    assert_eq!(drawn(&map).pixel(8, 8), BLUE);
}

#[test]
fn tiles_that_have_no_image_are_reported() {
    let mut text = project(json!([layer("Tiles", json!({ "gridTiles": [tile(0, 0, 2)] }))]));
    for key in ["relPath", "uid"] {
        text["defs"]["tilesets"][0][key] = Value::Null;
        let map = try_load::<TileMap>(&[("a.ldtk", text.to_string().as_bytes())]).unwrap();
        assert_eq!(
            map.warnings(),
            [r#"the layer "Tiles" is not drawn: its tileset is LDtk's own icons, or has no image"#]
        );
    }
}

#[test]
fn entities_may_be_on_a_grid_of_more_cells_than_tiles_may() {
    let fine = layer("Entities", json!({ "__gridSize": 1, "__cWid": 20_000, "__cHei": 4000 }));
    assert_eq!(load(&project(json!([fine])).to_string()).layers().len(), 1);
}
