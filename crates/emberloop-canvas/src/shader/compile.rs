//! From a game's WGSL to a whole module that is known to be valid.
//!
//! A game declares parameters with no bindings. Each `var<uniform>` becomes a private variable that
//! is filled from one buffer, since WebGL2 allows few buffers, and each texture is given a binding.

use super::bisect::first_bad_statement;
use super::{ShaderError, ShaderProgram, Slot};
use crate::list::unique_id;
use emberloop_core::text::{normalize, place};
use naga::valid::{Capabilities, ValidationFlags, Validator};
use naga::{AddressSpace, Handle, ImageClass, ImageDimension, Module, Scalar, Span, TypeInner};
use std::error::Error;
use std::fmt::Write;

const PRELUDE: &str = include_str!("prelude.wgsl");
const ENTRY: &str = include_str!("entry.wgsl");
const MAX_BYTES: usize = 64 << 10;
/// The compiler recurses along a chain of operators, so a longer one could overflow the stack.
const MAX_OPERATORS: usize = 200;
const FIRST_IMAGE_BINDING: usize = 4;
const SIGNATURE: &str = "fn shade(position: vec2f) -> vec4f";

/// The game's text, and what has been put into it: where in the original, and how many bytes.
struct Source {
    text: String,
    insertions: Vec<(usize, usize)>,
}

pub(super) fn compile(text: &str) -> Result<ShaderProgram, ShaderError> {
    let mut source = Source { text: normalize(text), insertions: Vec::new() };
    source.check_size()?;
    let declared = source.parse(&format!("{}{PRELUDE}", source.text))?;
    source.check_functions(&declared)?;
    let (mut wgsl, parameters) = source.bind_parameters(&declared)?;

    wgsl.extend([PRELUDE, ENTRY, "fn emberloop_load() {\n"]);
    for (name, slot) in &parameters {
        if let Slot::Numbers { index, count } = slot {
            let _ =
                writeln!(wgsl, "{name} = emberloop_inputs.numbers[{index}].{};", &"xyzw"[..*count]);
        }
    }
    wgsl.push_str("}\n");
    let module = source.parse(&wgsl)?;
    Validator::new(ValidationFlags::all(), Capabilities::empty()).validate(&module).map_err(
        |error| {
            // The outer errors only say in which function and expression the innermost lies.
            let causes =
                std::iter::successors(Some(error.as_inner() as &dyn Error), |&e| e.source());
            let spans = Vec::from_iter(error.spans().map(|(span, _)| *span));
            source.fail_at(
                spans.into_iter().rev(),
                causes.last().map_or(String::new(), <_>::to_string),
            )
        },
    )?;
    Ok(ShaderProgram { id: unique_id(), wgsl, parameters, has_warned: false.into() })
}

impl Source {
    fn check_size(&self) -> Result<(), ShaderError> {
        if self.text.trim().is_empty() {
            return Err(self.fail(0, format!("the shader is empty; it needs `{SIGNATURE}`")));
        }
        if self.text.len() > MAX_BYTES {
            return Err(self.fail(0, format!("a shader may have at most {} KiB", MAX_BYTES >> 10)));
        }
        let (mut operators, mut start) = (0, 0);
        for line in self.text.split_inclusive('\n') {
            let code = line.split("//").next().unwrap_or_default();
            for (column, byte) in code.bytes().enumerate() {
                operators = match byte {
                    b';' => 0,
                    _ => {
                        operators
                            + usize::from(
                                b"+-*/%&|^<>!~.[".contains(&byte)
                                    && !is_decimal_point(code, column),
                            )
                    }
                };
                if operators > MAX_OPERATORS {
                    let problem = format!("a statement may have at most {MAX_OPERATORS} operators");
                    return Err(self.fail(start + column, problem));
                }
            }
            start += line.len();
        }
        Ok(())
    }

    fn parse(&self, wgsl: &str) -> Result<Module, ShaderError> {
        naga::front::wgsl::parse_str(wgsl).map_err(|error| {
            if error.labels().all(|(span, _)| !span.is_defined()) {
                let fails = |code: &str| {
                    let outcome = naga::front::wgsl::parse_str(&format!("{code}{PRELUDE}"));
                    outcome.is_err_and(|again| again.message() == error.message())
                };
                let cause = error.notes().next().map_or(String::new(), |note| format!(": {note}"));
                let at = first_bad_statement(&self.text, fails);
                return self.fail(at, format!("{}{cause}", error.message()));
            }
            // Of a value and the type that it fails to have, the value is the likelier mistake.
            let mut labels = Vec::from_iter(error.labels());
            labels.sort_by_key(|(_, text)| !text.starts_with("this expression"));
            self.fail_at(labels.into_iter().map(|(span, _)| span), error.message().into())
        })
    }

    fn check_functions(&self, module: &Module) -> Result<(), ShaderError> {
        if let Some(entry) = module.entry_points.first() {
            let problem = format!("a shader has no entry point of its own: write `{SIGNATURE}`");
            return Err(
                self.fail(self.text.find(&format!("fn {}", entry.name)).unwrap_or(0), problem)
            );
        }
        let shade = module.functions.iter().find(|(_, f)| f.name.as_deref() == Some("shade"));
        let Some((handle, shade)) = shade else {
            return Err(self.fail(0, format!("a shader needs a function `{SIGNATURE}`")));
        };
        let takes = Vec::from_iter(shade.arguments.iter().map(|a| floats(module, a.ty)));
        if takes != [Some(2)] || shade.result.as_ref().and_then(|r| floats(module, r.ty)) != Some(4)
        {
            let problem = format!("this must be `{SIGNATURE}`");
            return Err(self.fail_at([module.functions.get_span(handle)], problem));
        }
        Ok(())
    }

    /// The text with its parameters bound, and their names and places.
    fn bind_parameters(
        &mut self,
        module: &Module,
    ) -> Result<(String, Vec<(String, Slot)>), ShaderError> {
        let (mut text, mut parameters) = (self.text.clone(), Vec::new());
        let (mut numbers, mut images, mut bindings) = (0, 0, Vec::new());
        for (handle, variable) in module.global_variables.iter() {
            let range = module.global_variables.get_span(handle).to_range().unwrap_or_default();
            if range.end > text.len() || variable.space == AddressSpace::Private {
                continue;
            }
            let fail = |problem: &str| Err(self.fail(range.start, problem.into()));
            let is_texture = matches!(
                module.types[variable.ty].inner,
                TypeInner::Image {
                    dim: ImageDimension::D2,
                    arrayed: false,
                    class: ImageClass::Sampled { kind: naga::ScalarKind::Float, multi: false },
                }
            );
            let keyword = text[range.clone()].find("uniform").map(|at| range.start + at);
            let slot = match (floats(module, variable.ty), keyword) {
                _ if variable.binding.is_some() => {
                    return fail(
                        "leave out `@group` and `@binding`: a parameter is set by its name",
                    );
                }
                _ if variable.init.is_some() => {
                    return fail(
                        "a parameter takes its value from `Shader::with`, and starts as zero",
                    );
                }
                (Some(count), Some(at)) if variable.space == AddressSpace::Uniform => {
                    text.replace_range(at..at + "uniform".len(), "private");
                    numbers += 1;
                    Slot::Numbers { index: numbers - 1, count }
                }
                _ if is_texture => {
                    bindings.push((range.start, FIRST_IMAGE_BINDING + images));
                    images += 1;
                    Slot::Image(images - 1)
                }
                _ => {
                    return fail(
                        "a parameter must be a `var<uniform>` of f32, vec2f, vec3f or vec4f, or a \
                         `texture_2d<f32>` to read with `sample_image`",
                    );
                }
            };
            let (most_numbers, most_images) =
                (ShaderProgram::MAX_NUMBERS, ShaderProgram::MAX_IMAGES);
            if numbers > most_numbers || images > most_images {
                return fail(&format!(
                    "a shader may have {most_numbers} uniforms and {most_images} textures"
                ));
            }
            parameters.push((variable.name.clone().unwrap_or_default(), slot));
        }
        bindings.sort_unstable();
        for (at, binding) in bindings.into_iter().rev() {
            let attributes = format!("@group(0) @binding({binding}) ");
            text.insert_str(at, &attributes);
            self.insertions.insert(0, (at, attributes.len()));
        }
        Ok((text, parameters))
    }

    /// An error at the first of `spans` that is in the game's own text. Past that is the prelude,
    /// which the compiler reads as the rest of something unfinished.
    fn fail_at(&self, spans: impl IntoIterator<Item = Span>, message: String) -> ShaderError {
        let original = |offset| {
            self.insertions.iter().fold(offset, |offset: usize, &(at, length)| {
                if offset > at { offset.saturating_sub(length).max(at) } else { offset }
            })
        };
        let ranges = spans.into_iter().filter_map(Span::to_range);
        let starts = Vec::from_iter(ranges.map(|range| original(range.start)));
        let is_unclosed = self.text.matches('{').count() > self.text.matches('}').count();
        match starts.iter().find(|&&start| start < self.text.len()) {
            Some(&start) => self.fail(start, message),
            None if starts.is_empty() => self.fail(0, message),
            None if is_unclosed => self.fail(self.text.trim_end().len(), "a `}` is missing".into()),
            None => self
                .fail(self.text.trim_end().len(), format!("the source ends too soon: {message}")),
        }
    }

    fn fail(&self, offset: usize, message: String) -> ShaderError {
        let (line, column) = place(&self.text, offset);
        ShaderError { line: line as usize, column: column as usize, message }
    }
}

fn is_decimal_point(code: &str, at: usize) -> bool {
    code.as_bytes()[at] == b'.' && code.as_bytes().get(at + 1).is_some_and(u8::is_ascii_digit)
}

/// How many `f32` a type is made of, if it is one or a vector of them.
fn floats(module: &Module, ty: Handle<naga::Type>) -> Option<usize> {
    match module.types[ty].inner {
        TypeInner::Scalar(Scalar::F32) => Some(1),
        TypeInner::Vector { size, scalar: Scalar::F32 } => Some(size as usize),
        _ => None,
    }
}
