//! The Canvas 2D drawing model. A [`Canvas`] draws nothing itself: it settles what each call
//! means and records the outcome, in device pixels, as a [`list::DisplayList`] for a renderer.
//!
//! Internal to Emberloop: games use these through the `emberloop` crate.

extern crate emberloop_core as emberloop;

mod assets;
mod batch;
mod cache;
mod canvas;
mod codec;
mod composite;
mod filter;
mod geometry;
mod image;
mod image_data;
mod layer;
pub mod list;
mod paint;
mod path;
mod pixmap;
mod shader;
pub mod text;
mod trim;

pub use assets::decode_image;
pub use batch::{Disc, Quad, RibbonPoint, SpriteQuad};
pub use cache::Cache;
pub use canvas::{Canvas, Capabilities, DrawnText, FrameSetup, device, note_text};
#[cfg(feature = "gif")]
pub use codec::GifWriter;
pub use codec::ImageError;
pub use composite::Composite;
pub use filter::Filter;
pub use geometry::PixelRect;
pub use image::Image;
pub use image_data::ImageData;
pub use layer::{Layer, LayerStack};
// Were it the renderer's own dependency, its build script's need would put it in every web build.
#[cfg(feature = "shaders")]
pub use naga;
pub use paint::{Gradient, Pattern, Repetition, Style};
pub use path::{CornerRadii, FillRule, LineCap, LineJoin, Path, PathError};
pub use pixmap::Pixmap;
pub use shader::{Shader, ShaderError, ShaderValue};
pub use text::{Font, FontError, FontFile, TextAlign, TextBaseline, TextDirection, TextMetrics};
pub use trim::{HighWaterMark, IdleClock};
