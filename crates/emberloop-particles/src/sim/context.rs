//! One tick of an emitter, as its blocks see it.

use super::{Layout, Run, Step, Uniform};
use crate::between::Between;
use crate::effect::{CompiledEmitter, Field};
use emberloop_core::{Color, StateHash};

/// What a game can change about one running emitter's births.
#[derive(Clone, Debug, StateHash)]
pub(crate) struct Start {
    pub rate: f32,
    pub speed: Between,
    pub size: Between,
    /// Replaces the palette.
    pub color: Option<Color>,
}

/// What one emitter adds to a [`Step`].
#[derive(Clone, Copy)]
pub(crate) struct Emission<'a> {
    pub start: &'a Start,
    /// Its own forces.
    pub fields: &'a [Field],
    pub runs: &'a [Run],
    /// Its random stream.
    pub stream: u64,
    /// The birth number of the first of the runs' particles.
    pub first_number: u64,
    /// Added to a birth number to make an id.
    pub id_base: u64,
}

impl Emission<'_> {
    /// The births in its runs.
    pub fn asked(&self) -> u64 {
        self.runs.iter().map(|run| u64::from(run.count)).sum()
    }
}

/// What is the same for every block of an emitter in one tick.
pub(crate) struct Context<'a> {
    pub step: &'a Step<'a>,
    pub compiled: &'a CompiledEmitter,
    pub layout: Layout,
    pub start: &'a Start,
    pub fields: &'a [Field],
    pub uniform: Uniform,
    pub runs: &'a [Run],
    pub stream: u64,
    /// Added to a birth number to make an id.
    pub id_base: u64,
    /// The trail point to record before moving, if one is due.
    pub trail_point: Option<usize>,
}

impl<'a> Context<'a> {
    pub fn new(
        step: &'a Step<'a>,
        compiled: &'a CompiledEmitter,
        layout: Layout,
        emission: Emission<'a>,
    ) -> Self {
        let Emission { start, fields, runs, stream, id_base, .. } = emission;
        let uniform = Uniform::new(fields, step, compiled.emitter.space);
        Self {
            step,
            compiled,
            layout,
            start,
            fields,
            uniform,
            runs,
            stream,
            id_base,
            trail_point: None,
        }
    }

    pub fn all_fields(&self) -> impl Iterator<Item = &Field> {
        self.fields.iter().chain(self.step.fields)
    }
}
