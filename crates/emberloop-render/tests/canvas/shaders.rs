//! Reading a game's shader, and going on without it on the CPU.

use crate::*;

const PLAIN: &str = "fn shade(position: vec2f) -> vec4f { return vec4f(1.0); }";

#[test]
fn a_mistake_has_its_line_column_and_cause() {
    let body = |code: &str| format!("fn shade(p: vec2f) -> vec4f {{\n    {code}\n}}\n");
    let before = |code: &str| format!("// 水波\n{code}\n{PLAIN}");
    let cases = [
        (body("return vec4f(1.0)"), (3, 1), "expected `;`"),
        (body("/* 颜色 */ return colour;"), (2, 21), "`colour`"),
        (body("return p * 2.0;"), (2, 12), "vec4"),
        (
            body(
                "for (var i = 0; i < 2; i++) { let b = 1; // ;\n let a = p < p && true; } return later();",
            ) + "fn later() -> vec4f { return vec4f(); }",
            (3, 2),
            "operands",
        ),
        (body("let n = 2; return vec4f(time * n);"), (2, 23), "wrong type"),
        (body("break;"), (2, 5), "break"),
        (
            "fn shade(p: vec2f) -> vec4f {\n    return vec4f(1.0);\n".into(),
            (2, 23),
            "`}` is missing",
        ),
        ("\nfn shade(p: vec3f) -> vec4f { return vec4f(); }".into(), (2, 1), "must be `fn shade"),
        (String::new(), (1, 1), "is empty"),
        ("// To come.".into(), (1, 1), "needs a function"),
        (before("var<uniform> count: u32;"), (2, 1), "f32, vec2f"),
        (before("var smooth_one: sampler;"), (2, 1), "sample_image"),
        (before("@group(0) @binding(0) var<uniform> a: f32;"), (2, 23), "leave out"),
        (before("var<uniform> time: f32;"), (2, 14), "`time`"),
        (before("@fragment fn main() {}"), (2, 11), "entry point"),
        (before("var a: texture_2d<f32>; fn f() { break; }"), (2, 34), "break"),
        (
            before(&(0..5).map(|n| format!("\nvar t{n}: texture_2d<f32>;")).collect::<String>()),
            (7, 1),
            "4 textures",
        ),
        (body(&format!("return vec4f(p.x{});", "+time".repeat(9000))), (2, 1006), "200 operators"),
        (body(&format!("return {}vec4f();", "(".repeat(9000))), (2, 5), "recursion"),
        ("/".repeat(70_000), (1, 1), "64 KiB"),
    ];
    let wrong = cases.into_iter().filter_map(|(source, place, cause)| {
        let error = Shader::new(&source).unwrap_err();
        let is_right = (error.line(), error.column()) == place && error.message().contains(cause);
        (!is_right).then(|| format!("{place:?}: {error}"))
    });
    assert_eq!(Vec::from_iter(wrong), [""; 0]);
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let source =
        "var<uniform> a: f32;\n// a note\nfn shade(p: vec2f) -> vec4f {\n return vec4f(a, b);\n}";
    let expected = Shader::new(source).unwrap_err();
    for ending in ["\r\n", "\r"] {
        let saved = format!("\u{feff}{}", source.replace('\n', ending));
        assert_eq!(Shader::new(&saved).unwrap_err(), expected);
        assert!(Shader::new(&saved.replace("a, b", "a")).is_ok());
    }
}

#[test]
fn damaged_source_is_an_error_or_a_shader_and_never_a_panic() {
    let source = "var<uniform> tint: vec4f; // 色\nvar noise: texture_2d<f32>;\nfn shade(at: vec2f) -> vec4f {\n\
                  var sum = layer(at);\nfor (var i = 0; i < 3; i++) { sum += sample_image(noise, at / size); }\n\
                  return sum * tint * sin(time);\n}";
    assert!(Shader::new(source).is_ok());
    let (letters, mut rng) = (Vec::from_iter(source.chars()), Rng::new(1));
    for _ in 0..400 {
        let mut damaged = letters.clone();
        for _ in 0..rng.range(1..4) {
            let (from, length): (usize, usize) =
                (rng.range(0..damaged.len() - 12), rng.range(0..12));
            let patch = &letters[rng.range(0..letters.len() - 12)..][..rng.range(0..12)];
            damaged.splice(from..from + length, patch.iter().copied());
        }
        let text = String::from_iter(damaged);
        assert!(
            Shader::new(&text).err().is_none_or(|error| error.line() <= text.lines().count()),
            "{text}"
        );
    }
}

#[test]
fn the_cpu_renderer_says_that_it_has_no_shaders_and_draws_on_without() {
    let shader = Shader::new(PLAIN).unwrap();
    let drawn = picture(|canvas| {
        assert!(!canvas.supports_shaders());
        canvas.set_fill_style("red");
        canvas.set_filter(&[Filter::Shader(shader.clone()), Filter::Invert(1.0)]);
        fill_all(canvas, &shader);
        canvas.apply_filter(&[Filter::Shader(shader.clone())]);
    });
    assert_eq!(drawn.pixel(5, 5), [0, 255, 255, 255]);
}
