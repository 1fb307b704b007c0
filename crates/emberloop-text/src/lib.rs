//! Fonts for a [`Canvas`](emberloop_canvas::Canvas): the bundled Inter, and the
//! [`TextProvider`]s that turn text into glyphs.
//!
//! ```
//! let mut canvas = emberloop_canvas::Canvas::new();
//! canvas.set_text_provider(emberloop_text::default_provider());
//! assert!(canvas.measure_text("Score").width > 20.0);
//! ```
//!
//! Internal to Emberloop: games use these through the `emberloop` crate.

mod basic;
#[cfg(target_arch = "wasm32")]
mod browser;
mod fonts;
mod outline;
mod ruler;
#[cfg(feature = "shaping")]
mod shaping;

pub use basic::BasicProvider;
#[cfg(target_arch = "wasm32")]
pub use browser::BrowserProvider;
pub use ruler::Ruler;
#[cfg(feature = "shaping")]
pub use shaping::ShapingProvider;

use emberloop_canvas::text::TextProvider;

/// The browser's provider on the web, and elsewhere [`builtin_provider`]. Making one reads no font.
pub fn default_provider() -> Box<dyn TextProvider> {
    #[cfg(target_arch = "wasm32")]
    return Box::new(BrowserProvider::default());
    #[cfg(not(target_arch = "wasm32"))]
    builtin_provider()
}

/// The provider that reads fonts itself, and so gives the same text on every host once system
/// fonts are off: Parley with the `shaping` feature, and [`BasicProvider`] without.
pub fn builtin_provider() -> Box<dyn TextProvider> {
    #[cfg(feature = "shaping")]
    return Box::new(ShapingProvider::default());
    #[cfg(not(feature = "shaping"))]
    Box::new(BasicProvider::default())
}
