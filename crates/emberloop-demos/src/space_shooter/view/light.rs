//! Everything that shines: halos, shots, sparks and shock waves. Nearly all of it is batches.

use super::glowing;
use crate::space_shooter::battle::{BULLET_SIZE, Battle, ORB_RADIUS};
use crate::space_shooter::effects::Effects;
use crate::space_shooter::{CYAN, GOLD, ORANGE, PURPLE, RED};
use emberloop::prelude::*;

/// What lies beneath the craft.
pub fn draw_under(canvas: &mut Canvas, battle: &Battle, frame: &Frame) {
    glowing(canvas, |canvas| {
        canvas.fill_glows(battle.enemies.iter().flat_map(|enemy| {
            let (position, color) = (enemy.position.at(frame), enemy.kind.color());
            // A halo, and a wake that is longer the faster it flies.
            [(0.0, 34.0, 0.45), (0.15, 14.0, 0.4), (0.24, 10.0, 0.28), (0.32, 7.0, 0.18)].map(
                |(ago, radius, alpha)| {
                    Disc::new(position - Vec2::Y * enemy.speed * ago, radius, color.fade(alpha))
                },
            )
        }));
        canvas.fill_glows(
            battle
                .pickups
                .iter()
                .map(|p| Disc::new(p.position.at(frame), 38.0, p.power.color().fade(0.6))),
        );
        canvas.fill_glows(
            battle.boss.iter().map(|boss| Disc::new(boss.position.at(frame), 135.0, PURPLE)),
        );

        let bullets = battle
            .bullets
            .iter()
            .map(|bullet| (bullet.position.at(frame), bullet.velocity.normalize()));
        canvas.fill_glows(bullets.clone().flat_map(|(at, heading)| {
            [
                Disc::new(at, 14.0, GOLD.fade(0.4)),
                Disc::new(at - heading * 11.0, 7.0, ORANGE.fade(0.6)),
            ]
        }));
        let bolt = |(at, heading): (Vec2, Vec2)| {
            Quad::new(at, BULLET_SIZE, GOLD.lerp(Color::WHITE, 0.25)).direction(heading.perp())
        };
        canvas.fill_quads(bullets.map(bolt));
    });
}

/// What lies over the craft.
pub fn draw_over(canvas: &mut Canvas, battle: &Battle, time: f32, frame: &Frame) {
    let (ship, effects) = (&battle.ship, &battle.effects);
    let orbs = battle.orbs.iter().map(|orb| orb.position.at(frame));
    glowing(canvas, |canvas| {
        if ship.lives > 0 {
            let center = ship.position.at(frame);
            canvas.fill_glows([Disc::new(
                center - Vec2::Y * 17.0,
                15.0,
                GOLD.fade(ship.muzzle_flash() * 0.8),
            )]);
            if ship.shielded {
                draw_shield(canvas, center, time);
            }
        }
        draw_waves(canvas, effects, frame);
        draw_sparks(canvas, effects, frame);
        canvas.fill_glows(orbs.clone().map(|at| Disc::new(at, 16.0, RED.fade(0.75))));
    });
    // Orbs are solid and on top, so that no explosion can hide one.
    canvas.fill_discs(orbs.flat_map(|at| {
        [
            Disc::new(at, ORB_RADIUS + 0.6, Color::hex(0xff4f8b)),
            Disc::new(at, ORB_RADIUS - 1.6, Color::WHITE),
        ]
    }));
}

/// These are drawn on the screen, so that the digits are upright however the field is turned.
pub fn draw_scores_and_flash(canvas: &mut Canvas, battle: &Battle, frame: &Frame) {
    let (effects, room) = (&battle.effects, frame.safe_area.inflate(-24.0));
    canvas.set_font(Font::new(13.0).bold());
    canvas.set_text_align(TextAlign::Center);
    for score in effects.scores.iter() {
        let position = room.clamp(battle.field.to_screen().apply(score.position.at(frame)));
        canvas.set_fill_style(score.color.fade(1.0 - Easing::CubicIn.apply(score.age.at(frame))));
        canvas.fill_text(format!("+{}", score.detail), position.x, position.y - 8.0);
    }
    let flash = effects.flash.at(frame);
    if flash.a > 0.0 {
        canvas.set_fill_style(flash);
        canvas.fill_rect(0.0, 0.0, frame.size.x, frame.size.y);
    }
}

fn draw_shield(canvas: &mut Canvas, center: Vec2, time: f32) {
    let (Vec2 { x, y }, radius) = (center, 26.0 + math::sin(time * 6.0));
    let skin = Gradient::radial(x, y, 12.0, x, y, radius)
        .stop(0.0, CYAN.fade(0.0))
        .stop(0.75, CYAN.fade(0.14))
        .stop(1.0, CYAN.fade(0.6));
    canvas.set_fill_style(&skin);
    canvas.fill_circle(center, radius);
}

fn draw_waves(canvas: &mut Canvas, effects: &Effects, frame: &Frame) {
    for wave in effects.waves.iter() {
        let (center, age) = (wave.position.at(frame), wave.age.at(frame));
        let (radius, left) = (wave.detail * Easing::CubicOut.apply(age), 1.0 - age);
        let fireball = wave.detail.min(150.0);
        canvas.fill_glows([
            Disc::new(center, fireball * 1.5, wave.color.fade(left * left * 0.85)),
            Disc::new(center, fireball * 0.7 * left, Color::hex(0xfff1c9).fade(left)),
        ]);
        canvas.set_stroke_style(wave.color.lerp(Color::WHITE, 0.3).fade(left * 0.8));
        canvas.set_line_width(0.5 + wave.detail.sqrt() * 0.5 * left);
        canvas.stroke_circle(center, radius);
    }
}

fn draw_sparks(canvas: &mut Canvas, effects: &Effects, frame: &Frame) {
    let sparks = effects.sparks.iter().map(|spark| {
        let age = spark.age.at(frame);
        // White-hot at first, then its own colour, then gone.
        let color =
            Color::WHITE.lerp(spark.color, (0.4 + age * 4.0).min(1.0)).fade(1.0 - age * age);
        (spark.position.at(frame), spark.detail * (1.0 - 0.5 * age), color, spark.velocity)
    });
    canvas.fill_glows(
        sparks.clone().map(|(at, size, color, _)| Disc::new(at, size * 4.5, color.fade(0.4))),
    );
    canvas.fill_quads(sparks.map(|(at, size, color, velocity)| {
        Quad::new(at, (size + velocity.length() * 0.022 * size, size), color)
            .direction(velocity.normalize_or(Vec2::X))
    }));
}
