//! The renderers that draw the everyday scenes.
//!
//! A peer in another process is given the scene's name and count. For each frame it reads every
//! item as four `f32`s, and writes its own time in milliseconds as an `f64`. When its input ends,
//! it writes the last frame as RGBA.

use super::scenes::{Item, Scene, images};
use crate::bench::drawing::screen_on;
use crate::bench::harness::time;
use crate::picture::premultiplied;
use anyhow::{Context, Result, ensure};
use emberloop::standalone::CpuRenderer;
use emberloop::{Image, OffscreenCanvas};
use std::io::{Read, Write};
use std::process::{Child, Command, Stdio};

pub trait Peer {
    /// Draws a frame, and gives the milliseconds that it took.
    fn frame(&mut self, items: &[Item]) -> Result<f64>;

    /// The last frame as RGBA.
    fn picture(&mut self) -> Result<Vec<u8>>;
}

/// Emberloop, on one of its renderers.
pub struct Ours {
    scene: &'static Scene,
    canvas: OffscreenCanvas,
    images: [Image; 2],
}

impl Ours {
    pub fn new(scene: &'static Scene, renderer: CpuRenderer) -> Result<Self> {
        Ok(Self { scene, canvas: screen_on(renderer)?, images: images() })
    }
}

impl Peer for Ours {
    fn frame(&mut self, items: &[Item]) -> Result<f64> {
        Ok(time(|| {
            self.scene.draw(&mut self.canvas, items, &self.images);
            std::hint::black_box(self.canvas.to_image());
        }))
    }

    fn picture(&mut self) -> Result<Vec<u8>> {
        Ok(premultiplied(&self.canvas.to_image()))
    }
}

pub struct Program(Child);

impl Program {
    pub fn start(command: &mut Command, scene: &Scene) -> Result<Self> {
        command.args([scene.name, &scene.count.to_string()]);
        let child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        Ok(Self(child.with_context(|| format!("cannot run {:?}", command.get_program()))?))
    }
}

impl Peer for Program {
    fn frame(&mut self, items: &[Item]) -> Result<f64> {
        let numbers = items.iter().flat_map(|item| [item.x, item.y, item.k, item.angle]);
        let (bytes, mut ms) = (Vec::from_iter(numbers.flat_map(f32::to_ne_bytes)), [0; 8]);
        self.0.stdin.as_mut().context("the peer has ended")?.write_all(&bytes)?;
        self.0.stdout.as_mut().context("the peer has no output")?.read_exact(&mut ms)?;
        Ok(f64::from_ne_bytes(ms))
    }

    fn picture(&mut self) -> Result<Vec<u8>> {
        let mut rgba = Vec::new();
        self.0.stdin = None;
        self.0.stdout.as_mut().context("the peer has no output")?.read_to_end(&mut rgba)?;
        ensure!(self.0.wait()?.success(), "the peer failed");
        Ok(rgba)
    }
}
