//! What people's Canvas code draws, by plain calls. `peers/skia/everyday.mjs` has the same calls.

use emberloop::math::{PI, TAU};
use emberloop::{Canvas, Color, Composite, Font, Gradient, Image, LineCap, Rect, Rng, Vec2, vec2};

pub const SCREEN: Rect = Rect::new(0.0, 0.0, 1280.0, 720.0);
pub const BACKGROUND: &str = "#0d1b2a";
pub const COLORS: [&str; 4] = ["#ff5252", "#ffd740", "#40c4ff", "#69f0ae"];

/// Where one thing is drawn in this frame.
#[derive(Clone, Copy)]
pub struct Item {
    pub x: f32,
    pub y: f32,
    /// Random, from 0 to 1.
    pub k: f32,
    pub angle: f32,
}

impl Item {
    /// The point at a distance from it, `turn` radians past its own angle.
    pub fn at(self, turn: f32, distance: f32) -> Vec2 {
        vec2(self.x, self.y) + Vec2::from_angle(self.angle + turn) * distance
    }

    pub fn number(self) -> String {
        ((self.k * 9999.0) as u32).to_string()
    }
}

pub fn items(count: usize) -> Vec<Item> {
    let mut rng = Rng::new(1);
    let item = |_| {
        let Vec2 { x, y } = rng.point_in(SCREEN);
        Item { x, y, k: rng.unit(), angle: rng.range(0.0..TAU) }
    };
    (0..count).map(item).collect()
}

pub fn advance(items: &mut [Item]) {
    for item in items {
        let Vec2 { x, y } = item.at(0.0, 1.0 + 3.0 * item.k).rem_euclid(SCREEN.size());
        (item.x, item.y, item.angle) = (x, y, (item.angle + 0.02) % TAU);
    }
}

/// Two opaque 32x32 pictures.
pub fn images() -> [Image; 2] {
    [0, 255].map(|blue| {
        let color = |x: u32, y: u32| Color::rgba8(8 * x as u8, 8 * y as u8, blue, 255);
        Image::from_fn(32, 32, color).expect("it is small")
    })
}

pub struct Scene {
    pub name: &'static str,
    pub count: usize,
    /// Sets what all the items share.
    set_up: fn(&mut Canvas),
    /// Draws one item, in its colour.
    each: fn(&mut Canvas, Item, &'static str, &[Image; 2]),
}

impl Scene {
    pub fn draw(&self, canvas: &mut Canvas, items: &[Item], images: &[Image; 2]) {
        canvas.save();
        canvas.set_fill_style(BACKGROUND);
        canvas.fill_rect(0.0, 0.0, SCREEN.width, SCREEN.height);
        (self.set_up)(canvas);
        for (index, &item) in items.iter().enumerate() {
            let color = COLORS[index % COLORS.len()];
            canvas.set_fill_style(color);
            (self.each)(canvas, item, color, images);
        }
        canvas.restore();
    }
}

fn circle(c: &mut Canvas, x: f32, y: f32, radius: f32) {
    c.begin_path();
    c.arc(x, y, radius, 0.0, TAU, false);
}

fn line(c: &mut Canvas, item: Item, color: &str) {
    let end = item.at(0.0, 60.0);
    c.set_stroke_style(color);
    c.begin_path();
    c.move_to(item.x, item.y);
    c.line_to(end.x, end.y);
    c.stroke();
}

/// A closed path whose corners are at each of two distances in turn.
fn polygon(c: &mut Canvas, item: Item, corners: usize, radii: [f32; 2]) {
    c.begin_path();
    for index in 0..corners {
        let corner = item.at(index as f32 * TAU / corners as f32, radii[index % 2]);
        c.line_to(corner.x, corner.y);
    }
    c.close_path();
}

fn fading(x: f32, y: f32, radius: f32, color: &str) -> Gradient {
    Gradient::radial(x, y, 0.0, x, y, radius).stop(0.0, color).stop(1.0, "transparent")
}

fn glowing(c: &mut Canvas) {
    c.set_shadow_blur(15.0);
    lettering(c);
}

fn lettering(c: &mut Canvas) {
    c.set_font(Font::new(20.0));
    c.set_line_width(3.0);
}

fn outlined(c: &mut Canvas, text: &str, x: f32, y: f32) {
    c.stroke_text(text, x, y);
    c.fill_text(text, x, y);
}

const fn scene(
    name: &'static str,
    count: usize,
    set_up: fn(&mut Canvas),
    each: fn(&mut Canvas, Item, &'static str, &[Image; 2]),
) -> Scene {
    Scene { name, count, set_up, each }
}

/// The twelve whose mean is the headline.
#[rustfmt::skip]
pub const EVERYDAY: &[Scene] = &[
    scene("discs", 100_000, |c| c.set_global_alpha(0.25), |c, Item { x, y, k, .. }, _, _| {
        circle(c, x, y, 2.5 + 2.5 * k);
        c.fill();
    }),
    scene("turned-discs", 20_000, |_| {}, |c, Item { x, y, k, angle }, _, _| {
        c.save();
        c.set_global_composite_operation(Composite::Lighter);
        c.translate(x, y);
        c.rotate(angle);
        c.scale(0.5 + k, 0.5 + k);
        c.set_global_alpha(k);
        circle(c, 0.0, 0.0, 4.0);
        c.fill();
        c.restore();
    }),
    scene("gradient-discs", 5_000, |_| {}, |c, Item { x, y, .. }, color, _| {
        c.set_fill_style(fading(x, y, 12.0, color));
        circle(c, x, y, 12.0);
        c.fill();
    }),
    scene("shadow-discs", 500, glowing, |c, Item { x, y, k, .. }, color, _| {
        c.set_shadow_color(color);
        circle(c, x, y, 3.0 + 3.0 * k);
        c.fill();
    }),
    scene("lines", 10_000, |c| c.set_global_alpha(0.4), |c, item, color, _| line(c, item, color)),
    scene("rings", 5_000, |c| c.set_line_width(2.0), |c, Item { x, y, k, .. }, color, _| {
        c.set_stroke_style(color);
        circle(c, x, y, 5.0 + 15.0 * k);
        c.stroke();
    }),
    scene("triangles", 20_000, |_| {}, |c, item, _, _| {
        polygon(c, item, 3, [8.0; 2]);
        c.fill();
    }),
    scene("round-rects", 5_000, |_| {}, |c, Item { x, y, .. }, _, _| {
        c.begin_path();
        c.round_rect(x, y, 40.0, 16.0, 6.0);
        c.fill();
    }),
    scene("outlined-numbers", 1_000, lettering, |c, item, _, _| {
        outlined(c, &item.number(), item.x, item.y);
    }),
    scene("scaled-sprites", 5_000, |_| {}, |c, Item { x, y, k, .. }, _, [image, _]| {
        c.draw_image_scaled(image, x, y, 32.0 + 32.0 * k, 32.0 + 32.0 * k);
    }),
    scene("clipped-sprites", 1_000, |_| {}, |c, Item { x, y, .. }, _, [image, _]| {
        c.save();
        circle(c, x.floor() + 16.0, y.floor() + 16.0, 16.0);
        c.clip();
        c.draw_image(image, x.floor(), y.floor());
        c.restore();
    }),
    scene("backdrops", 4, |c| c.set_global_alpha(0.5), |c, Item { x, y, .. }, color, _| {
        c.set_fill_style(fading(x, y, 900.0, color));
        c.fill_rect(0.0, 0.0, SCREEN.width, SCREEN.height);
    }),
];

/// Further drawing, most of which has no kernel of its own.
#[rustfmt::skip]
pub const OTHERS: &[Scene] = &[
    scene("stars", 5_000, |_| {}, |c, item, _, _| {
        polygon(c, item, 10, [14.0, 6.0]);
        c.fill();
    }),
    scene("stroked-hexagons", 5_000, |c| c.set_line_width(2.0), |c, item, color, _| {
        c.set_stroke_style(color);
        polygon(c, item, 6, [12.0; 2]);
        c.stroke();
    }),
    scene("leaves", 5_000, |_| {}, |c, item, _, _| {
        let [left, tip, right] = [-0.7, 0.0, 0.7].map(|turn| item.at(turn, 26.0));
        c.begin_path();
        c.move_to(item.x, item.y);
        c.quadratic_curve_to(left.x, left.y, tip.x, tip.y);
        c.quadratic_curve_to(right.x, right.y, item.x, item.y);
        c.fill();
    }),
    scene("curves", 5_000, |c| c.set_line_width(2.0), |c, item, color, _| {
        let [a, b, end] = [(-0.8, 30.0), (0.6, 40.0), (0.0, 60.0)].map(|(t, d)| item.at(t, d));
        c.set_stroke_style(color);
        c.begin_path();
        c.move_to(item.x, item.y);
        c.bezier_curve_to(a.x, a.y, b.x, b.y, end.x, end.y);
        c.stroke();
    }),
    scene("pies", 5_000, |_| {}, |c, Item { x, y, k, angle }, _, _| {
        c.begin_path();
        c.move_to(x, y);
        c.arc(x, y, 14.0, angle, angle + 1.0 + 4.0 * k, false);
        c.fill();
    }),
    scene("arcs", 5_000, |c| c.set_line_width(3.0), |c, Item { x, y, k, angle }, color, _| {
        c.set_stroke_style(color);
        c.begin_path();
        c.arc(x, y, 14.0, angle, angle + 1.0 + 4.0 * k, false);
        c.stroke();
    }),
    scene("sparks", 10_000, |c| c.set_line_cap(LineCap::Round), |c, item, color, _| {
        c.set_line_width(2.0 + 2.0 * item.k);
        line(c, item, color);
    }),
    scene("dashes", 2_000, |c| c.set_line_dash(&[6.0, 4.0]), |c, item, color, _| {
        c.set_line_width(2.0);
        line(c, item, color);
    }),
    scene("gradient-bars", 5_000, |_| {}, |c, Item { x, y, .. }, color, _| {
        let ramp = Gradient::linear(x, y, x + 60.0, y);
        c.set_fill_style(ramp.stop(0.0, color).stop(0.5, "white").stop(1.0, "navy"));
        c.fill_rect(x, y, 60.0, 12.0);
    }),
    scene("shaded-balls", 2_000, |_| {}, |c, Item { x, y, .. }, color, _| {
        let light = Gradient::radial(x - 6.0, y - 6.0, 2.0, x, y, 20.0);
        c.set_fill_style(light.stop(0.0, "white").stop(0.4, color).stop(1.0, "black"));
        circle(c, x, y, 20.0);
        c.fill();
    }),
    scene("shadow-cards", 500, glowing, |c, Item { x, y, .. }, _, _| {
        c.set_shadow_color("rgba(0, 0, 0, 0.5)");
        c.set_shadow_offset_y(4.0);
        c.begin_path();
        c.round_rect(x, y, 80.0, 50.0, 8.0);
        c.fill();
    }),
    scene("shadow-lines", 500, glowing, |c, item, color, _| {
        c.set_shadow_color(color);
        line(c, item, color);
    }),
    scene("shadow-stars", 500, glowing, |c, item, color, _| {
        c.set_shadow_color(color);
        polygon(c, item, 10, [14.0, 6.0]);
        c.fill();
    }),
    scene("shadow-numbers", 500, glowing, |c, item, color, _| {
        c.set_shadow_color(color);
        c.fill_text(item.number(), item.x, item.y);
    }),
    scene("flying-numbers", 1_000, lettering, |c, item, _, _| {
        let size = 1.0 + (item.angle - PI).abs() / PI;
        c.save();
        c.translate(item.x, item.y);
        c.rotate(item.angle);
        c.scale(size, size);
        outlined(c, &item.number(), 0.0, 0.0);
        c.restore();
    }),
    scene("gradient-numbers", 1_000, lettering, |c, item @ Item { x, y, .. }, color, _| {
        c.set_fill_style(Gradient::linear(x, y - 15.0, x, y).stop(0.0, "white").stop(1.0, color));
        c.fill_text(item.number(), x, y);
    }),
    scene("counters", 1_000, lettering, |c, Item { x, y, .. }, _, _| {
        c.fill_text(((x * 700.0) as u32).to_string(), x, y);
    }),
    scene("mixed-sprites", 5_000, |_| {}, |c, Item { x, y, k, .. }, _, images| {
        c.draw_image(&images[usize::from(k < 0.5)], x, y);
    }),
];
