//! One of an emitter's pictures: a whole image, or a frame of a sheet.

use crate::SheetFrame;
use crate::draft::{Number, list};
use emberloop_canvas::{Image, Pixmap};
use emberloop_core::{Lerp, Rect, Vec2};

#[derive(Clone)]
pub(super) struct Cutout {
    pub image: Image,
    /// The image's pixels to a logical one.
    pub scale: f32,
    /// As it lies in the image.
    area: Rect,
    is_rotated: bool,
    /// Where the upright piece goes, and the size of the untrimmed picture.
    trim: Option<(Vec2, Vec2)>,
}

impl Cutout {
    pub fn whole(image: Image) -> Self {
        Self { area: image.bounds(), image, scale: 1.0, is_rotated: false, trim: None }
    }

    /// There is none if the frame's image could not be read.
    pub fn of_frame(frame: &SheetFrame, scale: f32) -> Option<Self> {
        let (image, area) = (frame.image.clone()?, frame.area());
        if area.size().min(frame.full_size).min_element() < 1.0 {
            // Packers trim an empty picture to nothing, but an effect's frame must have a size.
            return Some(Self { scale, ..Self::whole(Image::from_pixmap(Pixmap::new(1, 1))) });
        }
        let trim = Some((frame.offset, frame.full_size));
        Some(Self { image, scale, area, is_rotated: frame.is_rotated(), trim })
    }

    /// The same picture with `scale` pixels to a logical one, unless a new image for that would
    /// have more pixels than there is `room` for.
    pub fn at_scale(self, scale: f32, room: &mut u64) -> Option<Self> {
        if scale == self.scale {
            return Some(self);
        }
        let factor = scale / self.scale;
        let size = (self.area.size() * factor).round().max(Vec2::ONE);
        let (width, height) = (size.x as u32, size.y as u32);
        *room = room.checked_sub(u64::from(width) * u64::from(height))?;
        let mut pixmap = Pixmap::fits(width, height).then(|| Pixmap::new(width, height))?;
        for (place, pixel) in (0..).zip(pixmap.pixels_mut()) {
            let center = Vec2::new((place % width) as f32, (place / width) as f32) + 0.5;
            *pixel = self.sample(center / size * self.area.size());
        }
        let image = Image::from_pixmap(pixmap);
        let trim = self.trim.map(|(offset, full_size)| (offset * factor, full_size * factor));
        Some(Self { area: image.bounds(), image, scale, trim, ..self })
    }

    /// The colour between the four pixels nearest to a point of its area.
    fn sample(&self, point: Vec2) -> u32 {
        let last = (self.area.size() - 1.0).max(Vec2::ZERO);
        let point = (point - 0.5).clamp(Vec2::ZERO, last);
        let pixel = |x, y| {
            let at = self.area.position() + (point.floor() + Vec2::new(x, y)).min(last);
            let at = at.min(self.image.size() - 1.0);
            self.image.pixmap().get(at.x as i32, at.y as i32).to_le_bytes().map(f32::from)
        };
        let mix = |a: [f32; 4], b: [f32; 4], t| std::array::from_fn(|c| Lerp::lerp(a[c], b[c], t));
        let row = |y| mix(pixel(0.0, y), pixel(1.0, y), point.x.fract());
        let color = mix(row(0.0), row(1.0), point.y.fract()).map(|channel| channel.round() as u8);
        u32::from_le_bytes(color.map(|channel| channel.min(color[3])))
    }

    /// Its place in the image, as the keys of a frame in our format. A whole image needs none.
    pub fn keys(&self) -> Option<String> {
        let (offset, full_size) = self.trim?;
        let four = |a: Vec2, b: Vec2| list([a.x, a.y, b.x, b.y].map(|part| Number(part.into())));
        let (rect, trim) = (four(self.area.position(), self.area.size()), four(offset, full_size));
        Some(format!("rect = {rect}, rotated = {}, trim = {trim}", self.is_rotated))
    }
}
