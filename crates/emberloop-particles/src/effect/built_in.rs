//! Paints the built-in textures.

use crate::random;
use emberloop_canvas::Image;
use emberloop_core::math::{self, PI, TAU};
use emberloop_core::{Color, Lerp, Vec2};

/// A built-in texture's name, its frames along a side, the pixels along a frame's side, and its
/// brightness and opacity at a point from -1 to 1 of the frame with this number.
type Painter = (&'static str, u32, u32, fn(Vec2, u32) -> (f32, f32));

// Hard outlines need more pixels than soft ones, to stay sharp on a dense screen.
pub(super) const BUILT_IN: [Painter; 15] = [
    ("builtin:smoke", 2, 64, smoke),
    ("builtin:flame", 2, 64, flame),
    ("builtin:star", 1, 64, star),
    ("builtin:ring", 1, 64, ring),
    ("builtin:snowflake", 1, 64, snowflake),
    ("builtin:mote", 1, 64, mote),
    ("builtin:plus", 1, 64, plus),
    ("builtin:star5", 1, 128, star5),
    ("builtin:heart", 1, 128, heart),
    ("builtin:coin", 4, 80, coin),
    ("builtin:petal", 1, 96, petal),
    ("builtin:leaf", 2, 96, leaf),
    ("builtin:bubble", 1, 128, bubble),
    ("builtin:puff", 1, 128, puff),
    ("builtin:slash", 1, 256, slash),
];

pub(super) fn paint(&(_, frames, side, shade): &Painter) -> Image {
    let pixel = |x: u32, y: u32| {
        let point =
            (Vec2::new((x % side) as f32, (y % side) as f32) + 0.5) / (side / 2) as f32 - 1.0;
        let (brightness, alpha) = shade(point, x / side + y / side * frames);
        Color::rgba(brightness, brightness, brightness, alpha)
    };
    Image::from_fn(side * frames, side * frames, pixel).expect("a small image is within the limits")
}

/// Rises smoothly from 0 at `from` to 1 at `to`.
#[inline(never)] // Every game downloads the painters, and they call it often.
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

/// How much of a pixel is covered, at this depth inside an outline.
#[inline(never)]
fn inside(depth: f32) -> f32 {
    ramp(-0.02, 0.02, depth)
}

/// The length of (`x`, `y`), in fewer bytes than a `Vec2` takes at each use.
#[inline(never)]
fn length(x: f32, y: f32) -> f32 {
    (x * x + y * y).sqrt()
}

/// A point of light in a wide halo.
fn mote(Vec2 { x, y }: Vec2, _: u32) -> (f32, f32) {
    let radius = length(x, y);
    let halo = ramp(1.0, -0.3, radius);
    (1.0, 0.7 * halo * halo + ramp(0.2, 0.06, radius))
}

fn plus(Vec2 { x, y }: Vec2, _: u32) -> (f32, f32) {
    let bar = |along: f32, across: f32| inside(0.26 - across.abs()) * inside(0.8 - along.abs());
    (1.0, bar(x, y) + bar(y, x) + 0.5 * ramp(1.0, 0.0, length(x, y)))
}

/// Five bevelled points, one of them up.
fn star5(Vec2 { x, y }: Vec2, _: u32) -> (f32, f32) {
    let (fifth, radius) = (TAU / 5.0, length(x, y));
    let turn = math::atan2(x, -y) / fifth + 5.5;
    let angle = (turn - turn.floor() - 0.5) * fifth;
    // Taking the distance from the ridge as a length rounds the tips.
    let across = length(radius * math::sin(angle), 0.05);
    let depth = 0.56 - 0.54 * radius * math::cos(angle) - 0.84 * across;
    let facet = 0.88 + 0.12 * inside(0.2 * radius * math::sin(5.0 * angle));
    (facet + 0.2 * ramp(0.1, 0.06, depth), inside(depth))
}

fn heart(Vec2 { x, y }: Vec2, _: u32) -> (f32, f32) {
    // Each half is a round-ended bar that leans out from the tip.
    let (right, down) = (length(x, 0.05) - 0.42, y + 0.37);
    let along = 0.7 * (down - right);
    let bulge = if along > 0.0 { 0.22 * along } else { along };
    let depth = 0.52 - length(0.7 * (right + down), bulge);
    let gloss = inside(0.15 - length(x + 0.56 + 0.5 * (y + 0.5), 1.1 * (y + 0.5)));
    (0.74 + 0.18 * ramp(1.3, 0.4, length(x + 0.15, y + 0.35)) + gloss, inside(depth))
}

/// Half a turn about the upright axis, which loops because both faces are alike.
fn coin(Vec2 { x, y }: Vec2, frame: u32) -> (f32, f32) {
    let angle = (frame as f32 - 7.5) * (PI / 16.0);
    let (width, shift) = (math::cos(angle), 0.13 * math::sin(angle));
    // Dividing by the slope keeps a narrow ellipse's outline as soft as a circle's.
    let disc = |x: f32, radius: f32| {
        let reach = length(x / width, y);
        inside((radius - reach) * reach / length(x / (width * width), y))
    };
    let face = x - shift;
    let slot = inside(0.11 * width - face.abs()) * inside(0.4 - y.abs());
    let hollow = disc(face, 0.72) * (0.32 - 0.2 * disc(face - 0.09 * width, 0.68)) * (1.0 - slot);
    let swept = if x.abs() > shift.abs() { x.abs() - shift.abs() } else { 0.0 };
    (0.7 + disc(face, 0.92) * (0.3 - hollow), disc(swept, 0.92))
}

/// A cherry petal, with its notch to the right.
fn petal(Vec2 { x, y }: Vec2, _: u32) -> (f32, f32) {
    let across = (y + 0.12 * x * x).abs();
    let outline = inside(0.5 * (0.95 - length(x, across / (0.64 + 0.22 * x))));
    (
        0.8 + 0.2 * ramp(0.0, 1.2, length(x + 0.9, 2.0 * across)),
        outline * inside(0.33 - 0.46 * x + 0.6 * across),
    )
}

/// Leaves of one, three, five and seven lobes, with their stalks to the left.
fn leaf(Vec2 { x, y }: Vec2, frame: u32) -> (f32, f32) {
    let root = 0.68 - 0.1 * frame as f32;
    let (mut along, mut across, mut reach) = (x + root, y.abs(), root + 0.96);
    let (mut blade, mut vein) = (inside(0.035 - across) * ramp(0.95, 0.9, x.abs()), 0.0);
    for _ in 0..frame + 1 {
        let share = along / reach;
        let teeth = 1.0 + 0.07 * math::sin(share * 34.0);
        blade += inside(reach * share * (1.0 - share) * teeth - across.abs());
        vein += inside(0.03 * (1.0 - share) - across.abs()) * inside(along);
        (along, across) = (0.74 * along + 0.67 * across, 0.74 * across - 0.67 * along);
        reach *= 0.8;
    }
    (0.86 + 0.14 * inside(y) - 0.25 * inside(0.04 * vein - 0.02), blade)
}

fn bubble(Vec2 { x, y }: Vec2, _: u32) -> (f32, f32) {
    let radius = length(x, y);
    let film = 0.1 + 0.36 * ramp(0.45, 1.0, radius) + 0.6 * ramp(0.86, 0.95, radius);
    let gloss = ramp(0.2, 0.13, length(x + y + 0.88, 0.55 * (x - y)));
    let bounce = ramp(0.08, 0.02, (radius - 0.74).abs()) * ramp(0.7, 1.15, x + y);
    (1.0, (film + gloss + 0.6 * bounce) * inside(0.96 - radius))
}

/// A cartoon cloud: balls that spiral in to the front, each shaded on its lower right.
fn puff(Vec2 { mut x, mut y }: Vec2, _: u32) -> (f32, f32) {
    let (mut brightness, mut alpha, mut radius) = (0.8, 0.0, 0.33);
    let (mut right, mut down) = (0.6, 0.1);
    (x, y) = (x - right, y - down);
    while radius < 0.53 {
        let cover = inside(radius - length(x, y));
        let lit = 0.8 + 0.2 * ramp(0.06, -0.06, length(x + 0.07, y + 0.13) - radius);
        brightness += (lit - brightness) * cover;
        alpha += cover;
        (x, y) = (x + right, y + down);
        (right, down) = (-0.68 * right - 0.62 * down, 0.62 * right - 0.68 * down);
        (x, y, radius) = (x - right, y - down, radius + 0.025);
    }
    (brightness, alpha)
}

/// The arc of a blade that swings clockwise, thickest on the right.
fn slash(Vec2 { x, y }: Vec2, _: u32) -> (f32, f32) {
    let (depth, swung) = (0.96 - length(x, y), ramp(-2.8, 1.5, math::atan2(y, x)));
    let streaks = 0.85 + 0.15 * math::sin(depth * 65.0);
    let width = 3.1 * swung * swung * (1.0 - swung) + 0.001;
    (1.0, inside(2.5 * depth) * ramp(width, 0.3 * width, depth / streaks) * ramp(0.0, 0.04, width))
}
