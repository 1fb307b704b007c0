//! Tiled's files.

use super::*;
use serde_json::{Value, json};

const IDS: [u32; 4] = [1, 2, 0, 4 | 1 << 31];

fn tmj(layers: Value) -> Value {
    json!({
        "type": "map", "orientation": "orthogonal", "width": 2, "height": 2, "tilewidth": 16, "tileheight": 16, "layers": layers,
        "tilesets": [{ "firstgid": 1, "image": "sheet.png", "tilewidth": 16, "tileheight": 16 }],
    })
}

#[test]
fn every_encoding_gives_the_same_map_in_xml_and_json() {
    let plain = IDS.map(u32::to_le_bytes).concat();
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    gzip.write_all(&plain).unwrap();
    // A frame of 16 bytes, in one block that is stored as it is.
    let zstd = [&[0x28, 0xb5, 0x2f, 0xfd, 0x20, 16, 16 << 3 | 1, 0, 0], &plain[..]].concat();
    let layer = |attributes: &str, inside: &str| {
        tmx(&format!(
            r#"{TILESET}<layer width="2" height="2"><data {attributes}>{inside}</data></layer>"#
        ))
    };
    let mut texts = vec![
        layer(r#"encoding="csv""#, "\r\n1,2,\r\n0,2147483652\r\n"),
        layer("", r#"<tile gid="1"/><tile gid="2"/><tile/><tile gid="2147483652"/>"#),
        tmj(json!([{ "type": "tilelayer", "width": 2, "height": 2, "data": IDS }])).to_string(),
        tmj(json!([{ "type": "tilelayer", "width": 2, "height": 2, "data": IDS.map(f64::from) }]))
            .to_string(),
    ];
    for (compression, bytes) in [
        ("", plain.clone()),
        ("zlib", zlib(&plain)),
        ("gzip", gzip.finish().unwrap()),
        ("zstd", zstd),
    ] {
        let data = base64(&bytes);
        texts.push(layer(
            &format!(r#"encoding="base64" compression="{compression}""#),
            &format!("\n  {data}\n"),
        ));
        let layer = json!({ "type": "tilelayer", "width": 2, "height": 2, "encoding": "base64", "compression": compression, "data": data });
        texts.push(format!("\u{feff}{:#}", tmj(json!([layer]))));
    }
    for text in texts {
        let (map, shown) = (load(&text), drawn(&load(&text)));
        assert_eq!(
            (quarters(&shown), shown.pixel(31, 16)),
            ([RED, GREEN, CLEAR, YELLOW], WHITE),
            "{text}"
        );
        assert_eq!(map.layers()[0].tile((1, 1)), Tile::from(4).flipped_x());
    }
}

#[test]
fn an_infinite_isometric_map_has_its_chunks_and_objects_where_the_editor_does() {
    let chunk = |x, y| json!({ "x": x, "y": y, "width": 2, "height": 2, "data": [1, 0, 0, 2] });
    let objects = json!([{ "name": "pen", "x": 16, "y": 0, "width": 16, "height": 16 }, { "name": "tree", "gid": 1, "x": 16, "y": 16 }]);
    let mut text = tmj(
        json!([{ "type": "tilelayer", "name": "A", "chunks": [chunk(-16, -16), chunk(0, 2)] }, { "type": "objectgroup", "objects": objects }]),
    );
    (text["infinite"], text["orientation"], text["tilewidth"]) =
        (true.into(), "isometric".into(), 32.into());
    let map = load(&text.to_string());
    assert_eq!(
        (map.first_cell(), map.size(), map["A"].tile((-15, -15)).id()),
        (ivec2(-16, -16), ivec2(18, 20), 2)
    );
    assert_eq!(map.object("pen").unwrap().points(), map.grid().cell_corners((1, 0)));
    assert_eq!(map.object("tree").unwrap().bounds(), Rect::new(24.0, 0.0, 16.0, 16.0));
}

#[test]
fn properties_have_their_types_in_xml_and_json() {
    let xml = r##"<properties><property name="名" value=" a &amp; b "/><property name="lines">1
2</property><property name="n" type="int" value="-3"/><property name="f" type="float" value="0.5"/><property name="b" type="bool" value="true"/>
<property name="c" type="color" value="#80ff0000"/><property name="none" type="color" value=""/><property name="next" type="file" value="../b.tmx"/>
<property name="door" type="object" value="7"/><property name="k" type="class"><properties><property name="hp" type="int" value="9"/></properties></property>
<property name="l" type="list"><item type="int" value="1"/><item value="x"/></property></properties>"##;
    let entry = |name: &str, kind: &str, value: Value| json!({ "name": name, "type": kind, "value": value });
    let mut json = tmj(json!([]));
    json["properties"] = json!([
        entry("名", "string", json!(" a & b ")),
        entry("lines", "string", json!("1\n2")),
        entry("n", "int", json!(-3)),
        entry("f", "float", json!(0.5)),
        entry("b", "bool", json!(true)),
        entry("c", "color", json!("#80ff0000")),
        entry("none", "color", json!("")),
        entry("next", "file", json!("../b.tmx")),
        entry("door", "object", json!(7)),
        entry("k", "class", json!({ "hp": 9 })),
        entry("l", "list", json!([entry("", "int", json!(1)), entry("", "string", json!("x"))])),
    ]);
    let [from_xml, from_json] = [tmx(xml), json.to_string()]
        .map(|text| try_load::<TileMap>(&[("maps/one/a", text.as_bytes())]).unwrap());
    let all = from_xml.properties();
    assert_eq!(all, from_json.properties());
    assert_eq!(
        ["名", "lines", "next", "door"].map(|name| all.text(name).unwrap()),
        [" a & b ", "1\n2", "maps/b.tmx", "7"]
    );
    assert_eq!(
        (all.int("n"), all.float("n"), all.float("f"), all.is("b")),
        (Some(-3), Some(-3.0), Some(0.5), true)
    );
    assert_eq!(
        (all.color("c").unwrap().to_rgba8(), all.get("none")),
        ([255, 0, 0, 128], Some(&Property::Empty))
    );
    assert!(matches!(all.get("k"), Some(Property::Class(members)) if members.int("hp") == Some(9)));
    assert_eq!(
        all.get("l"),
        Some(&Property::List(vec![Property::Int(1), Property::Text("x".into())]))
    );
}

#[test]
fn an_object_inherits_from_its_template_and_its_tile_across_folders() {
    let number = |name: &str, value: i32| json!({ "name": name, "type": "int", "value": value });
    let tileset = json!({
        "type": "tileset", "image": "..\\art\\sheet.png", "tilewidth": 16, "tileheight": 16, "objectalignment": "center",
        "tiles": [{ "id": 2, "type": "chest", "properties": [number("a", 1), number("b", 1), number("c", 1)] }],
    });
    let template = json!({
        "type": "template", "tileset": { "firstgid": 1, "source": "../sets/t.tsj" },
        "object": { "name": "big", "gid": 3, "width": 32, "height": 32, "properties": [number("b", 2), number("c", 2)] },
    });
    let map = tmx(
        r#"<tileset firstgid="11" source="../sets/t.tsj"/><objectgroup offsetx="4"><object id="5" template="../kinds/big.tj" x="20" y="20">
<properties><property name="c" type="int" value="3"/></properties></object></objectgroup>"#,
    );
    let files = [
        ("maps/a.tmx", map),
        ("sets/t.tsj", tileset.to_string()),
        ("kinds/big.tj", template.to_string()),
    ];
    let map = try_load::<TileMap>(&files.each_ref().map(|(name, text)| (*name, text.as_bytes())))
        .unwrap();
    let chest = map.object_by_id("5").unwrap();
    assert_eq!(
        (&*chest.name, &*chest.class, Ok(chest.tile)),
        ("big", "chest", map.tile_of_class("chest"))
    );
    assert_eq!(
        Vec::from_iter(
            chest.properties.iter().map(|(name, _)| chest.properties.int(name).unwrap())
        ),
        [1, 2, 3]
    );
    assert_eq!(
        (chest.bounds(), drawn(&map).pixel(39, 35)),
        (Rect::new(8.0, 4.0, 32.0, 32.0), BLUE)
    );
}

#[test]
fn groups_pass_on_their_offset_tint_opacity_and_name() {
    let inner = csv(r##"name="A" offsetx="6" opacity="0.5" tintcolor="#ff00ff""##, "4,0,0,0");
    let map = load(&tmx(&format!(
        r#"{TILESET}{}<group name="G" offsetx="10" opacity="0.5">{inner}</group><group visible="0">{}</group>"#,
        csv(r#"name="A""#, "0,0,2,0"),
        csv("", "1,1,1,1")
    )));
    assert_eq!(quarters(&drawn(&map)), [CLEAR, [255, 0, 0, 64], GREEN, CLEAR]);
    assert_eq!(
        (map["A"].opacity, map["G/A"].opacity, map["G/A"].grid().cell_at((17.0, 1.0))),
        (1.0, 0.25, IVec2::ZERO)
    );
}

#[test]
fn an_embedded_image_with_a_colour_key_repeats() {
    let data = base64(&sheet().encode_png().unwrap());
    let layer = format!(
        r#"<imagelayer offsetx="48" repeatx="1"><image format="png" trans="00ff00"><data encoding="base64">{data}</data></image></imagelayer>"#
    );
    let shown = drawn(&load(&tmx(&layer)));
    assert_eq!((quarters(&shown), shown.pixel(56, 40)), ([CLEAR, RED, YELLOW, BLUE], CLEAR));
}

#[test]
fn a_missing_image_fails_the_map_only_if_it_is_shown() {
    let tileset = r#"<tileset firstgid="1"><tile id="0" x="16" y="0" width="16" height="16"><image source="sheet.png"/></tile><tile id="7"><image source="lost.png"/></tile></tileset>"#;
    let with = |tiles| {
        try_load::<TileMap>(&[("a.tmx", tmx(&format!("{tileset}{}", csv("", tiles))).as_bytes())])
    };
    let map = with("1,0,0,0").unwrap();
    assert_eq!(
        (map.warnings(), drawn(&map).pixel(8, 8)),
        (&["cannot load lost.png: there is no such file".to_owned()][..], GREEN)
    );
    assert_eq!(with("1,8,0,0").unwrap_err(), "a.tmx: cannot load lost.png: there is no such file");
}

#[test]
fn a_world_places_its_maps_by_name_and_by_pattern() {
    let world = json!({
        "maps": [{ "fileName": "start.tmx", "x": -32, "y": 0 }],
        "patterns": [{ "regexp": "m(\\d+)-(\\d+)\\.tmx", "multiplierX": 32, "multiplierY": 32 }],
    });
    let (world, map) = (
        world.to_string(),
        tmx(&format!(
            r#"{TILESET}{}<objectgroup><object name="o" x="1" y="2"/></objectgroup>"#,
            csv("", "1,2,3,4")
        )),
    );
    let mut files = vec![
        ("w/a.world", world.as_bytes()),
        ("w/emberloop-files.txt", b"a.world\nm0-0.tmx\nm1-1.tmx\nm1-1.tmx.import\nstart.tmx"),
    ];
    files.extend(["w/start.tmx", "w/m0-0.tmx", "w/m1-1.tmx"].map(|name| (name, map.as_bytes())));
    let levels = try_load::<Levels>(&files).unwrap();
    let middle = levels.named("m0-0").unwrap();
    assert_eq!(
        Vec::from_iter(middle.neighbors.iter().map(|next| (next.level, next.side))),
        [(0, Side::West), (2, Side::SouthEast)]
    );
    let last = &levels.at((40.0, 40.0)).unwrap().map;
    assert_eq!(
        (last.object("o").unwrap().position, drawn(last).pixel(56, 56)),
        (vec2(33.0, 34.0), YELLOW)
    );
    assert!(try_load::<TileMap>(&files).unwrap_err().contains("load it as `Levels`"));
}

#[test]
fn a_tile_object_with_no_size_has_that_of_its_gif() {
    // Two by one, with a red and a green pixel.
    let gif =
        b"GIF89a\x02\0\x01\0\x80\0\0\xff\0\0\0\xff\0,\0\0\0\0\x02\0\x01\0\0\x02\x02\x44\x0a\0;";
    let text = tmx(
        r#"<tileset tilewidth="99" tileheight="99"><tile id="0"><image source="t.gif"/></tile></tileset><objectgroup><object gid="1" y="1"/></objectgroup>"#,
    );
    let map = try_load::<TileMap>(&[("a.tmx", text.as_bytes()), ("t.gif", gif)]).unwrap();
    assert_eq!([0, 1, 2].map(|x| drawn(&map).pixel(x, 0)), [RED, GREEN, CLEAR]);
}

#[test]
fn a_layer_may_have_no_data_or_no_chunks_although_its_map_is_infinite() {
    let text = tmx(&format!("{TILESET}{}{}", csv("", "1,2,3,4"), csv("", " ")));
    for text in [text.replace("<map ", "<map infinite=\"1\" "), text] {
        assert_eq!(quarters(&drawn(&load(&text))), COLORS);
    }
}

/// A map whose first cell has the first tile, of which `inside` tells more.
fn with_tile(inside: &str) -> String {
    let tileset =
        TILESET.replace("</tileset>", &format!(r#"<tile id="0">{inside}</tile></tileset>"#));
    tmx(&(tileset + &csv("", "1,0,0,0")))
}

#[test]
fn an_animation_stays_on_a_frame_that_has_no_duration() {
    let map = load(&with_tile(
        r#"<animation><frame tileid="1" duration="100"/><frame tileid="2" duration="0"/><frame tileid="3" duration="100"/></animation>"#,
    ));
    let at = |time| {
        picture(16, |canvas, _| map.draw(canvas, &frame(Vec2::splat(16.0), time))).pixel(8, 8)
    };
    assert_eq!([0.05, 0.15, 9.05].map(at), [GREEN, BLUE, BLUE]);
    let (mut sprite, mut driver) = (map.tile_sprite(Tile::from(1)).unwrap(), TestDriver::new(20));
    (0..9).for_each(|_| _ = sprite.update(driver.tick()));
    assert_eq!((sprite.is_finished(), sprite.frame_index()), (true, 1));
}

#[test]
fn a_collision_shape_may_come_from_a_template_that_names_its_own_tileset() {
    let tileset = r#"<tileset tilewidth="16" tileheight="16"><image source="sheet.png"/><tile id="0"><objectgroup><object template="low.tx" y="8"/></objectgroup></tile></tileset>"#;
    let template =
        r#"<template><tileset source="t.tsx"/><object width="16" height="8"/></template>"#;
    let text = tmx(&format!(r#"<tileset source="t.tsx"/>{}"#, csv("", "1,0,0,0")));
    let files = [("a.tmx", &*text), ("t.tsx", tileset), ("low.tx", template)];
    let map = try_load::<TileMap>(&files.map(|(name, text)| (name, text.as_bytes()))).unwrap();
    let plain =
        load(&with_tile(r#"<objectgroup><object y="8" width="16" height="8"/></objectgroup>"#));
    let outlines = |map: &TileMap| {
        Vec::from_iter(map.outlines(map.bounds().inflate(9.0)).iter().map(|it| it.points.clone()))
    };
    assert_eq!((outlines(&map), outlines(&plain).len()), (outlines(&plain), 1));
}

#[test]
fn the_properties_of_old_files_have_their_types_and_reach_their_tiles() {
    let values = json!({ "next": "b.tmx", "door": 7, "n": "3", "loot": [{ "gold": 2 }] });
    let types = json!({ "next": "file", "door": "object", "n": "int", "loot": "list" });
    let mut text = tmj(json!([]));
    let tileset = &mut text["tilesets"][0];
    tileset["tileproperties"] = json!({ "0": values });
    tileset["tilepropertytypes"] = json!({ "0": types });
    tileset["tiles"] = json!({ "0": { "objectgroup": { "properties": { "n": 9, "ice": true } } } });
    (text["properties"], text["propertytypes"]) = (values, types);
    let map = try_load::<TileMap>(&[("maps/a.json", text.to_string().as_bytes())]).unwrap();
    let gold = Property::Class([("gold".to_owned(), Property::Int(2))].into_iter().collect());
    for all in [map.properties(), map.tile_properties(Tile::from(1))] {
        assert_eq!(
            (all.text("next"), all.text("door"), all.int("n")),
            (Some("maps/b.tmx"), Some("7"), Some(3))
        );
        assert_eq!(all.get("loot"), Some(&Property::List(vec![gold.clone()])));
    }
    assert!(map.tile_properties(Tile::from(1)).is("ice"));
}
