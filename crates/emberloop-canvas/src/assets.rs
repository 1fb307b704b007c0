//! Lets a game load images and fonts as assets.

use crate::{FontFile, Image};
use emberloop_core::{Decode, DecodeContext, DecodeError};

impl Decode for Image {
    fn decode(bytes: &[u8], _: &mut DecodeContext) -> Result<Self, DecodeError> {
        Ok(Self::decode(bytes)?)
    }
}

impl Decode for FontFile {
    fn decode(bytes: &[u8], _: &mut DecodeContext) -> Result<Self, DecodeError> {
        Ok(Self::decode(bytes)?)
    }
}
