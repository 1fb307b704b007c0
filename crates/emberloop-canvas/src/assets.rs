//! Lets a game load images, fonts and shaders as assets, whose clones follow a reload.

use crate::{FontFile, Image};
use emberloop_core::{Decode, DecodeContext, DecodeError};

impl Decode for Image {
    fn decode(bytes: &[u8], context: &mut DecodeContext) -> Result<Self, DecodeError> {
        let mut image = Self::decode(bytes)?;
        image.newer = context.successor(|newer: &Self| Some(newer.clone()));
        Ok(image)
    }
}

impl Decode for FontFile {
    fn decode(bytes: &[u8], context: &mut DecodeContext) -> Result<Self, DecodeError> {
        let mut font = Self::decode(bytes)?;
        font.newer = context.successor(|newer: &Self| Some(newer.clone()));
        Ok(font)
    }
}

#[cfg(feature = "shaders")]
impl Decode for crate::Shader {
    fn decode(bytes: &[u8], context: &mut DecodeContext) -> Result<Self, DecodeError> {
        let shader = Self::new(&String::decode(bytes, context)?)?;
        Ok(shader.followed_by(context.successor(|newer: &Self| Some(newer.clone()))))
    }
}
