//! Cells, positions and paths.

use super::*;
use std::collections::BTreeMap;

#[test]
fn a_point_is_within_the_cell_that_it_is_said_to_be_in() {
    let mut rng = Rng::new(1);
    for layout in LAYOUTS {
        let mut grid = TileGrid::new(layout, (32.0, 20.0));
        grid.origin = vec2(5.0, -70.0);
        for _ in 0..300 {
            let point = rng.point_in(Rect::new(-300.0, -300.0, 600.0, 600.0));
            let cell = grid.cell_at(point);
            assert!(
                Shape::polygon(grid.cell_corners(cell)).contains(point),
                "{layout:?}: {point} in {cell}"
            );
            assert_eq!(grid.cell_at(grid.cell_center(cell)), cell, "{layout:?}");
            for next in grid.neighbors(cell) {
                let shared = grid
                    .cell_corners(next)
                    .into_iter()
                    .filter(|at| grid.cell_corners(cell).contains(at));
                assert_eq!(shared.count(), 2, "{layout:?}: {cell} and {next}");
            }
        }
    }
}

#[test]
fn a_layer_keeps_what_is_put_in_it_and_a_copy_keeps_what_it_had() {
    let (mut rng, mut map, mut model) = (Rng::new(2), walled(4, 4, squares()), BTreeMap::new());
    let (untouched, before) = (map.clone(), hash(&map["Walls"]));
    for _ in 0..3000 {
        let cell = (rng.range(-40..40), rng.range(-40..40));
        let tile = Tile::from(rng.next_u32() >> rng.range(0..32u32) | 1);
        map["Walls"].set_tile(cell, tile);
        model.insert(cell, tile);
    }
    assert_eq!(
        BTreeMap::from_iter(map["Walls"].tiles().map(|(cell, tile)| (cell.into(), tile))),
        model
    );
    assert_eq!((map.first_cell(), map.size()), (ivec2(-40, -40), ivec2(80, 80)));
    assert_eq!(untouched["Walls"].tiles().count(), 0);
    assert_ne!(hash(&map["Walls"]), before);
    map["Walls"].fill((-40, -40), (80, 80), Tile::EMPTY);
    let mut other = walled(4, 4, squares());
    other["Walls"].fill((-40, -40), (80, 80), 7);
    other["Walls"].fill((-40, -40), (80, 80), Tile::EMPTY);
    assert_eq!(hash(&map), hash(&other));
}

#[test]
fn absurd_cells_and_sizes_are_refused() {
    let mut map = walled(4, 4, squares());
    map["Walls"].set_tile((i32::MAX, i32::MIN), 1);
    map["Walls"].fill((0, 0), (i32::MAX, 1), 1);
    assert_eq!(map["Walls"].tiles().count(), 0);
    assert_eq!(map.find_path((f32::NAN, 1e30), (8.0, 8.0), Moves::Straight), None);
    assert!(!map.is_solid((i32::MAX, i32::MIN)));
    assert!(
        TileMap::new(4, 4, (0.0, f32::NAN)).is_err()
            && TileMap::new(u32::MAX, 1, (8.0, 8.0)).is_err()
    );
    assert_eq!(
        map.layer("walls").unwrap_err().to_string(),
        r#"the map has no layer named "walls"; it has ["Walls"]"#
    );
}

#[test]
fn a_path_is_as_cheap_as_any_on_every_grid() {
    let mut rng = Rng::new(3);
    for layout in LAYOUTS.repeat(12) {
        let map = walled(12, 12, TileGrid::new(layout, (32.0, 20.0)));
        let cells = (0..144).map(|at| (at % 12, at / 12));
        let costs = BTreeMap::from_iter(
            cells.filter_map(|cell| Some((cell, [1, 1, 1, 4].get(rng.range(0..5usize)).copied()?))),
        );
        let [from, to] = [0; 2].map(|_| *costs.keys().nth(rng.range(0..costs.len())).unwrap());
        let (mut best, mut waiting) = (BTreeMap::from([(from, 0)]), vec![from]);
        while let Some(cell) = waiting.pop() {
            for next in map.grid().neighbors(cell).map(Into::into) {
                let total = costs.get(&next).map(|cost| best[&cell] + cost);
                if let Some(total) =
                    total.filter(|total| best.get(&next).is_none_or(|old| total < old))
                {
                    best.insert(next, total);
                    waiting.insert(0, next);
                }
            }
        }
        let path = map.find_cell_path(from, to, Moves::Straight, |cell| {
            costs.get(&cell.into()).map(|&cost| cost as f32)
        });
        let total = path.as_ref().map(|path| path.iter().map(|&cell| costs[&cell.into()]).sum());
        assert_eq!(total, best.get(&to).copied(), "{layout:?}");
        let path = [vec![from.into()], path.unwrap_or_default()].concat();
        assert!(
            path.windows(2).all(|step| map.grid().neighbors(step[0]).any(|next| next == step[1]))
        );
    }
}

#[test]
fn a_diagonal_path_goes_round_walls_and_cuts_no_corner() {
    let mut map = walled(5, 5, squares());
    let way = |map: &TileMap| {
        let path = map.find_path((8.0, 8.0), (40.0, 40.0), Moves::Diagonal)?;
        Some(Vec::from_iter(path.into_iter().map(|point| <(i32, i32)>::from(map.cell_at(point)))))
    };
    assert_eq!(way(&map), Some(vec![(1, 1), (2, 2)]));
    map["Walls"].set_tile((1, 0), 1);
    assert_eq!(way(&map).map(|way| (way[0], way.len())), Some(((0, 1), 3)));
    map["Walls"].set_tile((0, 1), 1);
    assert_eq!(way(&map), None);
}

#[test]
fn a_far_goal_or_a_sealed_one_costs_no_search_of_the_whole_map() {
    let map = walled(4096, 4096, squares());
    for is_sealed in [false, true] {
        let mut asked = 0;
        let path = map.find_cell_path((0, 0), (4000, 3000), Moves::Diagonal, |cell| {
            asked += 1;
            (!is_sealed || (cell - ivec2(4000, 3000)).abs().max_element() != 3).then_some(1.0)
        });
        assert_eq!(path.map(|path| path.len()), (!is_sealed).then_some(4000));
        assert!(asked < 50_000, "{asked}");
    }
}
