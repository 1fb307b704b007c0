//! An effect in our format, as an importer writes it.

use emberloop_canvas::Image;
use std::fmt::{self, Display, Write};

/// Another tool's effect, translated.
#[derive(Debug, Default)]
pub struct ImportedEffect {
    /// The tool whose rules it follows.
    pub source: &'static str,
    /// The images that it draws with, adjusted for its blending.
    pub textures: Vec<Image>,
    /// The size of the first image that the file names or holds, if that could be read.
    pub texture_size: Option<(u32, u32)>,
    /// The class of the file's own blending: `normal`, `additive`, `multiply` or `other`.
    pub blend_class: &'static str,
    /// The seconds of emission as the file gives them. `None` is for ever.
    pub duration: Option<f64>,
    keys: String,
    forces: String,
    sprites: Vec<Sprite>,
}

#[derive(Debug)]
pub(crate) struct Sprite {
    pub frames: Vec<Frame>,
    /// Its further keys.
    pub fit_key: String,
}

#[derive(Clone, Debug)]
pub(crate) struct Frame {
    /// Its image's place among the textures.
    pub texture: usize,
    /// The keys that cut it out of that, unless it is all of it.
    pub cut: Option<String>,
}

impl Frame {
    pub fn whole(texture: usize) -> Self {
        Self { texture, cut: None }
    }
}

impl ImportedEffect {
    pub(crate) fn new(source: &'static str) -> Self {
        Self { source, ..Self::default() }
    }

    pub(crate) fn set(&mut self, key: &str, value: impl Display) {
        self.keys += &format!("{key} = {value}\n");
    }

    pub(crate) fn set_word(&mut self, key: &str, word: &'static str) {
        self.set(key, format_args!("\"{word}\""));
    }

    /// Leaves out a value of 0, which is the default of the keys that this is for.
    pub(crate) fn set_range(&mut self, key: &str, range: Range) {
        if !range.is_zero() {
            self.set(key, range);
        }
    }

    pub(crate) fn add_force(&mut self, kind: &str, value: impl Display) {
        self.forces += &format!("{kind} = {value}\n");
    }

    pub(crate) fn add_sprite(&mut self, sprite: Sprite) {
        self.sprites.push(sprite);
    }

    /// The effect file, with `name` giving the file name of each of its textures.
    pub fn to_toml(&self, name: impl Fn(usize) -> String) -> String {
        // Every escape that JSON writes means the same in TOML, which also wants DEL escaped.
        let quoted = |index: &usize| {
            serde_json::Value::from(name(*index)).to_string().replace('\u{7f}', "\\u007f")
        };
        let entry = |Frame { texture, cut }: &Frame| match cut {
            Some(cut) => format!("{{ texture = {}, {cut} }}", quoted(texture)),
            None => quoted(texture),
        };
        let mut text =
            format!("# Converted from {}.\nformat = 1\n\n[[emitter]]\n{}", self.source, self.keys);
        if !self.forces.is_empty() {
            text += &format!("\n[emitter.forces]\n{}", self.forces);
        }
        for Sprite { frames, fit_key } in &self.sprites {
            let picture = match &frames[..] {
                [Frame { texture, cut: None }] => format!("texture = {}", quoted(texture)),
                _ => format!("frames = {}", list(frames.iter().map(entry))),
            };
            text += &format!("\n[[emitter.sprite]]\n{picture}\n{fit_key}");
        }
        text
    }
}

/// A number, in the fewest digits that give the same `f32`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Number(pub f64);

impl Display for Number {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Adding 0 turns -0 into 0.
        let number = self.0 as f32 + 0.0;
        if number.abs() < 1e15 { number.fmt(out) } else { write!(out, "{number:e}") }
    }
}

/// The two ends of what a particle draws from.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Range {
    pub low: f64,
    pub high: f64,
}

impl Range {
    pub fn new(a: f64, b: f64) -> Self {
        Self { low: a.min(b), high: a.max(b) }
    }

    pub fn around(mean: f64, variance: f64) -> Self {
        Self::new(mean - variance, mean + variance)
    }

    pub fn exactly(value: f64) -> Self {
        Self::new(value, value)
    }

    pub fn mean(self) -> f64 {
        (self.low + self.high) / 2.0
    }

    pub fn variance(self) -> f64 {
        (self.high - self.low) / 2.0
    }

    pub fn times(self, factor: f64) -> Self {
        Self::new(self.low * factor, self.high * factor)
    }

    pub fn plus(self, amount: f64) -> Self {
        Self::new(self.low + amount, self.high + amount)
    }

    pub fn is_zero(self) -> bool {
        self == Self::default()
    }
}

impl Display for Range {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.low == self.high {
            Number(self.low).fmt(out)
        } else {
            out.write_str(&point([self.low, self.high]))
        }
    }
}

pub(crate) fn point(pair: [f64; 2]) -> String {
    list(pair.map(Number))
}

/// A list, on lines that an editor can show.
pub(crate) fn list(items: impl IntoIterator<Item = impl Display>) -> String {
    let (mut text, mut line_start) = (String::from("["), 0);
    for (index, item) in items.into_iter().enumerate() {
        if index > 0 && text.len() - line_start > 72 {
            line_start = text.len();
            text += ",\n    ";
        } else if index > 0 {
            text += ", ";
        }
        let _ = write!(text, "{item}");
    }
    text + "]"
}

/// A colour whose channels, alpha last, are ranges.
pub(crate) fn color([r, g, b, a]: [Range; 4]) -> String {
    format!("{{ r = {r}, g = {g}, b = {b}, a = {a} }}")
}
