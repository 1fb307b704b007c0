//! The sky and the water, from gradients and sines.

use emberloop::prelude::*;

const SWELLS: u32 = 7;

pub fn horizon(stage: Rect) -> f32 {
    0.59 * stage.height
}

fn moon(stage: Rect) -> Vec2 {
    stage.size() * vec2(0.66, 0.295)
}

pub fn draw_sky(canvas: &mut Canvas, stage: Rect, time: f32) {
    let (horizon, moon) = (horizon(stage), moon(stage));
    let drift = math::sin(time * 0.4);
    let sky = Gradient::linear(120.0 * drift, 0.0, -60.0 * drift, horizon + 30.0)
        .stop(0.0, "#071452")
        .stop(0.5 + 0.1 * drift, Color::hex(0x1d3fb8).lerp(Color::hex(0x3b2bb5), 0.5 + 0.5 * drift))
        .stop(1.0, "#a347d6");
    canvas.set_fill_style(sky);
    canvas.fill_rect(0.0, 0.0, stage.width, horizon + 30.0);

    let mut rng = Rng::new(7);
    canvas.fill_glows((0..(stage.width * horizon / 1190.0) as u32).map(|_| {
        let (at, pace) =
            (vec2(rng.range(0.0..stage.width), rng.range(0.0..horizon)), rng.range(1..6));
        let twinkle = 0.65 + 0.35 * math::sin(time * pace as f32 * 0.5 + at.x);
        Disc::new(at, rng.range(1.2..3.2), Color::WHITE.fade(twinkle * (1.0 - at.y / horizon)))
    }));
    canvas.fill_glows([Disc::new(moon, 190.0, Color::hex(0xd9c8ff).fade(0.35))]);
    let face = Gradient::radial(moon.x - 14.0, moon.y - 14.0, 4.0, moon.x, moon.y, 44.0);
    canvas.set_fill_style(face.stop(0.0, "#e6dfdc").stop(1.0, "#b9abdb"));
    canvas.fill_circle(moon, 44.0);
    let craters = [(-14.0, -12.0, 9.0), (15.0, 8.0, 11.0), (-8.0, 22.0, 6.0), (14.0, -22.0, 4.0)];
    let shade = Color::hex(0x8f7cc9).fade(0.3);
    canvas.fill_discs(craters.map(|(x, y, radius)| Disc::new(moon + vec2(x, y), radius, shade)));
}

pub fn draw_swells(canvas: &mut Canvas, stage: Rect, time: f32) {
    let (horizon, moon, depth) = (horizon(stage), moon(stage), 0.32 * stage.height);
    for swell in 0..SWELLS {
        let near = swell as f32 / (SWELLS - 1) as f32;
        let (level, height) = (horizon + depth * near * (0.45 + 0.55 * near), 3.0 + 17.0 * near);
        let (tightness, lead) = (0.05 - 0.036 * near, swell as f32 * 2.1);
        let crest = (-1..=stage.width as i32 / 8 + 2).map(|step| {
            let x = step as f32 * 8.0;
            let roll = math::sin(x * tightness - time * (0.8 + 0.1 * swell as f32) + lead);
            vec2(
                x,
                level + height * (roll + 0.35 * math::sin(x * tightness * 2.3 + time * 0.7 - lead)),
            )
        });
        let foot =
            [vec2(stage.right() + 8.0, stage.bottom() + 8.0), vec2(-8.0, stage.bottom() + 8.0)];
        let water = Path::polygon(crest.chain(foot));

        let top = Color::hex(0x7a3fd1).lerp(Color::hex(0x1650c8), near);
        let deep = Color::hex(0x3b2596).lerp(Color::hex(0x080c3a), near);
        let body = Gradient::linear(0.0, level - height, 0.0, level + 26.0 + 60.0 * near);
        canvas.set_fill_style(body.stop(0.0, top).stop(1.0, deep));
        canvas.fill_path(&water);

        // The crests shine most below the moon.
        let (foam, spread) =
            (Color::hex(0xf3d9ff).lerp(Color::hex(0x9ff0ff), near), 130.0 + 170.0 * near);
        let shine = Gradient::linear(moon.x - spread, 0.0, moon.x + spread, 0.0);
        canvas.set_stroke_style(
            shine.stop(0.0, foam.fade(0.16)).stop(0.5, foam).stop(1.0, foam.fade(0.16)),
        );
        canvas.set_line_width(1.0 + 1.4 * near);
        canvas.stroke_path(&water);
    }
}
