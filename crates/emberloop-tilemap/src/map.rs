//! A whole map.

use crate::cells::{Area, MAX_CELL};
use crate::layer::Label;
use crate::reload::Reload;
use crate::tileset::Tilesets;
use crate::{GridLayout, LayerKind, MapLayer, MapObject, Properties, Tile, TileGrid, Tileset};
use emberloop_core::{Color, Rect, StateHash, StateHasher, Vec2};
use emberloop_shape::WorldError;
use emberloop_shape::error::refusal;
use emberloop_sprite::Sprite;
use glam::IVec2;
use std::collections::BTreeSet;
use std::ops::{Index, IndexMut};
use std::sync::Arc;

/// Layers of tiles, objects and images. A Tiled map loads as an `Asset<TileMap>`, and so does the
/// first level of an LDtk project.
///
/// A clone is cheap, and shares every part until that is changed. `map["Ground"]` is the layer of
/// that name.
///
/// ```
/// # use emberloop_canvas::*;
/// # use emberloop_shape::*;
/// # use emberloop_tilemap::*;
/// # let sheet = Image::transparent(64, 64).unwrap();
/// let mut map = TileMap::new(40, 20, (16.0, 16.0))?;
/// let grass = map.add_tileset(Tileset::new(&sheet, (16.0, 16.0)));
/// map.add_layer("Ground").fill((0, 18), (40, 2), grass);
/// map["Ground"].solid = Solid::All;
/// assert!(map.is_solid(map.cell_at((100.0, 300.0))));
/// # Ok::<(), WorldError>(())
/// ```
#[derive(Clone)]
pub struct TileMap {
    pub(crate) data: Arc<Data>,
    pub(crate) reload: Option<Reload>,
}

#[derive(Clone)]
pub(crate) struct Data {
    pub grid: TileGrid,
    pub area: Area,
    pub bounds: Rect,
    pub background: Option<Color>,
    pub class: String,
    pub properties: Properties,
    pub tilesets: Tilesets,
    pub layers: Vec<MapLayer>,
}

impl Data {
    pub fn new(grid: TileGrid, area: Area) -> Self {
        let (background, class, properties, tilesets, layers) = Default::default();
        Self {
            grid,
            area,
            bounds: grid.bounds(area),
            background,
            class,
            properties,
            tilesets,
            layers,
        }
    }

    /// Numbers the layers from the one that a game's objects belong in.
    pub fn arrange(&mut self) {
        let top = |wanted: fn(&MapLayer) -> bool| self.layers.iter().rposition(wanted);
        let top_objects = top(|layer| layer.kind() == LayerKind::Objects);
        let level = top(|layer| layer.y_sort).or(top_objects);
        let level = level.unwrap_or(self.layers.len()) as f32;
        // What is spawned from these has to be sorted with the layers that are.
        let lowest_sorted = self.layers.iter().position(|layer| layer.y_sort);
        let joining = lowest_sorted.map(|lowest| lowest.min(top_objects.unwrap_or(lowest)));
        for (index, layer) in self.layers.iter_mut().enumerate() {
            let holds_objects = layer.kind() == LayerKind::Objects && layer.parallax == Vec2::ONE;
            let joins = holds_objects && joining.is_some_and(|lowest| index >= lowest);
            let usual = if layer.y_sort || joins { 0.0 } else { index as f32 - level };
            layer.z = layer.properties().float("z").unwrap_or(usual);
        }
    }

    /// Its own cells, and any that have been filled outside them.
    pub fn whole_area(&self) -> Area {
        let alike = self.layers.iter().filter(|layer| layer.grid == self.grid);
        alike.map(MapLayer::extent).fold(self.area, Area::union)
    }
}

impl TileMap {
    /// A map of rectangles with no layers yet. `cell_size` is in pixels.
    pub fn new(columns: u32, rows: u32, cell_size: impl Into<Vec2>) -> Result<Self, WorldError> {
        Self::with_grid(columns, rows, TileGrid::new(GridLayout::Orthogonal, cell_size))
    }

    /// A map on any grid, with no layers yet.
    pub fn with_grid(columns: u32, rows: u32, grid: TileGrid) -> Result<Self, WorldError> {
        if columns.max(rows) > MAX_CELL as u32 {
            return Err(refusal(format_args!(
                "a map is {columns} by {rows}, but a side may have at most {MAX_CELL} cells"
            )));
        }
        if !grid.is_valid() {
            return Err(refusal(format_args!(
                "a map's cells must be from 0.01 to 100000 pixels across, and these are not: {grid:?}"
            )));
        }
        Ok(Self::of(Data::new(
            grid,
            Area::new(IVec2::ZERO, IVec2::new(columns as i32, rows as i32)),
        )))
    }

    pub(crate) fn of(data: Data) -> Self {
        Self { data: Arc::new(data), reload: None }
    }

    /// Where its cells are.
    pub fn grid(&self) -> &TileGrid {
        &self.data().grid
    }

    /// The cell that holds a position, which is in pixels.
    pub fn cell_at(&self, position: impl Into<Vec2>) -> IVec2 {
        self.grid().cell_at(position)
    }

    /// The middle of a cell, in pixels.
    pub fn cell_center(&self, cell: impl Into<IVec2>) -> Vec2 {
        self.grid().cell_center(cell)
    }

    /// Its top left cell: (0, 0), unless it is infinite or has tiles outside itself.
    pub fn first_cell(&self) -> IVec2 {
        self.data().whole_area().min
    }

    /// How many columns and rows it has.
    pub fn size(&self) -> IVec2 {
        let Area { min, max } = self.data().whole_area();
        max - min
    }

    /// The rectangle round its cells in pixels, to keep a camera in.
    pub fn bounds(&self) -> Rect {
        let (data, area) = (self.data(), self.data().whole_area());
        if area == data.area { data.bounds } else { data.grid.bounds(area) }
    }

    /// The colour that fills its bounds, behind every layer.
    pub fn background(&self) -> Option<Color> {
        self.data().background
    }

    /// Sets or removes its [`background`](Self::background).
    pub fn set_background(&mut self, color: impl Into<Option<Color>>) {
        self.data_mut().background = color.into();
    }

    /// Its class in Tiled.
    pub fn class(&self) -> &str {
        &self.data().class
    }

    /// Its properties, or a level's fields.
    pub fn properties(&self) -> &Properties {
        &self.data().properties
    }

    /// Its layers, from the bottom. Those in groups are among them.
    pub fn layers(&self) -> &[MapLayer] {
        &self.data().layers
    }

    /// Its layers, to change.
    pub fn layers_mut(&mut self) -> &mut [MapLayer] {
        &mut self.data_mut().layers
    }

    /// The lowest layer of this name. Write `"Group/Name"` for one in a group, if others share it.
    pub fn layer(&self, name: &str) -> Result<&MapLayer, WorldError> {
        Ok(&self.layers()[self.layer_index(name)?])
    }

    /// The same as [`layer`](Self::layer), to change.
    pub fn layer_mut(&mut self, name: &str) -> Result<&mut MapLayer, WorldError> {
        let index = self.layer_index(name)?;
        Ok(&mut self.layers_mut()[index])
    }

    /// Adds an empty tile layer. Its `z` is -1, so it is just behind a world's objects.
    pub fn add_layer(&mut self, name: impl Into<String>) -> &mut MapLayer {
        let Data { grid, layers, .. } = self.data_mut();
        let index = layers.len();
        layers.push(MapLayer::new(Label::new(LayerKind::Tiles, name.into()), *grid));
        &mut layers[index]
    }

    /// Sorts a layer by y among the world's objects whose `z` is 0, as its property `y_sort` does.
    /// Every layer gets a new `z`: those below it go behind the objects, and the rest in front.
    pub fn sort_by_y(&mut self, layer: &str) -> Result<(), WorldError> {
        self.layer_mut(layer)?.y_sort = true;
        self.data_mut().arrange();
        Ok(())
    }

    /// Adds a tileset, and gives its first tile. The others' ids follow.
    pub fn add_tileset(&mut self, tileset: Tileset) -> Tile {
        let tilesets = Arc::make_mut(&mut self.data_mut().tilesets.0);
        let first = tilesets
            .last()
            .map_or(1, |(first, last)| first.saturating_add(last.tile_count().max(1)));
        tilesets.push((first, Arc::new(tileset)));
        first.into()
    }

    /// Its tilesets, each with its first tile.
    pub fn tilesets(&self) -> impl ExactSizeIterator<Item = (Tile, &Tileset)> {
        self.data().tilesets.0.iter().map(|(first, tileset)| (Tile::from(*first), &**tileset))
    }

    /// A tile's class in Tiled, or its first enum tag in LDtk.
    pub fn tile_class(&self, tile: Tile) -> &str {
        self.data().tilesets.data(tile).map_or("", |data| &data.class)
    }

    /// The first tile of a class, so that a game need not know its id.
    pub fn tile_of_class(&self, class: &str) -> Result<Tile, WorldError> {
        let all = || {
            self.tilesets().flat_map(|(first, tileset)| {
                tileset
                    .tiles
                    .iter()
                    .map(move |(index, data)| (Tile::from(first.id() + index), &*data.class))
            })
        };
        let found = all().find(|(_, own)| *own == class).map(|(tile, _)| tile);
        found.ok_or_else(|| {
            missing("the map has no tile of the class", class, all().map(|(_, class)| class))
        })
    }

    /// A tile's properties. In LDtk each enum tag is one that is true, and `data` is its custom data.
    pub fn tile_properties(&self, tile: Tile) -> &Properties {
        self.data().tilesets.properties(tile)
    }

    /// A sprite of a tile, mirrored as it is, and playing if it is animated.
    pub fn tile_sprite(&self, tile: Tile) -> Result<Sprite, WorldError> {
        let sprite =
            self.data().tilesets.find(tile).and_then(|(tileset, index)| tileset.sprite(index));
        let mut sprite = sprite.ok_or_else(|| {
            refusal(format_args!("the map has no picture for the tile {}", tile.id()))
        })?;
        (sprite.flip_x, sprite.flip_y) = (tile.is_flipped_x(), tile.is_flipped_y());
        Ok(sprite)
    }

    /// The objects or entities of every layer.
    pub fn objects(&self) -> impl Iterator<Item = &MapObject> {
        self.layers().iter().flat_map(MapLayer::objects)
    }

    /// The first object of this class or name.
    pub fn object(&self, class_or_name: &str) -> Result<&MapObject, WorldError> {
        self.objects().find(|object| object.is(class_or_name)).ok_or_else(|| {
            let names = self.objects().flat_map(|object| [&*object.class, &*object.name]);
            missing("the map has no object of the class or name", class_or_name, names)
        })
    }

    /// The object that a property refers to.
    pub fn object_by_id(&self, id: &str) -> Option<&MapObject> {
        self.objects().find(|object| object.id == id)
    }

    fn layer_index(&self, name: &str) -> Result<usize, WorldError> {
        let has_path = |layer: &MapLayer| name.split('/').eq(layer.groups().chain([layer.name()]));
        let find = |test: &dyn Fn(&MapLayer) -> bool| self.layers().iter().position(test);
        find(&has_path).or_else(|| find(&|layer| layer.name() == name)).ok_or_else(|| {
            missing("the map has no layer named", name, self.layers().iter().map(MapLayer::name))
        })
    }
}

/// The error for a name that is not among `names`.
pub(crate) fn missing<'a>(
    what: &str,
    name: &str,
    names: impl Iterator<Item = &'a str>,
) -> WorldError {
    const SHOWN: usize = 16;
    let names = BTreeSet::from_iter(names.filter(|name| !name.is_empty()));
    let more = if names.len() > SHOWN { " and more" } else { "" };
    let shown = Vec::from_iter(names.into_iter().take(SHOWN));
    refusal(format_args!("{what} {name:?}; it has {shown:?}{more}"))
}

/// [`TileMap::layer`] for a name that is known to be there.
///
/// # Panics
/// If it is not, with the names that are.
impl Index<&str> for TileMap {
    type Output = MapLayer;

    #[track_caller]
    fn index(&self, name: &str) -> &MapLayer {
        match self.layer(name) {
            Ok(layer) => layer,
            Err(error) => panic!("{error}"),
        }
    }
}

impl IndexMut<&str> for TileMap {
    #[track_caller]
    fn index_mut(&mut self, name: &str) -> &mut MapLayer {
        match self.layer_mut(name) {
            Ok(layer) => layer,
            Err(error) => panic!("{error}"),
        }
    }
}

/// Every tile counts, and the cost is by the layers alone.
impl StateHash for TileMap {
    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.add(&(self.layers(), self.background(), self.data().bounds));
    }
}

impl std::fmt::Debug for TileMap {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let mut map = f.debug_struct("TileMap");
        map.field("size", &self.size()).field("layers", &self.layers()).finish_non_exhaustive()
    }
}
