//! The shapes and pictures that a provider gives for glyphs.

use crate::list::{GlyphOutline, unique_id};
use crate::path::control_box;
use crate::{Composite, Image, Style};
use kurbo::{Affine, BezPath, PathEl, Rect, Shape};
use std::sync::Arc;

/// What to draw for one glyph, in ems from its origin. Clones are the same glyph to a cache.
#[derive(Clone)]
pub enum Glyph {
    /// A shape, which takes the fill or stroke style.
    Outline(Arc<GlyphOutline>),
    /// A picture in its own colours. Stroking leaves it out.
    Bitmap(Arc<BitmapGlyph>),
    /// Shapes in their own colours. Stroking leaves them out.
    Color(Arc<[ColorNode]>),
}

/// The contents of [`Glyph::Bitmap`].
pub struct BitmapGlyph {
    pub(crate) bounds: Rect,
    pub(crate) image: Image,
}

/// One step in painting a glyph. Paths are in ems.
pub enum ColorNode {
    /// Steps that show only inside a path.
    Clip(Vec<PathEl>, Vec<ColorNode>),
    /// Steps that are composited as one picture.
    Layer(Composite, Vec<ColorNode>),
    /// The inside of a path.
    Fill {
        /// The path.
        path: Vec<PathEl>,
        /// `None` means the text's own style.
        style: Option<Style>,
        /// From the style's coordinates to ems.
        brush: Affine,
        /// What the style's alpha is multiplied by.
        alpha: f32,
    },
}

impl Glyph {
    /// The shape that `path` encloses. Its outer contours must run clockwise, as strokes do, so
    /// that no glyph cancels another that it overlaps.
    pub fn outline(path: BezPath) -> Self {
        let (id, bounds) = (unique_id(), path.bounding_box());
        Self::Outline(Arc::new(GlyphOutline { id, path: path.into_elements(), bounds, mask: None }))
    }

    /// A picture stretched over `bounds`.
    pub fn bitmap(image: Image, bounds: Rect) -> Self {
        Self::Bitmap(Arc::new(BitmapGlyph { bounds, image }))
    }

    /// A box that holds its ink.
    pub fn bounds(&self) -> Rect {
        match self {
            Self::Outline(outline) => outline.bounds,
            Self::Bitmap(bitmap) => bitmap.bounds,
            Self::Color(nodes) => bounds(nodes),
        }
    }

    /// The heap memory that it holds, for a cache's budget.
    pub fn bytes(&self) -> usize {
        match self {
            Self::Outline(outline) => size_of_val(&outline.path[..]),
            // Its smaller copies come to a third as much again.
            Self::Bitmap(bitmap) => size_of_val(bitmap.image.pixmap().pixels()) * 4 / 3,
            Self::Color(nodes) => bytes(nodes),
        }
    }
}

fn bounds(nodes: &[ColorNode]) -> Rect {
    let each = nodes.iter().filter_map(|node| match node {
        ColorNode::Clip(path, children) => Some(control_box(path)?.intersect(bounds(children))),
        ColorNode::Layer(_, children) => Some(bounds(children)),
        ColorNode::Fill { path, .. } => control_box(path),
    });
    each.reduce(|all, one| all.union(one)).unwrap_or_default()
}

fn bytes(nodes: &[ColorNode]) -> usize {
    let held = nodes.iter().map(|node| match node {
        ColorNode::Clip(path, children) => size_of_val(&path[..]) + bytes(children),
        ColorNode::Layer(_, children) => bytes(children),
        ColorNode::Fill { path, .. } => size_of_val(&path[..]),
    });
    size_of_val(nodes) + held.sum::<usize>()
}
