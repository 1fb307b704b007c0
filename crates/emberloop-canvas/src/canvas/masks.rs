//! Text whose glyphs the host has drawn already, so that it looks exactly as the host's does.

use super::Canvas;
use super::batches::append;
use crate::list::{Draw, GlyphInstance, GlyphOutline, GlyphStyle, Instance, SpriteInstance};
use crate::path::rect_elements;
use crate::{Composite, Image, PixelRect, Style};
use emberloop_core::{Color, Vec2};
use std::sync::Arc;

/// A glyph, or a whole word, as pixels.
#[derive(Clone, Debug)]
pub enum Stamp {
    /// Coverage in white, which takes the fill or stroke style.
    Mask(Arc<GlyphOutline>),
    /// The same, when it is too large for a renderer to keep among its glyphs.
    LargeMask(Image),
    /// A picture in its own colours, such as an emoji.
    Picture(Image),
}

impl Stamp {
    /// The stamp for coverage in white.
    pub fn of_mask(mask: Image) -> Self {
        match mask.width().max(mask.height()) <= GlyphOutline::MAX_MASK_SIDE {
            true => Self::Mask(Arc::new(GlyphOutline::of_mask(mask))),
            false => Self::LargeMask(mask),
        }
    }

    /// Its pixels.
    pub fn image(&self) -> Option<&Image> {
        match self {
            Self::Mask(outline) => outline.mask.as_ref(),
            Self::LargeMask(image) | Self::Picture(image) => Some(image),
        }
    }
}

/// Draws a line of text as one shape. Each stamp comes with its top left corner, and `axes` are the
/// steps for one of its pixels across and down, all in device pixels.
pub fn draw_stamps<'a>(
    canvas: &mut Canvas,
    stamps: impl Iterator<Item = (&'a Stamp, Vec2)> + Clone,
    axes @ [across, down]: [Vec2; 2],
    is_stroked: bool,
) {
    canvas.record(|canvas| {
        let style = if is_stroked { &canvas.state.stroke } else { &canvas.state.fill };
        // A GPU reads glyphs in place of the picture that a pattern needs.
        let takes_glyphs = matches!(style, Style::Color(_) | Style::Gradient(_));
        // Emoji keep their own colours, but fade with the text.
        let alpha = if let Style::Color(color) = style { color.a } else { 1.0 };
        let smoothing = canvas.state.smoothing;
        let glyphs = stamps.clone().filter_map(|(stamp, position)| match stamp {
            Stamp::Mask(outline) => Some(GlyphInstance { outline: outline.clone(), position }),
            _ => None,
        });
        if takes_glyphs && let Some(brush) = canvas.brush(is_stroked, 1.0) {
            let range = append(&mut canvas.list.glyphs, glyphs);
            let style = GlyphStyle { across, down, is_steady: true, pen: None, brush };
            canvas.push(Draw::Glyphs { range, style });
        }
        for (stamp, corner) in stamps {
            match (stamp, stamp.image()) {
                (Stamp::Mask(_), _) if takes_glyphs => {}
                (Stamp::Picture(image), _) => {
                    let tint = canvas.pack(Color::WHITE.with_alpha(alpha));
                    canvas.state.smoothing = true;
                    canvas
                        .push_sprites(image, [SpriteInstance::of_whole(image, corner, axes, tint)]);
                    canvas.state.smoothing = smoothing;
                }
                (_, Some(mask)) => canvas.paint_through(mask, corner, axes, is_stroked),
                (_, None) => {}
            }
        }
    });
}

impl Canvas {
    /// Paints the box around a mask on a layer, and keeps what the mask covers.
    fn paint_through(&mut self, mask: &Image, corner: Vec2, axes: [Vec2; 2], is_stroked: bool) {
        let sprite = SpriteInstance::of_whole(mask, corner, axes, u32::MAX);
        let area: PixelRect = sprite.bounds();
        self.record_group(1.0, |canvas| {
            let Some(brush) = canvas.brush(is_stroked, 1.0) else { return };
            canvas.push_fill(&rect_elements(area.to_kurbo()), brush);
            canvas.state.smoothing = true;
            canvas.state.compositing.operator = Composite::DestinationIn;
            canvas.record_group(1.0, |canvas| canvas.push_sprites(mask, [sprite]));
        });
    }
}
