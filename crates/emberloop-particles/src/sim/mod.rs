//! One tick of one emitter.
//!
//! The emitter's [`Schedule`] turns the tick into runs of births, which are shared out among its
//! blocks. Each block then goes through the [`pipeline`] alone, on whichever thread takes it.
//!
//! A particle born during the tick starts with a negative age, so the same kernels move it for
//! just the part of the tick that it lived. One that dies is likewise moved up to its last moment.

mod birth;
mod bit_set;
mod block;
mod columns;
mod contact;
mod context;
pub(crate) mod fields;
mod impact;
mod integrate;
mod paths;
mod pipeline;
mod run;
mod schedule;
mod step;
mod store;
mod sub_emitters;
mod uniform;

pub(crate) use block::{Block, LANES, Lanes, Layout, Span, TRAIL_POINTS, column};
pub(crate) use columns::Columns;
pub(crate) use context::{Context, Emission, Start};
pub use impact::Impact;
pub(crate) use run::{Parent, Run, thin};
pub(crate) use schedule::{Plan, Schedule};
pub(crate) use step::{Step, Tuning};
pub(crate) use store::Store;

use bit_set::BitSet;
use block::{BLOCK, FAR, Quota, is_lost};
use columns::ColumnsMut;
use run::Request;
use uniform::Uniform;
