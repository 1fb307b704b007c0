//! The score line, the banners and the three screens over the battle.

use super::craft::Craft;
use super::strings::Strings;
use super::{FADE_TIME, glowing, placed};
use crate::space_shooter::battle::waves::{BANNER_TIME, Phase, SECTOR_TIME};
use crate::space_shooter::battle::{Battle, COMBO_TIME};
use crate::space_shooter::*;

const FAINT: Color = Color::hex(0x9db4cc);
/// A screen is laid out on a card in the middle of the safe area, and this is the card's middle.
const MIDDLE: f32 = 180.0;

#[derive(Clone, Copy)]
struct Card {
    corner: Vec2,
    is_low: bool,
}

impl Card {
    fn new(safe_area: Rect) -> Self {
        let is_low = safe_area.width > safe_area.height;
        Self {
            corner: safe_area.center() - vec2(MIDDLE, if is_low { 170.0 } else { 300.0 }),
            is_low,
        }
    }

    /// A height on the card of an upright screen, or on the lower one of a screen that is turned.
    fn y(self, upright: f32, turned: f32) -> f32 {
        if self.is_low { turned } else { upright }
    }

    fn quit_button(self) -> Rect {
        Rect::new(100.0, self.y(366.0, 212.0), 160.0, 44.0)
    }
}

pub fn quit_button(safe_area: Rect) -> Rect {
    let card = Card::new(safe_area);
    card.quit_button().translate(card.corner)
}

pub fn pause_button(safe_area: Rect) -> Rect {
    Rect::new(safe_area.right() - 52.0, safe_area.y, 52.0, 52.0)
}

pub fn draw(canvas: &mut Canvas, game: &Shooter, craft: &Craft, strings: &Strings, frame: &Frame) {
    canvas.set_text_align(TextAlign::Center);
    canvas.set_text_baseline(TextBaseline::Middle);
    let (screen, pulse) = (game.screen.state(), 0.5 + 0.5 * math::sin(game.flight.at(frame) * 3.5));
    if matches!(screen, Screen::Play | Screen::Paused) {
        canvas.scoped(|canvas| draw_status(canvas, &game.battle, craft, strings, frame));
    }
    let (elapsed, card) = (game.screen.elapsed() + frame.alpha / 60.0, Card::new(frame.safe_area));
    if matches!(screen, Screen::Paused | Screen::GameOver) {
        dim(canvas, frame.size, (elapsed / FADE_TIME).min(1.0));
    }
    canvas.translate(card.corner.x, card.corner.y);
    match screen {
        Screen::Menu => draw_menu(canvas, card, game.high_score, strings, pulse),
        Screen::Play => {
            canvas.translate(0.0, card.y(0.0, -100.0));
            draw_banner(canvas, &game.battle, strings, frame);
        }
        Screen::Paused => {
            heading(canvas, strings.paused, card.y(232.0, 96.0), 40.0, CYAN);
            button(canvas, card.quit_button().translate((0.0, -62.0)), strings.resume, CYAN);
            button(canvas, card.quit_button(), strings.quit, FAINT.fade(0.6));
        }
        Screen::GameOver => draw_result(canvas, card, game, strings, elapsed, pulse),
    }
}

fn draw_menu(canvas: &mut Canvas, card: Card, high_score: u32, strings: &Strings, pulse: f32) {
    if card.is_low {
        // The ship is to the left.
        canvas.translate(70.0, 0.0);
    }
    heading(canvas, strings.title_top, card.y(128.0, 66.0), 62.0, CYAN);
    heading(canvas, strings.title_bottom, card.y(192.0, 130.0), 56.0, ORANGE);
    if high_score > 0 {
        label(
            canvas,
            &format!("{}  {high_score}", strings.best),
            (MIDDLE, card.y(246.0, 182.0)),
            14.0,
            GOLD,
        );
    }
    button(
        canvas,
        Rect::new(80.0, card.y(466.0, 214.0), 200.0, 48.0),
        strings.start,
        CYAN.lerp(Color::WHITE, 0.5 * pulse),
    );
    canvas.set_font(Font::new(12.0));
    canvas.set_fill_style(FAINT);
    canvas.fill_text(strings.controls, MIDDLE, card.y(546.0, 292.0));
}

fn draw_result(
    canvas: &mut Canvas,
    card: Card,
    game: &Shooter,
    strings: &Strings,
    elapsed: f32,
    pulse: f32,
) {
    let (battle, best, facts_y) = (&game.battle, card.y(302.0, 170.0), card.y(366.0, 210.0));
    heading(canvas, strings.game_over, card.y(140.0, 42.0), 42.0, RED);
    label(canvas, strings.score, (MIDDLE, card.y(212.0, 86.0)), 12.0, FAINT);
    let counted = f64::from(battle.score)
        * f64::from(Easing::CubicOut.apply((elapsed / GAME_OVER_GUARD).min(1.0)));
    label(canvas, &format!("{counted:.0}"), (MIDDLE, card.y(252.0, 124.0)), 52.0, Color::WHITE);
    if game.new_record {
        glowing(canvas, |canvas| halo(canvas, best, 110.0, ORANGE.fade(0.25 + 0.25 * pulse)));
        label(canvas, strings.new_record, (MIDDLE, best), 19.0, GOLD);
    } else {
        label(
            canvas,
            &format!("{}  {}", strings.best, game.high_score),
            (MIDDLE, best),
            15.0,
            GOLD,
        );
    }
    let facts = [
        (strings.sector, battle.waves.sector),
        (strings.kills, battle.kills),
        (strings.combo, battle.best_combo),
    ];
    for ((name, value), x) in facts.into_iter().zip([90.0, MIDDLE, 270.0]) {
        label(canvas, &value.to_string(), (x, facts_y), 24.0, CYAN);
        label(canvas, name, (x, facts_y + 25.0), 11.0, FAINT);
    }
    canvas.set_global_alpha(((elapsed - GAME_OVER_GUARD) / FADE_TIME).clamp(0.0, 1.0));
    button(
        canvas,
        Rect::new(80.0, card.y(446.0, 264.0), 200.0, 48.0),
        strings.again,
        CYAN.lerp(Color::WHITE, 0.5 * pulse),
    );
}

fn draw_status(
    canvas: &mut Canvas,
    battle: &Battle,
    craft: &Craft,
    strings: &Strings,
    frame: &Frame,
) {
    let safe = frame.safe_area;
    canvas.set_fill_style(
        Gradient::linear(0.0, safe.y, 0.0, safe.y + 64.0)
            .stop(0.0, NIGHT.fade(0.85))
            .stop(1.0, NIGHT.fade(0.0)),
    );
    canvas.fill_rect(0.0, 0.0, frame.size.x, safe.y + 64.0);
    canvas.translate(safe.x, safe.y);

    canvas.scoped(|canvas| {
        canvas.set_text_align(TextAlign::Left);
        label(canvas, &battle.score.to_string(), (14.0, 26.0), 24.0, Color::WHITE);
        if battle.combo > 1 {
            let color = if battle.multiplier() > 1 { GOLD } else { FAINT };
            label(
                canvas,
                &format!("{} {}  ×{}", strings.combo, battle.combo, battle.multiplier()),
                (14.0, 50.0),
                11.0,
                color,
            );
            bar(
                canvas,
                Rect::new(14.0, 59.0, 84.0, 2.5),
                battle.combo_left.at(frame) / COMBO_TIME,
                color,
            );
        }
    });
    label(
        canvas,
        &format!("{} {}", strings.sector, battle.waves.sector),
        (safe.width / 2.0, 20.0),
        11.0,
        FAINT,
    );
    let progress = Rect::new(safe.width / 2.0 - 60.0, 31.0, 120.0, 4.0);
    match (&battle.boss, battle.waves.phase.state()) {
        (Some(boss), _) => {
            bar(canvas, progress.inflate(1.0), boss.health as f32 / boss.full_health as f32, RED)
        }
        (None, Phase::Stream) => {
            bar(canvas, progress, battle.waves.phase.elapsed() / SECTOR_TIME, CYAN)
        }
        (None, _) => bar(canvas, progress, 1.0, CYAN),
    }
    for life in 0..battle.ship.lives {
        placed(canvas, vec2(22.0 + 22.0 * life as f32, safe.height - 21.0), |canvas| {
            canvas.scale(0.55, 0.55);
            craft.draw_hull(canvas);
        });
    }
    let pause = pause_button(safe).center() - safe.position();
    canvas.fill_discs([Disc::new(pause, 15.0, Color::WHITE.fade(0.1))]);
    canvas.fill_quads(
        [-3.5, 3.5].map(|x| Quad::new(pause + Vec2::X * x, (3.0, 12.0), Color::WHITE.fade(0.85))),
    );
}

fn draw_banner(canvas: &mut Canvas, battle: &Battle, strings: &Strings, frame: &Frame) {
    let phase = &battle.waves.phase;
    let elapsed = phase.elapsed() + frame.alpha / 60.0;
    let alpha = (elapsed.min(BANNER_TIME - elapsed) / FADE_TIME).min(1.0);
    if alpha <= 0.0 || battle.ship.lives == 0 {
        return;
    }
    canvas.set_global_alpha(alpha);
    match phase.state() {
        Phase::Stream => heading(
            canvas,
            &format!("{} {}", strings.sector, battle.waves.sector),
            220.0,
            30.0,
            CYAN,
        ),
        Phase::Cleared => heading(canvas, strings.cleared, 260.0, 30.0, GOLD),
        Phase::Warning => {
            canvas.set_fill_style(RED.fade(0.16 + 0.07 * math::sin(elapsed * 9.0)));
            let (left, width) = (MIDDLE - frame.safe_area.center().x, frame.size.x);
            canvas.fill_rect(left, 196.0, width, 96.0);
            canvas.set_stroke_style(RED);
            canvas.set_line_width(4.0);
            canvas.set_line_dash(&[18.0, 12.0]);
            canvas.set_line_dash_offset(elapsed * 70.0);
            canvas.stroke_rect(left - 20.0, 196.0, width + 40.0, 96.0);
            heading(canvas, strings.warning, 234.0, 38.0, RED);
            label(canvas, strings.boss_near, (MIDDLE, 269.0), 13.0, Color::WHITE);
        }
        Phase::Boss => {}
    }
}

/// Darkens the battle, and fades in whatever is drawn next.
fn dim(canvas: &mut Canvas, size: Vec2, fade: f32) {
    canvas.set_global_alpha(fade);
    canvas.set_fill_style(Color::hex(0x050a14).fade(0.76));
    canvas.fill_rect(0.0, 0.0, size.x, size.y);
}

fn halo(canvas: &mut Canvas, y: f32, radius: f32, color: Color) {
    canvas.translate(MIDDLE, y);
    canvas.scale(1.0, 0.32);
    canvas.fill_glows([Disc::new((0.0, 0.0), radius, color)]);
}

fn heading(canvas: &mut Canvas, text: &str, y: f32, size: f32, color: Color) {
    glowing(canvas, |canvas| halo(canvas, y, size * 4.0, color.fade(0.35)));
    canvas.set_font(Font::new(size).bold().italic());
    canvas.set_fill_style(NIGHT.fade(0.8));
    canvas.fill_text(text, MIDDLE, y + size * 0.06);
    let sheen = Gradient::linear(0.0, y - size * 0.4, 0.0, y + size * 0.35);
    canvas.set_fill_style(sheen.stop(0.0, Color::WHITE).stop(1.0, color));
    canvas.fill_text(text, MIDDLE, y);
}

fn label(canvas: &mut Canvas, text: &str, (x, y): (f32, f32), size: f32, color: Color) {
    canvas.set_font(Font::new(size).bold());
    canvas.set_fill_style(color);
    canvas.fill_text(text, x, y);
}

fn button(canvas: &mut Canvas, area: Rect, text: &str, color: Color) {
    canvas.begin_path();
    canvas.round_rect(area.x, area.y, area.width, area.height, area.height / 2.0);
    canvas.set_fill_style(NIGHT.lerp(color, 0.2).with_alpha(0.85));
    canvas.fill();
    canvas.set_stroke_style(color);
    canvas.set_line_width(1.5);
    canvas.stroke();
    label(canvas, text, area.center().into(), 16.0, Color::WHITE);
}

fn bar(canvas: &mut Canvas, area: Rect, share: f32, color: Color) {
    for (share, color) in [(1.0, Color::WHITE.fade(0.14)), (share.clamp(0.0, 1.0), color)] {
        canvas.set_fill_style(color);
        canvas.fill_rect(area.x, area.y, area.width * share, area.height);
    }
}
