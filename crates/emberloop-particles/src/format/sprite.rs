//! A `sprite`: a texture's name, or a table.

use super::node::{Node, Read};
use super::{keys, values};
use crate::effect::look::{FrameArea, SpriteFrame};
use crate::effect::{ParticleSprite, Playback, SpriteFit, Texture};

#[inline]
pub(super) fn sprite(node: Node) -> Read<ParticleSprite> {
    if !node.is_table() {
        return node.text().map(ParticleSprite::new);
    }
    let table = node.table(keys::SPRITE)?;
    let mut sprite = ParticleSprite::sequence(table.read("texture", Node::text)?);
    table.only_if("grid", table.get("frames").is_none(), "a sprite with no `frames`")?;
    match table.get("frames") {
        Some(frames) => {
            let has_texture = !sprite.textures.is_empty();
            sprite.frames = frames.list(|node| frame(node, has_texture, &mut sprite.textures))?;
        }
        None => _ = table.need("texture")?,
    }
    if let Some(grid) = table.get("grid") {
        let [columns, rows] = grid.list(Node::whole)?[..] else {
            return Err(grid.mismatch("[columns, rows]"));
        };
        sprite = sprite.grid(columns, rows);
    }

    let fps = table.read("fps", Node::number)?;
    let rate = fps.unwrap_or(0.0);
    let plays = [
        ("life", Playback::Life),
        ("pick", Playback::Pick),
        ("loop", Playback::Loop(rate)),
        ("loop-from-random", Playback::LoopFromRandom(rate)),
        ("once", Playback::Once(rate)),
    ];
    sprite.playback = fps.map_or(Playback::Life, Playback::Loop);
    table.set("play", &mut sprite.playback, |node| node.choice(&plays))?;
    let timed = !matches!(sprite.playback, Playback::Life | Playback::Pick);
    table.only_if("fps", timed, "a sprite that loops or plays once")?;
    if timed {
        table.need("fps")?;
    }
    let fits =
        [("width", SpriteFit::Width), ("square", SpriteFit::Square), ("scale", SpriteFit::Scale)];
    table.set("fit", &mut sprite.fit, |node| node.choice(&fits))?;
    Ok(sprite)
}

/// A rectangle of the sprite's texture, the name of a whole one, or a table.
#[inline]
fn frame(node: Node, has_texture: bool, textures: &mut Vec<Texture>) -> Read<SpriteFrame> {
    let mut frame = SpriteFrame::new(0, SpriteFrame::WHOLE);
    let (texture, rect) = if node.is_table() {
        let table = node.table(keys::FRAME)?;
        table.set("rotated", &mut frame.rotated, Node::truth)?;
        table.set("trim", &mut frame.trim, values::rect)?;
        (table.get("texture"), table.get("rect"))
    } else if node.is_text() {
        (Some(node), None)
    } else {
        (None, Some(node))
    };
    if let Some(rect) = rect {
        frame.area = FrameArea::Pixels(values::rect(rect)?);
    }
    match texture {
        Some(name) => {
            frame.texture = textures.len();
            textures.push(name.text()?.into());
        }
        None if has_texture => {}
        None => return Err(node.fail("needs a `texture`, of its own or the sprite's")),
    }
    Ok(frame)
}
