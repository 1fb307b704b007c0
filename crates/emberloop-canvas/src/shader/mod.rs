//! A game's own fragment shaders.

#[cfg(feature = "shaders")]
mod bisect;
#[cfg(feature = "shaders")]
mod compile;

use crate::Image;
use emberloop_core::{Color, Successor, Vec2, Vec3};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// A WGSL function that gives each pixel's colour, with values for its parameters.
///
/// Use it as a fill or stroke style, or as a [`Filter::Shader`](crate::Filter::Shader). Only the
/// GPU renderer runs it: see [`Canvas::supports_shaders`](crate::Canvas::supports_shaders). Clones
/// are cheap, and share the compiled code. Making one needs the `shaders` feature.
///
/// ```wgsl
/// var<uniform> tint: vec4f;
///
/// fn shade(position: vec2f) -> vec4f {
///     let ripple = vec2f(4.0 * sin(position.y / 9.0 + time), 0.0);
///     return layer(position + ripple) * tint;
/// }
/// ```
#[derive(Clone, Debug)]
pub struct Shader(Arc<ShaderSettings>);

/// What a renderer needs of a [`Shader`].
#[derive(Clone, Debug)]
pub struct ShaderSettings {
    /// The code.
    pub program: Arc<ShaderProgram>,
    /// The numeric parameters, in the order of their declarations.
    pub numbers: [[f32; 4]; ShaderProgram::MAX_NUMBERS],
    /// The textures, likewise. One that is not set is transparent.
    pub images: [Option<Image>; ShaderProgram::MAX_IMAGES],
    pub(crate) reach: Option<f32>,
    newer: Successor<Shader>,
    /// The values by name, if a reload may have to set them in other code.
    given: Vec<(String, ShaderValue)>,
}

/// Checked code.
#[derive(Debug)]
pub struct ShaderProgram {
    /// A number that no other program has had.
    pub id: u64,
    /// A whole module, with the bindings and entry points of `shader/entry.wgsl`.
    pub wgsl: String,
    parameters: Vec<(String, Slot)>,
    has_warned: AtomicBool,
}

impl ShaderProgram {
    /// The most `var<uniform>` parameters.
    pub const MAX_NUMBERS: usize = 32;
    /// The most textures.
    pub const MAX_IMAGES: usize = 4;
}

#[derive(Clone, Copy, Debug)]
#[cfg_attr(not(feature = "shaders"), expect(dead_code))]
enum Slot {
    Numbers { index: usize, count: usize },
    Image(usize),
}

/// A value for [`Shader::with`]: `f32`, `Vec2`, `Vec3`, `[f32; 4]` or `Color` for a `var<uniform>`
/// of as many numbers, and `&Image` for a texture.
#[derive(Clone, Debug)]
pub struct ShaderValue(Value);

#[derive(Clone, Debug)]
enum Value {
    Numbers([f32; 4], usize),
    Image(Image),
}

macro_rules! value_from {
    ($($type:ty => |$given:ident| $value:expr;)*) => {$(
        impl From<$type> for ShaderValue {
            fn from($given: $type) -> Self {
                Self($value)
            }
        }
    )*};
}

value_from! {
    f32 => |x| Value::Numbers([x, 0.0, 0.0, 0.0], 1);
    Vec2 => |v| Value::Numbers([v.x, v.y, 0.0, 0.0], 2);
    Vec3 => |v| Value::Numbers([v.x, v.y, v.z, 0.0], 3);
    [f32; 4] => |four| Value::Numbers(four, 4);
    Color => |c| Value::Numbers([c.r, c.g, c.b, c.a], 4);
    &Image => |image| Value::Image(image.clone());
}

/// A mistake in a shader's source.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: {message}")]
pub struct ShaderError {
    line: usize,
    column: usize,
    message: String,
}

impl ShaderError {
    /// The line, from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The character within the line, from 1.
    pub fn column(&self) -> usize {
        self.column
    }

    /// What is wrong there.
    pub fn message(&self) -> &str {
        &self.message
    }
}

impl Shader {
    /// Checks WGSL source of up to 64 KiB. It needs no GPU, so a mistake is found on any device.
    #[cfg(feature = "shaders")]
    pub fn new(source: &str) -> Result<Self, ShaderError> {
        Ok(Self(Arc::new(ShaderSettings {
            program: Arc::new(compile::compile(source)?),
            numbers: [[0.0; 4]; _],
            images: Default::default(),
            reach: None,
            newer: Successor::default(),
            given: Vec::new(),
        })))
    }

    /// Fails, since it needs the `shaders` feature.
    #[cfg(not(feature = "shaders"))]
    pub fn new(_source: &str) -> Result<Self, ShaderError> {
        let message = emberloop_core::missing_feature("a shader", "shaders").to_string();
        Err(ShaderError { line: 1, column: 1, message })
    }

    #[cfg(feature = "shaders")]
    pub(crate) fn followed_by(self, newer: Successor<Self>) -> Self {
        Self(Arc::new(ShaderSettings { newer, ..Arc::unwrap_or_clone(self.0) }))
    }

    /// Itself, or if its file has been reloaded, the new code with the same values.
    pub(crate) fn latest(&self) -> Self {
        let Some(newer) = self.0.newer.last(|shader| &shader.0.newer) else { return self.clone() };
        let mut settings = ShaderSettings { reach: self.0.reach, ..(*newer.0).clone() };
        self.0.given.iter().for_each(|(name, value)| settings.set(name, value.clone()));
        Self(Arc::new(settings))
    }

    /// A copy with one parameter set. Parameters start as zero. A name that the source does not
    /// declare, or a value of another type, is ignored with a warning in the log.
    #[must_use]
    pub fn with(&self, name: &str, value: impl Into<ShaderValue>) -> Self {
        let mut settings = Arc::unwrap_or_clone(self.latest().0);
        settings.set(name, value.into());
        Self(Arc::new(settings))
    }

    /// A copy that, as a filter, reads and paints at most this many logical pixels from what is
    /// drawn. Otherwise it runs over the whole screen, which is wasteful for one sprite.
    #[must_use]
    pub fn reach(&self, pixels: f32) -> Self {
        Self(Arc::new(ShaderSettings { reach: Some(pixels.max(0.0)), ..(*self.0).clone() }))
    }

    pub(crate) fn settings(&self) -> &ShaderSettings {
        &self.0
    }
}

impl ShaderSettings {
    fn set(&mut self, name: &str, value: ShaderValue) {
        if self.newer.is_open() {
            self.given.retain(|(given, _)| given != name);
            self.given.push((name.into(), value.clone()));
        }
        let ShaderProgram { parameters, has_warned, .. } = &*self.program;
        let slot = parameters.iter().find(|(declared, _)| declared == name).map(|found| found.1);
        match (slot, value.0) {
            (Some(Slot::Numbers { index, count }), Value::Numbers(numbers, given))
                if given == count =>
            {
                self.numbers[index] = numbers;
            }
            (Some(Slot::Image(index)), Value::Image(image)) => self.images[index] = Some(image),
            _ if has_warned.swap(true, Ordering::Relaxed) => {}
            (Some(slot), _) => log::warn!("the shader's `{name}` takes {}", slot.describe()),
            (None, _) => {
                let names = Vec::from_iter(parameters.iter().map(|(name, _)| name.as_str()));
                log::warn!("the shader has no parameter `{name}`; it has [{}]", names.join(", "));
            }
        }
    }
}

impl Slot {
    fn describe(self) -> &'static str {
        match self {
            Self::Numbers { count: 1, .. } => "an f32",
            Self::Numbers { count: 2, .. } => "a Vec2",
            Self::Numbers { count: 3, .. } => "a Vec3",
            Self::Numbers { .. } => "a Color or [f32; 4]",
            Self::Image(_) => "an &Image",
        }
    }
}

/// Shaders are equal when they share their code and have the same values.
impl PartialEq for Shader {
    fn eq(&self, other: &Self) -> bool {
        let (Self(a), Self(b)) = (self.latest(), other.latest());
        (a.program.id, a.numbers, &a.images, a.reach)
            == (b.program.id, b.numbers, &b.images, b.reach)
    }
}
