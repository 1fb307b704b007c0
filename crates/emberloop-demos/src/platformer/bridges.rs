//! The tiles that change during play: loose stones that give way, and a bridge of light. Only the
//! tiles are set here, and the map's collision follows them.

use super::EMBER;
use super::assets::Assets;
use super::hero::WIDTH;
use super::light::light;
use emberloop::prelude::*;
use emberloop::world::*;

pub const LAYER: &str = "Bridges";

/// A tile that is to be set when its time comes.
#[derive(StateHash)]
struct Change {
    cell: IVec2,
    tile: Tile,
    timer: Timer,
}

#[derive(StateHash)]
pub struct Bridges {
    map: ObjectId,
    loose: Tile,
    cracked: Tile,
    unlit: Tile,
    lit: Tile,
    changes: Vec<Change>,
}

impl Bridges {
    pub fn new(map: ObjectId, level: &TileMap) -> emberloop::Result<Self> {
        Ok(Self {
            map,
            loose: level.tile_of_class("loose")?,
            cracked: level.tile_of_class("cracked")?,
            unlit: level.tile_of_class("unlit bridge")?,
            lit: level.tile_of_class("bridge")?,
            changes: Vec::new(),
        })
    }

    /// Lights the bridge, a tile at a time from the left.
    pub fn kindle(&mut self, world: &World) {
        let tiles = world.map(self.map)[LAYER].tiles();
        let mut cells = Vec::from_iter(tiles.filter(|it| it.1 == self.unlit).map(|it| it.0));
        cells.sort_by_key(|cell| cell.x);
        for (index, cell) in cells.into_iter().enumerate() {
            self.plan(cell, self.lit, 0.09 * index as f32);
        }
    }

    /// Cracks any loose stone under these feet. It soon falls, and later grows back.
    pub fn tread(&mut self, feet: Vec2, world: &mut World) {
        let map = world.map_mut(self.map);
        // Either side of its body is enough, or the hero could rest on a corner.
        for cell in [-0.5, 0.5].map(|side| map.cell_at(feet + vec2(side * WIDTH, 4.0))) {
            if map[LAYER].tile(cell) == self.loose {
                map[LAYER].set_tile(cell, self.cracked);
                self.plan(cell, Tile::EMPTY, 0.45);
                self.plan(cell, self.loose, 3.0);
            }
        }
    }

    pub fn update(&mut self, world: &mut World, assets: &Assets, tick: &mut Tick) {
        self.changes.retain_mut(|Change { cell, tile, timer }| {
            if !timer.update(tick) {
                return true;
            }
            world.map_mut(self.map)[LAYER].set_tile(*cell, *tile);
            let at = world.map(self.map).cell_center(*cell) - vec2(0.0, 4.0);
            if *tile == self.lit {
                world.play_effect(&assets.effects.sparkle, at);
                world.add(light(30.0, EMBER.fade(0.2)).at(at).z(-2.5));
            } else if *tile == Tile::EMPTY {
                world.play_effect(&assets.effects.rubble, at);
                tick.audio.play(&assets.sounds.thud).volume(0.2);
            }
            false
        });
    }

    fn plan(&mut self, cell: IVec2, tile: Tile, seconds: f32) {
        self.changes.push(Change { cell, tile, timer: Timer::after(seconds) });
    }
}
