//! The few strokes that all the art is made of. Shapes are SVG paths, and colours are `0xrrggbb`.

use emberloop::prelude::*;

pub const INK: u32 = 0x0b0a1c;

/// Paints one picture around the origin.
pub type Paint = fn(&mut Pen);

pub struct Pen<'a> {
    pub canvas: &'a mut Canvas,
    /// How far an outline reaches outside its shape.
    pub ink: f32,
}

fn path(data: &str) -> Path {
    Path::from_svg(data).expect("the art's paths are well formed")
}

/// The path of an ellipse.
pub fn oval(x: f32, y: f32, rx: f32, ry: f32) -> String {
    format!("M{} {y}a{rx} {ry} 0 1 0 {} 0a{rx} {ry} 0 1 0 {} 0Z", x - rx, 2.0 * rx, -2.0 * rx)
}

impl Pen<'_> {
    pub fn fill(&mut self, data: &str, color: u32) {
        self.canvas.set_fill_style(Color::hex(color));
        self.canvas.fill_path(&path(data));
    }

    pub fn dot(&mut self, x: f32, y: f32, rx: f32, ry: f32, color: u32) {
        self.fill(&oval(x, y, rx, ry), color);
    }

    pub fn line(&mut self, data: &str, width: f32, color: u32) {
        self.canvas.set_stroke_style(Color::hex(color));
        self.canvas.set_line_width(width);
        self.canvas.set_line_cap(LineCap::Round);
        self.canvas.set_line_join(LineJoin::Round);
        self.canvas.stroke_path(&path(data));
    }

    /// A shape that is shaded from one colour to another, over `span` above and below the origin.
    pub fn shade(&mut self, data: &str, span: f32, top: u32, bottom: u32) {
        let shading = Gradient::linear(0.0, -span, 0.0, span);
        self.canvas
            .set_fill_style(shading.stop(0.0, Color::hex(top)).stop(1.0, Color::hex(bottom)));
        self.canvas.fill_path(&path(data));
    }

    /// That, with an outline.
    pub fn body(&mut self, data: &str, span: f32, top: u32, bottom: u32) {
        self.line(data, 2.0 * self.ink, INK);
        self.shade(data, span, top, bottom);
    }

    /// A line with an outline.
    pub fn rod(&mut self, data: &str, width: f32, color: u32) {
        self.line(data, width + 2.0 * self.ink, INK);
        self.line(data, width, color);
    }

    pub fn glow(&mut self, x: f32, y: f32, radius: f32, color: u32, alpha: f32) {
        self.canvas.fill_glows([Disc::new((x, y), radius, Color::hex(color).fade(alpha))]);
    }

    pub fn shadow(&mut self, y: f32, radius: f32) {
        self.canvas.set_fill_style(Color::hex(INK).fade(0.4));
        self.canvas.fill_path(&path(&oval(0.0, y, radius, radius * 0.3)));
    }

    /// Paints moved and scaled. Outlines keep their weight.
    pub fn at(&mut self, x: f32, y: f32, scale: Vec2, paint: impl FnOnce(&mut Pen)) {
        let ink = self.ink / scale.y.abs();
        self.canvas.scoped(|canvas| {
            canvas.translate(x, y);
            canvas.scale(scale.x, scale.y);
            paint(&mut Pen { canvas, ink });
        });
    }

    /// Paints, and then paints the mirror image.
    pub fn both_sides(&mut self, paint: impl Fn(&mut Pen)) {
        for side in [1.0, -1.0] {
            self.at(0.0, 0.0, vec2(side, 1.0), &paint);
        }
    }
}
