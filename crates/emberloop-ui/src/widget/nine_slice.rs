//! Panels of any size from one small picture.

use emberloop_canvas::{Canvas, device};
use emberloop_core::{Color, Rect, StateHash, Transform};
use emberloop_sprite::{Piece, SpriteFrame, image_of};

/// A picture that stretches to any rectangle while its corners keep their size.
///
/// ```
/// # use emberloop_canvas::*;
/// # use emberloop_ui::*;
/// # fn example(image: &Image, canvas: &mut Canvas) {
/// let panel = NineSlice::new(image, 12.0);
/// panel.draw(canvas, (40.0, 200.0, 320.0, 180.0));
/// # }
/// ```
#[derive(Clone, Debug, StateHash)]
pub struct NineSlice {
    frame: SpriteFrame,
    /// Left and right, then top and bottom.
    borders: [[f32; 2]; 2],
    tint: Color,
}

impl NineSlice {
    /// Keeps a border of this many logical pixels on every side unstretched.
    pub fn new(frame: impl Into<SpriteFrame>, border: f32) -> Self {
        Self { frame: frame.into(), borders: [[border; 2]; 2], tint: Color::WHITE }
    }

    /// Gives each side its own border, in the order that CSS uses.
    #[must_use]
    pub fn borders(self, top: f32, right: f32, bottom: f32, left: f32) -> Self {
        Self { borders: [[left, right], [top, bottom]], ..self }
    }

    /// Multiplies its colours and alpha.
    #[must_use]
    pub fn tint(self, tint: Color) -> Self {
        Self { tint, ..self }
    }

    /// Fills `rect`. If that is too small for the corners, they shrink and keep their shape.
    pub fn draw(&self, canvas: &mut Canvas, rect: impl Into<Rect>) {
        self.draw_shaded(canvas, rect.into(), Color::WHITE);
    }

    pub(crate) fn draw_shaded(&self, canvas: &mut Canvas, rect: Rect, shade: Color) {
        let Some(image) = image_of(&self.frame).filter(|_| !rect.is_empty()) else { return };
        let ([across, down], size) = (self.borders, self.frame.size());
        let room = |length: f32, [near, far]: [f32; 2]| length / (near + far);
        let scale = room(rect.width, across).min(room(rect.height, down)).min(1.0);
        let cuts = |start: f32, length: f32, [near, far]: [f32; 2], scale: f32| {
            [start, start + near * scale, start + length - far * scale, start + length]
        };
        let source = [cuts(0.0, size.x, across, 1.0), cuts(0.0, size.y, down, 1.0)];
        let target =
            [cuts(rect.x, rect.width, across, scale), cuts(rect.y, rect.height, down, scale)];
        let target = snap_to_pixels(target, device::transform(canvas).0);
        let Color { r, g, b, a } = self.tint;
        let tint = Color::rgba(r * shade.r, g * shade.g, b * shade.b, a * shade.a);
        let quads = (0..9).filter_map(|cell| {
            let (i, j) = (cell % 3, cell / 3);
            let part =
                |[x, y]: [[f32; 4]; 2]| Rect::from_corners((x[i], y[j]), (x[i + 1], y[j + 1]));
            Piece::of_frame(&self.frame, part(source), part(target))?.quad(tint)
        });
        canvas.isolated(|canvas| canvas.draw_sprites(image, quads));
    }
}

/// Two soft edges that share a pixel do not add up to a solid one, and would show as a seam.
fn snap_to_pixels([x, y]: [[f32; 4]; 2], to_device: Transform) -> [[f32; 4]; 2] {
    let Transform { a, b, c, d, e, f } = to_device;
    if b != 0.0 || c != 0.0 || a * d == 0.0 {
        return [x, y];
    }
    [x.map(|x| ((x * a + e).round() - e) / a), y.map(|y| ((y * d + f).round() - f) / d)]
}
