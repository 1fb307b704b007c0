//! The description of a font.

use super::bitmap::Handle;
use std::sync::Arc;

/// The size and look of text. With no family it is the bundled Inter, in weights 300 to 900.
///
/// A character that the font lacks comes from a font that the game has added, or else from the
/// system's fonts.
///
/// The system's fonts are listed only once some text needs one. Quotation marks, `…`, `—` and `·`
/// next to Chinese or Japanese come from the font of those characters, and so have their wide
/// forms.
///
/// ```
/// # use emberloop_canvas::*;
/// # let mut canvas = Canvas::new();
/// canvas.set_font(Font::new(24.0).bold());
/// canvas.fill_text("Score", 20.0, 40.0);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Font {
    size: f32,
    line_height: f32,
    pub(crate) face: Face,
}

/// The part of a font that shaping depends on.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Face {
    /// Behind one pointer, since every `save` copies the font.
    names: Option<Arc<Names>>,
    /// From 100 to 900, unless the game asks for nonsense.
    pub weight: u16,
    /// Whether it leans.
    pub italic: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Names {
    pub families: Option<Arc<str>>,
    language: Option<Arc<str>>,
    /// The bitmap font that it was made from, which a canvas adds when the font is set.
    pub bitmap: Option<Handle>,
}

impl Face {
    /// The bundled font's.
    pub const fn new(weight: u16, italic: bool) -> Self {
        Self { names: None, weight, italic }
    }

    /// The families to try first, as a CSS list.
    pub fn families(&self) -> Option<&str> {
        self.names.as_ref()?.families.as_deref()
    }

    /// A BCP 47 tag. `None` stands for `zh-CN`.
    pub fn language(&self) -> Option<&str> {
        self.names.as_ref()?.language.as_deref()
    }

    pub(crate) fn bitmap(&self) -> Option<&Handle> {
        self.names.as_ref()?.bitmap.as_ref()
    }

    pub(super) fn names_mut(&mut self) -> &mut Names {
        Arc::make_mut(self.names.get_or_insert_default())
    }

    /// The names of its families, without their quotes.
    pub fn family_names(&self) -> impl Iterator<Item = &str> {
        let mut quote = None;
        let names = self.families().unwrap_or_default().split(move |c| {
            if matches!(c, '"' | '\'') && quote.is_none_or(|open| open == c) {
                quote = quote.xor(Some(c));
            }
            c == ',' && quote.is_none()
        });
        names.map(|name| name.trim().trim_matches(['"', '\''])).filter(|name| !name.is_empty())
    }
}

impl Font {
    /// The bundled font at regular weight, `size` logical pixels to the em.
    pub const fn new(size: f32) -> Self {
        Self { size, line_height: 1.3, face: Face::new(400, false) }
    }

    /// Names the families to try in turn, as CSS does: `"Noto Sans SC, monospace"`.
    pub fn family(mut self, families: &str) -> Self {
        self.face.names_mut().families = Some(families.into());
        self
    }

    /// The same font at another size, in logical pixels to the em.
    pub const fn sized(mut self, size: f32) -> Self {
        self.size = size;
        self
    }

    /// Sets the weight, from 100 (thin) through 400 (regular) to 900 (black).
    pub const fn weight(mut self, weight: u16) -> Self {
        self.face.weight = weight;
        self
    }

    /// Sets the weight to 700. A font with no bold face is thickened.
    pub const fn bold(self) -> Self {
        self.weight(700)
    }

    /// Asks for italics. A font with no italic face is slanted.
    pub const fn italic(mut self) -> Self {
        self.face.italic = true;
        self
    }

    /// Names the text's language, such as `"zh-TW"` or `"ja"`, which picks the regional forms of
    /// Chinese characters. Without it they are those of `"zh-CN"`.
    pub fn language(mut self, tag: &str) -> Self {
        self.face.names_mut().language = Some(tag.into());
        self
    }

    /// Sets the distance between wrapped lines, as a multiple of the size. It starts at 1.3.
    pub const fn line_height(mut self, multiple: f32) -> Self {
        self.line_height = multiple;
        self
    }

    /// The size in logical pixels to the em.
    pub const fn size(&self) -> f32 {
        self.size
    }

    pub(crate) fn line_spacing(&self) -> f32 {
        self.size * self.line_height
    }
}

impl From<&Self> for Font {
    fn from(font: &Self) -> Self {
        font.clone()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_of_families_is_split_outside_its_quotes() {
        let font = Font::new(1.0).family(r#" Noto Sans , "Bob's, Bold",,'x' "#);
        assert_eq!(Vec::from_iter(font.face.family_names()), ["Noto Sans", "Bob's, Bold", "x"]);
    }
}
