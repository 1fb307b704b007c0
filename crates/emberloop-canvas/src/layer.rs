//! Drawing that is treated as one picture, and stacks of such pictures.

use crate::{Canvas, Composite};
use emberloop_core::{StateHash, Vec2};

/// How [`Canvas::layer`] lays its contents on what is below.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Layer {
    pub(crate) opacity: f32,
    pub(crate) composite: Option<Composite>,
    /// The hashes of its id and its version.
    pub(crate) cache: Option<(u64, u64)>,
}

impl Layer {
    /// An opaque layer that is drawn afresh each time, with the canvas's current operator.
    pub const fn new() -> Self {
        Self { opacity: 1.0, composite: None, cache: None }
    }

    /// Fades the layer as a whole, from 0 (invisible) to 1. A NaN is ignored.
    pub fn opacity(self, opacity: f32) -> Self {
        if opacity.is_nan() { self } else { Self { opacity: opacity.clamp(0.0, 1.0), ..self } }
    }

    /// Blends the layer as a whole with this operator.
    pub fn composite(self, composite: Composite) -> Self {
        Self { composite: Some(composite), ..self }
    }

    /// Keeps the layer's pixels under `id`, such as a name or a number. Its drawing starts from
    /// the default styles.
    ///
    /// Its drawing code then runs again only when `version` changes, or the layer is scaled or
    /// turned, or the screen is resized. The version can be a counter or the very state that the
    /// layer shows. Moving the layer is free, and it moves by whole device pixels to stay sharp.
    pub fn cached(self, id: impl StateHash, version: impl StateHash) -> Self {
        Self { cache: Some((id.state_hash(), version.state_hash())), ..self }
    }
}

impl Default for Layer {
    fn default() -> Self {
        Self::new()
    }
}

/// Layers that are added in any order and drawn from back to front, with parallax.
///
/// ```
/// # use emberloop_canvas::*;
/// # let (canvas, scroll) = (&mut Canvas::new(), (120.0, 0.0));
/// LayerStack::new(scroll)
///     .add(1, 1.0, Layer::new(), |canvas| canvas.fill_circle((300.0, 200.0), 20.0))
///     .add(0, 0.25, Layer::new().cached("hills", 0), |canvas| {
///         canvas.fill_rect(0.0, 220.0, 2000.0, 100.0);
///     })
///     .draw(canvas);
/// ```
#[must_use = "a stack shows nothing until `draw` is called"]
pub struct LayerStack<'a> {
    scroll: Vec2,
    entries: Vec<Entry<'a>>,
}

struct Entry<'a> {
    z: i32,
    parallax: f32,
    layer: Layer,
    draw: Box<dyn FnOnce(&mut Canvas) + 'a>,
}

impl<'a> LayerStack<'a> {
    /// An empty stack, seen by a view that has moved by `scroll` logical pixels.
    pub fn new(scroll: impl Into<Vec2>) -> Self {
        Self { scroll: scroll.into(), entries: Vec::new() }
    }

    /// Adds a layer. A higher `z` is in front, and among equals the later one is.
    ///
    /// `parallax` is how much of the scroll it follows: 0 stays on the screen, 1 moves with the
    /// world, and a distant backdrop is in between.
    pub fn add(
        mut self,
        z: i32,
        parallax: f32,
        layer: Layer,
        draw: impl FnOnce(&mut Canvas) + 'a,
    ) -> Self {
        let place = self.entries.partition_point(|entry| entry.z <= z);
        self.entries.insert(place, Entry { z, parallax, layer, draw: Box::new(draw) });
        self
    }

    /// Draws every layer.
    pub fn draw(self, canvas: &mut Canvas) {
        for Entry { parallax, layer, draw, .. } in self.entries {
            canvas.scoped(|canvas| {
                canvas.translate(-self.scroll.x * parallax, -self.scroll.y * parallax);
                canvas.layer(layer, draw);
            });
        }
    }
}
