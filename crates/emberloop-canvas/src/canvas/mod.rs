//! The canvas: its life from frame to frame, and the stack of saved states.

mod batches;
mod bitmap_text;
mod clips;
pub mod device;
mod drawn_text;
mod effects;
mod figures;
mod images;
mod isolation;
mod layers;
mod masks;
mod paths;
mod record;
mod shadows;
mod shapes;
mod state;
mod text;
mod transform;

pub use drawn_text::{DrawnText, note_text};
pub use effects::Capabilities;

use crate::geometry::to_affine;
use crate::list::{Background, Clip, DisplayList};
use crate::text::Layouts;
use crate::{PixelRect, Pixmap};
use emberloop_core::{Color, Transform, Vec2};
use kurbo::Affine;
use state::State;

/// The deepest that `save` can nest. Further saves are counted, so that restores still pair up.
const MAX_SAVES: usize = 65_536;

/// A surface to draw on, with the calls and meanings of the web's `CanvasRenderingContext2D`.
///
/// Lengths are logical pixels, angles are radians, and y points down. A call with an infinite or
/// NaN argument is ignored, and so is one that would throw on the web. A property `fooBar` is the
/// pair `set_foo_bar` and `foo_bar`. Every frame starts from the default state.
///
/// ```
/// # use emberloop_canvas::*;
/// # let mut canvas = Canvas::new();
/// canvas.set_fill_style("#00b4d8");
/// canvas.begin_path();
/// canvas.arc(180.0, 300.0, 20.0, 0.0, std::f32::consts::TAU, false);
/// canvas.fill();
/// ```
pub struct Canvas {
    list: DisplayList,
    setup: FrameSetup,
    /// Commands before this index take no more instances.
    sealed: usize,
    state: State,
    saved: Vec<State>,
    /// `restore` leaves this many states alone: they belong to an enclosing scope.
    floor: usize,
    dropped_saves: usize,
    /// From logical pixels to the device's.
    base: Affine,
    /// The device pixels that can end up being seen.
    view: PixelRect,
    /// How many groups enclose what is being drawn.
    depth: usize,
    screen: isolation::Screen,
    path: paths::CurrentPath,
    /// Kept for their memory, for scopes with a path of their own.
    spare_paths: Vec<paths::CurrentPath>,
    /// Kept for its memory, to put a path in device pixels.
    placed: Vec<kurbo::PathEl>,
    text: Layouts,
    /// Kept only while a test asks.
    drawn_text: Option<Vec<DrawnText>>,
    layers: layers::LayerCache,
    /// Whether this frame, and the one before it, only stand in for the game's.
    is_placeholder: bool,
    follows_placeholder: bool,
    has_missed_shaders: bool,
    has_missed_compute: bool,
}

/// What to return to when a scope ends.
struct Scope {
    state: State,
    floor: usize,
    dropped_saves: usize,
}

/// The target of one frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FrameSetup {
    /// The width and height in device pixels, each at most [`Pixmap::MAX_SIDE`].
    pub size: [u32; 2],
    /// From logical pixels to device pixels.
    pub transform: Transform,
    /// The device pixels that may be drawn on.
    pub clip: PixelRect,
    /// What those pixels start as.
    pub background: Color,
    /// What the other pixels are.
    pub bars: Color,
    /// What the renderer can do.
    pub capabilities: Capabilities,
    /// The size in logical pixels, for shaders.
    pub logical_size: Vec2,
    /// The frame's clock in seconds, for shaders.
    pub time: f32,
}

impl FrameSetup {
    /// A transparent target whose device pixels are its logical ones.
    pub fn new(width: u32, height: u32) -> Self {
        Self {
            size: [width, height],
            transform: Transform::IDENTITY,
            clip: PixelRect::of_size(width, height),
            background: Color::TRANSPARENT,
            bars: Color::TRANSPARENT,
            capabilities: Capabilities::default(),
            logical_size: Vec2::new(width as f32, height as f32),
            time: 0.0,
        }
    }
}

impl Canvas {
    /// Pushes the drawing state: styles, transform and clip, but not the path or the pixels.
    #[inline]
    pub fn save(&mut self) {
        if self.saved.len() < MAX_SAVES {
            self.saved.push(self.state.clone());
        } else {
            self.dropped_saves += 1;
        }
    }

    /// Returns to the state of the matching [`save`](Self::save). With none, it does nothing.
    #[inline]
    pub fn restore(&mut self) {
        if self.dropped_saves > 0 {
            self.dropped_saves -= 1;
        } else if self.saved.len() > self.floor
            && let Some(state) = self.saved.pop()
        {
            self.state = state;
        }
    }

    /// Runs `draw` and then puts the state back, whatever it saved or restored.
    #[inline]
    pub fn scoped<R>(&mut self, draw: impl FnOnce(&mut Self) -> R) -> R {
        let scope = self.enter_scope();
        let result = draw(self);
        self.leave_scope(scope);
        result
    }

    #[inline]
    fn enter_scope(&mut self) -> Scope {
        let floor = std::mem::replace(&mut self.floor, self.saved.len());
        Scope {
            state: self.state.clone(),
            floor,
            dropped_saves: std::mem::take(&mut self.dropped_saves),
        }
    }

    #[inline]
    fn leave_scope(&mut self, Scope { state, floor, dropped_saves }: Scope) {
        self.saved.truncate(self.floor);
        (self.state, self.floor, self.dropped_saves) = (state, floor, dropped_saves);
    }

    /// Clears the pixels, the path and every saved state, and returns to the default state.
    pub fn reset(&mut self) {
        self.reset_state();
        self.clear_device_rect(self.state.clip.scissor);
    }

    /// Starts this frame from the last one's pixels instead of the background, for fading trails.
    ///
    /// After a resize, the frame starts from the background all the same.
    pub fn keep_previous_frame(&mut self) {
        self.list.background.keep_pixels = !self.follows_placeholder;
    }

    /// Lets this frame redraw only the parts of the screen that differ from the last frame.
    ///
    /// The engine finds those parts itself, and the picture is the same as a full redraw. It saves
    /// time where little moves, and costs a little where most does.
    ///
    /// Shaders and GPU particles count as changed in every frame, and a frame with
    /// `keep_previous_frame` or `apply_filter` is drawn whole. On the desktop, the CPU renderer
    /// also hands only the changed parts to the window, and the whole picture once a second.
    pub fn redraw_changes_only(&mut self) {
        self.list.partial_redraw = true;
    }

    /// Tints the parts of the screen that this frame redraws, to see what
    /// [`redraw_changes_only`](Self::redraw_changes_only) saves. A frame that keeps the previous
    /// one's pixels is not tinted.
    pub fn show_redrawn_areas(&mut self) {
        self.list.shows_redrawn = true;
    }

    /// A canvas with no size, for drawing outside a game. Start each frame with
    /// [`begin_frame`](Self::begin_frame).
    pub fn new() -> Self {
        Self {
            list: DisplayList::default(),
            setup: FrameSetup::new(0, 0),
            sealed: 0,
            state: State::new(Affine::IDENTITY, Clip::NONE),
            saved: Vec::new(),
            floor: 0,
            dropped_saves: 0,
            base: Affine::IDENTITY,
            view: PixelRect::default(),
            depth: 0,
            screen: isolation::Screen::new(PixelRect::default()),
            path: paths::CurrentPath::default(),
            spare_paths: Vec::new(),
            placed: Vec::new(),
            text: Layouts::new(),
            layers: layers::LayerCache::default(),
            is_placeholder: false,
            follows_placeholder: false,
            drawn_text: None,
            has_missed_shaders: false,
            has_missed_compute: false,
        }
    }

    /// Starts a frame, and forgets the last one's drawing and state. Fonts and cached layers stay.
    /// In a game, the engine has called it before `draw`.
    pub fn begin_frame(&mut self, setup: FrameSetup) {
        self.discard_commands();
        self.follows_placeholder = std::mem::take(&mut self.is_placeholder);
        if std::mem::replace(&mut self.setup, setup).size != setup.size {
            // Each would have to be recorded again, and until then holds its pixels.
            self.layers = layers::LayerCache::default();
        }
        [self.list.width, self.list.height] = setup.size.map(|side| side.min(Pixmap::MAX_SIDE));
        (self.list.partial_redraw, self.list.shows_redrawn) = (false, false);
        let view = setup.clip.intersect(self.list.bounds());
        let [color, bars] =
            [setup.background, setup.bars].map(|c| Pixmap::premultiply(c.to_rgba8()));
        self.list.background = Background { keep_pixels: false, view, color, bars };
        self.start_over(setup.transform, view);
    }

    /// Goes on drawing this frame from the default state, over the whole target, bars included.
    /// `transform` leads from the overlay's coordinates to device pixels.
    pub fn begin_overlay(&mut self, transform: Transform) {
        self.start_over(transform, self.list.bounds());
    }

    /// Says that this frame is a stand-in, such as a loading screen, so that the next cannot
    /// [keep its pixels](Self::keep_previous_frame).
    pub fn mark_as_placeholder(&mut self) {
        self.is_placeholder = true;
    }

    /// Forgets the commands, which a renderer has drawn, and keeps the state.
    pub fn discard_commands(&mut self) {
        self.list.clear();
        self.layers.begin_frame();
        self.text.begin_frame();
        self.sealed = 0;
    }

    /// What has been drawn since the frame began, to give to a renderer. What the list holds can
    /// change in any release.
    pub fn display_list(&self) -> &DisplayList {
        &self.list
    }

    fn start_over(&mut self, transform: Transform, view: PixelRect) {
        (self.base, self.view, self.depth, self.floor) = (to_affine(transform), view, 0, 0);
        self.screen = isolation::Screen::new(view);
        self.reset_state();
    }

    fn reset_state(&mut self) {
        self.saved.truncate(self.floor);
        self.dropped_saves = 0;
        self.state = State::new(self.base, self.unclipped());
        self.begin_path();
    }

    /// The widest clip that there can be here.
    fn unclipped(&self) -> Clip {
        if self.depth == self.screen.depth { self.screen.clip.clone() } else { Clip::NONE }
    }
}

impl Default for Canvas {
    fn default() -> Self {
        Self::new()
    }
}

impl std::fmt::Debug for Canvas {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "Canvas({}x{})", self.list.width, self.list.height)
    }
}
