//! The images that the script has made.

use crate::Fault;
use crate::commands::List;
use crate::pixels::premultiply;
use crate::slots::Slots;
use emberloop_canvas::Image;
use emberloop_canvas::device::Stamp;

/// Each is a picture until it is made a mask.
pub(crate) type Images = Slots<Stamp>;

impl Images {
    #[inline]
    pub fn image(&self, number: u32) -> Result<&Image, Fault> {
        self.get(number)?.image().ok_or(Fault::Unknown("image", number))
    }

    fn picture_mut(&mut self, number: u32) -> Result<&mut Image, Fault> {
        match self.get_mut(number)? {
            Stamp::Picture(image) => Ok(image),
            _ => Err(Fault::Unknown("picture", number)),
        }
    }

    pub fn set_rows(&mut self, number: u32, y: u32, colors: List) -> Result<(), Fault> {
        let pixmap = self.picture_mut(number)?.pixmap_mut();
        let start = (y as usize).saturating_mul(pixmap.width() as usize);
        let rows = pixmap.pixels_mut().get_mut(start..).and_then(|it| it.get_mut(..colors.len()));
        premultiply(colors, rows.ok_or(Fault::WrongLength("rows"))?);
        Ok(())
    }

    pub fn make_mask(&mut self, number: u32) -> Result<(), Fault> {
        let image = self.picture_mut(number)?;
        let pixels = image.pixmap_mut().pixels_mut();
        pixels.iter_mut().for_each(|pixel| *pixel = (*pixel >> 24) * 0x0101_0101);
        *self.get_mut(number)? = Stamp::of_mask(image.clone());
        Ok(())
    }
}
