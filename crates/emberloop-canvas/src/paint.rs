//! What shapes are filled with: colours, gradients and patterns.

use crate::geometry::{finite, invert, point, to_affine};
use crate::list::{GradientShape, Paint, Stop};
use crate::{Image, Shader};
use emberloop_core::{Color, StateHash, StateHasher, Transform};
use kurbo::Affine;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// What to fill or stroke with. A [`Color`], [`Gradient`], [`Pattern`], [`Shader`] or CSS colour
/// converts to it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Style {
    /// One colour.
    Color(Color),
    /// A gradient.
    Gradient(Gradient),
    /// A repeated image.
    Pattern(Pattern),
    /// The colours that a shader gives for the positions in force when the shape is drawn.
    Shader(Shader),
    /// What text that is not a CSS colour converts to. Setting it leaves the style as it was.
    Invalid,
}

impl Style {
    /// Whether it can be set. One that the web would have refused to make cannot.
    #[inline]
    pub(crate) fn is_valid(&self) -> bool {
        match self {
            Self::Color(color) => color.is_finite(),
            Self::Gradient(gradient) => match gradient.0.shape {
                GradientShape::Linear { start, end } => start.is_finite() && end.is_finite(),
                GradientShape::Radial { start, end } => {
                    [start, end].iter().all(|circle| circle.is_finite() && circle.radius >= 0.0)
                }
                GradientShape::Conic { center, angle } => center.is_finite() && angle.is_finite(),
            },
            Self::Pattern(_) | Self::Shader(_) => true,
            Self::Invalid => false,
        }
    }

    /// A gradient or pattern as it is under `transform`, or `None` if it paints nothing.
    pub(crate) fn resolve(&self, transform: Affine, alpha: f32, smooth: bool) -> Option<Paint> {
        match self {
            Self::Gradient(gradient) => {
                let (shape, stops) = (gradient.0.shape, lock(&gradient.0.stops).clone());
                let from_device = invert(transform)?;
                (!stops.is_empty() && !shape.is_degenerate()).then_some(Paint::Gradient {
                    shape,
                    stops,
                    from_device,
                    alpha,
                })
            }
            Self::Pattern(Pattern(pattern)) => {
                let to_device = transform * *lock(&pattern.transform);
                let (whole, repetition) = (&pattern.image, Some(pattern.repetition));
                let image = if smooth { whole.reduced_for(to_device) } else { whole }.clone();
                let shrink = point(whole.size() / image.size());
                let from_device = invert(to_device.pre_scale_non_uniform(shrink.x, shrink.y))?;
                (!image.bounds().is_empty()).then_some(Paint::Pattern {
                    image,
                    repetition,
                    from_device,
                    smooth,
                    alpha,
                })
            }
            Self::Color(_) | Self::Shader(_) | Self::Invalid => None,
        }
    }
}

macro_rules! style_from {
    ($($type:ty => |$value:ident| $style:expr;)*) => {$(
        impl From<$type> for Style {
            #[inline]
            fn from($value: $type) -> Self {
                $style
            }
        }
    )*};
}

style_from! {
    Color => |color| Self::Color(color);
    Gradient => |gradient| Self::Gradient(gradient);
    &Gradient => |gradient| Self::Gradient(gradient.clone());
    Pattern => |pattern| Self::Pattern(pattern);
    &Pattern => |pattern| Self::Pattern(pattern.clone());
    Shader => |shader| Self::Shader(shader);
    &Shader => |shader| Self::Shader(shader.clone());
    &Style => |style| style.clone();
    &str => |css| css.parse().map_or(Self::Invalid, Self::Color);
    String => |css| css.as_str().into();
    &String => |css| css.as_str().into();
}

/// Nothing that can panic runs under these locks, so poison means nothing.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Colours that blend across a shape.
///
/// Its coordinates are those in force when the shape is drawn. As on the web, clones are the same
/// gradient: a stop added to one reaches every later drawing that uses any of them.
///
/// ```
/// # use emberloop_canvas::*;
/// # use emberloop_core::*;
/// # let mut canvas = Canvas::new();
/// let sky = Gradient::linear(0.0, 0.0, 0.0, 600.0).stop(0.0, "navy").stop(1.0, Color::BLACK);
/// canvas.set_fill_style(&sky);
/// canvas.fill_rect(0.0, 0.0, 360.0, 600.0);
/// ```
#[derive(Clone, Debug)]
pub struct Gradient(Arc<SharedGradient>);

#[derive(Debug)]
struct SharedGradient {
    shape: GradientShape,
    stops: Mutex<Arc<Vec<Stop>>>,
}

impl Gradient {
    /// A gradient along the line from (x0, y0) to (x1, y1).
    pub fn linear(x0: f32, y0: f32, x1: f32, y1: f32) -> Self {
        Self::new(GradientShape::Linear { start: point((x0, y0)), end: point((x1, y1)) })
    }

    /// A gradient from the circle at (x0, y0) of radius `r0` to the one at (x1, y1) of radius `r1`.
    pub fn radial(x0: f32, y0: f32, r0: f32, x1: f32, y1: f32, r1: f32) -> Self {
        let start = kurbo::Circle::new(point((x0, y0)), r0.into());
        Self::new(GradientShape::Radial {
            start,
            end: kurbo::Circle::new(point((x1, y1)), r1.into()),
        })
    }

    /// A gradient that sweeps clockwise around (x, y), from `start_angle` radians past +x.
    pub fn conic(start_angle: f32, x: f32, y: f32) -> Self {
        Self::new(GradientShape::Conic { center: point((x, y)), angle: start_angle.into() })
    }

    pub(crate) fn new(shape: GradientShape) -> Self {
        Self(Arc::new(SharedGradient { shape, stops: Mutex::default() }))
    }

    /// Puts a [`Color`] or CSS colour at `offset`, from 0 to 1. Anything else is ignored.
    pub fn add_color_stop(&self, offset: f32, color: impl Into<Style>) {
        if let Style::Color(color) = color.into()
            && color.is_finite()
            && (0.0..=1.0).contains(&offset)
        {
            let mut shared = lock(&self.0.stops);
            let stops = Arc::make_mut(&mut shared);
            let place = stops.partition_point(|stop| stop.offset <= offset);
            stops.insert(place, Stop { offset, color: color.to_rgba8() });
        }
    }

    /// [`add_color_stop`](Self::add_color_stop), as a link in a chain.
    pub fn stop(self, offset: f32, color: impl Into<Style>) -> Self {
        self.add_color_stop(offset, color);
        self
    }
}

/// The directions in which a [`Pattern`] repeats.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Repetition {
    /// Across and down.
    #[default]
    Repeat,
    /// Across only.
    RepeatX,
    /// Down only.
    RepeatY,
    /// Not at all.
    NoRepeat,
}

/// An image tiled across a shape. As on the web, clones are the same pattern.
#[derive(Clone, Debug)]
pub struct Pattern(Arc<SharedPattern>);

#[derive(Debug)]
struct SharedPattern {
    image: Image,
    repetition: Repetition,
    transform: Mutex<Affine>,
}

impl Pattern {
    /// A pattern with one tile's top left corner at the origin.
    pub fn new(image: &Image, repetition: Repetition) -> Self {
        let transform = Mutex::new(Affine::IDENTITY);
        Self(Arc::new(SharedPattern { image: image.clone(), repetition, transform }))
    }

    /// Moves, turns or scales the tiles in later drawing.
    pub fn set_transform(&self, transform: Transform) {
        if finite(transform.to_array()) {
            *lock(&self.0.transform) = to_affine(transform);
        }
    }
}

/// Lets a game that derives `StateHash` keep these: they only draw, so they add nothing.
macro_rules! only_drawn {
    ($($type:ty),*) => {$(
        /// It only affects drawing, so it adds nothing to the hash.
        impl StateHash for $type {
            fn hash_state(&self, _: &mut StateHasher) {}
        }
    )*};
}

only_drawn!(
    Style,
    Shader,
    Gradient,
    Pattern,
    crate::Path,
    crate::Font,
    crate::FontFile,
    crate::Filter
);
