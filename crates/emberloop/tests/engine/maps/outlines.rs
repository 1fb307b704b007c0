//! What is solid, and its merged outlines.

use super::*;
use emberloop_tilemap::Solids;
use std::collections::BTreeMap;

const ALL: Rect = Rect::new(-5000.0, -5000.0, 10_000.0, 10_000.0);

fn edges(outline: &Outline) -> Vec<[Vec2; 2]> {
    let points = [&outline.points[..], &outline.points[..usize::from(outline.is_closed)]].concat();
    points.windows(2).map(|pair| [pair[0], pair[1]]).collect()
}

fn length<'a>(outlines: impl IntoIterator<Item = &'a Outline>) -> f32 {
    outlines.into_iter().flat_map(edges).map(|[a, b]| a.distance(b)).sum()
}

/// Each outline's points, sorted.
fn corners(map: &TileMap) -> Vec<Vec<(i32, i32)>> {
    let sorted = |outline: &Outline| {
        let mut points = Vec::from_iter(outline.points.iter().map(|at| (at.x as i32, at.y as i32)));
        points.sort_unstable();
        points
    };
    map.outlines(ALL).iter().map(sorted).collect()
}

#[test]
fn outlines_part_solid_from_open_on_every_grid_and_follow_changes() {
    let mut rng = Rng::new(1);
    for layout in LAYOUTS {
        let mut map = walled(1, 1, TileGrid::new(layout, (32.0, 20.0)));
        let (mut solids, mut regions) = (Solids::default(), BTreeMap::new());
        for round in 0..6 {
            for _ in 0..if round == 0 { 150 } else { 3 } {
                let (corner, size) =
                    ((rng.range(-20..40), rng.range(-20..40)), (rng.range(1..6), rng.range(1..6)));
                map["Walls"].fill(corner, size, rng.range(0..3u32));
            }
            solids.update(&map, |region, outlines| _ = regions.insert(region, outlines));
            let grid = map.grid();
            let mut wanted = 0.0;
            for (cell, _) in map["Walls"].tiles() {
                for open in grid.neighbors(cell).filter(|&next| !map.is_solid(next)) {
                    let mut side = grid.cell_corners(cell);
                    side.retain(|at| grid.cell_corners(open).contains(at));
                    wanted += side[0].distance(side[1]);
                }
            }
            let (whole, pieces) = (map.outlines(ALL), regions.values().flatten());
            for found in [length(&whole), length(pieces.clone())] {
                assert!(
                    (found - wanted).abs() < 2.0,
                    "{layout:?}, round {round}: {found} is not {wanted}"
                );
            }
            assert!(whole.iter().all(|outline| outline.is_closed));
            for [a, b] in
                whole.iter().chain(pieces).flat_map(edges).filter(|[a, b]| a.distance(*b) > 2.0)
            {
                let (middle, inward) =
                    ((a + b) / 2.0 + (b - a) * 0.001, (b - a).normalize().perp() * 0.1);
                assert!(
                    map.is_solid(grid.cell_at(middle + inward))
                        && !map.is_solid(grid.cell_at(middle - inward)),
                    "{layout:?}: {a} to {b}"
                );
            }
        }
    }
}

#[test]
fn one_change_remakes_one_region() {
    let (mut map, mut solids) = (walled(200, 200, squares()), Solids::default());
    map["Walls"].fill((0, 0), (200, 200), 1);
    let mut count = |map: &TileMap| {
        let mut count = 0;
        solids.update(map, |_, _| count += 1);
        count
    };
    assert!(count(&map) > 40);
    map["Walls"].opacity = 0.5;
    assert_eq!(count(&map), 0);
    map["Walls"].set_tile((100, 100), Tile::EMPTY);
    assert_eq!(count(&map), 1);
}

#[test]
fn slopes_join_the_ground_and_flip_with_their_tiles() {
    let mut map = walled(9, 9, squares());
    map["Walls"].set_collider(2, Collider::slope(0.0, 1.0));
    let slope = Tile::from(2);
    for (cell, tile) in [
        ((0, 1), slope),
        ((1, 0), slope),
        ((1, 1), 1.into()),
        ((2, 0), slope.flipped_x()),
        ((2, 1), 1.into()),
        ((3, 1), slope.turned()),
    ] {
        map["Walls"].set_tile(cell, tile);
    }
    assert_eq!(corners(&map), [[(0, 32), (32, 0), (64, 32)]]);
}

fn marked(tiles: &str, layers: &str) -> TileMap {
    load(&tmx(&(TILESET.replace("</tileset>", &format!("{tiles}</tileset>")) + layers)))
}

fn flag(name: &str, value: bool) -> String {
    format!(r#"<properties><property name="{name}" type="bool" value="{value}"/></properties>"#)
}

#[test]
fn shapes_drawn_by_hand_merge_although_they_miss_the_tiles_sides() {
    let shape = r#"<tile id="0"><objectgroup><object x="0.18" y="8" width="15.6" height="7.9"/><object x="4" y="9" width="3" height="3"/></objectgroup></tile>"#;
    assert_eq!(
        corners(&marked(shape, &csv("", "1,1,2,2"))),
        [[(0, 8), (0, 16), (32, 8), (32, 16)]]
    );
    assert_eq!(corners(&marked(shape, &csv(r#"parallaxx="0.5""#, "1,1,2,2"))).len(), 0);
}

#[test]
fn properties_of_tiles_layers_and_groups_say_what_is_solid() {
    let solid = |map: TileMap| [(0, 0), (1, 0), (0, 1), (1, 1)].map(|cell| map.is_solid(cell));
    let tiles = format!(
        r#"<tile id="0">{}</tile><tile id="1">{}</tile><tile id="2">{}</tile>"#,
        flag("collides", true),
        flag("solid", false),
        flag("one_way", true)
    );
    let layer = csv(r#"visible="0""#, "1,2,3,4");
    assert_eq!(solid(marked(&tiles, &layer)), [true, false, false, false]);
    assert_eq!(
        solid(marked(&tiles, &format!("<group>{}{layer}</group>", flag("solid", true)))),
        [true, false, false, true]
    );
    assert_eq!(
        solid(marked(&tiles, &format!("<group>{}{layer}</group>", flag("solid", false)))),
        [false; 4]
    );
}

#[test]
fn a_row_of_platforms_has_one_top() {
    let mut map = walled(9, 9, squares());
    map["Walls"].solid = Solid::OneWay;
    map["Walls"].fill((1, 2), (5, 2), 1);
    let [top] = &map.outlines(ALL)[..] else { panic!("{:?}", map.outlines(ALL)) };
    assert_eq!(
        (&top.points[..], top.is_one_way),
        (&[vec2(16.0, 32.0), vec2(96.0, 32.0)][..], true)
    );
}

#[test]
fn solid_objects_merge_and_close_only_the_cells_that_they_are_in() {
    let objects = r#"<object name="a" x="0" y="0" width="16.5" height="16"/><object x="0" y="10" width="16.5" height="22"/><object x="20" y="5"><point/></object>"#;
    let mut map = marked(
        "",
        &format!(r#"<objectgroup name="Walls">{}{objects}</objectgroup>"#, flag("solid", true)),
    );
    assert_eq!(corners(&map), [[(0, 0), (0, 32), (16, 0), (16, 32)]]);
    assert_eq!([(0, 1), (1, 0), (1, 1)].map(|cell| map.is_solid(cell)), [true, false, false]);
    map["Walls"].take_objects(|object| object.is("a"));
    assert_eq!(corners(&map), [[(0, 10), (0, 32), (16, 10), (16, 32)]]);
}

#[test]
fn an_isometric_tilesets_shapes_lie_on_its_diamond() {
    let tile = r#"<grid orientation="isometric" width="16" height="8"/><tile id="0"><objectgroup><object width="8" height="8"/></objectgroup></tile>"#;
    assert_eq!(corners(&marked(tile, &csv("", "1,0,0,0"))), [[(0, 12), (8, 8), (8, 16), (16, 12)]]);
}

#[test]
fn a_tile_object_has_its_tiles_shape_scaled_and_flipped() {
    let tile =
        r#"<tile id="0"><objectgroup><object y="8" width="4" height="8"/></objectgroup></tile>"#;
    let map = marked(
        tile,
        r#"<objectgroup><object name="o" gid="2147483649" y="32" width="32" height="32"/></objectgroup>"#,
    );
    assert_eq!(corners(&map), [[(24, 16), (24, 32), (32, 16), (32, 32)]]);
    assert_eq!(
        map.object("o").unwrap().to_shape().unwrap().bounds(),
        Rect::new(8.0, 0.0, 8.0, 16.0)
    );
}

#[test]
fn a_large_tile_closes_the_cells_that_its_shape_is_in() {
    let tile = r#"<tile id="0"><objectgroup><object x="18" y="20" width="10" height="10"/></objectgroup></tile></tileset>"#;
    let large = TILESET.replace("=\"16\"", "=\"32\"").replace("</tileset>", tile);
    let map = load(&tmx(&(large + &csv("", "0,0,1,0"))));
    assert_eq!([(0, 1), (1, 1), (1, 0)].map(|cell| map.is_solid(cell)), [false, true, false]);
}

#[test]
fn a_games_notes_in_a_tile_layer_change_nothing_solid() {
    let mut map = walled(2, 1, squares());
    map["Walls"].set_tile((0, 0), 1);
    map["Walls"].set_value((1, 0), 3);
    assert_eq!([(0, 0), (1, 0)].map(|cell| map.is_solid(cell)), [true, false]);
}
