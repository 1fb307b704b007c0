//! The solid things: the ship, enemies, the boss and pickups.

use super::{glowing, placed};
use crate::space_shooter::battle::boss::Boss;
use crate::space_shooter::battle::enemy::{Enemy, Kind};
use crate::space_shooter::battle::{Battle, Power};
use crate::space_shooter::{BLUE, CYAN, GOLD, NIGHT, ORANGE, PURPLE, RED, VIOLET};
use emberloop::prelude::*;

/// A filled outline with a bright edge.
struct Plate {
    outline: Path,
    fill: Gradient,
    edge: Color,
}

impl Plate {
    fn new(outline: Path, colors: [Color; 2], edge: Color) -> Self {
        let bounds = outline.bounds();
        let fill = Gradient::linear(0.0, bounds.y, 0.0, bounds.bottom())
            .stop(0.0, colors[0])
            .stop(1.0, colors[1]);
        Self { outline, fill, edge }
    }

    /// `flash` whitens it, from 0 to 1.
    fn draw(&self, canvas: &mut Canvas, flash: f32) {
        canvas.set_fill_style(&self.fill);
        canvas.fill_path(&self.outline);
        canvas.set_stroke_style(self.edge);
        canvas.set_line_width(1.1);
        canvas.set_line_join(LineJoin::Round);
        canvas.stroke_path(&self.outline);
        if flash > 0.0 {
            canvas.set_fill_style(Color::WHITE.fade(flash));
            canvas.fill_path(&self.outline);
        }
    }
}

/// A shape from its right half, given from top to bottom.
fn mirrored(half: &[(f32, f32)]) -> Path {
    Path::polygon(half.iter().copied().chain(half.iter().rev().map(|&(x, y)| (-x, y))))
}

fn regular(sides: u8, radius: f32) -> Path {
    Path::polygon(
        (0..sides)
            .map(|side| Vec2::from_angle(math::TAU * f32::from(side) / f32::from(sides)) * radius),
    )
}

pub struct Craft {
    wings: Plate,
    hull: Plate,
    cockpit: Plate,
    square: Plate,
    diamond: Plate,
    facet: Path,
    gunner: Plate,
    boss: [Plate; 3],
    capsule: Path,
}

impl Craft {
    pub fn new() -> Self {
        let (ice, pink, dark) = (Color::hex(0xd6f7ff), Color::hex(0xffa3b1), Color::hex(0x1c1030));
        let mut square = Path::new();
        square.round_rect(-12.0, -12.0, 24.0, 24.0, 4.0);
        let wings = [
            (0.0, -7.0),
            (5.0, -4.0),
            (12.0, 4.0),
            (13.0, -3.0),
            (15.0, 7.0),
            (15.0, 14.0),
            (7.0, 10.0),
            (0.0, 11.0),
        ];
        let hull = [(0.0, -15.0), (3.2, -8.0), (5.2, 4.0), (4.6, 11.0), (2.8, 14.0), (0.0, 14.0)];
        let boss_wings = [
            (0.0, -22.0),
            (30.0, -30.0),
            (58.0, -16.0),
            (68.0, 8.0),
            (58.0, 42.0),
            (50.0, 14.0),
            (34.0, 8.0),
            (0.0, 16.0),
        ];
        let boss_armour = [
            (0.0, -14.0),
            (38.0, -20.0),
            (52.0, -8.0),
            (44.0, 2.0),
            (30.0, 2.0),
            (26.0, 34.0),
            (17.0, 14.0),
            (0.0, 14.0),
        ];
        let boss_head =
            [(0.0, -38.0), (13.0, -32.0), (23.0, -8.0), (19.0, 14.0), (7.0, 28.0), (0.0, 36.0)];
        Self {
            wings: Plate::new(mirrored(&wings), [BLUE, Color::hex(0x064a7a)], CYAN),
            hull: Plate::new(mirrored(&hull), [Color::hex(0x7fe6fa), BLUE], ice),
            cockpit: Plate::new(
                mirrored(&[(0.0, -6.5), (1.9, -1.0), (1.6, 3.0), (0.0, 4.0)]),
                [Color::WHITE, CYAN],
                NIGHT.fade(0.7),
            ),
            square: Plate::new(square, [RED, Color::hex(0x8c1c3d)], pink),
            diamond: Plate::new(
                regular(4, 12.5),
                [Color::hex(0x8b5fd6), PURPLE],
                Color::hex(0xdcc8ff),
            ),
            facet: Path::polygon([(0.0, -12.5), (12.5, 0.0), (-12.5, 0.0), (0.0, 12.5)]),
            gunner: Plate::new(regular(6, 14.0), [ORANGE, Color::hex(0x8a3c08)], GOLD),
            boss: [
                Plate::new(mirrored(&boss_wings), [PURPLE, dark], VIOLET),
                Plate::new(mirrored(&boss_armour), [RED, Color::hex(0x6b1435)], pink),
                Plate::new(mirrored(&boss_head), [Color::hex(0x6d48ab), dark], VIOLET),
            ],
            capsule: regular(6, 13.0),
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, battle: &Battle, time: f32, frame: &Frame) {
        for pickup in battle.pickups.iter() {
            placed(canvas, pickup.position.at(frame), |canvas| {
                self.draw_pickup(canvas, pickup.power, time)
            });
        }
        let ship = &battle.ship;
        for enemy in battle.enemies.iter() {
            let position = enemy.position.at(frame);
            let gaze = (ship.position.at(frame) - position).normalize_or_zero();
            placed(canvas, position, |canvas| self.draw_enemy(canvas, enemy, position.y, gaze));
        }
        if let Some(boss) = &battle.boss {
            placed(canvas, boss.position.at(frame), |canvas| self.draw_boss(canvas, boss, time));
        }
        if ship.lives > 0 {
            placed(canvas, ship.position.at(frame), |canvas| {
                if ship.is_safe() {
                    canvas.set_global_alpha(0.6 + 0.35 * math::sin(time * 17.0));
                }
                self.draw_ship(canvas, ship.bank.at(frame), time);
            });
        }
    }

    /// The ship with its flame, around the origin.
    pub fn draw_ship(&self, canvas: &mut Canvas, bank: f32, time: f32) {
        canvas.rotate(bank * 0.22);
        canvas.scale(1.0 - 0.22 * bank.abs(), 1.0);
        let length = 17.0 + 3.0 * math::sin(time * 47.0) + 2.0 * math::sin(time * 29.0);
        glowing(canvas, |canvas| {
            canvas.fill_glows([
                Disc::new((0.0, 0.0), 38.0, BLUE.fade(0.5)),
                Disc::new((0.0, 19.0), length, ORANGE.fade(0.6)),
            ]);
            let flame = Gradient::linear(0.0, 13.0, 0.0, 13.0 + length);
            canvas.set_fill_style(
                flame
                    .stop(0.0, Color::WHITE)
                    .stop(0.25, GOLD)
                    .stop(0.6, ORANGE)
                    .stop(1.0, RED.fade(0.1)),
            );
            canvas.begin_path();
            canvas.move_to(-2.8, 13.0);
            canvas.quadratic_curve_to(-5.5, 18.0, 0.0, 13.0 + length);
            canvas.quadratic_curve_to(5.5, 18.0, 2.8, 13.0);
            canvas.fill();
        });
        self.draw_hull(canvas);
    }

    pub fn draw_hull(&self, canvas: &mut Canvas) {
        [&self.wings, &self.hull, &self.cockpit]
            .into_iter()
            .for_each(|plate| plate.draw(canvas, 0.0));
    }

    fn draw_enemy(&self, canvas: &mut Canvas, enemy: &Enemy, y: f32, gaze: Vec2) {
        let eye = |canvas: &mut Canvas, color: Color, size: f32| {
            canvas.fill_discs([
                Disc::new((0.0, 0.0), 6.8, Color::hex(0x240a1c)),
                Disc::new(gaze * 2.6, size, color),
            ]);
        };
        match enemy.kind {
            Kind::Square => {
                canvas.scoped(|canvas| {
                    canvas.rotate(0.16 * math::sin(y / 34.0));
                    self.square.draw(canvas, enemy.flash);
                    if enemy.health < enemy.kind.toughness() {
                        draw_cracks(canvas);
                    }
                });
                eye(canvas, GOLD, 2.9);
            }
            Kind::Diamond => {
                canvas.scale(0.88 + 0.12 * math::cos(y / 16.0), 1.0);
                self.diamond.draw(canvas, enemy.flash);
                canvas.set_fill_style(VIOLET.fade(0.35));
                canvas.fill_path(&self.facet);
                glowing(canvas, |canvas| {
                    canvas.fill_glows([Disc::new((0.0, 0.0), 7.0, Color::WHITE)])
                });
            }
            Kind::Gunner => {
                canvas.fill_quads([
                    Quad::new(gaze * 13.0, (12.0, 5.0), Color::hex(0xffd9a0)).direction(gaze)
                ]);
                canvas.scoped(|canvas| {
                    canvas.rotate(y / 50.0);
                    self.gunner.draw(canvas, enemy.flash);
                });
                // The eye swells before it fires.
                eye(
                    canvas,
                    RED.lerp(Color::WHITE, (1.0 - enemy.reload * 2.5).max(0.0)),
                    4.2 - enemy.reload,
                );
            }
        }
    }

    fn draw_boss(&self, canvas: &mut Canvas, boss: &Boss, time: f32) {
        let pulse = 0.5 + 0.5 * math::sin(time * if boss.is_furious() { 14.0 } else { 5.0 });
        let heart = if boss.is_furious() { RED } else { ORANGE };
        glowing(canvas, |canvas| {
            let jets = [-44.0, -22.0, 22.0, 44.0f32].map(|x| vec2(x, -38.0 + x.abs() * 0.25));
            canvas.fill_glows(
                jets.map(|at| Disc::new(at, 17.0 + 3.0 * math::sin(time * 31.0 + at.x), VIOLET)),
            );
        });
        self.boss.iter().for_each(|plate| plate.draw(canvas, boss.flash * 0.18));
        canvas.fill_discs([Disc::new((0.0, 0.0), 15.0, NIGHT), Disc::new((0.0, 0.0), 8.0, heart)]);
        canvas.set_stroke_style(GOLD);
        canvas.set_line_width(2.0);
        for blade in [0.0, 1.0, 2.0] {
            let start = time * 2.5 + blade * math::TAU / 3.0;
            canvas.begin_path();
            canvas.arc(0.0, 0.0, 12.0, start, start + 1.3, false);
            canvas.stroke();
        }
        glowing(canvas, |canvas| {
            canvas.fill_glows([
                Disc::new((0.0, 0.0), 30.0 + 10.0 * pulse, heart.fade(0.7)),
                Disc::new((0.0, 0.0), 10.0, Color::WHITE),
            ]);
            canvas.fill_glows([-58.0, 58.0].map(|x| Disc::new((x, 38.0), 7.0 + 4.0 * pulse, RED)));
        });
    }

    fn draw_pickup(&self, canvas: &mut Canvas, power: Power, time: f32) {
        canvas.set_stroke_style(power.color());
        canvas.set_line_width(1.6);
        canvas.scoped(|canvas| {
            canvas.rotate(time * 1.5);
            canvas.set_fill_style(NIGHT.fade(0.85));
            canvas.fill_path(&self.capsule);
            canvas.stroke_path(&self.capsule);
        });
        let strokes: &[&[(f32, f32)]] = match power {
            Power::Weapon => {
                &[&[(-5.0, -0.5), (0.0, -5.5), (5.0, -0.5)], &[(-5.0, 5.0), (0.0, 0.0), (5.0, 5.0)]]
            }
            Power::Shield => &[&[
                (0.0, -6.0),
                (5.0, -4.0),
                (4.5, 2.0),
                (0.0, 6.5),
                (-4.5, 2.0),
                (-5.0, -4.0),
                (0.0, -6.0),
            ]],
            Power::Nova => &[&[(2.0, -7.0), (-3.5, 1.0), (3.5, -1.0), (-2.0, 7.0)]],
            Power::Life => &[&[(-5.5, 0.0), (5.5, 0.0)], &[(0.0, -5.5), (0.0, 5.5)]],
        };
        canvas.set_stroke_style(power.color().lerp(Color::WHITE, 0.5));
        stroke_lines(canvas, strokes, 2.1);
    }
}

fn draw_cracks(canvas: &mut Canvas) {
    canvas.set_stroke_style(GOLD);
    let cracks: [&[_]; 3] = [
        &[(-5.0, -4.0), (-8.0, -6.0), (-7.0, -11.0)],
        &[(6.0, -2.0), (9.0, -1.0), (11.0, -5.0)],
        &[(0.0, 6.0), (3.0, 9.0), (1.0, 11.5)],
    ];
    stroke_lines(canvas, &cracks, 1.2);
}

fn stroke_lines(canvas: &mut Canvas, lines: &[&[(f32, f32)]], width: f32) {
    canvas.set_line_width(width);
    canvas.set_line_cap(LineCap::Round);
    canvas.set_line_join(LineJoin::Round);
    canvas.begin_path();
    for line in lines {
        canvas.move_to(line[0].0, line[0].1);
        line[1..].iter().for_each(|&(x, y)| canvas.line_to(x, y));
    }
    canvas.stroke();
}
