//! How far apart two pictures are.

use crate::emberloop::Image;

/// A pixel with a channel further off than this is plainly different.
const FAR_OFF: u8 = 32;

/// The difference between two pictures, on premultiplied channels from 0 to 255.
pub struct Difference {
    pub mean_error: f64,
    /// The percentage of pixels with a channel more than 32 off.
    pub far_off: f64,
}

impl Difference {
    /// Compares premultiplied RGBA of the same size.
    pub fn between(a: &[u8], b: &[u8]) -> Self {
        assert_eq!(a.len(), b.len(), "the pictures differ in size");
        let errors: Vec<u8> = a.iter().zip(b).map(|(a, b)| a.abs_diff(*b)).collect();
        let far = errors.chunks(4).filter(|pixel| pixel.iter().any(|&error| error > FAR_OFF));
        Self {
            mean_error: errors.iter().map(|&error| f64::from(error)).sum::<f64>()
                / errors.len() as f64,
            far_off: 400.0 * far.count() as f64 / errors.len() as f64,
        }
    }
}

/// The premultiplied RGBA of an image.
pub fn premultiplied(image: &Image) -> Vec<u8> {
    let points =
        (0..image.height() as i32).flat_map(|y| (0..image.width() as i32).map(move |x| (x, y)));
    let scaled = points.flat_map(|(x, y)| {
        let [r, g, b, a] = image.pixel(x, y);
        [r, g, b, 255].map(|channel| ((u32::from(channel) * u32::from(a) + 127) / 255) as u8)
    });
    scaled.collect()
}
