//! Works out how particles look in one frame, eight at a time, and gathers those that can be seen.

use super::Brush;
use super::view::{Lens, NEAR, View};
use crate::random::salt;
use crate::sim::{Block, LANES, Lanes, column};
use crate::wide::{Columns, Wide, Wide3, larger, sine, smaller};
use emberloop_canvas::Quad;
use emberloop_core::math::TAU;
use emberloop_core::{Color, Vec2};
use fearless_simd::prelude::*;
use fearless_simd::{Level, Simd, dispatch, i32x8};

/// The particles handed on at a time: few enough to stay in the fastest cache.
const LENGTH: usize = 128;

const X: usize = 0;
const Y: usize = 1;
const SIZE: usize = 2;
/// The first of four.
const COLOR: usize = 3;
const AGE: usize = 7;
const PROGRESS: usize = 8;
const SEED: usize = 9;
const DEPTH: usize = 10;
/// The first of two. Round particles have none of the attributes from here on.
const DIRECTION: usize = 11;
const STREAK: usize = 13;
const HEIGHT: usize = 14;
const ATTRIBUTES: usize = 15;

/// One particle as it is drawn.
#[derive(Clone, Copy, Debug)]
pub(super) struct Shown {
    pub center: Vec2,
    pub size: f32,
    pub color: Color,
    pub age: f32,
    pub progress: f32,
    pub seed: u32,
    pub depth: f32,
    direction: Vec2,
    /// Added to its width.
    streak: f32,
    /// A factor of its height.
    height: f32,
}

impl Shown {
    /// Its rectangle, if it is `shape` wide and high for each unit of its size.
    #[inline(always)]
    pub fn quad(&self, shape: Vec2) -> Quad {
        let size = shape * self.size;
        let size = Vec2::new(size.x + self.streak, size.y * self.height);
        Quad::new(self.center, size, self.color).direction(self.direction)
    }
}

/// Visible particles, by attribute.
pub(super) struct Strip {
    values: [[f32; LENGTH + LANES]; ATTRIBUTES],
    len: usize,
}

type Source<'a, S> = Columns<S, &'a [Lanes]>;

impl Strip {
    pub fn new() -> Self {
        Self { values: [[0.0; _]; _], len: 0 }
    }

    #[inline(always)]
    pub fn shown(&self) -> impl Iterator<Item = Shown> {
        (0..self.len.min(LENGTH + LANES)).map(|index| {
            let get = |attribute: usize| self.values[attribute][index];
            Shown {
                center: Vec2::new(get(X), get(Y)),
                size: get(SIZE),
                color: Color::rgba(get(COLOR), get(COLOR + 1), get(COLOR + 2), get(COLOR + 3)),
                age: get(AGE),
                progress: get(PROGRESS),
                seed: get(SEED).to_bits(),
                depth: get(DEPTH),
                direction: Vec2::new(get(DIRECTION), get(DIRECTION + 1)),
                streak: get(STREAK),
                height: get(HEIGHT),
            }
        })
    }

    /// Fills itself again and again with an emitter's visible particles, for `take` to use.
    pub fn each(&mut self, view: &View, take: &mut dyn FnMut(&Self)) {
        if matches!(view.recipe.brush, Brush::Hidden) {
            return;
        }
        for block in view.blocks {
            dispatch!(Level::new(), simd => self.add_block(simd, view, block, take));
        }
        if self.len > 0 {
            take(self);
            self.len = 0;
        }
    }

    #[inline(always)]
    fn add_block<S: Simd>(
        &mut self,
        simd: S,
        view: &View,
        block: &Block,
        take: &mut dyn FnMut(&Self),
    ) {
        let source = Columns::reading(simd, block, view.layout.deep());
        for group in 0..source.groups {
            let present = u8::MAX >> LANES.saturating_sub(block.len - group * LANES);
            self.add_group(&source, view, group, present);
            if self.len >= LENGTH {
                take(self);
                self.len = 0;
            }
        }
    }

    #[inline(always)]
    fn put<S: Simd>(&mut self, attribute: usize, values: Wide<S>) {
        values.store_slice(&mut self.values[attribute][self.len % LENGTH..][..LANES]);
    }

    #[inline(always)]
    fn add_group<S: Simd>(&mut self, source: &Source<S>, view: &View, group: usize, present: u8) {
        let (stage, recipe) = (view.stage, view.recipe);
        let rewound = Rewound::new(source, view, group);
        let Rewound { mut x, mut y, age, progress, .. } = rewound;
        let mut size = source.get(column::SIZE, group) * rewound.scale;
        if let Some(track) = &recipe.size {
            let [factor] = source.curve(group, track, progress);
            size *= factor;
        }

        let mut reach = size * 0.5;
        let turns = recipe.brush.turns();
        if turns {
            let (forward, streak) = rewound.heading(source, view);
            (x, y) = (x - forward[0] * streak * 0.5, y - forward[1] * streak * 0.5);
            reach = (size * (1.0 + recipe.emitter.aspect) + streak) * 0.5;
            self.add_turning(source, view, group, &rewound, forward);
            self.put(STREAK, streak);
        }
        if matches!(recipe.brush, Brush::Sprites(_)) {
            // How far a sprite reaches depends on its frame, so it is culled later.
            reach = source.splat(f32::MAX);
        }
        let in_view = ((x - stage.middle.x).abs() - stage.half_size.x).simd_lt(reach)
            & ((y - stage.middle.y).abs() - stage.half_size.y).simd_lt(reach);
        let visible = (in_view & size.simd_ge(0.0)).to_bitmask() as u8 & rewound.exists & present;
        if visible == 0 {
            return;
        }

        let color = color(source, view, group, age, progress);
        let seed = source.get(column::SEED, group);
        let values = [
            x,
            y,
            size,
            color[0],
            color[1],
            color[2],
            color[3],
            age,
            progress,
            seed,
            rewound.depth,
        ];
        for (attribute, values) in values.into_iter().enumerate() {
            self.put(attribute, values);
        }
        if visible != u8::MAX {
            self.close_gaps(visible, if turns { ATTRIBUTES } else { DIRECTION });
        }
        self.len += visible.count_ones() as usize;
    }

    /// Moves the `visible` ones of the latest group together.
    fn close_gaps(&mut self, mut visible: u8, attributes: usize) {
        let start = self.len % LENGTH;
        for to in 0..visible.count_ones() as usize {
            let from = visible.trailing_zeros() as usize % LANES;
            visible &= visible - 1;
            for values in &mut self.values[..attributes] {
                values[start + to] = values[start + from];
            }
        }
    }

    #[inline(always)]
    fn add_turning<S: Simd>(
        &mut self,
        source: &Source<S>,
        view: &View,
        group: usize,
        rewound: &Rewound<S>,
        [x, y]: [Wide<S>; 2],
    ) {
        let (recipe, emitter) = (view.recipe, &view.recipe.emitter);
        let Rewound { age, progress, behind, .. } = *rewound;
        let mut rotation = age * age * (0.5 * emitter.spin_acceleration);
        if let Some(stored) = view.layout.rotation {
            rotation += source.get(stored, group);
        }
        let spin = source.draw(group, emitter.spin, salt::SPIN);
        if let Some(track) = &recipe.spin {
            let [factor] = source.curve(group, track, progress);
            rotation -= spin * factor * behind;
        } else {
            rotation += spin * age;
        }
        if let Some(track) = &recipe.rotation {
            let [added] = source.curve(group, track, progress);
            rotation += added;
        }
        let turns = rotation * (1.0 / TAU);
        // An upright sprite has a quicker way to the screen, so it is kept exactly upright.
        let (sin, cos) =
            (sine(turns), turns.simd_eq(0.0).select(source.splat(1.0), sine(turns + 0.25)));
        self.put(DIRECTION, x * cos - y * sin);
        self.put(DIRECTION + 1, x * sin + y * cos);

        let mut height = source.splat(emitter.aspect);
        if emitter.tumble != 0.0.into() {
            let flips = source.draw(group, emitter.tumble, salt::TUMBLE) * age * (1.0 / TAU);
            height *= sine(flips + source.draw(group, (0.0..1.0).into(), salt::TUMBLE_START));
        }
        self.put(HEIGHT, height);
    }
}

/// Eight particles wound back to the frame's moment, on the canvas.
#[derive(Clone, Copy)]
struct Rewound<S: Simd> {
    /// A bit for each that is alive then, and in front of the camera.
    exists: u8,
    age: Wide<S>,
    progress: Wide<S>,
    /// The seconds from the frame to the stored state.
    behind: Wide<S>,
    x: Wide<S>,
    y: Wide<S>,
    scale: Wide<S>,
    depth: Wide<S>,
    /// In the particles' own space.
    motion: Wide3<S>,
}

impl<S: Simd> Rewound<S> {
    #[inline(always)]
    fn new(source: &Source<S>, view: &View, group: usize) -> Self {
        let (stage, zero) = (view.stage, source.splat(0.0));
        let (stored_age, lifetime) =
            (source.get(column::AGE, group), source.get(column::LIFETIME, group));
        let age = stored_age - stage.back;
        let mut exists = age.simd_ge(0.0) & age.simd_lt(lifetime);
        let since_death = larger(stored_age - lifetime, zero);
        let behind = stage.back - since_death;

        let stored = source.vector(column::POSITION, group);
        let motion = match view.layout.previous {
            None => source.vector(view.layout.velocity, group),
            Some(previous) => {
                let seconds = smaller(stored_age, source.splat(stage.dt)) - since_death;
                (stored - source.vector(previous, group)) * (1.0 / (seconds + 1e-9))
            }
        };
        let mut place = stored - motion * behind;
        if let Some(pose) = &view.local {
            place = place.turned(pose.facing) + Wide3::splat(source.simd, pose.position);
        }
        let (mut x, mut y, mut scale, mut depth) = (place.x, place.y, source.splat(1.0), zero);
        if let Some(lens) = &stage.lens {
            let target = stage.pose.position;
            let seen = through(lens, source.simd, place - Wide3::splat(source.simd, target));
            (depth, scale) = (seen.z, lens.distance / (seen.z + lens.distance));
            (x, y) = (seen.x * scale + target.x, seen.y * scale + target.y);
            exists &= (depth + lens.distance).simd_gt(lens.distance * NEAR);
        }
        let (exists, progress) = (exists.to_bitmask() as u8, age / lifetime);
        Self { exists, age, progress, behind, x, y, scale, depth, motion }
    }

    /// The way that each faces before its rotation, and the length of its streak.
    #[inline(always)]
    fn heading(&self, source: &Source<S>, view: &View) -> ([Wide<S>; 2], Wide<S>) {
        let facing = view.local.map_or(Vec2::X, |pose| pose.facing);
        let still = [source.splat(facing.x), source.splat(facing.y)];
        if !view.recipe.follows_velocity() {
            return (still, source.splat(0.0));
        }
        let motion = self.motion.turned(facing);
        let (mut x, mut y) = (motion.x, motion.y);
        if let Some(lens) = &view.stage.lens {
            let (seen, target) = (through(lens, source.simd, motion), view.stage.pose.position);
            let receding = seen.z / lens.distance;
            x = (seen.x - (self.x - target.x) * receding) * self.scale;
            y = (seen.y - (self.y - target.y) * receding) * self.scale;
        }
        let speed = (x * x + y * y).sqrt();
        let moving = speed.simd_gt(1e-6);
        // A streak never reaches back past where the particle was born.
        let streak = speed * smaller(self.age, source.splat(view.recipe.emitter.stretch));
        ([moving.select(x / speed, still[0]), moving.select(y / speed, still[1])], streak)
    }
}

/// Vectors in the camera's own axes.
#[inline(always)]
fn through<S: Simd>(lens: &Lens, simd: S, vector: Wide3<S>) -> Wide3<S> {
    let [right, down, forward] = lens.axes;
    Wide3 {
        x: vector.dot(Wide3::splat(simd, right)),
        y: vector.dot(Wide3::splat(simd, down)),
        z: vector.dot(Wide3::splat(simd, forward)),
    }
}

/// What [`Recipe::color_at`](crate::effect::Recipe::color_at) gives, channel by channel.
#[inline(always)]
fn color<S: Simd>(
    source: &Source<S>,
    view: &View,
    group: usize,
    age: Wide<S>,
    progress: Wide<S>,
) -> [Wide<S>; 4] {
    let (recipe, one) = (view.recipe, source.splat(1.0));
    let bytes: i32x8<S> = source.get(column::COLOR, group).bitcast();
    let mut color = [one; 4];
    if let Some(track) = &recipe.color {
        color = source.curve(group, track, progress);
    }
    for (shift, channel) in [0, 8, 16, 24].into_iter().zip(&mut color) {
        *channel *= ((bytes >> shift) & 0xff).to_float::<Wide<S>>() * (1.0 / 255.0);
    }
    if let Some(track) = &recipe.alpha {
        let [factor] = source.curve(group, track, progress);
        color[3] *= factor;
    }
    let (mut fade, left) = (one, source.get(column::LIFETIME, group) - age);
    for (seconds, length) in [(age, recipe.emitter.fade_in), (left, recipe.emitter.fade_out)] {
        if length > 0.0 {
            fade = smaller(seconds / length, fade);
        }
    }
    color[3] *= fade;
    color
}
