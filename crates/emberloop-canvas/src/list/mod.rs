//! The display list: what a canvas records and a renderer draws.
//!
//! Everything is in device pixels and all Canvas state is resolved: a dashed line is already its
//! dashes, a shape with a closed form is an instance, and a shadow is a command of its own.

mod effect;
mod fade;
mod glyphs;
mod gpu_particles;
mod instance;
mod paint;
mod round_box;

pub use crate::composite::{can_erase, is_unbounded};
pub use crate::path::{Pen, flatten};
pub use crate::shader::{ShaderProgram, ShaderSettings};
pub use effect::{Effect, ShaderCall, Shadow, Vignette, Wave};
pub use glyphs::{GlyphInstance, GlyphOutline, GlyphStyle};
pub use gpu_particles::{GpuParticleStep, GpuParticles};
pub use instance::{
    BatchKind, DiscInstance, DiscPlacement, Instance, QuadInstance, RibbonSegment, SpriteInstance,
};
pub use paint::{Brush, GradientShape, Paint, Stop};
pub use round_box::RoundBox;

use crate::{Composite, FillRule, HighWaterMark, Image, PixelRect};
use emberloop_core::Vec2;
use kurbo::PathEl;
use std::any::Any;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Weak};

/// One frame's drawing, in painter's order.
#[derive(Debug, Default)]
pub struct DisplayList {
    /// The target's width in device pixels.
    pub width: u32,
    /// The target's height in device pixels.
    pub height: u32,
    /// What the target holds before the first command.
    pub background: Background,
    /// Whether the renderer should compare this frame with the last and draw only what differs.
    pub partial_redraw: bool,
    /// Whether it should tint what it draws again.
    pub shows_redrawn: bool,
    /// The commands.
    pub commands: Vec<Command>,
    /// What [`Draw::Path`] indexes.
    pub path_elements: Vec<PathEl>,
    /// What [`Brush::Paint`] indexes.
    pub paints: Vec<Paint>,
    /// What [`Draw::Boxes`] indexes.
    pub boxes: Vec<RoundBox>,
    /// What [`Draw::Discs`] indexes.
    pub discs: Vec<DiscInstance>,
    /// What [`Draw::Quads`] indexes.
    pub quads: Vec<QuadInstance>,
    /// What [`Draw::Sprites`] indexes.
    pub sprites: Vec<SpriteInstance>,
    /// What [`Draw::Ribbon`] indexes.
    pub ribbons: Vec<RibbonSegment>,
    /// What [`Draw::Glyphs`] indexes.
    pub glyphs: Vec<GlyphInstance>,
    /// The pixels of the images that the commands hold.
    image_bytes: usize,
    /// An atlas that is drawn again and again counts once.
    last_image: u64,
    /// Whether the frame before this one kept its pixels.
    follows_kept_frame: bool,
    /// Whether it is drawn onto pixels that nothing else clears, as a script's canvas is.
    pub(crate) is_always_kept: bool,
    high_water: HighWaterMark,
}

/// How a frame starts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Background {
    /// Whether to start from the target's last frame instead, if it has one of the same size.
    pub keep_pixels: bool,
    /// The game's part of the target.
    pub view: PixelRect,
    /// The premultiplied colour of that part.
    pub color: u32,
    /// The premultiplied colour of the rest.
    pub bars: u32,
}

/// Something to draw, and how it meets the pixels below.
#[derive(Clone, Debug)]
pub struct Command {
    /// What is drawn.
    pub draw: Draw,
    /// The operator. It is [unbounded](is_unbounded) only for a group or a backdrop.
    pub composite: Composite,
    /// Where it may change pixels.
    pub clip: Clip,
}

/// The kinds of drawing. In a batch, each instance is composited by itself, in order.
#[derive(Clone, Debug)]
pub enum Draw {
    /// A path, filled or stroked.
    Path {
        /// Its elements.
        path: Range<usize>,
        /// A box that holds all that it covers.
        bounds: kurbo::Rect,
        /// What it covers.
        style: PathStyle,
        /// Its colours.
        brush: Brush,
    },
    /// A batch of round boxes.
    Boxes {
        /// The instances.
        range: Range<usize>,
        /// The index of the paint that stands in for their colours, if any.
        paint: Option<u32>,
    },
    /// A batch of circles, with hard edges or as glows.
    Discs {
        /// The instances.
        range: Range<usize>,
        /// Whether they fade from the centre.
        soft: bool,
    },
    /// A batch of parallelograms, or of the ellipses inside them.
    Quads {
        /// The instances.
        range: Range<usize>,
        /// What each one shows.
        shape: QuadShape,
    },
    /// A batch of pieces of one image.
    Sprites {
        /// The instances.
        range: Range<usize>,
        /// The image.
        image: Image,
        /// Bilinear sampling, or else the nearest pixel.
        smooth: bool,
    },
    /// A batch of ribbon segments.
    Ribbon(Range<usize>),
    /// The glyphs of a line, small enough to be cached as pixels.
    Glyphs {
        /// The instances.
        range: Range<usize>,
        /// Their size, direction and colours.
        style: GlyphStyle,
    },
    /// Commands drawn on a transparent surface of their own, which is then drawn as one picture.
    Group(Group),
    /// A group whose pixels are worth keeping between frames.
    Cached(CachedLayer),
    /// What the surface holds within the scissor, with its edge pixels repeated beyond it, put
    /// through these effects. The operator is `Copy`.
    Backdrop(Vec<Effect>),
    /// A batch whose instances the GPU makes itself. It is recorded only for a renderer that can.
    GpuParticles(Arc<GpuParticles>),
}

/// The area that a path stands for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PathStyle {
    /// Its inside.
    Fill(FillRule),
    /// All that a pen sweeps along it.
    Stroke(Pen),
}

impl PathStyle {
    /// The rule for the edges that it is [flattened](flatten) to.
    #[inline]
    pub fn rule(&self) -> FillRule {
        if let Self::Fill(rule) = self { *rule } else { FillRule::NonZero }
    }
}

/// What a [`QuadInstance`] shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum QuadShape {
    /// All of it.
    Box,
    /// The ellipse inside it.
    Ellipse,
    /// That ellipse as a glow.
    Glow,
    /// All of an upright one, as a fade: `fade.rs` has the rule. Its colour is straight.
    Fade,
}

/// The contents of [`Draw::Group`].
#[derive(Clone, Debug)]
pub struct Group {
    /// The commands, which index the same list as the group.
    pub commands: Arc<[Command]>,
    /// Every pixel that the commands may touch, before the offset and effects.
    pub content: PixelRect,
    /// How far they are moved.
    pub offset: Vec2,
    /// What is then done to their pixels, in order.
    pub effects: Vec<Effect>,
    /// What the result's alpha is multiplied by.
    pub opacity: f32,
}

/// The contents of [`Draw::Cached`].
#[derive(Clone, Debug)]
pub struct CachedLayer {
    /// The drawing, which a renderer can rasterise again whenever it needs to.
    pub recording: Arc<Recording>,
    /// How far it has moved since it was recorded, in whole pixels.
    pub offset: [i32; 2],
    /// What its alpha is multiplied by.
    pub opacity: f32,
}

/// Drawing that is kept from frame to frame.
#[derive(Debug)]
pub struct Recording {
    /// A number that no other recording has had.
    pub id: u64,
    /// The drawing.
    pub list: DisplayList,
    /// Every pixel that it may touch.
    pub content: PixelRect,
}

/// The area that drawing is confined to.
#[derive(Clone, Debug)]
pub struct Clip {
    /// Nothing is drawn outside this.
    pub scissor: PixelRect,
    /// Nor outside this, where a rectangle of whole pixels is not enough.
    pub mask: Option<Arc<ClipPath>>,
}

/// One of a chain of clipping paths. The clip is what they all enclose.
#[derive(Debug)]
pub struct ClipPath {
    /// Its own area.
    pub shape: ClipShape,
    /// A box that holds it.
    pub bounds: kurbo::Rect,
    /// The path that was in force before.
    pub parent: Option<Arc<ClipPath>>,
    /// How many paths the chain has, this one included.
    pub depth: usize,
}

/// The area of one [`ClipPath`].
#[derive(Debug)]
pub enum ClipShape {
    /// The inside of a path.
    Path(Vec<PathEl>, FillRule),
    /// A round box with no border or blur.
    Box(RoundBox),
}

impl Clip {
    /// No clip at all.
    pub const NONE: Self = Self { scissor: PixelRect::EVERYWHERE, mask: None };

    #[inline]
    pub(crate) fn is_same(&self, other: &Self) -> bool {
        let address = |clip: &Self| clip.mask.as_ref().map(Arc::as_ptr);
        self.scissor == other.scissor && address(self) == address(other)
    }
}

impl Group {
    /// Every pixel that the finished picture may touch.
    pub fn bounds(&self) -> PixelRect {
        Effect::spread_all(&self.effects, self.content.shift(self.offset))
    }
}

impl DisplayList {
    /// The whole target.
    pub fn bounds(&self) -> PixelRect {
        PixelRect::of_size(self.width, self.height)
    }

    /// The paint that a brush or a batch names, if it does.
    #[inline]
    pub fn paint(&self, index: Option<u32>) -> Option<&Paint> {
        index.map(|index| &self.paints[index as usize])
    }

    /// Every pixel that `command` may change.
    pub fn reach(&self, command: &Command) -> PixelRect {
        if is_unbounded(command.composite) {
            command.clip.scissor
        } else {
            self.extent(&command.draw).intersect(command.clip.scissor)
        }
    }

    /// Every pixel that `commands` may leave something in, on a transparent surface.
    pub(crate) fn content(&self, commands: &[Command]) -> PixelRect {
        commands.iter().fold(PixelRect::default(), |so_far, command| {
            let extent = match &command.draw {
                Draw::Backdrop(effects) => Effect::spread_all(effects, so_far),
                draw => self.extent(draw),
            };
            so_far.union(extent.intersect(command.clip.scissor))
        })
    }

    fn extent(&self, draw: &Draw) -> PixelRect {
        match draw {
            Draw::Path { bounds, .. } => PixelRect::enclosing(*bounds),
            Draw::Boxes { range, .. } => union(&self.boxes[range.clone()], RoundBox::bounds),
            Draw::Discs { range, .. } => union(&self.discs[range.clone()], DiscInstance::bounds),
            Draw::Quads { range, .. } => union(&self.quads[range.clone()], QuadInstance::bounds),
            Draw::Sprites { range, .. } => {
                union(&self.sprites[range.clone()], SpriteInstance::bounds)
            }
            Draw::Ribbon(range) => union(&self.ribbons[range.clone()], RibbonSegment::bounds),
            Draw::Glyphs { range, style } => {
                union(&self.glyphs[range.clone()], |g| g.bounds(style))
            }
            Draw::Group(group) => group.bounds(),
            Draw::Cached(CachedLayer { recording, offset: [x, y], .. }) => {
                recording.content.translate(*x, *y)
            }
            Draw::Backdrop(_) | Draw::GpuParticles(_) => PixelRect::EVERYWHERE,
        }
    }

    /// About how much memory the commands keep alive.
    #[inline]
    pub fn bytes(&self) -> usize {
        size_of_val(&self.commands[..])
            + size_of_val(&self.path_elements[..])
            + size_of_val(&self.paints[..])
            + size_of_val(&self.boxes[..])
            + size_of_val(&self.discs[..])
            + size_of_val(&self.quads[..])
            + size_of_val(&self.sprites[..])
            + size_of_val(&self.ribbons[..])
            + size_of_val(&self.glyphs[..])
            + self.image_bytes
    }

    /// Keeps an image's present pixels for the commands, and counts them.
    pub(crate) fn hold(&mut self, image: &mut Image) {
        image.pin();
        if std::mem::replace(&mut self.last_image, image.id()) != image.id() {
            let bytes = size_of_val(image.pixmap().pixels());
            self.image_bytes = self.image_bytes.saturating_add(bytes).min(1 << 30);
        }
    }

    /// Becomes a copy of `other`, in the memory that it has.
    pub fn copy_from(&mut self, other: &Self) {
        self.clear();
        (self.width, self.height, self.background) = (other.width, other.height, other.background);
        (self.partial_redraw, self.shows_redrawn) = (other.partial_redraw, other.shows_redrawn);
        self.commands.extend_from_slice(&other.commands);
        self.path_elements.extend_from_slice(&other.path_elements);
        self.paints.extend_from_slice(&other.paints);
        self.boxes.extend_from_slice(&other.boxes);
        self.discs.extend_from_slice(&other.discs);
        self.quads.extend_from_slice(&other.quads);
        self.sprites.extend_from_slice(&other.sprites);
        self.ribbons.extend_from_slice(&other.ribbons);
        self.glyphs.extend_from_slice(&other.glyphs);
        self.image_bytes = other.image_bytes;
    }

    /// Drops every command and keeps the memory.
    pub(crate) fn clear(&mut self) {
        if self.high_water.should_shrink(self.bytes() - self.image_bytes) {
            let Self { width, height, background, partial_redraw, shows_redrawn, .. } = *self;
            *self = Self {
                width,
                height,
                background,
                partial_redraw,
                shows_redrawn,
                is_always_kept: self.is_always_kept,
                ..Self::default()
            };
        }
        self.follows_kept_frame = self.background.keep_pixels;
        self.commands.clear();
        self.path_elements.clear();
        self.paints.clear();
        self.boxes.clear();
        self.discs.clear();
        self.quads.clear();
        self.sprites.clear();
        self.ribbons.clear();
        self.glyphs.clear();
        self.image_bytes = 0;
    }
}

/// A handle that tells a cache when an image's last clone has gone, or its pixels have changed.
pub fn watch(image: &Image) -> Weak<dyn Any + Send + Sync> {
    image.watch()
}

/// The most times that an image is halved to be drawn smaller.
pub const MAX_MIP_LEVEL: u32 = 7;

/// How often to halve an image, from the square of how many of its pixels fall in one of the target's.
///
/// It is halved until fewer than two do, as in Chromium, and bilinear sampling then skips none.
#[inline(always)]
pub fn mip_level(squared_ratio: f32) -> u32 {
    let exponent = ((squared_ratio * 1.01).to_bits() >> 23).saturating_sub(127);
    (exponent / 2).min(MAX_MIP_LEVEL)
}

/// An image at half the size, rounded up, each pixel the mean of four. It is made once.
#[inline]
pub fn halved(image: &Image) -> &Image {
    image.halved([true; 2])
}

/// Whether all of an image is opaque. It is worked out once.
pub fn is_opaque(image: &Image) -> bool {
    image.is_opaque()
}

/// The pixels that a path's bounds touch.
#[inline]
pub fn enclosing_pixels(bounds: kurbo::Rect) -> PixelRect {
    PixelRect::enclosing(bounds)
}

/// The area of some pixels, in the coordinates of paths.
#[inline]
pub fn path_rect(pixels: PixelRect) -> kurbo::Rect {
    pixels.to_kurbo()
}

fn union<T>(items: &[T], bounds: impl Fn(&T) -> PixelRect) -> PixelRect {
    items.iter().fold(PixelRect::default(), |all, item| all.union(bounds(item)))
}

/// A number that has not been given before. It names things in caches and never affects a picture.
pub(crate) fn unique_id() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Ordering::Relaxed)
}
