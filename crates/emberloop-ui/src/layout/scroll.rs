//! How far something has scrolled: under a finger, coasting, bouncing or gliding to a place.

use emberloop_core::{Frame, StateHash, Tick, math};

/// Speed falls by a factor of e in one over this many seconds.
const FRICTION: f32 = 2.2;
/// Of the spring that pulls an overshoot back, in radians a second. It is critically damped.
const SPRING: f32 = 14.0;
/// The share of a finger's movement that is followed just past an end.
const STRETCH: f64 = 0.55;
const GLIDE: f32 = 18.0;
/// In pixels a second.
const REST_SPEED: f32 = 10.0;
const CATCH_SPEED: f32 = 80.0;

/// Lengths are pixels. Places are `f64`, since a long list is millions of them.
#[derive(Clone, Debug, Default, StateHash)]
pub(super) struct Scroll {
    pub offset: f64,
    /// The greatest offset at rest.
    pub limit: f64,
    pub view: f32,
    velocity: f32,
    goal: Option<f64>,
    /// Where the finger that holds it would have it, were there no ends.
    pull: Option<f64>,
    /// The child or row to bring to the middle, once sizes are known.
    pub wanted_item: Option<usize>,
    /// The offset when the latest tick that updated it began, and which that was.
    #[state_hash(skip)]
    before: (f64, u64),
    /// How bright its bar is, from 0 to 1.
    #[state_hash(skip)]
    pub glow: f32,
}

impl Scroll {
    pub fn overflows(&self) -> bool {
        self.limit > 0.0
    }

    /// Whether it has anywhere to go in the direction of this sign.
    pub fn can_move(&self, sign: f32) -> bool {
        let place = self.destination();
        if sign < 0.0 { place > 0.5 } else { sign > 0.0 && place < self.limit - 0.5 }
    }

    pub fn is_held(&self) -> bool {
        self.pull.is_some()
    }

    /// Whether a finger that lands means to stop it, and not to press what is passing.
    pub fn is_flying(&self) -> bool {
        self.velocity.abs() > CATCH_SPEED && self.overshoot(self.offset) == 0.0
    }

    pub fn is_gliding(&self) -> bool {
        self.goal.is_some()
    }

    pub fn resize(&mut self, content: f64, view: f32) {
        let limit = Some(content - f64::from(view)).filter(|spare| *spare > 0.5).unwrap_or(0.0);
        let has_shrunk = limit < self.limit;
        (self.limit, self.view) = (limit, view);
        if has_shrunk && self.offset > limit && !self.is_held() {
            self.jump_to(limit);
        }
    }

    pub fn jump_to(&mut self, offset: f64) {
        (self.offset, self.velocity, self.goal) = (self.clamped(offset), 0.0, None);
        (self.before.0, self.pull) = (self.offset, None);
    }

    /// Where it is, or is gliding to.
    pub fn destination(&self) -> f64 {
        self.goal.unwrap_or(self.offset)
    }

    /// Glides this much further than it was going to.
    pub fn glide_by(&mut self, distance: f64) {
        self.glide_to(self.destination() + distance);
    }

    pub fn glide_to(&mut self, offset: f64) {
        (self.goal, self.velocity) = (Some(self.clamped(offset)), 0.0);
    }

    /// Takes hold of it if need be, and moves it with the finger.
    pub fn drag(&mut self, distance: f32) {
        let view = f64::from(self.view).max(1.0);
        let pull = self.pull.unwrap_or_else(|| {
            let over = self.overshoot(self.offset).clamp(-0.9 * view, 0.9 * view);
            self.clamped(self.offset) + over * view / (STRETCH * (view - over.abs()))
        }) + f64::from(distance);
        let over = self.overshoot(pull) * STRETCH;
        self.offset = self.clamped(pull) + over * view / (view + over.abs());
        (self.pull, self.velocity, self.goal) = (Some(pull), 0.0, None);
    }

    pub fn release(&mut self, velocity: f32) {
        let is_outward = self.overshoot(self.offset) * f64::from(velocity) > 0.0;
        (self.pull, self.velocity) = (None, if is_outward { 0.0 } else { velocity });
    }

    /// Notes where it is before this tick's input moves it.
    pub fn begin(&mut self, tick: &Tick) {
        if self.before.1 != tick.index {
            self.before = (self.offset, tick.index);
        }
    }

    pub fn update(&mut self, tick: &Tick) {
        self.begin(tick);
        let (over, dt) = (self.overshoot(self.offset) as f32, tick.dt);
        if self.is_held() {
        } else if let Some(goal) = self.goal.map(|goal| self.clamped(goal)) {
            let left = (goal - self.offset) * f64::from(math::exp(-GLIDE * dt));
            self.goal.take_if(|_| left.abs() < 0.25);
            self.offset = if self.goal.is_some() { goal - left } else { goal };
        } else if over != 0.0 {
            // However hard it was flung, it goes no more than a fifth of the view past the end.
            let most = 0.5 * SPRING * self.view;
            let velocity = self.velocity.clamp(-most, most);
            let (slope, decay) = (velocity + SPRING * over, math::exp(-SPRING * dt));
            let next = (over + slope * dt) * decay;
            self.velocity = (velocity - SPRING * slope * dt) * decay;
            self.offset = self.clamped(self.offset);
            if next.abs() < 0.1 && self.velocity.abs() < REST_SPEED {
                self.velocity = 0.0;
            } else {
                self.offset += f64::from(next);
            }
        } else {
            let decay = math::exp(-FRICTION * dt);
            self.offset += f64::from(self.velocity * (1.0 - decay) / FRICTION);
            self.offset = self.offset.clamp(-8.0, self.limit + 8.0);
            self.velocity *= if self.velocity.abs() < REST_SPEED { 0.0 } else { decay };
        }
        let is_active = self.is_held() || self.offset != self.before.0;
        self.glow = if is_active { 1.0 } else { (self.glow - 1.5 * dt).max(0.0) };
    }

    /// The least and the greatest offset that a frame of this tick can show.
    pub fn span(&self) -> (f64, f64) {
        (self.start().min(self.offset), self.start().max(self.offset))
    }

    pub fn at(&self, frame: &Frame) -> f64 {
        let unseen = if self.before.1 == frame.tick { 1.0 - frame.alpha } else { 0.0 };
        self.offset + (self.start() - self.offset) * f64::from(unseen)
    }

    /// A move of more than the view is drawn as a jump, so that a list needs few rows at once.
    fn start(&self) -> f64 {
        let is_near = (self.before.0 - self.offset).abs() <= self.view.into();
        if is_near { self.before.0 } else { self.offset }
    }

    fn clamped(&self, offset: f64) -> f64 {
        if offset > 0.0 { offset.min(self.limit) } else { 0.0 }
    }

    fn overshoot(&self, offset: f64) -> f64 {
        offset - self.clamped(offset)
    }
}
