//! Saving a map while the game runs.

use super::*;
use emberloop::{App, HeadlessOptions};

#[derive(StateHash)]
struct Quest {
    level: Option<Asset<TileMap>>,
    world: World,
}

impl Game for Quest {
    fn start(&mut self, _: &mut Setup) -> emberloop::Result<()> {
        let map = self.world.add_map(&self.level.take().unwrap());
        self.world.spawn(map, "coin", |_, _| Object::new());
        self.world.map_mut(map).sort_by_y("Ground")?;
        let ground = &mut self.world.map_mut(map)["Ground"];
        ground.solid = Solid::All;
        ground.set_tile((1, 1), 4);
        Ok(())
    }

    fn update(&mut self, tick: &mut Tick) {
        self.world.update(tick);
    }

    fn draw(&self, canvas: &mut Canvas, frame: &Frame) {
        self.world.draw(canvas, frame);
    }
}

#[test]
fn a_worlds_copy_follows_the_map_its_tileset_and_its_image_and_keeps_the_games_changes() {
    let folder = tempfile::tempdir().unwrap();
    let save = |name: &str, bytes: &[u8]| std::fs::write(folder.path().join(name), bytes).unwrap();
    let coin = r#"<objectgroup><object id="1" name="coin" gid="3" x="16" y="16"/></objectgroup>"#;
    let map = |tiles| {
        tmx(&format!(r#"<tileset source="t.tsx"/>{}{coin}"#, csv(r#"name="Ground""#, tiles)))
    };
    save("a.tmx", map("0,0,1,1").as_bytes());
    save("t.tsx", TILESET.as_bytes());
    save("sheet.png", &sheet().encode_png().unwrap());
    let config = Config::new("Quest")
        .size(32, 32)
        .background(Color::TRANSPARENT)
        .asset_folder(folder.path())
        .live_reload(true);
    let app = App::new(config, |setup| {
        Ok(Quest { level: Some(setup.load("a.tmx")), world: World::new() })
    });
    let mut run = crate::start(app, HeadlessOptions::new());
    let mut after = |name: &str, bytes: &[u8]| {
        save(name, bytes);
        let is_good = run.reload(name).is_ok();
        run.step();
        let floor = run.game::<Quest>().world.physics().cast_ray(
            (8.0, -9.0),
            (8.0, 99.0),
            QueryFilter::new(),
        );
        (is_good, quarters(&run.screenshot()), floor.unwrap().point.y.round())
    };
    assert_eq!(
        after("a.tmx", map("0,0,2,1").as_bytes()),
        (true, [CLEAR, CLEAR, GREEN, YELLOW], 16.0)
    );
    let (is_good, _, floor) = after("a.tmx", map("1,0,2").as_bytes());
    assert_eq!((is_good, floor), (false, 16.0));
    assert_eq!(after("a.tmx", map("1,0,2,0").as_bytes()), (true, [RED, CLEAR, GREEN, YELLOW], 0.0));
    let shifted = TILESET.replace("<image", r#"<tileoffset x="16"/><image"#);
    assert_eq!(after("t.tsx", shifted.as_bytes()).1, [CLEAR, RED, CLEAR, GREEN]);
    assert_eq!(
        after("sheet.png", &image(32, 32, |_, _| BLUE).encode_png().unwrap()).1,
        [CLEAR, BLUE, CLEAR, BLUE]
    );
}
