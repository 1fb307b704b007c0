//! The commands that are calls of a canvas.

use crate::commands::{Command, FIRST_OF_HOST, List, items, pick};
use crate::images::Images;
use crate::styles::{self, color};
use crate::surface::{Gpu, Surface};
use crate::{Fault, batches};
use emberloop_canvas::{Composite, FillRule, Pattern, Repetition};
use emberloop_core::{Transform, Vec2};
use std::f32::consts::TAU;

fn rule(is_even_odd: bool) -> FillRule {
    if is_even_odd { FillRule::EvenOdd } else { FillRule::NonZero }
}

/// Plays commands until one needs more than this surface. `start` is left as the words that
/// remained before the latest.
pub(crate) fn draw<G: Gpu>(
    surface: &mut Surface<G>,
    images: &Images,
    words: &mut List,
    start: &mut usize,
) -> Result<(), Fault> {
    use Command::*;
    let mut next = *words;
    while let Some((&number, mut rest)) = next.split_first()
        && number < FIRST_OF_HOST
    {
        *start = next.len();
        let canvas = &mut surface.canvas;
        match Command::read(number, &mut rest)? {
            MoveTo { x, y } => canvas.move_to(x, y),
            LineTo { x, y } => canvas.line_to(x, y),
            QuadraticCurveTo { cx, cy, x, y } => canvas.quadratic_curve_to(cx, cy, x, y),
            BezierCurveTo { ax, ay, bx, by, x, y } => canvas.bezier_curve_to(ax, ay, bx, by, x, y),
            ArcTo { x1, y1, x2, y2, radius } => canvas.arc_to(x1, y1, x2, y2, radius),
            Circle { x, y, radius } => canvas.arc(x, y, radius, 0.0, TAU, false),
            Arc { x, y, radius, start, end, is_anticlockwise } => {
                canvas.arc(x, y, radius, start, end, is_anticlockwise);
            }
            Ellipse { x, y, rx, ry, rotation, start, end, is_anticlockwise } => {
                canvas.ellipse(x, y, rx, ry, rotation, start, end, is_anticlockwise);
            }
            Rect { x, y, width, height } => canvas.rect(x, y, width, height),
            RoundRect { x, y, width, height, radii } => {
                let radii: &[Vec2] = bytemuck::cast_slice(items::<2>(radii, "radii")?);
                canvas.round_rect(x, y, width, height, radii);
            }
            ClosePath {} => canvas.close_path(),

            Fill { is_even_odd } => {
                canvas.fill_with_rule(rule(is_even_odd));
                canvas.begin_path();
            }
            Stroke {} => {
                canvas.stroke();
                canvas.begin_path();
            }
            Clip { is_even_odd } => {
                surface.note_clip()?;
                surface.canvas.clip_with_rule(rule(is_even_odd));
                surface.canvas.begin_path();
            }
            KeepClips { count } => surface.keep_clips(count as usize),
            FillRect { x, y, width, height } => canvas.fill_rect(x, y, width, height),
            StrokeRect { x, y, width, height } => canvas.stroke_rect(x, y, width, height),
            ClearRect { x, y, width, height } => canvas.clear_rect(x, y, width, height),
            DrawImage { image, sx, sy, sw, sh, x, y, width, height } => {
                canvas.draw_image_part(
                    images.image(image)?,
                    (sx, sy, sw, sh),
                    (x, y, width, height),
                );
            }
            DrawStamps { is_stroked, a, b, c, d, stamps } => {
                let axes = [Vec2::new(a, b), Vec2::new(c, d)];
                batches::draw_stamps(canvas, images, is_stroked, axes, stamps)?;
            }
            FillDiscs { is_soft, discs } => batches::fill_discs(canvas, is_soft, discs)?,
            DrawSprites { image, sprites } => {
                batches::draw_sprites(canvas, images.image(image)?, sprites)?;
            }
            DrawInstances { kind, image, instances } => {
                batches::draw_instances(canvas, images, [kind, image], instances)?;
            }
            ApplyFilter { filters } => canvas.apply_filter(&styles::filters(filters)?),

            SetTransform { a, b, c, d, e, f } => {
                canvas.set_transform(Transform::new(a, b, c, d, e, f))
            }
            SetAlpha { alpha } => canvas.set_global_alpha(alpha),
            SetOperator { operator } => {
                let found = Composite::all().nth(operator as usize);
                canvas.set_global_composite_operation(
                    found.ok_or(Fault::Unknown("operator", operator))?,
                );
            }
            SetFillColor { color: word } => canvas.set_fill_style(color(word)),
            SetStrokeColor { color: word } => canvas.set_stroke_style(color(word)),
            SetGradient { is_stroke, kind, a, b, c, d, e, f, stops } => {
                let gradient = styles::gradient(kind, [a, b, c, d, e, f], stops)?;
                styles::set_style(canvas, is_stroke, gradient);
            }
            SetPattern { is_stroke, image, repetition, a, b, c, d, e, f } => {
                use Repetition::*;
                let repetition =
                    pick(&[Repeat, RepeatX, RepeatY, NoRepeat], repetition, "repetition")?;
                let pattern = Pattern::new(images.image(image)?, repetition);
                pattern.set_transform(Transform::new(a, b, c, d, e, f));
                styles::set_style(canvas, is_stroke, pattern.into());
            }
            SetLineWidth { width } => canvas.set_line_width(width),
            SetLineStyle { cap, join, miter_limit, dash_offset, dashes } => {
                styles::set_ends(canvas, cap, join)?;
                canvas.set_miter_limit(miter_limit);
                canvas.set_line_dash_offset(dash_offset);
                canvas.set_line_dash(bytemuck::cast_slice(dashes));
            }
            SetShadow { color: word, blur, x, y } => {
                canvas.set_shadow_color(color(word));
                canvas.set_shadow_blur(blur);
                canvas.set_shadow_offset_x(x);
                canvas.set_shadow_offset_y(y);
            }
            SetFilter { filters } => canvas.set_filter(&styles::filters(filters)?),
            SetSmoothing { is_smooth } => canvas.set_image_smoothing_enabled(is_smooth),

            PutPixels { .. }
            | NewSurface { .. }
            | DropSurface { .. }
            | Select { .. }
            | NewImage { .. }
            | SetRows { .. }
            | MakeMask { .. }
            | Snapshot { .. }
            | DropImage { .. } => break,
        }
        next = rest;
    }
    *words = next;
    Ok(())
}
