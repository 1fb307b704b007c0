//! The drawing state, and the properties that read and change it.

use super::Canvas;
use crate::list::{Clip, is_unbounded};
use crate::path::LineStyle;
use crate::{
    Composite, Filter, Font, LineCap, LineJoin, Style, TextAlign, TextBaseline, TextDirection,
};
use emberloop_core::Color;
use kurbo::Affine;
use std::sync::Arc;

/// What `save` saves.
#[derive(Clone, Debug)]
pub(super) struct State {
    /// From the current coordinates to device pixels.
    pub transform: Affine,
    pub clip: Clip,
    pub fill: Style,
    pub stroke: Style,
    pub line: LineStyle,
    pub alpha: f32,
    pub smoothing: bool,
    pub compositing: Compositing,
    pub font: Font,
    pub text_align: TextAlign,
    pub text_baseline: TextBaseline,
    pub direction: TextDirection,
    pub letter_spacing: f32,
}

/// What happens to a shape once it has been painted.
#[derive(Clone, Debug, Default)]
pub(super) struct Compositing {
    pub operator: Composite,
    pub filter: Option<Arc<[Filter]>>,
    pub shadow_color: Color,
    pub shadow_blur: f32,
    pub shadow_offset_x: f32,
    pub shadow_offset_y: f32,
}

impl State {
    pub fn new(transform: Affine, clip: Clip) -> Self {
        Self {
            transform,
            clip,
            fill: Style::Color(Color::BLACK),
            stroke: Style::Color(Color::BLACK),
            line: LineStyle::DEFAULT,
            alpha: 1.0,
            smoothing: true,
            compositing: Compositing::default(),
            font: Font::new(10.0),
            text_align: TextAlign::Start,
            text_baseline: TextBaseline::Alphabetic,
            direction: TextDirection::Ltr,
            letter_spacing: 0.0,
        }
    }
}

impl Compositing {
    #[inline]
    pub fn has_shadow(&self) -> bool {
        self.shadow_color.a > 0.0
            && (self.shadow_blur > 0.0
                || self.shadow_offset_x != 0.0
                || self.shadow_offset_y != 0.0)
    }

    #[inline]
    pub fn has_effects(&self) -> bool {
        self.filter.is_some() || self.has_shadow()
    }

    /// Whether a shape can be blended straight into the target.
    #[inline]
    pub fn is_direct(&self) -> bool {
        !self.has_effects() && !is_unbounded(self.operator)
    }
}

/// A setter that ignores values for which the condition fails, and its getter.
macro_rules! properties {
    ($($(#[$doc:meta])* $set:ident / $get:ident($value:ident: $type:ty) => $($field:ident).+ $(, if $valid:expr)?;)*) => {$(
        $(#[$doc])*
        #[inline]
        pub fn $set(&mut self, $value: $type) {
            if true $(&& $valid)? {
                self.state.$($field).+ = $value;
            }
        }

        #[doc = concat!("The value of [`", stringify!($set), "`](Self::", stringify!($set), ").")]
        pub fn $get(&self) -> $type {
            self.state.$($field).+
        }
    )*};
}

impl Canvas {
    properties! {
        /// Sets the opacity of all drawing, from 0 to 1. It starts at 1.
        set_global_alpha / global_alpha(alpha: f32) => alpha, if (0.0..=1.0).contains(&alpha);
        /// Sets how drawing combines with what is already there.
        set_global_composite_operation / global_composite_operation(operator: Composite) => compositing.operator;
        /// Sets whether scaled images blend their pixels (the default) or show them as squares.
        set_image_smoothing_enabled / image_smoothing_enabled(enabled: bool) => smoothing;
        /// Sets the width of strokes, which must be above 0. It starts at 1.
        set_line_width / line_width(width: f32) => line.width, if width > 0.0 && width.is_finite();
        /// Sets how the ends of strokes are drawn.
        set_line_cap / line_cap(cap: LineCap) => line.cap;
        /// Sets how the corners of strokes are drawn.
        set_line_join / line_join(join: LineJoin) => line.join;
        /// Sets the longest pointed corner, in half line widths. It starts at 10.
        set_miter_limit / miter_limit(limit: f32) => line.miter_limit, if limit > 0.0 && limit.is_finite();
        /// Sets how far into the dash pattern a stroke starts.
        set_line_dash_offset / line_dash_offset(offset: f32) => line.dash_offset, if offset.is_finite();
        /// Sets the shadow's blur in logical pixels: twice its standard deviation.
        set_shadow_blur / shadow_blur(blur: f32) => compositing.shadow_blur, if blur >= 0.0 && blur.is_finite();
        /// Moves the shadow right by logical pixels, whatever the transform.
        set_shadow_offset_x / shadow_offset_x(offset: f32) => compositing.shadow_offset_x, if offset.is_finite();
        /// Moves the shadow down by logical pixels, whatever the transform.
        set_shadow_offset_y / shadow_offset_y(offset: f32) => compositing.shadow_offset_y, if offset.is_finite();
        /// Sets which point along a text its x refers to.
        set_text_align / text_align(align: TextAlign) => text_align;
        /// Sets which height of a text its y refers to.
        set_text_baseline / text_baseline(baseline: TextBaseline) => text_baseline;
        /// Sets the direction of the paragraph that a text is laid out as.
        set_direction / direction(direction: TextDirection) => direction;
        /// Adds space after each letter, in logical pixels.
        set_letter_spacing / letter_spacing(spacing: f32) => letter_spacing, if spacing.is_finite();
    }

    /// Sets what fills are painted with: a colour, CSS colour, gradient, pattern or shader. It
    /// starts black.
    #[inline(always)]
    pub fn set_fill_style(&mut self, style: impl Into<Style>) {
        self.set_style(style.into(), |state| &mut state.fill);
    }

    /// The value of [`set_fill_style`](Self::set_fill_style).
    pub fn fill_style(&self) -> &Style {
        &self.state.fill
    }

    /// Sets what strokes are painted with, as [`set_fill_style`](Self::set_fill_style) does.
    #[inline(always)]
    pub fn set_stroke_style(&mut self, style: impl Into<Style>) {
        self.set_style(style.into(), |state| &mut state.stroke);
    }

    /// The value of [`set_stroke_style`](Self::set_stroke_style).
    pub fn stroke_style(&self) -> &Style {
        &self.state.stroke
    }

    /// One colour in place of another is set for every shape, so that case alone is inlined.
    #[inline(always)]
    fn set_style(&mut self, style: Style, field: fn(&mut State) -> &mut Style) {
        match (style, field(&mut self.state)) {
            (Style::Color(new), Style::Color(old)) if new.is_finite() => *old = new,
            (style, _) => self.set_any_style(style, field),
        }
    }

    fn set_any_style(&mut self, style: Style, field: fn(&mut State) -> &mut Style) {
        match style {
            style if !style.is_valid() => {}
            Style::Shader(_) if !self.check_for_shaders() => {}
            style => *field(&mut self.state) = style,
        }
    }

    /// Sets the shadow's colour or CSS colour. It starts transparent, which means no shadow.
    pub fn set_shadow_color(&mut self, color: impl Into<Style>) {
        if let Style::Color(color) = color.into()
            && color.is_finite()
        {
            self.state.compositing.shadow_color = color;
        }
    }

    /// The value of [`set_shadow_color`](Self::set_shadow_color).
    pub fn shadow_color(&self) -> Color {
        self.state.compositing.shadow_color
    }

    /// Sets the lengths of dashes and gaps in turn. An empty list gives solid lines again.
    pub fn set_line_dash(&mut self, lengths: &[f32]) {
        if lengths.iter().all(|length| length.is_finite() && *length >= 0.0) {
            let even = lengths.iter().cycle().take(lengths.len() << (lengths.len() % 2));
            self.state.line.dash = (!lengths.is_empty()).then(|| even.copied().collect());
        }
    }

    /// The value of [`set_line_dash`](Self::set_line_dash), doubled if its length was odd.
    pub fn get_line_dash(&self) -> &[f32] {
        self.state.line.dash.as_deref().unwrap_or_default()
    }

    /// Sets the filters that each drawing goes through, in order. An empty list means none.
    pub fn set_filter(&mut self, filters: &[Filter]) {
        if self.accepts(filters) {
            self.state.compositing.filter = (!filters.is_empty()).then(|| filters.into());
        }
    }

    /// The value of [`set_filter`](Self::set_filter).
    pub fn filter(&self) -> &[Filter] {
        self.state.compositing.filter.as_deref().unwrap_or_default()
    }

    /// Sets the font of later text. It starts as the bundled font at 10 pixels.
    pub fn set_font(&mut self, font: impl Into<Font>) {
        let font = font.into();
        if font.size().is_finite() && font.size() >= 0.0 && font.line_spacing().is_finite() {
            if let Some(bitmap) = font.face.bitmap() {
                bitmap.add_to(&mut self.text, false);
            }
            self.state.font = font;
        }
    }

    /// The value of [`set_font`](Self::set_font).
    pub fn font(&self) -> &Font {
        &self.state.font
    }
}
