//! What a map looks like, and what that costs.

use super::*;
use emberloop::standalone::FrameSetup;
use emberloop_render::gpu::{Adapter, Gpu, GpuRenderer};

const SIDE: u32 = 96;

/// Tiles on each side of the green one, to bleed into it. It is cut to the shape of a cell.
fn surrounded(grid: &TileGrid) -> Tileset {
    let size = (grid.cell_size.x as u32, grid.cell_size.y as u32);
    let corner = grid.cell_center((0, 0)) - grid.cell_size / 2.0;
    let pixel = |x: u32, y: u32| {
        let at = corner + vec2((x % size.0) as f32, (y % size.1) as f32) + vec2(0.501, 0.51);
        match (x / size.0, y / size.1) {
            (1, 1) if grid.cell_at(at) == IVec2::ZERO => GREEN,
            (1, 1) => CLEAR,
            _ => RED,
        }
    };
    Tileset::new(&image(3 * size.0, 3 * size.1, pixel), grid.cell_size)
}

fn record(canvas: &mut Canvas, draw: impl FnOnce(&mut Canvas, &Frame)) {
    canvas.begin_frame(FrameSetup::new(SIDE, SIDE));
    draw(canvas, &frame(Vec2::splat(SIDE as f32), 0.0));
}

fn gpu() -> Option<GpuRenderer> {
    crate::gpu::has_gpu().then(|| GpuRenderer::new(Gpu::open(Adapter::Any).unwrap()))
}

#[test]
fn tiles_leave_no_seam_and_do_not_bleed_at_any_zoom_offset_or_turn() {
    let (mut rng, mut gpu, mut canvas) = (Rng::new(1), gpu(), Canvas::new());
    for layout in LAYOUTS.into_iter().filter(|layout| !matches!(layout, GridLayout::Oblique(_))) {
        let grid = TileGrid::new(layout, (32.0, 20.0));
        let mut map = TileMap::with_grid(1, 1, grid).unwrap();
        map.add_tileset(surrounded(&grid));
        map.add_layer("Ground").fill((3800, 3800), (400, 400), 5);
        let is_boxy = layout == GridLayout::Orthogonal;
        for round in 0..if is_boxy { 200 } else { 40 } {
            let least = if is_boxy { -4.0 } else { -2.0 };
            let zoom = [1.0, 0.5, 1.5, math::exp(rng.range(least..2.0))][(round % 6).min(3)];
            let offset = if round % 5 == 0 {
                Vec2::splat(0.5 - 1.0 / 192.0)
            } else {
                vec2(rng.range(0.0..9.0), rng.range(0.0..9.0))
            };
            let (angle, smooth) =
                (if round % 7 == 6 { rng.range(0.0..6.0) } else { 0.0 }, rng.range(0..2) == 0);
            let draw = |canvas: &mut Canvas, frame: &Frame| {
                let middle = map.cell_center((4000, 4000));
                canvas.set_image_smoothing_enabled(smooth);
                canvas.translate(48.0 + offset.x, 48.0 + offset.y);
                canvas.rotate(angle);
                canvas.scale(zoom, zoom);
                canvas.translate(-middle.x, -middle.y);
                map.draw(canvas, frame);
            };
            let on_gpu = gpu.as_mut().map(|gpu| {
                record(&mut canvas, draw);
                gpu.render(canvas.display_list()).unwrap();
                Image::from_pixmap(gpu.read_frame().unwrap())
            });
            for (renderer, shown) in [picture(SIDE, draw)].into_iter().chain(on_gpu).enumerate() {
                let pixels =
                    (0..SIDE * SIDE).map(|at| shown.pixel((at % SIDE) as i32, (at / SIDE) as i32));
                let worst = pixels.map(|[red, _, _, alpha]| red.max(255 - alpha)).max().unwrap();
                let allowed = if is_boxy && angle == 0.0 { 0 } else { 8 };
                assert!(
                    worst <= allowed,
                    "{layout:?} on renderer {renderer} is {worst} off: zoom {zoom}, {offset}, turn {angle}, smooth {smooth}"
                );
            }
        }
    }
}

#[test]
fn a_frame_has_only_the_tiles_in_view_and_a_draw_call_for_each_tileset() {
    let mut map = walled(1024, 1024, squares());
    let second = map.add_tileset(Tileset::new(&sheet(), (16.0, 16.0)));
    map["Walls"].fill((0, 0), (1024, 1024), 1);
    (0..18).for_each(|at| map["Walls"].set_tile((at * 2 % 6, at / 3), second));
    let mut canvas = Canvas::new();
    record(&mut canvas, |canvas, frame| map.draw(canvas, frame));
    assert!((36..=49).contains(&canvas.display_list().sprites.len()));
    assert_eq!(canvas.display_list().commands.len(), 2);
    if let Some(mut gpu) = gpu() {
        gpu.render(canvas.display_list()).unwrap();
        assert!(gpu.stats().draw_calls <= 2, "{}", gpu.stats().draw_calls);
    }
    record(&mut canvas, |canvas, frame| {
        canvas.scale(0.005, 0.005);
        map.draw(canvas, frame);
    });
    assert!((4000..=SIDE * SIDE).contains(&(canvas.display_list().sprites.len() as u32)));
}

#[test]
fn no_tile_in_view_is_missed_however_far_it_reaches() {
    let mut rng = Rng::new(2);
    for layout in LAYOUTS {
        let mut map = TileMap::with_grid(1, 1, TileGrid::new(layout, (32.0, 20.0))).unwrap();
        map.add_tileset(Tileset::new(
            &image(80, 70, |x, y| [x as u8 * 3, y as u8 * 3, 0, 255]),
            (40.0, 70.0),
        ));
        map.add_layer("Tall");
        for _ in 0..70 {
            let tile = Tile::from(rng.range(1..3u32) | rng.next_u32() << 29);
            let tile =
                if matches!(layout, GridLayout::Hexagonal(..)) { tile.id().into() } else { tile };
            map["Tall"].set_tile((rng.range(-8..8), rng.range(-8..8)), tile);
        }
        let view = |size, corner: Vec2| {
            picture(size, |canvas, frame| {
                canvas.translate(-corner.x, -corner.y);
                map.draw(canvas, frame);
            })
        };
        let whole = view(600, Vec2::splat(-300.0));
        for _ in 0..20 {
            let (x, y) = (rng.range(100..480), rng.range(100..480));
            let part = view(20, vec2(x as f32, y as f32) - 300.0);
            assert!(
                part.get_image_data(0, 0, 20, 20).unwrap()
                    == whole.get_image_data(x, y, 20, 20).unwrap(),
                "{layout:?} at {x}, {y}"
            );
        }
    }
}

#[test]
fn flips_and_turns_move_a_tiles_corner() {
    let one = Tile::from(1);
    let turns = [one.turned(), one.turned().turned(), one.turned().turned().turned()];
    let cases = [
        (one.flipped_x(), 15, 0),
        (one.flipped_y(), 0, 15),
        (turns[0], 15, 0),
        (turns[1], 15, 15),
        (turns[2], 0, 15),
        (one.flipped_x().turned(), 15, 15),
    ];
    for (tile, x, y) in cases {
        let mut map = walled(1, 1, squares());
        map["Walls"].set_tile((0, 0), tile);
        assert_eq!(drawn(&map).pixel(x, y), WHITE, "{tile:?}");
    }
    assert_eq!(turns[2].turned(), one);
}

#[test]
fn an_effect_at_a_layers_z_is_in_front_of_that_layer_alone() {
    let layers = [csv("", "1,1,1,1"), csv("", "0,0,0,4")];
    let mut world = World::new();
    let map = world.add_map(&load(&tmx(&(TILESET.to_owned() + &layers.concat()))));
    let sheet = emberloop::particles::Emitter::new().burst(1).speed(0.0).size(99.0);
    let z = world.map(map).layers()[0].z;
    world.play_effect_at_z(
        &Effect::new(sheet.look(emberloop::particles::Look::Disc)).unwrap(),
        (16.0, 16.0),
        z,
    );
    world.update(TestDriver::new(60).tick());
    let shown = quarters(&picture(32, |canvas, frame| world.draw(canvas, frame)));
    assert_eq!(shown, [WHITE, WHITE, WHITE, YELLOW]);
}

#[test]
fn objects_go_between_layers_and_sort_by_y_with_a_layer_that_does() {
    let tall = TILESET.replace("</tileset>", r#"<tile id="2"><properties><property name="sort_offset" type="int" value="16"/></properties></tile></tileset>"#);
    let layers = [
        csv(r#"name="Ground""#, "1,1,1,1"),
        csv(r#"name="Trees""#, "3,2,2,0"),
        "<objectgroup/>".into(),
        csv("", "0,0,0,4"),
    ];
    let mut world = World::new();
    let map = world.add_map(&load(&tmx(&(tall + &layers.concat()))));
    // It covers the middles of all four cells, and its feet are in the lower row.
    let hero = world
        .add(Object::new().at((16.0, 16.0)).shape(Shape::rect(24.0, 24.0)).color(Color::WHITE));
    let shown = |world: &World| quarters(&picture(32, |canvas, frame| world.draw(canvas, frame)));
    assert_eq!(shown(&world), [WHITE, WHITE, WHITE, YELLOW]);
    world.map_mut(map).sort_by_y("Trees").unwrap();
    assert_eq!(shown(&world), [BLUE, WHITE, GREEN, YELLOW]);
    world.map_mut(map)["Trees"].set_sort_offset(3, 0.0);
    assert_eq!(shown(&world)[0], WHITE);
    assert_eq!(
        Vec::from_iter(world.map(map).layers().iter().map(|layer| layer.z)),
        [-1.0, 0.0, 0.0, 2.0]
    );
    world.teleport(hero, (16.0, 21.0));
    assert_eq!(shown(&world)[2], WHITE);
    world[map].visible = false;
    assert_eq!(shown(&world)[3], WHITE);
}

#[test]
fn parallax_is_measured_from_the_middle_of_the_screen() {
    let text = tmx(&format!(
        "{TILESET}<group parallaxx=\"0.5\">{}</group>",
        csv(r#"parallaxx="0.5""#, "1,0,0,0")
    ));
    let map = load(&text.replace("<map ", r#"<map parallaxoriginx="32" parallaxoriginy="32" "#));
    let corner = |scroll: f32| {
        let shown = picture(64, |canvas, frame| {
            canvas.translate(scroll, scroll);
            map.draw(canvas, frame);
        });
        (0..64 * 64).map(|at| (at % 64, at / 64)).find(|&(x, y)| shown.pixel(x, y) == WHITE)
    };
    assert_eq!([corner(0.0), corner(40.0)], [Some((0, 0)), Some((10, 40))]);
}

#[test]
fn tiles_animate_by_the_worlds_time() {
    let mut map = TileMap::new(1, 1, (16.0, 16.0)).unwrap();
    let water = map.add_tileset(Tileset::new(&sheet(), (16.0, 16.0)).animation(0, [1, 2], 10.0));
    map.add_layer("Sea").set_tile((0, 0), water);
    let (mut world, mut driver) = (World::new(), TestDriver::new(20));
    world.add_map(&map);
    let colors = [0; 3].map(|_| {
        let color = picture(16, |canvas, frame| world.draw(canvas, frame)).pixel(8, 8);
        (0..2).for_each(|_| world.update(driver.tick()));
        color
    });
    assert_eq!(colors, [GREEN, BLUE, GREEN]);
}
