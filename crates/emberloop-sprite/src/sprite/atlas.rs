//! Frames and clips by name.

use crate::{Clip, SpriteFrame};
use emberloop_core::{Rect, StateHash, Vec2, vec2};
use emberloop_shape::error::{self, WorldError};
use std::collections::BTreeMap;

const MAX_GRID_CELLS: u64 = 1 << 20;

/// Named frames, in order, and named clips. Sprites from one image are drawn as one batch.
///
/// With the feature `import`, other tools' sheets load as an `Asset<Atlas>`: the JSON of
/// TexturePacker, Phaser 3 or Aseprite, a Cocos plist, Starling's XML, or the `.atlas` of libGDX or
/// Spine. One with several images or packs makes one atlas, whichever of its packs is loaded.
///
/// ```
/// # use emberloop_canvas::Image;
/// # use emberloop_shape::*;
/// # use emberloop_sprite::*;
/// # fn example(sheet: &Image) -> Result<(), WorldError> {
/// let mut atlas = Atlas::grid(sheet, (32.0, 48.0), 8, 2)?;
/// atlas.add_clip("run", Clip::new(atlas.frames().skip(8).cloned(), 12.0)?);
///
/// let standing = Sprite::new(atlas.frame("0")?);
/// let running = Sprite::animated(atlas.clip("run")?);
/// # Ok(()) }
/// ```
#[derive(Clone, Debug, Default, StateHash)]
pub struct Atlas {
    frames: Named<SpriteFrame>,
    clips: Named<Clip>,
}

impl Atlas {
    /// An atlas with nothing in it. Its frames may come from several images.
    pub fn new() -> Self {
        Self::default()
    }

    /// Cuts a sheet into cells of `cell_size` image pixels, named "0", "1" and so on along its rows.
    pub fn grid(
        sheet: impl Into<SpriteFrame>,
        cell_size: impl Into<Vec2>,
        columns: u32,
        rows: u32,
    ) -> Result<Self, WorldError> {
        let (sheet, cell) = (sheet.into(), cell_size.into());
        error::size("a cell's width", cell.x).and(error::size("a cell's height", cell.y))?;
        if !(1..=MAX_GRID_CELLS).contains(&(u64::from(columns) * u64::from(rows))) {
            return Err(error::refusal(format_args!(
                "a grid is {columns} by {rows}, but must have from 1 to {MAX_GRID_CELLS} cells"
            )));
        }
        let far = sheet.corner() + cell * vec2(columns as f32, rows as f32);
        if let Some(image) = sheet.image()
            && (far.x > image.width() as f32 || far.y > image.height() as f32)
        {
            let (width, height) = (image.width(), image.height());
            return Err(error::refusal(format_args!(
                "a grid reaches to ({}, {}), but its image is {width} by {height}",
                far.x, far.y
            )));
        }
        let mut atlas = Self::new();
        for index in 0..columns * rows {
            let at =
                sheet.corner() + cell * vec2((index % columns) as f32, (index / columns) as f32);
            let part = Rect::new(at.x, at.y, cell.x, cell.y);
            atlas.add_frame(index.to_string(), sheet.clone().part(part));
        }
        Ok(atlas)
    }

    /// Adds a frame at the end, or replaces the one of that name where it stands.
    pub fn add_frame(&mut self, name: impl Into<String>, frame: SpriteFrame) {
        self.frames.insert(name.into(), frame);
    }

    /// Adds a clip, or replaces the one of that name.
    pub fn add_clip(&mut self, name: impl Into<String>, clip: Clip) {
        self.clips.insert(name.into(), clip);
    }

    /// The frame of this name.
    pub fn frame(&self, name: &str) -> Result<&SpriteFrame, WorldError> {
        self.frames.get("frame", name)
    }

    /// The clip of this name.
    pub fn clip(&self, name: &str) -> Result<&Clip, WorldError> {
        self.clips.get("clip", name)
    }

    /// The frames, in the order in which they were added.
    pub fn frames(&self) -> impl ExactSizeIterator<Item = &SpriteFrame> {
        self.frames.items.iter().map(|(_, frame)| frame)
    }

    /// The frames' names, in the same order.
    pub fn frame_names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.frames.names()
    }

    /// The clips' names, in the order in which they were added.
    pub fn clip_names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.clips.names()
    }

    /// A clip of the frames whose names are `prefix` and then a number, in the numbers' order:
    /// `"walk_"` finds `walk_2.png` and then `walk_10.png`.
    pub fn numbered_clip(&self, prefix: &str, fps: f32) -> Result<Clip, WorldError> {
        let number = |name: &str| {
            let digits = name.strip_prefix(prefix)?.split(|c: char| !c.is_ascii_digit()).next()?;
            digits.parse::<u64>().ok()
        };
        let numbered = self.frames.items.iter().filter_map(|(name, f)| Some((number(name)?, f)));
        let mut frames: Vec<_> = numbered.collect();
        if frames.is_empty() {
            return Err(self.frames.missing(format_args!("frame named {prefix:?} and a number")));
        }
        frames.sort_by_key(|&(number, _)| number);
        Clip::new(frames.into_iter().map(|(_, frame)| frame.clone()), fps)
    }
}

/// `atlas["door"]` is [`frame`](Atlas::frame) for a name that is known to be there.
///
/// # Panics
/// If it is not, with the names that are.
impl std::ops::Index<&str> for Atlas {
    type Output = SpriteFrame;

    #[track_caller]
    fn index(&self, name: &str) -> &SpriteFrame {
        match self.frame(name) {
            Ok(frame) => frame,
            Err(error) => panic!("{error}"),
        }
    }
}

#[derive(Clone, Debug, StateHash)]
struct Named<T> {
    items: Vec<(String, T)>,
    #[state_hash(skip)]
    places: BTreeMap<String, usize>,
}

impl<T> Default for Named<T> {
    fn default() -> Self {
        Self { items: Vec::new(), places: BTreeMap::new() }
    }
}

impl<T> Named<T> {
    fn insert(&mut self, name: String, item: T) {
        let place = *self.places.entry(name.clone()).or_insert(self.items.len());
        match self.items.get_mut(place) {
            Some(old) => old.1 = item,
            None => self.items.push((name, item)),
        }
    }

    fn get(&self, kind: &str, name: &str) -> Result<&T, WorldError> {
        let found = self.places.get(name).map(|&place| &self.items[place].1);
        found.ok_or_else(|| self.missing(format_args!("{kind} named {name:?}")))
    }

    fn names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.items.iter().map(|(name, _)| name.as_str())
    }

    fn missing(&self, what: std::fmt::Arguments) -> WorldError {
        const SHOWN: usize = 8;
        let names: Vec<_> = self.names().take(SHOWN).collect();
        let more = if self.items.len() > SHOWN { " and more" } else { "" };
        error::refusal(format_args!("the atlas has no {what}; it has {names:?}{more}"))
    }
}
