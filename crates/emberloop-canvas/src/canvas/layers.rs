//! Layers, and the recordings that spare a cached one from being drawn again.

use super::state::{Compositing, State};
use super::{Canvas, Capabilities};
use crate::list::{CachedLayer, Clip, Draw, Recording, unique_id};
use crate::{Layer, PixelRect};
use std::collections::HashMap;
use std::sync::Arc;

/// How deep layers nest. Each holds a surface while it is drawn, so deeper ones get none.
const MAX_DEPTH: usize = 32;
/// A cached layer that has not been drawn for this many frames is dropped.
const IDLE_FRAMES: u64 = 600;
/// The most cached layers that are kept while they are not being drawn.
const MAX_IDLE_LAYERS: usize = 64;

#[derive(Default)]
pub(super) struct LayerCache {
    entries: HashMap<u64, Entry>,
    frame: u64,
}

struct Entry {
    key: Key,
    /// Where the origin was, in device pixels, when it was recorded.
    origin: kurbo::Vec2,
    recording: Arc<Recording>,
    last_used: u64,
}

/// Everything whose change means that a layer must be recorded again.
#[derive(Clone, Copy, PartialEq)]
struct Key {
    version: u64,
    /// In `f32`, so that rounding errors along the way do not count as a change.
    scale_and_turn: [f32; 4],
    smoothing: bool,
    target: PixelRect,
    fonts: u64,
    capabilities: Capabilities,
}

impl LayerCache {
    pub fn begin_frame(&mut self) {
        let idle = self.entries.values().filter(|entry| entry.last_used < self.frame).count();
        let patience = if idle > MAX_IDLE_LAYERS { 0 } else { IDLE_FRAMES };
        self.entries.retain(|_, entry| self.frame - entry.last_used <= patience);
        self.frame += 1;
    }
}

impl Canvas {
    /// Runs `draw` on a transparent layer, and lays the result on the canvas as one picture.
    ///
    /// The current global alpha, shadow, filter and clip apply to that picture and not to the
    /// shapes in it, which start with the other styles as they are unless the layer is cached.
    /// Operators inside see only the layer. Afterward the state is as it was.
    ///
    /// ```
    /// # use emberloop_canvas::*;
    /// # let mut canvas = Canvas::new();
    /// // Two circles that fade as one, with no darker patch where they overlap.
    /// canvas.layer(Layer::new().opacity(0.5), |canvas| {
    ///     canvas.fill_circle((40.0, 40.0), 30.0);
    ///     canvas.fill_circle((70.0, 40.0), 30.0);
    /// });
    /// ```
    pub fn layer(&mut self, layer: Layer, draw: impl FnOnce(&mut Self)) {
        self.scoped(|canvas| {
            let opacity = layer.opacity * canvas.state.alpha;
            if canvas.depth >= MAX_DEPTH {
                canvas.state.alpha = opacity;
                canvas.state.compositing = Compositing::default();
                return draw(canvas);
            }
            canvas.state.alpha = 1.0;
            let operator = &mut canvas.state.compositing.operator;
            *operator = layer.composite.unwrap_or(*operator);
            match layer.cache {
                None => canvas.record_group(opacity, draw),
                Some((id, version)) => {
                    let (recording, offset) = canvas.recording(id, version, draw);
                    canvas.record(|canvas| {
                        canvas.push(Draw::Cached(CachedLayer { recording, offset, opacity }))
                    });
                }
            }
        });
    }

    /// The layer's recording, made afresh if it has to be, and how far it has moved since.
    fn recording(
        &mut self,
        id: u64,
        version: u64,
        draw: impl FnOnce(&mut Self),
    ) -> (Arc<Recording>, [i32; 2]) {
        let [a, b, c, d, ..] = self.state.transform.as_coeffs().map(|value| value as f32);
        let (target, fonts) = (self.list.bounds(), self.text.generation());
        let key = Key {
            version,
            scale_and_turn: [a, b, c, d],
            smoothing: self.state.smoothing,
            target,
            fonts,
            capabilities: self.setup.capabilities,
        };
        let (origin, frame) = (self.state.transform.translation(), self.layers.frame);
        if let Some(entry) = self.layers.entries.get_mut(&id).filter(|entry| entry.key == key) {
            entry.last_used = frame;
            let moved = (origin - entry.origin).round();
            let reach = PixelRect::REACH;
            return (
                entry.recording.clone(),
                [moved.x, moved.y].map(|v| (v as i32).clamp(-reach, reach)),
            );
        }
        let recording = Arc::new(self.record_separately(draw));
        // The drawing may itself have added a font.
        let key = Key { fonts: self.text.generation(), ..key };
        self.layers
            .entries
            .insert(id, Entry { key, origin, recording: recording.clone(), last_used: frame });
        (recording, [0, 0])
    }

    /// Records `draw` into a list of its own. Any of it may be scrolled into view, so none is culled.
    fn record_separately(&mut self, draw: impl FnOnce(&mut Self)) -> Recording {
        let outer_list = std::mem::take(&mut self.list);
        let outer = (self.sealed, self.view);
        (self.list.width, self.list.height) = (outer_list.width, outer_list.height);
        (self.sealed, self.view) = (0, PixelRect::EVERYWHERE);
        self.depth += 1;
        self.scoped(|canvas| {
            // Styles from outside could change with no one to notice, so none is taken in.
            let State { transform, smoothing, .. } = canvas.state;
            canvas.state = State { smoothing, ..State::new(transform, Clip::NONE) };
            draw(canvas);
        });
        self.depth -= 1;
        (self.sealed, self.view) = outer;
        let list = std::mem::replace(&mut self.list, outer_list);
        Recording { id: unique_id(), content: list.content(&list.commands), list }
    }
}
