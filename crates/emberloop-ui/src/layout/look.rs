//! A node's colours and type, and what of them its children inherit.

use crate::WidgetStyle;
use crate::widget::Skin;
use emberloop_canvas::text::{Cluster, measure};
use emberloop_canvas::{Font, TextAlign};
use emberloop_core::{Color, StateHash};
use emberloop_text::Ruler;
use std::rc::Rc;

#[derive(Clone, Debug)]
pub(super) enum Background {
    Color(Color),
    /// The theme's.
    Panel,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Look {
    pub style: Option<Rc<WidgetStyle>>,
    pub background: Option<Background>,
    pub border: Option<(Color, f32)>,
    pub corner_radius: Option<f32>,
    pub font_size: Option<f32>,
    /// Larger and bold, whatever the theme's size.
    pub is_title: bool,
    pub is_bold: bool,
    pub color: Option<Color>,
    pub accent: Option<Color>,
    pub text_align: Option<TextAlign>,
    pub text_outline: Option<Color>,
    pub max_lines: Option<u16>,
    pub shrinks: bool,
}

/// A look with all that it inherits.
#[derive(Clone, Copy)]
pub(super) struct Cascade<'a> {
    pub skin: Skin<'a>,
    pub is_bold: bool,
    pub text_align: TextAlign,
    pub text_outline: Option<Color>,
    pub max_lines: Option<u16>,
    pub shrinks: bool,
}

impl<'a> Cascade<'a> {
    pub fn of(style: &'a WidgetStyle) -> Self {
        Self {
            skin: Skin::of(style),
            is_bold: false,
            text_align: TextAlign::Left,
            text_outline: None,
            max_lines: None,
            shrinks: false,
        }
    }

    /// What holds inside a node that has `look`.
    pub fn under(self, look: &'a Look) -> Self {
        let outer = look.style.as_deref().map_or(self.skin, Skin::of);
        let usual_size =
            if look.is_title { (1.35 * outer.font_size).round() } else { outer.font_size };
        let skin = Skin {
            font_size: look.font_size.unwrap_or(usual_size),
            color: look.color.unwrap_or(outer.color),
            accent: look.accent.unwrap_or(outer.accent),
            corner_radius: look.corner_radius.unwrap_or(outer.style.corner_radius),
            ..outer
        };
        Self {
            skin,
            is_bold: self.is_bold || look.is_bold || look.is_title,
            text_align: look.text_align.unwrap_or(self.text_align),
            max_lines: look.max_lines.or(self.max_lines),
            shrinks: look.shrinks || self.shrinks,
            text_outline: look.text_outline.or(self.text_outline),
        }
    }

    /// That of running text, which is regular unless it is to be bold.
    pub fn body_skin(&self) -> Skin<'a> {
        let weight = self.skin.weight;
        Skin { weight: if self.is_bold { weight.max(700) } else { weight.min(400) }, ..self.skin }
    }

    pub fn body_font(&self, is_bold: bool) -> Font {
        Self { is_bold: is_bold || self.is_bold, ..*self }.body_skin().font()
    }

    /// It changes with anything here that the size of text depends on.
    pub fn font_hash(&self) -> u64 {
        let WidgetStyle { font, font_file, .. } = self.skin.style;
        let face = measure::face(font);
        let names =
            (face.families(), face.language(), font_file.as_ref().map(|file| file.family()));
        let sizes = (self.skin.font_size, measure::line_spacing(font), font.size());
        (names, sizes, (face.weight, face.italic, self.is_bold)).state_hash()
    }

    pub fn line_spacing(&self) -> f32 {
        measure::line_spacing(&self.skin.font()).max(0.0)
    }
}

impl Skin<'_> {
    pub(super) fn clusters(&self, font: &Font, text: &str) -> Vec<Cluster> {
        measure::clusters(Box::<Ruler>::default(), self.style.font_file.as_ref(), font, text)
    }

    /// The width in pixels of a control's label.
    pub(super) fn width_of(&self, text: &str) -> f32 {
        self.clusters(&self.font(), text).iter().map(|cluster| cluster.advance).sum()
    }
}

impl WidgetStyle {
    /// The width in logical pixels that a layout gives one line of `text` in this style's font. It
    /// is the same on every device, so `update` may use it.
    ///
    /// Of the characters that only a system's font has, Chinese, Japanese and Korean count as one
    /// em, and the rest as a usual width.
    pub fn text_width(&self, text: &str) -> f32 {
        Skin::of(self).width_of(text)
    }
}
