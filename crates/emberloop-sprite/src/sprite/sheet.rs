//! An [`Atlas`] from another tool's sprite sheet.

use super::frame::Repacked;
use crate::{Anchor, Atlas, Clip, ClipDirection, SpriteFrame};
use emberloop_canvas::Image;
use emberloop_core::{Decode, DecodeContext, DecodeError, Successor, Vec2};
use emberloop_import::{Sheet, SheetFrame};

impl Decode for Atlas {
    fn decode(bytes: &[u8], context: &mut DecodeContext) -> Result<Self, DecodeError> {
        let sheet = <Sheet as Decode>::decode(bytes, context)?;
        let (mut atlas, disc) = (Self::new(), emberloop_import::soft_disc());
        let own = sheet.frames.iter().map(|packed| (&packed.name, packed));
        let aliases = sheet.aliases.iter().map(|(name, index)| (name, &sheet.frames[*index]));
        let mut frames = Vec::new();
        for (name, packed) in own.chain(aliases) {
            let scale = sheet.pages[packed.page].scale;
            let mut frame = match &packed.image {
                Some(image) => cut(image, packed).resolution(scale),
                None => stand_in(&disc, packed.full_size / scale),
            }
            .pivot(Anchor::new(packed.pivot.x, packed.pivot.y));
            let (wanted, corner) = (name.clone(), frame.corner());
            frame.newer = Successor::new(context, move |atlas: &Self| {
                let frame = atlas.frame(&wanted).ok()?.clone();
                Some(Repacked { shift: frame.corner() - corner, frame })
            });
            atlas.add_frame(name, frame.clone());
            frames.push(frame);
        }
        for animation in &sheet.animations {
            let timed = animation
                .frames
                .iter()
                .map(|&index| (frames[index].clone(), sheet.frames[index].seconds));
            let clip = Clip::timed(timed)
                .map_err(|error| format!("the animation {:?}: {error}", animation.name))?;
            let clip = clip.direction(match (animation.is_ping_pong, animation.is_reversed) {
                (false, false) => ClipDirection::Forward,
                (false, true) => ClipDirection::Reverse,
                (true, false) => ClipDirection::PingPong,
                (true, true) => ClipDirection::PingPongReverse,
            });
            let name = animation.name.clone();
            let newer =
                Successor::new(context, move |atlas: &Self| atlas.clip(&name).ok().cloned());
            atlas.add_clip(&*animation.name, clip.of_sheet(animation.passes, newer));
        }
        Ok(atlas)
    }
}

fn cut(image: &Image, packed: &SheetFrame) -> SpriteFrame {
    let frame = SpriteFrame::from(image).part(packed.part).trimmed(packed.offset, packed.full_size);
    if packed.is_rotated() { frame.rotated() } else { frame }
}

/// A disc in the middle of a frame of this size, so that the game is laid out as with its art.
fn stand_in(disc: &Image, size: Vec2) -> SpriteFrame {
    let resolution = disc.size().x / size.min_element().max(1.0);
    let full = size * resolution;
    SpriteFrame::from(disc).trimmed((full - disc.size()) / 2.0, full).resolution(resolution)
}
