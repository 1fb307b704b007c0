//! How controls look.

use super::NineSlice;
use emberloop_canvas::{Font, FontFile};
use emberloop_core::Color;
use emberloop_sprite::SpriteFrame;
use std::sync::Arc;

/// The theme: the colours, font and corners of a control, or of a whole layout. Only its font and
/// icons affect the simulation, through a layout's sizes. A NaN or infinite value is ignored.
#[derive(Clone, Debug)]
#[must_use]
pub struct WidgetStyle {
    pub(crate) accent: Color,
    pub(crate) surface: Color,
    pub(crate) text: Color,
    pub(crate) corner_radius: f32,
    pub(crate) panel: Option<NineSlice>,
    pub(crate) background: Color,
    #[cfg_attr(not(feature = "layout"), expect(dead_code))]
    pub(crate) background_picture: Option<NineSlice>,
    pub(crate) font: Font,
    pub(crate) font_file: Option<FontFile>,
    pub(crate) icons: Arc<Vec<(String, SpriteFrame)>>,
}

impl WidgetStyle {
    /// White on slate with a blue accent.
    pub fn new() -> Self {
        Self {
            accent: Color::hex(0x00b4d8),
            surface: Color::hex(0x33415c),
            text: Color::WHITE,
            corner_radius: 12.0,
            panel: None,
            background: Color::hex(0x1b2438),
            background_picture: None,
            font: Font::new(16.0).bold(),
            font_file: None,
            icons: Arc::default(),
        }
    }

    /// The colour of what is pressed, switched on or filled.
    pub fn accent(self, accent: Color) -> Self {
        if accent.is_finite() { Self { accent, ..self } } else { self }
    }

    /// The colour of a control at rest.
    pub fn surface(self, surface: Color) -> Self {
        if surface.is_finite() { Self { surface, ..self } } else { self }
    }

    /// The colour of labels and knobs.
    pub fn text(self, text: Color) -> Self {
        if text.is_finite() { Self { text, ..self } } else { self }
    }

    /// The font of labels.
    pub fn font(self, font: Font) -> Self {
        if font.size().is_finite() && font.size() >= 0.0 { Self { font, ..self } } else { self }
    }

    /// The radius of a button's corners in pixels.
    pub fn corner_radius(self, corner_radius: f32) -> Self {
        match corner_radius.is_finite() {
            true => Self { corner_radius: corner_radius.max(0.0), ..self },
            false => self,
        }
    }

    /// A picture for buttons, in place of a rounded rectangle.
    pub fn panel(self, panel: NineSlice) -> Self {
        Self { panel: Some(panel), ..self }
    }

    /// The colour of a layout's panels and dialogs.
    pub fn background(self, background: Color) -> Self {
        if background.is_finite() { Self { background, ..self } } else { self }
    }

    /// A picture for those, in place of a rounded rectangle.
    pub fn background_picture(self, picture: NineSlice) -> Self {
        Self { background_picture: Some(picture), ..self }
    }

    /// A font of the game's own, which text is then both measured and drawn in. It needs no
    /// `add_font`. The size and weight stay those of the [`font`](Self::font).
    pub fn font_file(self, file: &FontFile) -> Self {
        Self { font_file: Some(file.clone()), ..self }
    }

    /// Names a picture, for `[icon=name]` in rich text.
    pub fn icon(mut self, name: &str, picture: impl Into<SpriteFrame>) -> Self {
        Arc::make_mut(&mut self.icons).push((name.into(), picture.into()));
        self
    }
}

impl Default for WidgetStyle {
    fn default() -> Self {
        Self::new()
    }
}
