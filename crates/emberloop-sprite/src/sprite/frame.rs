//! One picture within an image.

use crate::Anchor;
use emberloop_canvas::{Canvas, Image, SpriteQuad};
use emberloop_core::{
    Asset, Color, Rect, StateHash, StateHasher, Successor, Transform, Vec2, vec2,
};

#[derive(Clone, Debug)]
enum Source {
    Image(Image),
    Asset(Asset<Image>),
}

/// One picture: a whole image, or a part of one as a sprite packer stores it. Cheap to clone.
///
/// It is made from an `Image`, or from an `Asset<Image>` that may still be loading.
///
/// ```
/// # use emberloop_canvas::Image;
/// # use emberloop_core::*;
/// # use emberloop_sprite::*;
/// # fn example(sheet: &Image) {
/// let door = SpriteFrame::from(sheet)
///     .part((2.0, 2.0, 20.0, 44.0))
///     .rotated()
///     .trimmed((6.0, 4.0), (32.0, 48.0));
/// assert_eq!(door.size(), vec2(32.0, 48.0));
/// # }
/// ```
#[derive(Clone, Debug)]
pub struct SpriteFrame {
    source: Source,
    packing: Packing,
    pub(super) newer: Successor<Repacked>,
    overrides: Overrides,
}

/// What a reload of its sheet has made of a frame.
pub(super) struct Repacked {
    pub frame: SpriteFrame,
    /// How far it has moved in the image, in pixels.
    pub shift: Vec2,
}

/// What the game has set on a sheet's frame, and so keeps through a reload.
#[derive(Clone, Copy, Debug, Default)]
struct Overrides {
    /// The part, with its turn and trim.
    cut: bool,
    pivot: bool,
    resolution: bool,
}

/// In the image's pixels.
#[derive(Clone, Copy, Debug, PartialEq, StateHash)]
struct Packing {
    part: Option<Rect>,
    is_rotated: bool,
    /// Where the piece goes on the full picture, and the full picture's size.
    trim: Option<(Vec2, Vec2)>,
    pivot: Anchor,
    resolution: f32,
}

impl SpriteFrame {
    /// Only this rectangle of the image, in its pixels. For a [rotated](Self::rotated) frame, the
    /// width and height are those of the upright picture, as packers list them.
    #[must_use]
    pub fn part(mut self, part: impl Into<Rect>) -> Self {
        self.packing_mut(|overrides| overrides.cut = true).part = Some(part.into());
        self
    }

    /// Says that the picture is stored turned a quarter turn clockwise.
    #[must_use]
    pub fn rotated(mut self) -> Self {
        self.packing_mut(|overrides| overrides.cut = true).is_rotated = true;
        self
    }

    /// Says that empty margins were cut away: the piece that is left belongs at `offset` on an
    /// upright picture of `full_size`, both in the image's pixels.
    #[must_use]
    pub fn trimmed(mut self, offset: impl Into<Vec2>, full_size: impl Into<Vec2>) -> Self {
        self.packing_mut(|overrides| overrides.cut = true).trim =
            Some((offset.into(), full_size.into()));
        self
    }

    /// The point of the full picture that sprites are placed by, unless they choose their own.
    /// By default its centre.
    #[must_use]
    pub fn pivot(mut self, pivot: Anchor) -> Self {
        self.packing_mut(|overrides| overrides.pivot = true).pivot = pivot;
        self
    }

    /// How many of the image's pixels make one logical pixel: 2 for art drawn at double size.
    #[must_use]
    pub fn resolution(mut self, resolution: f32) -> Self {
        self.packing_mut(|overrides| overrides.resolution = true).resolution = resolution;
        self
    }

    /// The full picture's size in logical pixels. That of a whole image is zero while it loads.
    pub fn size(&self) -> Vec2 {
        let packing = self.packing();
        let full = packing.trim.map_or_else(|| self.upright_part().size(), |(_, full)| full);
        full / packing.resolution
    }

    /// Its sheet's frame, if the sheet has been reloaded, or else itself.
    #[inline]
    fn latest(&self) -> &Self {
        self.newer.last(|newer| &newer.frame.newer).map_or(self, |newer| &newer.frame)
    }

    #[inline]
    fn packing(&self) -> Packing {
        if self.newer.get().is_some() { self.repacking() } else { self.packing }
    }

    /// A part that the game has cut moves with the frame that it was cut from.
    #[cold]
    fn repacking(&self) -> Packing {
        let (own, sheets, overrides) = (self.packing, self.latest().packing, self.overrides);
        let versions = std::iter::successors(self.newer.get(), |newer| newer.frame.newer.get());
        let shift: Vec2 = versions.map(|newer| newer.shift).sum();
        let moved = Packing { part: own.part.map(|part| part.translate(shift)), ..own };
        Packing {
            pivot: if overrides.pivot { own.pivot } else { sheets.pivot },
            resolution: if overrides.resolution { own.resolution } else { sheets.resolution },
            ..if overrides.cut { moved } else { sheets }
        }
    }

    fn packing_mut(&mut self, choose: fn(&mut Overrides)) -> &mut Packing {
        if self.newer.get().is_some() {
            *self = Self {
                packing: self.repacking(),
                overrides: self.overrides,
                ..self.latest().clone()
            };
        }
        if self.newer.is_open() {
            choose(&mut self.overrides);
        }
        &mut self.packing
    }

    #[inline]
    pub(crate) fn image(&self) -> Option<&Image> {
        match &self.latest().source {
            Source::Image(image) => Some(image),
            Source::Asset(asset) => asset.get(),
        }
    }

    pub(crate) fn anchor(&self) -> Anchor {
        self.packing().pivot
    }

    /// The top left corner of what it covers in the image.
    pub(crate) fn corner(&self) -> Vec2 {
        self.packing().part.map_or(Vec2::ZERO, Rect::position)
    }

    fn upright_part(&self) -> Rect {
        let packing = self.packing();
        packing.part.unwrap_or_else(|| {
            let size =
                self.image().map_or(Vec2::ZERO, |i| vec2(i.width() as f32, i.height() as f32));
            let size = if packing.is_rotated { vec2(size.y, size.x) } else { size };
            Rect::from_corners(Vec2::ZERO, size)
        })
    }

    /// What to draw so that `window` of the full picture (in logical pixels) fills `target`.
    pub(crate) fn piece(
        &self,
        window: Rect,
        target: Rect,
        transform: Transform,
    ) -> Option<Piece<'_>> {
        let (image, part) = (self.image()?, self.upright_part());
        let Packing { resolution, trim, is_rotated, .. } = self.packing();
        let (corner, size) = (window.position() * resolution, window.size() * resolution);
        let offset = trim.map_or(Vec2::ZERO, |(offset, _)| offset);
        // From here on, in pixels from the corner of the upright piece.
        let window = Rect::from_corners(corner - offset, corner - offset + size);
        let shown = window.intersection(Rect::new(0.0, 0.0, part.width, part.height))?;
        let scale = target.size() / window.size();
        let center = target.position() + (shown.center() - window.position()) * scale;
        let across = transform.apply_to_vector((shown.width * scale.x, 0.0));
        let down = transform.apply_to_vector((0.0, shown.height * scale.y));
        // Turned clockwise, the picture's top is on the right and its right is at the bottom.
        let (source, axes) = if is_rotated {
            let x = part.x + part.height - shown.bottom();
            (Rect::new(x, part.y + shown.x, shown.height, shown.width), [-down, across])
        } else {
            (shown.translate(part.position()), [across, down])
        };
        Some(Piece { image, source, center: transform.apply(center), axes })
    }
}

/// The image that `frame` is a part of, once that has loaded.
#[inline]
pub fn image_of(frame: &SpriteFrame) -> Option<&Image> {
    frame.image()
}

/// Whether the image of `frame` has yet to arrive or to fail.
#[inline]
pub fn is_loading(frame: &SpriteFrame) -> bool {
    matches!(&frame.source, Source::Asset(asset) if asset.is_loading())
}

/// A rectangle of an image and the parallelogram that it is drawn on.
pub struct Piece<'a> {
    image: &'a Image,
    source: Rect,
    center: Vec2,
    /// What the source's top and left edges become.
    axes: [Vec2; 2],
}

impl<'a> Piece<'a> {
    /// What to draw so that `window` of a frame's full picture (in logical pixels) fills `target`.
    pub fn of_frame(frame: &'a SpriteFrame, window: Rect, target: Rect) -> Option<Self> {
        frame.piece(window, target, Transform::IDENTITY)
    }

    /// Its form in a batch, unless it is sheared, which a batch cannot show.
    pub fn quad(&self, tint: Color) -> Option<SpriteQuad> {
        let [across, down] = self.axes;
        if across.y == 0.0 && down.x == 0.0 {
            return Some(SpriteQuad::new(self.source, self.center, (across.x, down.y)).tint(tint));
        }
        let (direction, width) = across.normalize_and_length();
        let size = vec2(width, direction.perp_dot(down));
        let quad = SpriteQuad::new(self.source, self.center, size).direction(direction).tint(tint);
        (direction.dot(down).abs() <= 1e-4 * size.y.abs()).then_some(quad)
    }

    /// Draws it, with its colours multiplied by `tint`.
    pub fn draw(&self, canvas: &mut Canvas, tint: Color) {
        self.draw_flashing(canvas, tint, Color::TRANSPARENT);
    }

    /// Draws it, with its colours multiplied by `tint` and then blended toward `flash`.
    pub fn draw_flashing(&self, canvas: &mut Canvas, tint: Color, flash: Color) {
        if let Some(quad) = self.quad(tint) {
            return canvas.draw_sprites(self.image, [quad.flash(flash)]);
        }
        let ([a, b], c) = (self.axes, self.center);
        canvas.scoped(|canvas| {
            canvas.transform(Transform::new(a.x, a.y, b.x, b.y, c.x, c.y));
            let quad = SpriteQuad::new(self.source, Vec2::ZERO, Vec2::ONE).tint(tint).flash(flash);
            canvas.draw_sprites(self.image, [quad]);
        });
    }
}

impl From<Source> for SpriteFrame {
    fn from(source: Source) -> Self {
        let pivot = Anchor::CENTER;
        let packing = Packing { part: None, is_rotated: false, trim: None, pivot, resolution: 1.0 };
        Self { source, packing, newer: Successor::default(), overrides: Overrides::default() }
    }
}

impl From<Image> for SpriteFrame {
    fn from(image: Image) -> Self {
        Source::Image(image).into()
    }
}

impl From<&Image> for SpriteFrame {
    fn from(image: &Image) -> Self {
        image.clone().into()
    }
}

impl From<Asset<Image>> for SpriteFrame {
    fn from(asset: Asset<Image>) -> Self {
        Source::Asset(asset).into()
    }
}

impl From<&Asset<Image>> for SpriteFrame {
    fn from(asset: &Asset<Image>) -> Self {
        asset.clone().into()
    }
}

impl From<&SpriteFrame> for SpriteFrame {
    fn from(frame: &SpriteFrame) -> Self {
        frame.clone()
    }
}

/// Frames are equal when they show the same part of the same image in the same way.
impl PartialEq for SpriteFrame {
    fn eq(&self, other: &Self) -> bool {
        self.packing() == other.packing()
            && self.image().map(Image::id) == other.image().map(Image::id)
    }
}

/// Pixels cannot affect a simulation, but a frame's size can.
impl StateHash for SpriteFrame {
    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.add(&(self.packing(), self.size()));
    }
}
