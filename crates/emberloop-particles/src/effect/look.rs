//! How particles are drawn.

use crate::check::{Checked, Fault, Within, each, limits, require};
use emberloop_canvas::Image;
use emberloop_core::{Asset, Rect, Vec2};

/// What each particle is drawn as. Its size is the width, in pixels.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub enum Look {
    /// A disc with a crisp edge.
    #[default]
    Disc,
    /// A disc that fades from its centre to nothing at its edge.
    Glow,
    /// A rectangle that can turn and stretch.
    Quad,
    /// A picture or flipbook. Each particle picks one of the list at random.
    Sprites(Vec<ParticleSprite>),
    /// Nothing, for particles that only leave trails or set off sub-emitters.
    Hidden,
}

impl From<ParticleSprite> for Look {
    fn from(sprite: ParticleSprite) -> Self {
        Self::Sprites(vec![sprite])
    }
}

/// How particles mix with what is behind them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Blend {
    /// They cover it.
    #[default]
    Normal,
    /// Their light adds up, as for fire and sparks.
    Additive,
    /// They darken it.
    Multiply,
    /// They lighten it, without burning out to white as quickly as additive does.
    Screen,
}

/// Which particles are drawn on top.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Sort {
    /// Any. This is the fastest, and right for additive blending, where order does not show.
    #[default]
    None,
    /// Those lower on the screen. Neighbouring emitters that sort by y are sorted together.
    Y,
    /// Those nearer the camera. Neighbouring emitters that sort by depth are sorted together.
    Depth,
    /// The oldest.
    Oldest,
    /// The youngest.
    Youngest,
}

/// Which way a particle faces, before its own rotation and spin are added.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Align {
    /// As the system faced when it was born.
    #[default]
    None,
    /// Its right side leads in the direction that it was launched.
    Launch,
    /// Its right side leads in the direction that it is moving.
    Velocity,
}

/// An image for particles: an `Image`, or the name of one that is built in.
///
/// The built-in ones are white, to be tinted. Each name is `builtin:` and then `bubble`, `heart`,
/// `mote`, `petal`, `plus`, `puff`, `ring`, `slash`, `snowflake`, `star` or `star5`; `flame`, `leaf`
/// or `smoke`, which are 2 by 2 grids; or `coin`, whose 4 by 4 frames are one spin.
#[derive(Clone, Debug)]
pub struct Texture(pub(crate) Source);

#[derive(Clone, Debug)]
pub(crate) enum Source {
    Image(Image),
    /// Not yet looked up.
    Named(String),
    File(Asset<Image>),
}

impl Texture {
    /// `None` if its file is missing or damaged.
    pub(crate) fn image(&self) -> Option<&Image> {
        match &self.0 {
            Source::Image(image) => Some(image),
            Source::Named(_) => None,
            Source::File(asset) => asset.get(),
        }
    }

    /// The same for two textures that are the same image.
    pub(crate) fn identity(&self) -> Result<u64, String> {
        match &self.0 {
            Source::Image(image) => Ok(image.id()),
            Source::Named(name) => Err(name.clone()),
            Source::File(asset) => Err(asset.path().into()),
        }
    }
}

impl From<&Image> for Texture {
    fn from(image: &Image) -> Self {
        Self(Source::Image(image.clone()))
    }
}

impl From<&str> for Texture {
    fn from(name: &str) -> Self {
        Self(Source::Named(name.into()))
    }
}

/// How a sprite with several frames moves through them.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Playback {
    /// Once, from birth to death.
    #[default]
    Life,
    /// Each particle keeps one frame, picked at random.
    Pick,
    /// Round and round, at this many frames a second.
    Loop(f32),
    /// Like `Loop`, from a random frame.
    LoopFromRandom(f32),
    /// Once at this many frames a second, then staying on the last frame.
    Once(f32),
}

/// What a particle's size measures in a sprite.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum SpriteFit {
    /// The width. The height follows the frame's shape.
    #[default]
    Width,
    /// The side of a square, whatever the frame's shape.
    Square,
    /// A factor of the frame's own size.
    Scale,
}

/// A picture for particles: a whole texture, part of an atlas, or a flipbook.
#[derive(Clone, Debug)]
pub struct ParticleSprite {
    pub(crate) textures: Vec<Texture>,
    pub(crate) frames: Vec<SpriteFrame>,
    pub(crate) playback: Playback,
    pub(crate) fit: SpriteFit,
    /// Kept for checking, since a grid that is too large is never cut.
    pub(crate) grid: Option<(u32, u32)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct SpriteFrame {
    pub texture: usize,
    pub area: FrameArea,
    /// Whether the atlas holds it a quarter turn clockwise.
    pub rotated: bool,
    /// For a trimmed frame: where the piece's top left corner goes, and the size of the whole.
    pub trim: Option<Rect>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum FrameArea {
    Pixels(Rect),
    /// In fractions of the texture, whose size is not known until it has loaded.
    Share(Rect),
}

impl SpriteFrame {
    pub const WHOLE: FrameArea = FrameArea::Share(Rect::new(0.0, 0.0, 1.0, 1.0));

    pub fn new(texture: usize, area: FrameArea) -> Self {
        Self { texture, area, rotated: false, trim: None }
    }

    fn check(&self) -> Checked {
        let check = |rect: Rect| {
            limits::LENGTH.vector(rect.position().extend(0.0))?;
            limits::EXTENT.vector(rect.size().extend(1.0))
        };
        if let FrameArea::Pixels(rect) = self.area {
            check(rect).within("rect")?;
        }
        self.trim.map_or(Ok(()), check).within("trim")
    }
}

impl ParticleSprite {
    /// The whole of `texture`.
    pub fn new(texture: impl Into<Texture>) -> Self {
        Self::sequence([texture])
    }

    /// A flipbook with one whole texture for each frame.
    pub fn sequence<T: Into<Texture>>(textures: impl IntoIterator<Item = T>) -> Self {
        let textures: Vec<_> = textures.into_iter().map(Into::into).collect();
        let frames = (0..textures.len()).map(|n| SpriteFrame::new(n, SpriteFrame::WHOLE)).collect();
        Self { textures, frames, playback: Playback::Life, fit: SpriteFit::Width, grid: None }
    }

    /// Cuts the texture into equal frames, read in rows from the top left.
    #[must_use]
    pub fn grid(mut self, columns: u32, rows: u32) -> Self {
        let count = columns.saturating_mul(rows).min(limits::FRAMES.max as u32);
        let size = Vec2::new(columns as f32, rows as f32).recip();
        let cell = |index: u32| {
            let corner = Vec2::new((index % columns) as f32, (index / columns) as f32) * size;
            SpriteFrame::new(0, FrameArea::Share(Rect::new(corner.x, corner.y, size.x, size.y)))
        };
        self.frames = (0..count).map(cell).collect();
        self.grid = Some((columns, rows));
        self
    }

    /// Uses these parts of the texture, in its own pixels, as the frames.
    #[must_use]
    pub fn frames(mut self, rects: impl IntoIterator<Item = Rect>) -> Self {
        let frame = |rect| SpriteFrame::new(0, FrameArea::Pixels(rect));
        self.frames = rects.into_iter().map(frame).collect();
        self.grid = None;
        self
    }

    /// Sets how it moves through its frames.
    #[must_use]
    pub fn play(mut self, playback: Playback) -> Self {
        self.playback = playback;
        self
    }

    /// Sets what a particle's size measures.
    #[must_use]
    pub fn fit(mut self, fit: SpriteFit) -> Self {
        self.fit = fit;
        self
    }

    fn check(&self) -> Checked {
        if let Some((columns, rows)) = self.grid {
            limits::FRAMES.count(columns.saturating_mul(rows) as usize).within("grid")?;
        }
        limits::FRAMES.count(self.frames.len()).within("frames")?;
        require(!self.textures.is_empty(), "is missing").within("texture")?;
        each(&self.frames, SpriteFrame::check).within("frames")?;
        match self.playback {
            Playback::Life | Playback::Pick => Ok(()),
            Playback::Loop(fps) | Playback::LoopFromRandom(fps) | Playback::Once(fps) => {
                limits::FREQUENCY.check(fps).within("fps")
            }
        }
    }
}

impl Look {
    pub(crate) fn check(&self) -> Checked {
        let Self::Sprites(sprites) = self else { return Ok(()) };
        if sprites.is_empty() {
            return Err(Fault::new("must have at least one entry"));
        }
        limits::LIST.count(sprites.len())?;
        each(sprites, ParticleSprite::check)
    }
}
