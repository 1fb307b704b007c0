//! Animations, in a build without the `gif` feature.

use emberloop_canvas::Image;
use emberloop_core::{Result, missing_feature};
use std::convert::Infallible;
use std::io;
use std::marker::PhantomData;

pub(super) struct Animation<W>(Infallible, PhantomData<W>);

pub(super) fn start<W>(_: W, _fps: f64) -> Result<Animation<W>> {
    Err(missing_feature("writing a GIF", "gif"))
}

impl<W> Animation<W> {
    pub fn wants(&self, _index: u64) -> bool {
        match self.0 {}
    }

    pub fn push(&mut self, _: Image) -> io::Result<()> {
        match self.0 {}
    }

    pub fn finish(self) -> io::Result<W> {
        match self.0 {}
    }
}
