//! Pictures, and how they are placed.

mod atlas;
mod frame;
#[cfg(feature = "import")]
mod sheet;

pub use atlas::Atlas;
pub use frame::{Piece, SpriteFrame, image_of, is_loading};

use crate::animation::Playback;
use crate::{Anchor, Clip};
use emberloop_canvas::Canvas;
use emberloop_core::{Color, Rect, StateHash, StateHasher, Tick, Transform, Vec2, vec2};
use emberloop_shape::Pose;

/// How a picture fills a [`Sprite`]'s size when their shapes differ.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, StateHash)]
#[non_exhaustive]
pub enum Fit {
    /// It is stretched to fill the size.
    #[default]
    Stretch,
    /// It keeps its shape and is as large as fits inside.
    Contain,
    /// It keeps its shape and fills the size. What sticks out is cut off.
    Cover,
    /// It keeps its own size, centred. What sticks out is cut off.
    Center,
}

/// A picture or a playing [`Clip`], with how it is sized, anchored, flipped and tinted.
///
/// Give it to an `Object`, or call `update` and `draw` yourself.
///
/// ```
/// # use emberloop_canvas::*;
/// # use emberloop_core::*;
/// # use emberloop_sprite::*;
/// # fn example(image: &Image, canvas: &mut Canvas) {
/// let mut tree = Sprite::new(image).size(64.0, 96.0).fit(Fit::Contain).anchor(Anchor::BOTTOM);
/// tree.flip_x = true;
/// tree.draw(canvas, (120.0, 500.0), 0.0);
/// # }
/// ```
#[derive(Clone, Debug)]
pub struct Sprite {
    /// Whether it is mirrored left to right, about its anchor.
    pub flip_x: bool,
    /// Whether it is mirrored top to bottom, about its anchor.
    pub flip_y: bool,
    /// Multiplies its colours and alpha. White leaves it as it is.
    pub tint: Color,
    /// What its tinted colours are blended toward, by this colour's alpha: white for a hit. At
    /// first it is transparent, which leaves it as it is.
    pub flash: Color,
    /// How fast its clip plays: 1 as made, 0 paused.
    pub speed: f32,
    content: Content,
    anchor: Option<Anchor>,
    size: Option<Vec2>,
    fit: Fit,
}

#[derive(Clone, Debug, StateHash)]
enum Content {
    Still(SpriteFrame),
    Playing(Playback),
}

impl Sprite {
    /// A sprite that shows an `Image`, an `Asset<Image>` or a [`SpriteFrame`], at its own size.
    pub fn new(frame: impl Into<SpriteFrame>) -> Self {
        Self::with(Content::Still(frame.into()))
    }

    /// A sprite that plays `clip`.
    pub fn animated(clip: &Clip) -> Self {
        Self::with(Content::Playing(Playback::new(clip)))
    }

    fn with(content: Content) -> Self {
        let (flip_x, flip_y, tint, fit) = (false, false, Color::WHITE, Fit::Stretch);
        let flash = Color::TRANSPARENT;
        Self { flip_x, flip_y, tint, flash, speed: 1.0, content, anchor: None, size: None, fit }
    }

    /// The point of it that is put at its position, and that it turns about. By default its
    /// frame's pivot, which is usually the centre.
    #[must_use]
    pub fn anchor(self, anchor: Anchor) -> Self {
        Self { anchor: Some(anchor), ..self }
    }

    /// Its size in logical pixels, in place of its frame's.
    #[must_use]
    pub fn size(self, width: f32, height: f32) -> Self {
        Self { size: Some(vec2(width, height)), ..self }
    }

    /// How the picture fills its [`size`](Self::size).
    #[must_use]
    pub fn fit(self, fit: Fit) -> Self {
        Self { fit, ..self }
    }

    /// Sets [`tint`](field@Self::tint).
    #[must_use]
    pub fn tint(self, tint: Color) -> Self {
        Self { tint, ..self }
    }

    /// Sets [`flash`](field@Self::flash).
    #[must_use]
    pub fn flash(self, flash: Color) -> Self {
        Self { flash, ..self }
    }

    /// The frame that it shows now.
    pub fn frame(&self) -> &SpriteFrame {
        match &self.content {
            Content::Still(frame) => frame,
            Content::Playing(playback) => playback.frame(),
        }
    }

    /// That frame's place in its clip's list, or 0 if there is no clip.
    pub fn frame_index(&self) -> usize {
        self.playback().map_or(0, |playback| playback.index)
    }

    /// Shows one frame, in place of any clip.
    pub fn set_frame(&mut self, frame: impl Into<SpriteFrame>) {
        self.content = Content::Still(frame.into());
    }

    /// Plays `clip` from its start, unless that is its clip already. So it can be called each tick.
    pub fn play(&mut self, clip: &Clip) {
        if !self.playback().is_some_and(|playback| playback.plays(clip)) {
            self.content = Content::Playing(Playback::new(clip));
        }
    }

    /// Plays its clip again from the start.
    pub fn restart(&mut self) {
        if let Content::Playing(playback) = &mut self.content {
            playback.restart();
        }
    }

    /// Whether it has no clip, or one that has played to its end.
    pub fn is_finished(&self) -> bool {
        self.playback().is_none_or(|playback| playback.is_finished)
    }

    /// Lets one tick of its clip pass. Returns true in the one tick in which the clip ends.
    /// A world does this for its objects.
    pub fn update(&mut self, tick: &Tick) -> bool {
        let speed = if self.speed > 0.0 { self.speed.min(1e6) } else { 0.0 };
        match &mut self.content {
            Content::Still(_) => false,
            Content::Playing(playback) => playback.update(tick, speed),
        }
    }

    /// The rectangle that it takes up, with its anchor at the origin.
    pub fn bounds(&self) -> Rect {
        self.mirror().apply_to_rect(self.unflipped_bounds())
    }

    /// Draws it with its anchor at `position`, turned clockwise by `rotation` radians.
    pub fn draw(&self, canvas: &mut Canvas, position: impl Into<Vec2>, rotation: f32) {
        if let Some(piece) = self.piece(Pose::new(position, rotation).transform()) {
            piece.draw_flashing(canvas, self.tint, self.flash);
        }
    }

    fn piece(&self, transform: Transform) -> Option<Piece<'_>> {
        let (frame, bounds) = (self.frame(), self.unflipped_bounds());
        let whole = Rect::from_corners(Vec2::ZERO, frame.size());
        let stretch = bounds.size() / whole.size();
        let scale = match self.fit {
            Fit::Stretch => return frame.piece(whole, bounds, transform * self.mirror()),
            Fit::Contain => stretch.min_element(),
            Fit::Cover => stretch.max_element(),
            Fit::Center => 1.0,
        };
        let window = Rect::from_center(whole.center(), bounds.size() / scale);
        frame.piece(window, bounds, transform * self.mirror())
    }

    fn unflipped_bounds(&self) -> Rect {
        let frame = self.frame();
        let size = self.size.unwrap_or_else(|| frame.size());
        self.anchor.unwrap_or(frame.anchor()).place(size, Rect::default())
    }

    fn mirror(&self) -> Transform {
        let sign = |is_flipped| if is_flipped { -1.0 } else { 1.0 };
        Transform::scale((sign(self.flip_x), sign(self.flip_y)))
    }

    fn playback(&self) -> Option<&Playback> {
        match &self.content {
            Content::Still(_) => None,
            Content::Playing(playback) => Some(playback),
        }
    }
}

impl StateHash for Sprite {
    fn hash_state(&self, hasher: &mut StateHasher) {
        let Self { flip_x, flip_y, tint, flash, speed, content, anchor, size, fit } = self;
        hasher.add(&(flip_x, flip_y, tint, speed));
        hasher.add(&(content, anchor, size, fit));
        hasher.add(&emberloop_core::IfUsed(*flash));
    }
}

impl<'a> Piece<'a> {
    /// What `sprite` shows under `transform`, if its image is there.
    #[inline]
    pub fn of_sprite(sprite: &'a Sprite, transform: Transform) -> Option<Self> {
        sprite.piece(transform)
    }
}
