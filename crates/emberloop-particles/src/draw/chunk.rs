//! Gathers the particles that can be seen, with all that any batch needs of them.

use super::interpolate::{Interpolated, Source, color, present};
use super::view::EmitterView;
use crate::effect::Primitive;
use crate::random::salt;
use crate::sim::{Block, Columns, LANES, column};
use crate::simd::{Wide, sine, vectorized};
use emberloop_canvas::Quad;
use emberloop_core::math::TAU;
use emberloop_core::{Color, Vec2};
use fearless_simd::prelude::*;
use fearless_simd::{Level, Simd};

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
pub(super) struct VisibleParticle {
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

impl VisibleParticle {
    /// Its rectangle, if it is `shape` wide and high for each unit of its size.
    #[inline(always)]
    pub fn quad(&self, shape: Vec2) -> Quad {
        let size = shape * self.size;
        let size = Vec2::new(size.x + self.streak, size.y * self.height);
        Quad::new(self.center, size, self.color).direction(self.direction)
    }
}

/// A few visible particles, by attribute.
pub(crate) struct Chunk {
    values: [[f32; LENGTH + LANES]; ATTRIBUTES],
    len: usize,
}

impl Chunk {
    pub fn new() -> Self {
        Self { values: [[0.0; _]; _], len: 0 }
    }

    #[inline(always)]
    pub(super) fn particles(&self) -> impl Iterator<Item = VisibleParticle> {
        (0..self.len.min(LENGTH + LANES)).map(|index| {
            let get = |attribute: usize| self.values[attribute][index];
            VisibleParticle {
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
    pub fn each(&mut self, view: &EmitterView, take: &mut dyn FnMut(&Self)) {
        if matches!(view.compiled.primitive, Primitive::Hidden) {
            return;
        }
        for block in view.blocks {
            vectorized!(Level::new(), simd => self.add_block(simd, view, block, take));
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
        view: &EmitterView,
        block: &Block,
        take: &mut dyn FnMut(&Self),
    ) {
        let source = Columns::reading(simd, block, view.layout.is_3d());
        for group in 0..source.groups {
            self.add_group(&source, view, group, present(block, group));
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
    fn add_group<S: Simd>(
        &mut self,
        source: &Source<S>,
        view: &EmitterView,
        group: usize,
        present: u8,
    ) {
        let (compiled, mut particles) = (view.compiled, Interpolated::new(source, view, group));
        let size = particles.size(source, view, group);
        let mut reach = size * 0.5;
        let turns = compiled.primitive.turns();
        if turns {
            let (forward, streak) = particles.heading(source, view);
            particles.x -= forward[0] * streak * 0.5;
            particles.y -= forward[1] * streak * 0.5;
            reach = (size * (1.0 + compiled.emitter.aspect) + streak) * 0.5;
            self.add_turning(source, view, group, &particles, forward);
            self.put(STREAK, streak);
        }
        if matches!(compiled.primitive, Primitive::Sprites(_)) {
            // How far a sprite reaches depends on its frame, so it is culled later.
            reach = source.splat(f32::MAX);
        }
        let visible = particles.visible(view, size, reach) & present;
        if visible == 0 {
            return;
        }

        let Interpolated { x, y, age, progress, depth, .. } = particles;
        let color = color(source, view, group, age, progress);
        let seed = source.get(column::SEED, group);
        let values =
            [x, y, size, color[0], color[1], color[2], color[3], age, progress, seed, depth];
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
        view: &EmitterView,
        group: usize,
        particles: &Interpolated<S>,
        [x, y]: [Wide<S>; 2],
    ) {
        let (compiled, emitter) = (view.compiled, &view.compiled.emitter);
        let Interpolated { age, progress, behind, .. } = *particles;
        let mut rotation = age * age * (0.5 * emitter.spin_acceleration);
        if let Some(stored) = view.layout.rotation {
            rotation += source.get(stored, group);
        }
        let spin = source.draw(group, emitter.spin, salt::SPIN);
        if let Some(track) = &compiled.spin {
            let [factor] = source.curve(group, track, progress);
            rotation -= spin * factor * behind;
        } else {
            rotation += spin * age;
        }
        if let Some(track) = &compiled.rotation {
            let [added] = source.curve(group, track, progress);
            rotation += added;
        }
        let turns = rotation * (1.0 / TAU);
        // An upright sprite has a quicker way to the screen, so it is kept exactly upright.
        let (sin, cos) =
            (sine(turns), turns.simd_eq(0.0).select(source.splat(1.0), sine(turns + 0.25)));
        let mut handedness = source.splat(view.handedness());
        if let Some(mirrored) = view.layout.mirrored {
            handedness *= 1.0 - source.get(mirrored, group) * 2.0;
        }
        let sin = sin * handedness;
        self.put(DIRECTION, x * cos - y * sin);
        self.put(DIRECTION + 1, x * sin + y * cos);

        let mut height = handedness * emitter.aspect;
        if emitter.tumble != 0.0.into() {
            let flips = source.draw(group, emitter.tumble, salt::TUMBLE) * age * (1.0 / TAU);
            height *= sine(flips + source.draw(group, (0.0..1.0).into(), salt::TUMBLE_START));
        }
        self.put(HEIGHT, height);
    }
}
