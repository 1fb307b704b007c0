//! The sprite sheets whose frames an emitter uses.
//!
//! PixiJS looks a name up among all that the page has loaded. An effect here must mean the same
//! whatever else is loaded, so it names its sheets, under `spritesheet`.

use crate::draft::{Number, list};
use crate::json::Node;
use crate::{Read, Sheet, SheetFrame, read_sheet};
use emberloop_canvas::Image;
use emberloop_core::DecodeContext;
use emberloop_core::text::brief;

const MAX_SHEETS: usize = 16;

pub(super) struct Sheets(Vec<Sheet>);

/// A frame that has been found.
pub(super) struct Packed<'a> {
    pub image: &'a Image,
    pub frame: &'a SheetFrame,
    /// The image's pixels to a logical one.
    pub scale: f32,
}

impl Sheets {
    /// `names` is one file or a list of them. One that cannot be used gives a warning.
    pub fn read(names: &Node, context: &mut DecodeContext) -> Read<Self> {
        let names =
            if names.text().is_ok() { vec![names.clone()] } else { names.items(MAX_SHEETS)? };
        let mut sheets = Vec::new();
        for name in names {
            let name = name.text()?;
            match context.read(name).and_then(|bytes| read_sheet(&bytes, name, context)) {
                Ok(sheet) => sheets.push(sheet),
                Err(cause) => {
                    context.warn(format!("the sheet {} cannot be used: {cause}", brief(name)))
                }
            }
        }
        Ok(Self(sheets))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn find(&self, name: &str) -> Option<Packed<'_>> {
        self.0.iter().find_map(|sheet| {
            let frame = sheet.frames.iter().rfind(|frame| frame.name == name)?;
            Some(Packed { image: sheet.image.as_ref()?, frame, scale: sheet.scale })
        })
    }
}

impl Packed<'_> {
    /// Its place in the image, as the keys of a frame in our format.
    pub fn cut(&self) -> String {
        let SheetFrame { part, is_rotated, offset, full_size, .. } = *self.frame;
        let (width, height) =
            if is_rotated { (part.height, part.width) } else { (part.width, part.height) };
        let four = |numbers: [f32; 4]| list(numbers.map(|number| Number(number.into())));
        let rect = four([part.x, part.y, width, height]);
        let trim = four([offset.x, offset.y, full_size.x, full_size.y]);
        format!("rect = {rect}, rotated = {is_rotated}, trim = {trim}")
    }
}
