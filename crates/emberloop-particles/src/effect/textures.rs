//! Finds the image for a texture's name, and paints the built-in ones.

use super::Look;
use super::look::Source;
use crate::check::{Checked, Fault, Within};
use crate::random;
use crate::suggest::nearest;
use emberloop_canvas::Image;
use emberloop_core::math::{self, TAU};
use emberloop_core::{Asset, Color, Lerp, Vec2};
use std::collections::HashMap;

/// The side of one built-in frame, in pixels.
const SIDE: u32 = 64;
/// The most different textures in one effect.
const MOST: usize = 1024;

/// A built-in texture's name, its frames along a side, and its brightness and opacity at a point
/// from -1 to 1 of the frame with this number.
type Painter = (&'static str, u32, fn(Vec2, u32) -> (f32, f32));

const BUILT_IN: [Painter; 5] = [
    ("builtin:smoke", 2, smoke),
    ("builtin:flame", 2, flame),
    ("builtin:star", 1, star),
    ("builtin:ring", 1, ring),
    ("builtin:snowflake", 1, snowflake),
];

/// Starts loading the image file of this name.
type LoadImage<'a> = &'a mut dyn FnMut(&str) -> Asset<Image>;

/// The textures of one effect, each looked up once.
pub(crate) struct Textures<'a> {
    files: Option<LoadImage<'a>>,
    found: HashMap<String, Source>,
}

impl<'a> Textures<'a> {
    pub fn built_in() -> Self {
        Self { files: None, found: HashMap::new() }
    }

    /// Other names are files.
    pub fn with_files(files: LoadImage<'a>) -> Self {
        Self { files: Some(files), ..Self::built_in() }
    }

    /// The names are those of images that an importer has already read.
    #[cfg(feature = "import")]
    pub fn with_images(images: Vec<(String, Image)>) -> Self {
        let found = images.into_iter().map(|(name, image)| (name, Source::Image(image)));
        Self { files: None, found: found.collect() }
    }

    pub fn resolve(&mut self, look: &mut Look) -> Checked {
        let Look::Sprites(sprites) = look else { return Ok(()) };
        for (index, sprite) in sprites.iter_mut().enumerate() {
            for texture in &mut sprite.textures {
                if let Source::Named(name) = &texture.0 {
                    texture.0 = self.find(name).within("texture").within(index).within("sprite")?;
                }
            }
        }
        Ok(())
    }

    fn find(&mut self, name: &str) -> Checked<Source> {
        if let Some(source) = self.found.get(name) {
            return Ok(source.clone());
        }
        if self.found.len() == MOST {
            return Err(Fault::new(format!("is one too many: an effect may have {MOST} textures")));
        }
        let lower = name.to_ascii_lowercase();
        let source = match (BUILT_IN.iter().find(|painter| painter.0 == lower), &mut self.files) {
            (Some(painter), _) => Source::Image(paint(painter)),
            (None, Some(files)) if !lower.starts_with("builtin:") => Source::File(files(name)),
            (None, _) => {
                let names = BUILT_IN.map(|painter| painter.0);
                let hint = match nearest(name, &names) {
                    Some(near) => format!("did you mean {near:?}?"),
                    None if lower.starts_with("builtin:") => {
                        format!("there are {}", names.join(", "))
                    }
                    None => "only an effect that is loaded as an asset can name a file".into(),
                };
                return Err(Fault::new(format!("is {name:?}, which is not built in; {hint}")));
            }
        };
        self.found.insert(name.into(), source.clone());
        Ok(source)
    }
}

fn paint(&(_, frames, shade): &Painter) -> Image {
    let pixel = |x: u32, y: u32| {
        let point =
            (Vec2::new((x % SIDE) as f32, (y % SIDE) as f32) + 0.5) / (SIDE / 2) as f32 - 1.0;
        let (brightness, alpha) = shade(point, x / SIDE + y / SIDE * frames);
        Color::rgba(brightness, brightness, brightness, alpha)
    };
    Image::from_fn(SIDE * frames, SIDE * frames, pixel).expect("a small image is within the limits")
}

/// Rises smoothly from 0 at `from` to 1 at `to`.
fn ramp(from: f32, to: f32, value: f32) -> f32 {
    let t = ((value - from) / (to - from)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// Cloudy noise from 0 to 1, with features about a unit across.
fn clouds(point: Vec2, seed: u32) -> f32 {
    let octave = |zoom: f32| {
        let point = point * zoom + 64.0;
        let (cell, within) = ([point.x as u32, point.y as u32], point.fract());
        let corner =
            |x, y| random::unit(random::salted(random::salted(seed, cell[0] + x), cell[1] + y));
        let (across, down) = (ramp(0.0, 1.0, within.x), ramp(0.0, 1.0, within.y));
        let row = |y| Lerp::lerp(corner(0, y), corner(1, y), across);
        Lerp::lerp(row(0), row(1), down)
    };
    0.53 * octave(1.0) + 0.3 * octave(2.1) + 0.17 * octave(4.3)
}

fn smoke(point: Vec2, frame: u32) -> (f32, f32) {
    let billow = clouds(point * 2.0, frame);
    let body = ramp(0.95, 0.05, point.length() + 0.9 * (0.5 - billow));
    (0.72 + 0.4 * billow, body * ramp(1.0, 0.7, point.length()))
}

/// A tongue that points right, so that it can be turned along a velocity.
fn flame(point: Vec2, frame: u32) -> (f32, f32) {
    let tipward = ramp(-0.6, 1.0, point.x);
    let waver = (clouds(Vec2::new(point.x * 1.6, 0.0), frame + 20) - 0.5) * 1.1 * tipward;
    let across = (point.y + waver) / (0.75 - 0.6 * tipward);
    let along = (point.x + 0.3) / if point.x < -0.3 { 0.68 } else { 1.28 };
    let streaks = 0.55 + 0.8 * clouds(point * Vec2::new(1.3, 3.5), frame + 40);
    (1.0, ramp(1.0, 0.2, Vec2::new(along, across).length()) * streaks)
}

fn star(point: Vec2, _: u32) -> (f32, f32) {
    let ray = |along: f32, across: f32| {
        let taper = (1.0 - along.abs()).max(0.0);
        ramp(0.02 + 0.13 * taper * taper, 0.0, across.abs()) * taper.sqrt()
    };
    let core = ramp(0.6, 0.0, point.length());
    (1.0, ray(point.x, point.y).max(ray(point.y, point.x)) + 0.8 * core * core * core)
}

fn ring(point: Vec2, _: u32) -> (f32, f32) {
    let radius = point.length();
    (
        1.0,
        ramp(0.98, 0.9, radius)
            * (0.25 * ramp(0.45, 0.9, radius) + 0.75 * ramp(0.76, 0.88, radius)),
    )
}

fn snowflake(point: Vec2, _: u32) -> (f32, f32) {
    // Fold the plane onto one half of one of the six arms.
    let sixth = TAU / 6.0;
    let angle = (math::atan2(point.y, point.x) + sixth * 6.5) % sixth - sixth * 0.5;
    let folded = Vec2::from_angle(angle.abs()) * point.length();
    let twig = |root: f32, direction: Vec2, length: f32| {
        let offset = folded - Vec2::new(root, 0.0);
        offset.distance(direction * offset.dot(direction).clamp(0.0, length))
    };
    let branch = Vec2::from_angle(sixth);
    let distance =
        twig(0.0, Vec2::X, 0.88).min(twig(0.36, branch, 0.24)).min(twig(0.62, branch, 0.17));
    (1.0, ramp(0.085, 0.03, distance) + 0.2 * ramp(0.9, 0.0, point.length()))
}
