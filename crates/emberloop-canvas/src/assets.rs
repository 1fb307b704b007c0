//! Lets a game load images, fonts and shaders as assets, whose clones follow a reload.

use crate::{FontFile, Image, ImageError};
use emberloop_core::{Decode, DecodeContext, DecodeError, Successor};

/// Reads an image that is all or part of an asset. On the web the browser decodes it, so there the
/// first call fails, as that of [`DecodeContext::read`] does.
pub fn decode_image(bytes: &[u8], context: &mut DecodeContext) -> Result<Image, ImageError> {
    if cfg!(target_arch = "wasm32") {
        Image::decode_on_host(bytes, context)
    } else {
        Image::decode(bytes)
    }
}

impl Decode for Image {
    fn decode(bytes: &[u8], context: &mut DecodeContext) -> Result<Self, DecodeError> {
        let mut image = decode_image(bytes, context)?;
        image.newer = Successor::new(context, |newer: &Self| Some(newer.clone()));
        Ok(image)
    }
}

impl Decode for FontFile {
    fn decode(bytes: &[u8], context: &mut DecodeContext) -> Result<Self, DecodeError> {
        let mut font = Self::decode(bytes)?;
        font.newer = Successor::new(context, |newer: &Self| Some(newer.clone()));
        Ok(font)
    }
}

#[cfg(feature = "shaders")]
impl Decode for crate::Shader {
    fn decode(bytes: &[u8], context: &mut DecodeContext) -> Result<Self, DecodeError> {
        let shader = Self::new(&String::decode(bytes, context)?)?;
        Ok(shader.followed_by(Successor::new(context, |newer: &Self| Some(newer.clone()))))
    }
}

#[cfg(all(test, feature = "png"))]
mod tests {
    use super::*;
    use emberloop_core::{Color, TestDriver};

    struct OnHost(Image);

    impl Decode for OnHost {
        fn decode(bytes: &[u8], context: &mut DecodeContext) -> Result<Self, DecodeError> {
            Ok(Self(Image::decode_on_host(bytes, context)?))
        }
    }

    fn load(answer: Result<Vec<u8>, String>) -> Result<Image, String> {
        let file = Image::from_fn(1, 1, |_, _| Color::hex(0x102030)).unwrap().encode_png().unwrap();
        let mut driver = TestDriver::new(60);
        let asset = driver.tick().load::<OnHost>("a.png");
        let mut answers = [Ok(file), answer].into_iter();
        driver.load_assets(|_| answers.next().unwrap());
        driver.tick();
        asset.get().map(|image| image.0.clone()).ok_or_else(|| asset.error().unwrap().to_string())
    }

    #[test]
    fn a_hosts_pixels_are_drawn_but_never_read() {
        let image = load(Ok(vec![0x11, 0x21, 0x31, 255])).unwrap();
        assert_eq!(image.pixmap().to_rgba(), [0x11, 0x21, 0x31, 255]);
        assert_eq!(image.pixel(0, 0), [0x10, 0x20, 0x30, 255]);
    }

    #[test]
    fn a_hosts_failure_or_wrong_size_is_the_assets_error() {
        let error = load(Err("no".into())).unwrap_err();
        assert_eq!(error, "a.png: the PNG image is damaged or cut short: no");
        assert!(load(Ok(vec![0; 8])).unwrap_err().contains("4 bytes of RGBA, not 8"));
    }
}
