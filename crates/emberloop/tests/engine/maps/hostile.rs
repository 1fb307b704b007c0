//! Files that are wrong, or that ask for too much.

use super::*;

fn error(files: &[(&str, &str)]) -> String {
    try_load::<Levels>(&Vec::from_iter(files.iter().map(|(name, text)| (*name, text.as_bytes()))))
        .unwrap_err()
}

#[test]
fn each_mistake_is_named_with_its_file_and_place() {
    let with = |inside: &str| tmx(&format!("{TILESET}\n{inside}"));
    let packed = |bytes: &[u8]| {
        with(&format!(
            r#"<layer name="A" width="2" height="2"><data encoding="base64" compression="zlib">{}</data></layer>"#,
            base64(bytes)
        ))
    };
    let cases = [
        (
            tmx("").replace("width=\"2\" height=\"2\"", "width=\"100000\" height=\"100000\""),
            "line 2: 100000x100000 cells is over the limit of 8192x8192",
        ),
        (
            tmx("").replace("tilewidth=\"16\"", "tilewidth=\"0\""),
            "line 2: `tilewidth` must be a whole number from 1 to 16384, not \"0\"",
        ),
        (tmx("").replace("orthogonal", "round"), "line 2: `orientation` must be one of"),
        (
            packed(&zlib(&vec![0; 1 << 22])),
            "the layer \"A\": line 4: it has more than the 2x2 tiles that it states",
        ),
        (packed(&zlib(&[1; 16])[..5]), "line 4: its compressed tiles are"),
        (with(&csv("", "1,2,3")), "line 4: it has 3 tiles, but states 2x2"),
        (with(&csv("", "1,2,x,4")), "line 4: \"x\" is not the number of a tile"),
        (tmx(&csv("", "1,2,3,4")), "the tile 1 is in none of the map's tilesets"),
        (tmx(r#"<tileset source="a.tmx"/>"#), "line 3: a.tmx: the file includes itself"),
        (
            tmx(r#"<tileset source="ring.tsx"/>"#),
            "line 3: ring.tsx: line 1: a tileset's own file cannot include another, or itself",
        ),
        (
            with(r#"<objectgroup><object template="ring.tx"/></objectgroup>"#),
            "ring.tx: line 1: a template cannot include another, or itself",
        ),
        (
            tmx(r#"<tileset source="ring.tx"/>"#),
            "ring.tx: this should be a tileset, but is a \"template\"",
        ),
        (tmx(r#"<tileset source="lost.tsx"/>"#), "line 3: lost.tsx: there is no such file"),
        (
            tmx(r#"<tileset source="../t.tsx"/>"#),
            "line 3: \"../t.tsx\": the path leads out of the asset folder",
        ),
        (
            tmx(&TILESET.replace("sheet.png", "C:/art/t.png")),
            "line 3: \"C:/art/t.png\": an asset's path must be relative",
        ),
        (tmx(&("<group>".repeat(5000) + &"</group>".repeat(5000))), "nested at most 48 deep"),
        (tmx(&"<group/>".repeat(5000)), "at most 4096 layers"),
        (tmx("")[..60].into(), "line 2"),
        (
            "{\"type\": \"map\",\n \"width\": [1 2]}".into(),
            "line 2, column 14: this is not valid JSON",
        ),
        (r#"{"maps": [{"fileName": "a.tmx"}]}"#.into(), "a.tmx: the file includes itself"),
        (TILESET.into(), "this is a Tiled tileset; load a map that uses it"),
        (
            ldtk::sample()
                .replace("\"__cWid\":2", "\"__cWid\":16000000")
                .replace("\"__cHei\":2", "\"__cHei\":9"),
            "16000000x9 cells is over the limit",
        ),
        (
            ldtk::sample().replace("sheet.png", "../../t.png"),
            "the path leads out of the asset folder",
        ),
        (
            "\nreturn {\n}".into(),
            "line 2: this is neither XML nor JSON, since it starts with \"return {\"",
        ),
        (" \n".into(), "the file is empty"),
    ];
    for (text, wanted) in cases {
        let rings = [
            ("ring.tsx", r#"<tileset source="ring.tsx"/>"#),
            ("ring.tx", r#"<template><object template="ring.tx"/></template>"#),
        ];
        let found = error(&[("a.tmx", &text), rings[0], rings[1]]);
        assert!(
            found.starts_with("a.tmx: ") && found.contains(wanted),
            "{found}\nshould have: {wanted}"
        );
    }
}

#[test]
fn many_large_layers_are_refused_before_any_is_unpacked() {
    // Each is damaged, which would be the error if it were read.
    let layer = r#"<layer width="8192" height="8192"><data encoding="base64" compression="zlib">AAAA</data></layer>"#;
    let found = error(&[("a.tmx", &tmx(&layer.repeat(5)))]);
    assert!(found.contains("at most 1024 MiB"), "{found}");
}

#[test]
fn a_damaged_map_is_refused_or_can_be_played() {
    let shapes = r#"<tileoffset x="1" y="2"/><tile id="0"><objectgroup><object x="1" y="2" rotation="30"><polygon points="0,0 9,1 4,8"/></object></objectgroup>
<animation><frame tileid="1" duration="100"/></animation></tile></tileset>"#;
    let rest = r#"<objectgroup parallaxx="1"><object gid="1" x="3" y="40" width="9" height="9" rotation="5"/><object x="1" y="1" width="20" height="9"><text pixelsize="9" wrap="1">a b</text></object></objectgroup>
<imagelayer repeatx="1" repeaty="1" offsetx="3" parallaxy="0.5"><image source="sheet.png"/></imagelayer>"#;
    let plain = tmx(&(TILESET.replace("</tileset>", shapes)
        + &csv(r#"offsetx="2" opacity="0.5""#, "1,2,3,1")
        + rest));
    let slanted = [
        "\"hexagonal\" hexsidelength=\"8\"",
        "\"oblique\" skewx=\"4\" skewy=\"2\"",
        "\"isometric\"",
    ]
    .map(|kind| plain.replace("\"orthogonal\"", kind));
    let (mut rng, mut opened) = (Rng::new(1), 0);
    for text in [plain, ldtk::sample()].iter().chain(&slanted) {
        for _ in 0..1000 {
            let Ok(map) = try_load::<TileMap>(&[("a", &crate::mutate(text.as_bytes(), &mut rng))])
            else {
                continue;
            };
            let mut world = World::new();
            let id = world.add_map(&map);
            picture(32, |canvas, frame| world.draw(canvas, frame));
            map.find_cell_path((0, 0), (1, 1), Moves::Diagonal, |cell| {
                (!map.is_solid(cell)).then_some(1.0)
            });
            world.spawn(id, "", |object, _| object);
            opened += 1;
        }
    }
    assert!(opened > 200, "{opened}");
}

#[test]
fn a_tile_past_the_end_of_its_tileset_is_reported_and_not_drawn() {
    let text = tmx(&format!("{TILESET}{}", csv(r#"name="A""#, "1,4,5,9999")));
    let map = try_load::<TileMap>(&[("a.tmx", text.as_bytes())]).unwrap();
    assert_eq!(
        map.warnings(),
        [r#"the layer "A" has the tile 9999, which its tileset "four" lacks"#]
    );
    assert_eq!(quarters(&drawn(&map)), [RED, YELLOW, CLEAR, CLEAR]);
}
