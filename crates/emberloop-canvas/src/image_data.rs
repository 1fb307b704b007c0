//! Pixels that a game reads and writes itself.

use crate::codec::{self, ImageError};

/// Pixels to read and change: four bytes each (red, green, blue, straight alpha), row by row.
#[derive(Clone, Debug, PartialEq, Eq, emberloop_core::StateHash)]
pub struct ImageData {
    width: u32,
    height: u32,
    data: Vec<u8>,
}

impl ImageData {
    /// Transparent black pixels. The limits are those of [`Image`](crate::Image).
    pub fn new(width: u32, height: u32) -> Result<Self, ImageError> {
        codec::check_size(width, height)?;
        Ok(Self { width, height, data: vec![0; 4 * width as usize * height as usize] })
    }

    /// Pixels from their bytes.
    pub fn from_rgba(
        width: u32,
        height: u32,
        rgba: impl Into<Vec<u8>>,
    ) -> Result<Self, ImageError> {
        let data = rgba.into();
        codec::check_rgba(width, height, &data)?;
        Ok(Self { width, height, data })
    }

    /// The width in pixels.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The height in pixels.
    pub fn height(&self) -> u32 {
        self.height
    }

    /// The bytes.
    pub fn data(&self) -> &[u8] {
        &self.data
    }

    /// The bytes, to change.
    pub fn data_mut(&mut self) -> &mut [u8] {
        &mut self.data
    }

    /// The pixel at (x, y), or transparent black outside.
    pub fn pixel(&self, x: i32, y: i32) -> [u8; 4] {
        self.index(x, y).map_or([0; 4], |index| self.data.as_chunks().0[index])
    }

    /// Changes the pixel at (x, y), if there is one.
    pub fn set_pixel(&mut self, x: i32, y: i32, rgba: [u8; 4]) {
        if let Some(index) = self.index(x, y) {
            self.data.as_chunks_mut().0[index] = rgba;
        }
    }

    fn index(&self, x: i32, y: i32) -> Option<usize> {
        let inside = (x as u32) < self.width && (y as u32) < self.height;
        inside.then(|| y as usize * self.width as usize + x as usize)
    }
}
