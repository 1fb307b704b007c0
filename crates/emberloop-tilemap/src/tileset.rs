//! The pictures of tiles, and what is known about each.

use crate::collision::Collider;
use crate::picture::Picture;
use crate::properties::NO_PROPERTIES;
use crate::{Properties, Tile, TileGrid};
use emberloop_canvas::Image;
use emberloop_core::{Rect, Vec2, vec2};
use emberloop_sprite::{Clip, Sprite, SpriteFrame};
use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

/// Tiles cut from one image, numbered from 0 along its rows, or each with an image of its own.
#[derive(Clone, Debug, Default)]
pub struct Tileset {
    pub(crate) name: String,
    pub(crate) properties: Properties,
    pub(crate) sheet: Option<Picture>,
    pub(crate) tile_size: Vec2,
    /// The size that the file gives for the sheet, which is known before that has loaded.
    pub(crate) stated_size: Option<Vec2>,
    pub(crate) margin: f32,
    pub(crate) spacing: f32,
    /// LDtk's tiles keep their columns and rows if the image is resized. Tiled's keep their numbers.
    pub(crate) stated_counts: Option<Vec2>,
    /// How far every tile is drawn from its place.
    pub(crate) offset: Vec2,
    pub(crate) is_drawn_at_cell_size: bool,
    pub(crate) keeps_aspect: bool,
    /// The point of a tile object that is at its position, in shares of its size.
    pub(crate) alignment: Option<Vec2>,
    pub(crate) tiles: BTreeMap<u32, TileData>,
    pub(crate) summary: OnceLock<Summary>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct TileData {
    pub class: String,
    pub properties: Properties,
    pub picture: Option<Picture>,
    pub part: Option<Rect>,
    /// The size that the file states, which serves until the image has loaded.
    pub size: Option<Vec2>,
    /// Each frame's tile, and the second at which it ends.
    pub animation: Vec<(u32, f64)>,
    /// Whether it plays once, and stays on its last frame.
    pub stops: bool,
    pub collider: Option<Collider>,
    pub is_solid: Option<bool>,
    pub is_one_way: bool,
    pub sort_offset: f32,
}

impl TileData {
    pub fn set_properties(&mut self, properties: Properties) {
        (self.is_solid, self.is_one_way) = (properties.solid(), properties.one_way());
        (self.sort_offset, self.properties) = (properties.sort_offset(), properties);
    }

    /// Whether it is solid in a layer that does not say.
    pub fn is_marked_solid(&self) -> bool {
        self.is_solid.unwrap_or(self.is_one_way || self.collider.is_some())
    }
}

/// What holds for all of a tileset's tiles.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Summary {
    longest_side: f32,
    /// How many times a tile's size its shapes reach across.
    spread: f32,
    pub has_solids: bool,
    pub has_shapes: bool,
}

/// A parallelogram, as its middle and the ways from there to its right and bottom sides.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Placement {
    pub center: Vec2,
    pub across: Vec2,
    pub down: Vec2,
}

impl Placement {
    pub fn of_rect(rect: Rect) -> Self {
        let half = rect.size() / 2.0;
        Self { center: rect.center(), across: half * Vec2::X, down: half * Vec2::Y }
    }

    /// `tile`'s flips, in Tiled's order. Swapped sides keep the bottom left corner where it was.
    #[inline]
    pub fn flipped(mut self, tile: Tile, is_hexagonal: bool) -> Self {
        let sign = |is_flipped| if is_flipped { -1.0 } else { 1.0 };
        let flip = vec2(sign(tile.is_flipped_x()), sign(tile.is_flipped_y()));
        let mut turn = Vec2::X;
        if is_hexagonal {
            const SINE: f32 = 0.866_025_4;
            let sixths =
                usize::from(tile.is_flipped_diagonally()) + 2 * usize::from(tile.has_third_turn());
            turn = [Vec2::X, vec2(0.5, SINE), vec2(-0.5, SINE), Vec2::NEG_X][sixths];
        } else if tile.is_flipped_diagonally() {
            self.center += self.down.y - self.across.x;
            (self.across, self.down) = (vec2(0.0, self.across.x), vec2(self.down.y, 0.0));
        }
        Self {
            across: turn.rotate(self.across * flip),
            down: turn.rotate(self.down * flip),
            ..self
        }
    }

    #[inline]
    pub fn moved(self, by: Vec2) -> Self {
        Self { center: self.center + by, ..self }
    }

    /// A point given in shares of its width and height, from its top left corner.
    pub fn at(&self, share: Vec2) -> Vec2 {
        self.center + self.across * (2.0 * share.x - 1.0) + self.down * (2.0 * share.y - 1.0)
    }

    #[inline]
    pub fn bounds(&self) -> Rect {
        Rect::from_center(self.center, 2.0 * (self.across.abs() + self.down.abs()))
    }
}

impl Tileset {
    /// Cuts an image into tiles of this many pixels.
    pub fn new(image: &Image, tile_size: impl Into<Vec2>) -> Self {
        Self {
            sheet: Some(Picture::of(image.clone())),
            tile_size: tile_size.into(),
            ..Self::default()
        }
    }

    /// Leaves `margin` pixels round the image, and `spacing` between tiles.
    #[must_use]
    pub fn gaps(self, margin: f32, spacing: f32) -> Self {
        Self { margin, spacing, ..self }
    }

    /// Has the tile at `index` show the tiles at `frames` in turn, `fps` a second.
    #[must_use]
    pub fn animation(
        mut self,
        index: u32,
        frames: impl IntoIterator<Item = u32>,
        fps: f32,
    ) -> Self {
        let ends = (1..).map(|count| f64::from(count) / f64::from(fps));
        self.tiles.entry(index).or_default().animation = frames.into_iter().zip(ends).collect();
        self
    }

    /// Its name in the editor.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its own properties, which are not its tiles'.
    pub fn properties(&self) -> &Properties {
        &self.properties
    }

    /// The width and height of its tiles in pixels, or of the largest.
    pub fn tile_size(&self) -> Vec2 {
        self.tile_size
    }

    /// One more than its highest index.
    pub fn tile_count(&self) -> u32 {
        match &self.sheet {
            Some(sheet) => {
                sheet.image().map_or(0, |image| self.counts(image.size()).element_product() as u32)
            }
            None => self.tiles.last_key_value().map_or(0, |(index, _)| index + 1),
        }
    }

    /// Whether its file says that it has no tile at this index.
    pub(crate) fn lacks(&self, index: u32) -> bool {
        match self.sheet {
            Some(_) => self
                .stated_size
                .is_some_and(|size| index as f32 >= self.counts(size).element_product()),
            None => !self.tiles.is_empty() && !self.tiles.contains_key(&index),
        }
    }

    /// The columns and rows of an image of this size.
    #[inline]
    fn counts(&self, image_size: Vec2) -> Vec2 {
        let fitting =
            || (image_size - self.margin + self.spacing) / (self.tile_size + self.spacing);
        self.stated_counts.unwrap_or_else(|| fitting().floor().max(Vec2::ZERO))
    }

    /// A tile's image and its part of it, which may reach outside.
    #[inline]
    pub(crate) fn source(&self, index: u32) -> Option<(&Image, Rect)> {
        let Some(sheet) = &self.sheet else {
            let data = self.tiles.get(&index)?;
            let image = data.picture.as_ref()?.image()?;
            return Some((image, data.part.unwrap_or(image.bounds())));
        };
        let image = sheet.image()?;
        let counts = self.counts(image.size());
        let (row, column) = (index.checked_div(counts.x as u32)?, index % counts.x as u32);
        let corner =
            vec2(column as f32, row as f32) * (self.tile_size + self.spacing) + self.margin;
        let part = Rect::new(corner.x, corner.y, self.tile_size.x, self.tile_size.y);
        (row < counts.y as u32).then_some((image, part))
    }

    /// The tile that stands for an animated one after this many seconds.
    #[inline]
    pub(crate) fn shown(&self, index: u32, time: f64) -> u32 {
        let Some(TileData { animation: frames, stops, .. }) = self.tiles.get(&index) else {
            return index;
        };
        let Some(&(_, length)) = frames.last() else { return index };
        let time = if *stops { time } else { time.rem_euclid(length) };
        frames[frames.partition_point(|&(_, end)| end <= time).min(frames.len() - 1)].0
    }

    #[inline]
    pub(crate) fn size_of(&self, index: u32) -> Vec2 {
        if self.sheet.is_some() {
            return self.tile_size;
        }
        let stated = || self.tiles.get(&index)?.size;
        self.source(index).map(|(_, part)| part.size()).or_else(stated).unwrap_or(self.tile_size)
    }

    /// Where a tile goes if it is to fill `frame`.
    #[inline]
    pub(crate) fn place(
        &self,
        index: u32,
        tile: Tile,
        frame: Rect,
        is_hexagonal: bool,
    ) -> Placement {
        let size = self.size_of(index);
        let scale = frame.size() / size;
        let scale = if self.keeps_aspect { Vec2::splat(scale.min_element()) } else { scale };
        let size = if self.keeps_aspect { size * scale } else { frame.size() };
        Placement::of_rect(Rect::from_center(frame.center(), size))
            .flipped(tile, is_hexagonal)
            .moved(self.offset * scale)
    }

    /// Where a tile goes in a cell, from the cell's anchor.
    #[inline]
    pub(crate) fn place_in_cell(&self, index: u32, tile: Tile, grid: &TileGrid) -> Placement {
        let size = if self.is_drawn_at_cell_size { grid.cell_size } else { self.size_of(index) };
        self.place(index, tile, Rect::new(0.0, -size.y, size.x, size.y), grid.is_hexagonal())
    }

    /// How far outside its cell a tile, or one of its shapes, can reach.
    pub(crate) fn reach(&self, grid: &TileGrid) -> f32 {
        let (Summary { longest_side, spread, .. }, cell) = (self.summary(), grid.cell_size);
        let scale =
            if self.is_drawn_at_cell_size { (cell / self.tile_size).max_element() } else { 1.0 };
        let side = if self.is_drawn_at_cell_size { cell.max_element() } else { longest_side };
        let turned = if grid.is_hexagonal() { 1.5 } else { 1.0 };
        (side * spread * turned - cell.min_element()).max(0.0)
            + self.offset.abs().max_element() * scale
    }

    pub(crate) fn summary(&self) -> Summary {
        *self.summary.get_or_init(|| {
            let sides = self.tiles.keys().map(|&index| self.size_of(index).max_element());
            let colliders = self.tiles.values().filter_map(|data| data.collider.as_ref());
            Summary {
                longest_side: sides.fold(self.tile_size.max_element(), f32::max),
                spread: colliders.map(Collider::spread).fold(1.0, f32::max),
                has_shapes: self.tiles.values().any(|data| data.collider.is_some()),
                has_solids: self.tiles.values().any(TileData::is_marked_solid),
            }
        })
    }

    /// A sprite of a tile at its own size, playing if the tile is animated.
    pub(crate) fn sprite(&self, index: u32) -> Option<Sprite> {
        let frame =
            |index| self.source(index).map(|(image, part)| SpriteFrame::from(image).part(part));
        let mut start = 0.0;
        let steps = self.tiles.get(&index).into_iter().flat_map(|data| &data.animation);
        let timed = steps.filter_map(|&(index, end)| {
            let seconds = end - std::mem::replace(&mut start, end);
            Some((frame(index)?, seconds as f32))
        });
        let stops = self.tiles.get(&index).is_some_and(|data| data.stops);
        Clip::timed(timed)
            .map(|clip| Sprite::animated(&if stops { clip.times(1) } else { clip }))
            .ok()
            .or_else(|| frame(self.shown(index, 0.0)).map(Sprite::new))
    }
}

/// A map's tilesets, each after the id of its first tile, in the order of those.
#[derive(Clone, Default)]
pub(crate) struct Tilesets(pub Arc<Vec<(u32, Arc<Tileset>)>>);

impl Tilesets {
    /// A tile's tileset, and its index there.
    #[inline]
    pub fn find(&self, tile: Tile) -> Option<(&Arc<Tileset>, u32)> {
        let (first, tileset) = &self.0[self.position(tile)?];
        Some((tileset, tile.id() - first))
    }

    #[inline]
    pub fn position(&self, tile: Tile) -> Option<usize> {
        self.0.partition_point(|(first, _)| *first <= tile.id()).checked_sub(1)
    }

    #[inline]
    pub fn data(&self, tile: Tile) -> Option<&TileData> {
        self.find(tile).and_then(|(tileset, index)| tileset.tiles.get(&index))
    }

    pub fn properties(&self, tile: Tile) -> &Properties {
        self.data(tile).map_or(&NO_PROPERTIES, |data| &data.properties)
    }

    /// Those that the tiles from the one to the other belong to.
    pub fn between(&self, range: Option<(Tile, Tile)>) -> impl Iterator<Item = &Tileset> {
        let ends = range.and_then(|(a, b)| Some(self.position(a).unwrap_or(0)..=self.position(b)?));
        ends.map_or(&[][..], |ends| &self.0[ends]).iter().map(|(_, tileset)| &**tileset)
    }
}
