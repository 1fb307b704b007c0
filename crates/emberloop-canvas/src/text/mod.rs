//! Text: the canvas's own rules, and the [`TextProvider`] that it asks for glyphs.

pub mod bitmap;
mod font;
mod font_data;
mod font_file;
mod glyph;
mod layouts;
pub mod measure;
mod provider;
mod punctuation;
pub mod trace;
pub mod unicode;
mod wrap;

pub use font::{Face, Font};
pub use font_data::{FaceInfo, FontData};
pub use font_file::{FontError, FontFile};
pub use glyph::{BitmapGlyph, ColorNode, Glyph};
pub(crate) use layouts::{Layouts, Query};
pub use provider::{Cluster, Line, Missing, Request, TextProvider};
pub use punctuation::is_chinese;
pub(crate) use wrap::Wrapped;

/// Which point along a text its x refers to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TextAlign {
    /// Where reading starts: the left, unless the direction is right to left.
    #[default]
    Start,
    /// Where reading ends.
    End,
    /// The left end.
    Left,
    /// The right end.
    Right,
    /// The middle.
    Center,
}

/// Which height of a text its y refers to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TextBaseline {
    /// The top of the em square.
    Top,
    /// The line that Tibetan and Devanagari letters hang from.
    Hanging,
    /// The middle of the em square.
    Middle,
    /// The line that Latin letters stand on.
    #[default]
    Alphabetic,
    /// The line below Chinese characters.
    Ideographic,
    /// The bottom of the em square.
    Bottom,
}

/// The direction of a paragraph. Words in it still run the way that their own script does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum TextDirection {
    /// Left to right.
    #[default]
    Ltr,
    /// Right to left.
    Rtl,
}

/// The size of a line of text in logical pixels. Distances are from the point it is drawn at.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct TextMetrics {
    /// How far the text advances.
    pub width: f32,
    /// How far its ink reaches to the left.
    pub actual_bounding_box_left: f32,
    /// How far its ink reaches to the right.
    pub actual_bounding_box_right: f32,
    /// How far its ink reaches up.
    pub actual_bounding_box_ascent: f32,
    /// How far its ink reaches down.
    pub actual_bounding_box_descent: f32,
    /// How far up the font leaves room for.
    pub font_bounding_box_ascent: f32,
    /// How far down the font leaves room for.
    pub font_bounding_box_descent: f32,
}
