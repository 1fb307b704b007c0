//! Fonts whose glyphs are pictures. Reading their files is another crate's job.
//!
//! The rest of the canvas reaches this module only through a `Handle` or a line's `Letters`, which
//! are trait objects, so a game that loads no such font links none of it.

mod cut;
mod masks;
mod outline;
mod provider;
mod sheets;
mod typeface;

#[cfg(feature = "png")]
pub use crate::codec::decode_png_straight;
pub(crate) use cut::Tone;
pub use cut::{Channels, Cut};
pub(crate) use masks::Sampling;
pub use provider::BitmapProvider;
pub(crate) use provider::Run;
pub(crate) use typeface::Picture;
pub use typeface::{Character, Design, Typeface};

use super::Layouts;
use crate::Canvas;
use kurbo::Affine;
use std::panic::RefUnwindSafe;
use std::sync::Arc;

/// The glyphs that a line takes from bitmap fonts.
pub(crate) trait Letters: Send + Sync {
    /// `from_ems` leads from the start of the baseline to device pixels.
    fn draw(&self, canvas: &mut Canvas, from_ems: Affine, is_stroked: bool);

    /// The heap memory that they hold, for a cache's budget.
    fn bytes(&self) -> usize;
}

/// What a [`Handle`] can ask of its [`Typeface`].
trait Erased: Send + Sync + RefUnwindSafe {
    fn family(&self) -> &str;
    fn add_to(self: Arc<Self>, layouts: &mut Layouts, by_face: bool);
}

/// A [`Typeface`], as a `Font` or a `FontFile` holds it.
#[derive(Clone)]
pub(crate) struct Handle(Arc<dyn Erased>);

impl Handle {
    pub fn family(&self) -> &str {
        self.0.family()
    }

    /// Makes it known by its family, and if `by_face`, also by the name in its file.
    pub fn add_to(&self, layouts: &mut Layouts, by_face: bool) {
        self.0.clone().add_to(layouts, by_face);
    }
}

/// A font's families say which it is.
impl PartialEq for Handle {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Handle {}

impl std::hash::Hash for Handle {
    fn hash<H>(&self, _: &mut H) {}
}

impl std::fmt::Debug for Handle {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str(self.family())
    }
}
