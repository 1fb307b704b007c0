//! What drawing knows about time.

use crate::{Rect, Vec2};

/// The moment being drawn. It depends on the display, so it never reaches `update`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Frame {
    /// How far to draw things between their state before the latest tick (0) and after it (1).
    /// [`Smooth::at`](crate::Smooth::at) applies it.
    pub alpha: f32,
    /// The index of the latest tick, or 0 before the first.
    pub tick: u64,
    /// The seconds since the frame before, clamped and scaled as the simulation's time is. It is 0
    /// in a hit-stop.
    pub dt: f32,
    /// The sum of every `dt`: a clock in seconds for animation that is only presentation.
    pub time: f64,
    /// What `dt` would be with no [time scale](crate::Tick::set_time_scale) or hit-stop.
    pub real_dt: f32,
    /// The sum of every `real_dt`: the clock for menus.
    pub real_time: f64,
    /// The width and height of the game in logical pixels.
    pub size: Vec2,
    /// The part of the game that is on screen and clear of notches and system bars.
    pub safe_area: Rect,
    /// What recent frames cost.
    pub stats: FrameStats,
    /// Whether the host lays a field of its own over the text field that is being edited.
    #[doc(hidden)]
    pub host_edits_text: bool,
}

/// What frames cost, as measured. Times are in seconds, over the last 240 frames.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct FrameStats {
    /// Frames drawn each second.
    pub fps: f32,
    /// The mean time that a frame spent in `update`.
    pub update_time: f32,
    /// The mean time that a frame spent in `draw`.
    pub draw_time: f32,
    /// The mean time taken to turn a frame into pixels and hand them to the display.
    pub render_time: f32,
    /// The 99th percentile of a frame's update, draw and render time together.
    pub p99_time: f32,
    /// The update, draw and render time of the latest frame alone.
    pub latest_time: f32,
    /// Frames drawn since the start.
    pub frames: u64,
    /// Frames that were due since the start and never drawn, because another ran late.
    pub dropped_frames: u64,
    /// Ticks given up since the start because catching up would have taken too many.
    pub dropped_ticks: u64,
    /// Particles alive in the latest tick.
    pub particles: u64,
    /// The most particles alive in any tick.
    pub particles_peak: u64,
    /// The share of the screen's pixels, from 0 to 1, that the latest frame rendered. It is under 1
    /// only after `Canvas::redraw_changes_only`.
    pub redrawn_share: f32,
    /// Whether the GPU renderer draws. If not, the figures below are 0.
    pub on_gpu: bool,
    /// The GPU's draw calls in the latest frame, apart from the one that puts it on the screen.
    pub draw_calls: u32,
    /// The bytes sent to the GPU for the latest frame.
    pub uploaded_bytes: u64,
    /// Those of them that went into textures: new images and glyphs, and paths that have changed.
    pub uploaded_texture_bytes: u64,
}
