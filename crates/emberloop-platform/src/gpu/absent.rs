//! Stands for `native.rs` without the `gpu` feature, and in a browser, which opens a GPU its own way.

use super::{OffscreenGpu, WindowGpu};
use crate::Renderer;
use emberloop_core::Result;

pub fn on_window<D, W>(
    _: Renderer,
    _: &D,
    _: &W,
    _: bool,
    _: &dyn Fn(),
) -> Result<Option<Box<dyn WindowGpu>>> {
    Ok(None)
}

pub fn offscreen(_: Renderer) -> Result<Option<Box<dyn OffscreenGpu>>> {
    Ok(None)
}
