//! The format of version 5: a list of behaviours.

use super::curve::{self, Curve};
use super::pictures::{Flipbook, MAX_FLIPBOOKS};
use super::{MAX_VALUE, Model, Motion, Spawn, factor, point, range};
use crate::json::Node;
use crate::{Read, listing};
use emberloop_core::DecodeContext;

pub(super) fn read<'a>(list: &Node<'a>, context: &mut DecodeContext) -> Read<Model<'a>> {
    let (mut model, mut unknown) = (Model::default(), Vec::new());
    for behavior in list.items(256)? {
        let (kind, config) = (behavior.get("type").text()?, behavior.object("config")?);
        let number = |key| config.number_or(key, 0.0, MAX_VALUE);
        let numbers = |key| Curve::read(&config.object(key)?, curve::number);
        let each = |key, read: fn(&Node<'a>) -> Read<Flipbook<'a>>| {
            config.get(key).items(MAX_FLIPBOOKS)?.iter().map(read).collect::<Read<Vec<_>>>()
        };
        match &*kind.trim().to_lowercase() {
            "alpha" => model.alpha = Some(numbers("alpha")?),
            "alphastatic" => {
                model.alpha = Some(Curve::constant(curve::number(&config.get("alpha"))?))
            }
            "color" => model.color = Some(Curve::read(&config.object("color")?, curve::color)?),
            "colorstatic" => {
                model.color = Some(Curve::constant(curve::color(&config.get("color"))?))
            }
            "scale" => model.scale = Some((numbers("scale")?, factor(&config, "minMult")?)),
            "scalestatic" => {
                model.scale = Some((Curve::constant([1.0]), range(&config, "min", "max")?))
            }
            "movespeed" => {
                model.motion = Motion::Speed(numbers("speed")?, factor(&config, "minMult")?, None)
            }
            "movespeedstatic" => {
                model.motion =
                    Motion::Speed(Curve::constant([1.0]), range(&config, "min", "max")?, None)
            }
            "movepath" => {
                model.motion = Motion::Speed(
                    numbers("speed")?,
                    factor(&config, "minMult")?,
                    Some(config.get("path")),
                )
            }
            "moveacceleration" => {
                model.motion = Motion::Accelerated {
                    speed: range(&config, "minStart", "maxStart")?,
                    acceleration: point(&config.object("accel")?)?,
                    limit: number("maxSpeed")?,
                    turns: config.flag("rotate")?,
                };
            }
            "rotation" => {
                model.heading = range(&config, "minStart", "maxStart")?;
                (model.spin, model.spin_acceleration) =
                    (range(&config, "minSpeed", "maxSpeed")?, number("accel")?);
            }
            "rotationstatic" => model.heading = range(&config, "min", "max")?,
            "norotation" => model.upright = Some(number("rotation")?),
            "blendmode" => model.blend = config.get("blendMode").text()?,
            "texturesingle" => model.flipbooks = vec![Flipbook::still(&config.get("texture"))?],
            "texturerandom" => model.flipbooks = each("textures", Flipbook::still)?,
            "textureordered" => {
                model.takes_turns = true;
                model.flipbooks = each("textures", Flipbook::still)?;
            }
            "animatedsingle" => {
                model.flipbooks = vec![Flipbook::animated(&config.object("anim")?)?]
            }
            "animatedrandom" => model.flipbooks = each("anims", Flipbook::animated)?,
            "spawnpoint" => model.spawn = Spawn::Point,
            "spawnburst" => {
                model.spawn = Spawn::Burst {
                    spacing: number("spacing")?,
                    start: number("start")?,
                    distance: number("distance")?,
                };
            }
            "spawnshape" => {
                let (shape, data) = (config.get("type").text()?, config.get("data"));
                match &*shape.trim().to_lowercase() {
                    "rect" => model.spawn = Spawn::rect(&data)?,
                    "torus" => {
                        model.spawn = Spawn::ring(
                            &data,
                            ["innerRadius", "radius"],
                            data.flag("affectRotation")?,
                        )?
                    }
                    "polygonalchain" => model.spawn = Spawn::chain(&data)?,
                    _ => unknown.push(shape),
                }
            }
            _ => unknown.push(kind),
        }
    }
    listing(unknown).inspect(|names| {
        context.warn(format!("behaviours and shapes that are not known are left out: {names}"))
    });
    Ok(model)
}
