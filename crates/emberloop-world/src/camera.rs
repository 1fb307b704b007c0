//! Which part of the world is on screen.

use crate::Gesture;
use emberloop_canvas::Canvas;
use emberloop_core::{Frame, Lerp, Rect, Smooth, StateHash, Tick, Transform, Vec2, math, vec2};
use emberloop_shape::error::{self, ErrorLog};
use emberloop_shape::{Pose, WorldError};
use emberloop_ui::GestureKind;

const ZOOM_LIMITS: (f32, f32) = (1e-3, 1e3);

/// A view of the world that pans, zooms, turns, follows and shakes, smoothly at any frame rate.
///
/// Until it is moved, world and screen coordinates are the same. A [`World`](crate::World) has one
/// and updates it. With one of your own, call [`update`](Self::update) after moving it in each
/// tick, and [`apply`](Self::apply) before drawing. It learns the screen's size when updated,
/// so update it once in setup if it is to convert points before the end of the first tick.
///
/// ```
/// # use emberloop_core::*;
/// # use emberloop_world::*;
/// # let mut driver = TestDriver::new(60);
/// # let tick = driver.tick();
/// let mut camera = Camera::new();
/// camera.set_position((1000.0, 0.0));
/// camera.set_zoom(2.0);
/// camera.update(tick);
/// assert_eq!(camera.world_to_screen((1010.0, 0.0)), tick.size / 2.0 + vec2(20.0, 0.0));
/// ```
#[derive(Clone, Debug, StateHash)]
pub struct Camera {
    view: View,
    screen: Vec2,
    zoom_limits: (f32, f32),
    bounds: Option<Rect>,
    target: Option<Vec2>,
    follow_rate: f32,
    dead_zone: Vec2,
    shake: Shake,
    #[state_hash(skip)]
    shown: Smooth<View>,
    #[state_hash(skip)]
    pub(crate) errors: ErrorLog,
}

#[derive(Clone, Copy, Debug, StateHash)]
struct View {
    pose: Pose,
    /// The share of the screen's size to add to the position: a half until the camera is placed.
    screen_share: f32,
    zoom: f32,
    jolt: Vec2,
}

impl View {
    fn center(self, screen: Vec2) -> Vec2 {
        self.pose.position + screen * self.screen_share
    }

    fn world_to_screen(self, screen: Vec2) -> Transform {
        Pose::new(screen / 2.0 + self.jolt, -self.pose.rotation).transform()
            * Transform::scale(Vec2::splat(self.zoom))
            * Transform::translation(-self.center(screen))
    }
}

impl Lerp for View {
    fn lerp(self, other: Self, t: f32) -> Self {
        Self {
            pose: self.pose.lerp(other.pose, t),
            screen_share: Lerp::lerp(self.screen_share, other.screen_share, t),
            zoom: Lerp::lerp(self.zoom, other.zoom, t),
            jolt: Lerp::lerp(self.jolt, other.jolt, t),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, StateHash)]
struct Shake {
    pixels: f32,
    seconds: f32,
    remaining: f32,
}

impl Shake {
    fn strength(self) -> f32 {
        let left = if self.remaining > 0.0 { self.remaining / self.seconds } else { 0.0 };
        self.pixels * left * left
    }

    /// Unrelated frequencies wander like noise, and take nothing from the game's random numbers.
    fn offset(self, time: f64) -> Vec2 {
        let wave = |hertz: f64| math::sin((time * hertz).fract() as f32 * math::TAU);
        let wander = vec2(wave(11.3) * 0.6 + wave(17.9) * 0.4, wave(13.1) * 0.6 + wave(7.7) * 0.4);
        wander.clamp_length_max(1.0) * self.strength()
    }
}

impl Camera {
    /// A camera for which world and screen coordinates are the same.
    pub fn new() -> Self {
        let view = View { pose: Pose::default(), screen_share: 0.5, zoom: 1.0, jolt: Vec2::ZERO };
        Self {
            view,
            screen: Vec2::ZERO,
            zoom_limits: ZOOM_LIMITS,
            bounds: None,
            target: None,
            follow_rate: 8.0,
            dead_zone: Vec2::ZERO,
            shake: Shake::default(),
            shown: Smooth::new(view),
            errors: ErrorLog::default(),
        }
    }

    /// The point of the world at the centre of the screen.
    pub fn position(&self) -> Vec2 {
        self.view.center(self.screen)
    }

    /// How many screen pixels one world pixel takes.
    pub fn zoom(&self) -> f32 {
        self.view.zoom
    }

    /// How the camera is turned, in radians clockwise. The world seems to turn the other way.
    pub fn rotation(&self) -> f32 {
        self.view.pose.rotation
    }

    /// Puts this point of the world at the centre of the screen.
    pub fn set_position(&mut self, position: impl Into<Vec2>) {
        let pose = Pose { position: position.into(), ..self.view.pose };
        self.change(View { pose, screen_share: 0.0, ..self.view });
    }

    /// Cuts to this point, with nothing drawn on the way.
    pub fn teleport(&mut self, position: impl Into<Vec2>) {
        self.set_position(position);
        self.shown.teleport(self.view);
    }

    /// Moves the camera by `offset` world pixels.
    pub fn pan(&mut self, offset: impl Into<Vec2>) {
        let pose = Pose { position: self.view.pose.position + offset.into(), ..self.view.pose };
        self.change(View { pose, ..self.view });
    }

    /// Zooms about the centre of the screen. Above 1, things look larger.
    pub fn set_zoom(&mut self, zoom: f32) {
        self.change(View { zoom, ..self.view });
    }

    /// Multiplies the zoom by `factor`, keeping what is at this point of the screen where it is.
    pub fn zoom_at(&mut self, screen_point: impl Into<Vec2>, factor: f32) {
        self.manipulate(screen_point.into(), Vec2::ZERO, factor, 0.0);
    }

    /// Turns the camera to `rotation` radians, about the centre of the screen.
    pub fn set_rotation(&mut self, rotation: f32) {
        self.change(View { pose: Pose { rotation, ..self.view.pose }, ..self.view });
    }

    /// Keeps the zoom from `min` to `max`.
    pub fn set_zoom_limits(&mut self, min: f32, max: f32) {
        let checked = error::within("the least zoom", min, ZOOM_LIMITS.0, ZOOM_LIMITS.1)
            .and_then(|()| error::within("the greatest zoom", max, min, ZOOM_LIMITS.1));
        if self.errors.accept(checked).is_some() {
            self.zoom_limits = (min, max);
            self.change(self.view);
        }
    }

    /// Shows nothing outside `bounds`, or lifts that rule. Bounds smaller than the view are centred.
    pub fn set_bounds(&mut self, bounds: impl Into<Option<Rect>>) {
        let bounds = bounds.into();
        let mut corners = bounds.iter().flat_map(|bounds| bounds.corners());
        let checked = corners.try_for_each(|c| error::vector("a corner of a camera's bounds", c));
        if self.errors.accept(checked).is_some() {
            self.bounds = bounds;
            self.change(self.view);
        }
    }

    /// Eases toward this point during the next update. Call it in each tick to follow something.
    pub fn follow(&mut self, target: impl Into<Vec2>) {
        let target = target.into();
        self.target =
            self.errors.accept(error::vector("a camera's target", target).map(|()| target));
    }

    /// How closely it follows: the gap shrinks by a factor of e every `1 / rate` seconds. By
    /// default 8. With `f32::INFINITY` it never lags.
    pub fn set_follow_rate(&mut self, rate: f32) {
        let checked = error::within("a camera's follow rate", rate, 0.0, f32::INFINITY);
        self.follow_rate = self.errors.accept(checked).map_or(self.follow_rate, |()| rate);
    }

    /// The size in world pixels of a box around its position, in which a target moves unfollowed.
    pub fn set_dead_zone(&mut self, width: f32, height: f32) {
        self.dead_zone = vec2(width.max(0.0), height.max(0.0));
    }

    /// Shakes the picture by up to `pixels`, dying away over `seconds` of real time. A stronger
    /// shake is kept. Shaking does not affect the conversions between screen and world.
    pub fn shake(&mut self, pixels: f32, seconds: f32) {
        let checked =
            error::number("a shake's size", pixels).and(error::number("a shake's length", seconds));
        if self.errors.accept(checked).is_some() && pixels >= self.shake.strength() {
            self.shake = Shake { pixels, seconds, remaining: seconds };
        }
    }

    /// Pans with a drag, or pans, zooms and turns with a pinch, so that the world stays under the
    /// fingers. Other gestures do nothing. To keep the camera upright, set the gesture's
    /// `rotation` to 0 first.
    pub fn apply_gesture(&mut self, gesture: &Gesture, tick: &Tick) {
        if matches!(gesture.kind, GestureKind::Drag | GestureKind::Pinch) {
            self.resize(tick.size);
            self.manipulate(gesture.position, gesture.delta, gesture.scale, gesture.rotation);
            // Shown in this very tick, even if the camera has already been updated.
            self.shown.set(View { jolt: self.shown.get().jolt, ..self.view }, tick);
        }
    }

    /// Follows, shakes, and shows what has changed since the last update.
    pub fn update(&mut self, tick: &Tick) {
        self.resize(tick.size);
        if let Some(target) = self.target.take() {
            let (position, slack) = (self.position(), self.dead_zone / 2.0);
            let goal = position.clamp(target - slack, target + slack);
            // One that is locked to its target stays so while time stands still.
            let dt = if self.follow_rate.is_infinite() { tick.real_dt } else { tick.dt };
            self.set_position(math::approach(position, goal, self.follow_rate, dt));
        }
        self.shake.remaining = (self.shake.remaining - tick.real_dt).max(0.0);
        self.shown.set(View { jolt: self.shake.offset(tick.real_time), ..self.view }, tick);
    }

    /// The point of the world under this point of the screen.
    pub fn screen_to_world(&self, point: impl Into<Vec2>) -> Vec2 {
        let from_center = (point.into() - self.screen / 2.0) / self.zoom();
        Pose::new(self.position(), self.rotation()).transform().apply(from_center)
    }

    /// Where this point of the world is on the screen.
    pub fn world_to_screen(&self, point: impl Into<Vec2>) -> Vec2 {
        self.view.world_to_screen(self.screen).apply(point)
    }

    /// The smallest rectangle of the world that holds all that is on screen.
    pub fn visible_rect(&self) -> Rect {
        Rect::from_center(self.position(), self.visible_size())
    }

    /// The transform from world to screen in this frame, shake included.
    pub fn transform(&self, frame: &Frame) -> Transform {
        if self.screen != frame.size {
            // It is yet to be updated, or was paused through a resize, and must keep its bounds.
            let mut sized = self.clone();
            sized.resize(frame.size);
            return sized.view.world_to_screen(frame.size);
        }
        self.shown.at(frame).world_to_screen(frame.size)
    }

    /// Makes the canvas draw in world coordinates, until its state is restored.
    pub fn apply(&self, canvas: &mut Canvas, frame: &Frame) {
        canvas.transform(self.transform(frame));
    }

    /// The latest value that it refused, if any since the last call. It is also logged.
    pub fn take_error(&mut self) -> Option<WorldError> {
        self.errors.take()
    }

    /// Whether it has been neither placed nor updated.
    pub(crate) fn is_new(&self) -> bool {
        self.screen == Vec2::ZERO
            && self.view.screen_share != 0.0
            && self.view.pose.position == Vec2::ZERO
    }

    pub(crate) fn resize(&mut self, screen: Vec2) {
        if screen != self.screen {
            self.screen = screen;
            self.change(self.view);
            self.shown.teleport(self.view);
        }
    }

    /// What was at `point - moved` on screen ends up at `point`.
    fn manipulate(&mut self, point: Vec2, moved: Vec2, scale: f32, twist: f32) {
        let held = self.screen_to_world(point - moved);
        let zoom = (self.zoom() * scale).clamp(self.zoom_limits.0, self.zoom_limits.1);
        let rotation = self.rotation() - twist;
        let position = held - Vec2::from_angle(rotation).rotate((point - self.screen / 2.0) / zoom);
        let position = position - self.screen * self.view.screen_share;
        self.change(View { pose: Pose { position, rotation }, zoom, ..self.view });
    }

    fn visible_size(&self) -> Vec2 {
        let view = Rect::from_center(Vec2::ZERO, self.screen / self.zoom());
        Pose::new(Vec2::ZERO, self.rotation()).transform().apply_to_rect(view).size()
    }

    fn change(&mut self, view: View) {
        let checked = error::number("a camera's zoom", view.zoom)
            .and(error::number("a camera's rotation", view.pose.rotation))
            .and(error::vector("a camera's position", view.pose.position));
        if self.errors.accept(checked).is_none() {
            return;
        }
        self.view = View { zoom: view.zoom.clamp(self.zoom_limits.0, self.zoom_limits.1), ..view };
        if let Some(bounds) = self.bounds.filter(|_| self.screen != Vec2::ZERO) {
            let room = (bounds.size() - self.visible_size()).max(Vec2::ZERO);
            let position = self.position();
            self.view.pose.position +=
                Rect::from_center(bounds.center(), room).clamp(position) - position;
        }
    }
}

impl Default for Camera {
    fn default() -> Self {
        Self::new()
    }
}
