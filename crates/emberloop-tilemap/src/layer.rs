//! One layer of a map.

use crate::cells::{Area, Cells, MAX_CELL, mix};
use crate::picture::Picture;
use crate::{Collider, MapObject, Properties, Solid, Tile, TileGrid};
use emberloop_canvas::Composite;
use emberloop_core::{Color, Rect, StateHash, StateHasher, Vec2};
use emberloop_shape::Grid;
use glam::{IVec2, ivec2};
use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

/// What a layer was made to hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LayerKind {
    /// Tiles. LDtk's auto layers are of this kind too.
    Tiles,
    /// A value in each cell, and the tiles that LDtk's rules made of them.
    IntGrid,
    /// Objects or entities.
    Objects,
    /// One image.
    Image,
}

/// A layer of a [`TileMap`](crate::TileMap). Its fields include the effect of its groups.
#[derive(Clone)]
pub struct MapLayer {
    /// Whether it is drawn. A hidden layer is as solid as ever.
    pub visible: bool,
    /// Its opacity from 0 to 1.
    pub opacity: f32,
    /// Multiplies its colours and alpha.
    pub tint: Color,
    /// How it is blended with what is behind it.
    pub blend: Composite,
    /// Its place among a world's objects. The top object layer has 0, as they do, and the others
    /// count up and down from it. With no object layer, the top one has -1.
    pub z: f32,
    /// Whether its tiles and objects, and all the world's objects of the same `z`, are drawn from
    /// the highest on the screen to the lowest.
    pub y_sort: bool,
    /// How far below their places its tiles and objects are sorted, in pixels: the height of a
    /// raised floor.
    pub sort_offset: f32,
    /// How fast it scrolls along each axis: 1 with the map, and 0 not at all.
    pub parallax: Vec2,
    /// How far from its place it is drawn, in pixels. Like parallax, this moves only the picture.
    pub shift: Vec2,
    /// Which of its tiles, values or objects are solid.
    pub solid: Solid,
    pub(crate) label: Arc<Label>,
    pub(crate) grid: TileGrid,
    /// The middle of the view at which parallax does nothing.
    pub(crate) parallax_origin: Vec2,
    /// LDtk can shrink a layer as much as it slows it.
    pub(crate) shrinks_with_parallax: bool,
    /// Along which axes rectangles are drawn from last to first.
    pub(crate) backward: [bool; 2],
    /// Nothing of it is drawn outside this.
    pub(crate) clip: Option<Rect>,
    pub(crate) tiles: Cells,
    pub(crate) loose: Arc<LooseTiles>,
    pub(crate) values: Cells,
    pub(crate) colliders: Arc<BTreeMap<u32, Collider>>,
    /// By tile id, in place of the tiles' own.
    pub(crate) sort_offsets: Arc<BTreeMap<u32, f32>>,
    pub(crate) objects: Arc<Objects>,
    pub(crate) image: Option<Backdrop>,
}

/// What never changes in a layer.
pub(crate) struct Label {
    pub kind: LayerKind,
    pub name: String,
    pub class: String,
    /// From the outermost.
    pub groups: Vec<Arc<str>>,
    pub properties: Properties,
    /// Each IntGrid value's name and colour.
    pub legend: Arc<BTreeMap<u32, (String, Color)>>,
}

impl Label {
    pub fn new(kind: LayerKind, name: String) -> Self {
        let (class, groups, properties, legend) = Default::default();
        Self { kind, name, class, groups, properties, legend }
    }
}

/// LDtk's tiles that are stacked, faded or off the grid. They are drawn after the others.
#[derive(Clone, Default)]
pub(crate) struct LooseTiles {
    /// By row, column and place in the drawing order.
    pub tiles: BTreeMap<(i32, i32, u32), LooseTile>,
    pub extent: Area,
    /// How far outside its cell any of them reaches, in pixels.
    pub reach: f32,
    pub digest: u64,
}

#[derive(Clone, Copy)]
pub(crate) struct LooseTile {
    pub tile: Tile,
    pub offset: Vec2,
    pub alpha: f32,
}

impl LooseTile {
    /// One that is on the grid, and not faded.
    #[inline]
    pub fn plain(tile: Tile) -> Self {
        Self { tile, offset: Vec2::ZERO, alpha: 1.0 }
    }
}

impl LooseTiles {
    /// Those of a row from one column to another, each with its cell and its place in the order.
    pub fn in_row(
        &self,
        y: i32,
        from: i32,
        to: i32,
    ) -> impl DoubleEndedIterator<Item = (u32, IVec2, LooseTile)> {
        let tiles = self.tiles.range((y, from, 0)..=(y, to.max(from), u32::MAX));
        tiles.map(|(&(y, x, order), &tile)| (order, ivec2(x, y), tile))
    }

    pub fn insert(&mut self, cell: IVec2, order: u32, tile: LooseTile) {
        self.tiles.insert((cell.y, cell.x, order), tile);
        self.extent = self.extent.union(Area::new(cell, IVec2::ONE));
        self.digest = self.digest.wrapping_add(mix(cell, tile.tile.into()));
    }
}

/// An image layer's picture.
#[derive(Clone)]
pub(crate) struct Backdrop {
    pub picture: Picture,
    pub part: Option<Rect>,
    pub position: Vec2,
    pub scale: Vec2,
    pub repeats: [bool; 2],
    /// Since version 1.3, LDtk's pictures of levels have a background at its own size, in the corner.
    pub is_exported_unplaced: bool,
}

#[derive(Default)]
pub(crate) struct Objects {
    /// In the order in which they are drawn.
    pub list: Vec<MapObject>,
    pub digest: u64,
    index: OnceLock<Grid<u32>>,
}

impl Objects {
    pub fn new(list: Vec<MapObject>) -> Arc<Self> {
        let mut hasher = StateHasher::new();
        list.iter().for_each(|object| hasher.add(&(&object.id, object.position, object.size)));
        Arc::new(Self { list, digest: hasher.finish(), index: OnceLock::new() })
    }

    /// Gives the indices of those near a rectangle, in no fixed order.
    pub fn search(&self, rect: Rect, found: impl FnMut(u32)) {
        if self.list.is_empty() {
            return;
        }
        let index = self.index.get_or_init(|| {
            let mut grid = Grid::default();
            for (slot, object) in (0..).zip(&self.list) {
                grid.set(slot, slot, crate::draw::reach_of(object));
            }
            grid
        });
        index.search(rect, found);
    }
}

impl MapLayer {
    pub(crate) fn new(label: Label, grid: TileGrid) -> Self {
        let solid = match (label.properties.solid(), label.properties.one_way()) {
            (Some(false), _) => Solid::Nothing,
            (_, true) => Solid::OneWay,
            (Some(true), _) => Solid::All,
            (None, _) => Solid::Marked,
        };
        Self {
            visible: true,
            opacity: 1.0,
            tint: Color::WHITE,
            blend: Composite::SourceOver,
            z: -1.0,
            y_sort: label.properties.y_sort(),
            sort_offset: label.properties.sort_offset(),
            sort_offsets: Arc::default(),
            parallax: Vec2::ONE,
            shift: Vec2::ZERO,
            solid,
            label: Arc::new(label),
            grid,
            parallax_origin: Vec2::ZERO,
            shrinks_with_parallax: false,
            backward: [false; 2],
            clip: None,
            tiles: Cells::default(),
            loose: Arc::default(),
            values: Cells::default(),
            colliders: Arc::default(),
            objects: Arc::default(),
            image: None,
        }
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.label.name
    }

    /// Its class in Tiled.
    pub fn class(&self) -> &str {
        &self.label.class
    }

    /// What it was made to hold.
    pub fn kind(&self) -> LayerKind {
        self.label.kind
    }

    /// The names of the groups that it is in, from the outermost.
    pub fn groups(&self) -> impl Iterator<Item = &str> {
        self.label.groups.iter().map(|name| &**name)
    }

    /// Its properties, with those of its groups.
    pub fn properties(&self) -> &Properties {
        &self.label.properties
    }

    /// Where its cells are. This is the map's grid, unless the editor gave it an offset or another
    /// size of cell.
    pub fn grid(&self) -> &TileGrid {
        &self.grid
    }

    /// The tile in a cell. Of several stacked there, it is the top one.
    pub fn tile(&self, cell: impl Into<IVec2>) -> Tile {
        self.stack(cell.into()).next_back().map_or(Tile::EMPTY, |stacked| stacked.tile)
    }

    /// Every tile with its cell, in an order that is the same on every run.
    pub fn tiles(&self) -> impl Iterator<Item = (IVec2, Tile)> {
        let loose = self.loose.tiles.iter().map(|(&(y, x, _), loose)| (ivec2(x, y), loose.tile));
        self.tiles.iter().map(|(cell, packed)| (cell, Tile::unpack(packed))).chain(loose)
    }

    /// Puts a tile in a cell, in place of all that were there. The cell may be outside the map.
    pub fn set_tile(&mut self, cell: impl Into<IVec2>, tile: impl Into<Tile>) {
        let Some(cell) = checked(cell.into()) else { return };
        self.tiles.set(cell, tile.into().packed());
        for (order, _, old) in Vec::from_iter(self.loose.in_row(cell.y, cell.x, cell.x)) {
            let loose = Arc::make_mut(&mut self.loose);
            loose.tiles.remove(&(cell.y, cell.x, order));
            loose.digest = loose.digest.wrapping_sub(mix(cell, old.tile.into()));
        }
    }

    /// Puts a tile in every cell of the block that has this top left cell, and this many columns
    /// and rows.
    pub fn fill(
        &mut self,
        corner: impl Into<IVec2>,
        size: impl Into<IVec2>,
        tile: impl Into<Tile>,
    ) {
        let (corner, size, tile) = (corner.into(), size.into(), tile.into());
        if size.cmple(IVec2::ZERO).any()
            || checked(corner).and(checked(corner.saturating_add(size))).is_none()
        {
            return;
        }
        let row = vec![tile.packed(); size.x as usize];
        for y in corner.y..corner.y + size.y {
            self.tiles.set_row(ivec2(corner.x, y), &row);
            let stacked = Vec::from_iter(self.loose.in_row(y, corner.x, corner.x + size.x - 1));
            stacked.into_iter().for_each(|(_, cell, _)| self.set_tile(cell, tile));
        }
    }

    /// The IntGrid value of a cell, or 0.
    pub fn value(&self, cell: impl Into<IVec2>) -> u32 {
        self.values.get(cell.into())
    }

    /// Every IntGrid value but 0, with its cell, in an order that is the same on every run.
    pub fn values(&self) -> impl Iterator<Item = (IVec2, u32)> {
        self.values.iter()
    }

    /// The IntGrid value that has this name in LDtk.
    pub fn value_named(&self, name: &str) -> Option<u32> {
        self.label.legend.iter().find(|(_, entry)| entry.0 == name).map(|(value, _)| *value)
    }

    /// Sets the value of a cell. In an IntGrid, the tiles that LDtk's rules made there stay. In any
    /// other layer it is the game's own note, such as damage, and is never solid.
    pub fn set_value(&mut self, cell: impl Into<IVec2>, value: u32) {
        checked(cell.into()).inspect(|&cell| self.values.set(cell, value));
    }

    /// Says how a value collides in an IntGrid layer, or the tile of this id in any other.
    /// It overrules the tileset and [`solid`](Self::solid), unless that is `Nothing`.
    pub fn set_collider(&mut self, value_or_id: u32, collider: Collider) {
        Arc::make_mut(&mut self.colliders).insert(value_or_id, collider);
    }

    /// Has the tile of this id sorted by y as if it were this many pixels lower, as the tile's
    /// property `sort_offset` does.
    pub fn set_sort_offset(&mut self, id: u32, pixels: f32) {
        Arc::make_mut(&mut self.sort_offsets).insert(id, pixels);
    }

    /// Its objects or entities, from back to front.
    pub fn objects(&self) -> &[MapObject] {
        &self.objects.list
    }

    /// Takes out the objects that `wanted` picks, so that the map neither draws them nor makes
    /// them solid.
    pub fn take_objects(&mut self, wanted: impl Fn(&MapObject) -> bool) -> Vec<MapObject> {
        if !self.objects().iter().any(&wanted) {
            return Vec::new();
        }
        let (taken, kept) = self.objects().iter().cloned().partition(wanted);
        self.objects = Objects::new(kept);
        taken
    }

    /// The tiles of a cell, from the bottom.
    pub(crate) fn stack(&self, cell: IVec2) -> impl DoubleEndedIterator<Item = LooseTile> {
        let tile = Some(Tile::unpack(self.tiles.get(cell))).filter(|tile| !tile.is_empty());
        let loose = self.loose.in_row(cell.y, cell.x, cell.x).map(|(.., tile)| tile);
        tile.map(LooseTile::plain).into_iter().chain(loose)
    }

    /// Whether it has been sketched and has no art yet, and so shows its values' colours.
    pub(crate) fn is_sketch(&self) -> bool {
        self.tiles.range.is_none() && self.loose.extent.is_empty() && !self.label.legend.is_empty()
    }

    /// Round all the cells that hold anything.
    pub(crate) fn extent(&self) -> Area {
        self.tiles.extent.union(self.values.extent).union(self.loose.extent)
    }

    /// The tiles with the lowest and the highest id that it may have.
    pub(crate) fn tile_range(&self) -> Option<(Tile, Tile)> {
        self.tiles.range.map(|(least, most)| (Tile::unpack(least), Tile::unpack(most)))
    }
}

fn checked(cell: IVec2) -> Option<IVec2> {
    let is_near = cell.to_array().iter().all(|at| (-MAX_CELL..=MAX_CELL).contains(at));
    if !is_near {
        log::error!("refused: a cell is {cell}, but must be within ±{MAX_CELL}");
    }
    is_near.then_some(cell)
}

impl StateHash for MapLayer {
    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.add(&(
            self.tiles.digest,
            self.loose.digest,
            self.values.digest,
            self.objects.digest,
        ));
        hasher.add(&(self.visible, self.opacity, self.tint, self.blend as u8));
        hasher.add(&(self.z, self.y_sort, self.parallax, self.shift));
        hasher.add(&(self.sort_offset, &self.sort_offsets, self.extent().min, self.extent().max));
        hasher.add(&(self.solid, &self.colliders, self.grid));
    }
}

impl std::fmt::Debug for MapLayer {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let mut layer = f.debug_struct("MapLayer");
        layer.field("name", &self.name()).field("kind", &self.kind()).finish_non_exhaustive()
    }
}
