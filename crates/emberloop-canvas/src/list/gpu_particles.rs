//! Particles that exist only on the GPU.
//!
//! The renderer knows nothing of what they do. It keeps a state for each, in pages by birth number,
//! and runs their compute shader over them. That applies some steps to a state and then, if it is
//! given a view, writes an instance of an ordinary batch.
//!
//! | binding | holds |
//! |---|---|
//! | 0 | eight `u32`s: the page's first number as two; the first slot, the end slot and the slot of instance 0; where the steps' offsets are listed and their count; where the view is, or 0 |
//! | 1 | `u32`s: the tables, the view, the steps and the list of their offsets |
//! | 2 | the page's states, [`GpuParticles::STATE_BYTES`] each |
//! | 3 | the instances, as `u32`s |

use super::BatchKind;
use std::ops::Range;
use std::sync::Arc;

/// The contents of [`Draw::GpuParticles`](super::Draw::GpuParticles).
#[derive(Debug)]
pub struct GpuParticles {
    /// The data that never changes. The renderer keeps the states for as long as this lives.
    pub tables: Arc<Vec<u32>>,
    /// The WGSL, which is the same for every emitter.
    pub program: &'static str,
    /// The slots in a page: a power of two, at least [`Self::GROUP`].
    pub page: u32,
    /// The birth numbers of all that may be alive.
    pub numbers: Range<u64>,
    /// Every step since the oldest of them was born, so that lost states can be made again.
    pub steps: Vec<Arc<GpuParticleStep>>,
    /// How this frame sees them.
    pub view: Vec<u32>,
    /// The kind of instance that the program writes.
    pub batch: BatchKind,
}

impl GpuParticles {
    /// The size of one particle's state.
    pub const STATE_BYTES: u64 = 64;
    /// The program's workgroup size.
    pub const GROUP: u32 = 64;
}

/// One tick of [`GpuParticles`].
#[derive(Debug)]
pub struct GpuParticleStep {
    /// A number that no other step has had.
    pub id: u64,
    /// What the program needs to know of it.
    pub data: Vec<u32>,
}

impl GpuParticleStep {
    /// A step with a new id.
    pub fn new(data: Vec<u32>) -> Self {
        Self { id: super::unique_id(), data }
    }
}
