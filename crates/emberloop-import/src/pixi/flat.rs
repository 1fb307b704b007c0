//! The format before version 5, which the online editor writes.

use super::curve::{self, Curve};
use super::{MAX_VALUE, Model, Motion, Spawn, factor, point, range};
use crate::Read;
use crate::draft::Range;
use crate::json::Node;

pub(super) const KEYS: &str = "alpha scale minimumScaleMultiplier color speed minimumSpeedMultiplier acceleration \
    maxSpeed startRotation noRotation rotationSpeed rotationAcceleration blendMode spawnType spawnRect \
    spawnCircle spawnPolygon particleSpacing angleStart extraData";

pub(super) fn read<'a>(root: &Node<'a>) -> Read<Model<'a>> {
    // A multiplier stands in its curve, or beside it.
    let scaled = |key, multiplier| -> Read<Option<(Curve<1>, Range)>> {
        let node = root.object(key)?;
        let holder = if node.get(multiplier).exists() { &node } else { root };
        node.exists()
            .then(|| Ok((Curve::read(&node, curve::number)?, factor(holder, multiplier)?)))
            .transpose()
    };
    let (alpha, color, blend) =
        (root.object("alpha")?, root.object("color")?, root.get("blendMode"));
    let (acceleration, is_upright) =
        (point(&root.object("acceleration")?)?, root.flag("noRotation")?);
    let path = Some(root.get("extraData").get("path")).filter(Node::exists);
    let motion = match scaled("speed", "minimumSpeedMultiplier")? {
        speed if acceleration != [0.0; 2] => Motion::Accelerated {
            speed: speed.map_or(Range::default(), |(curve, factor)| factor.times(curve.first()[0])),
            acceleration,
            limit: root.number_or("maxSpeed", 0.0, MAX_VALUE)?,
            turns: !is_upright,
        },
        Some((curve, factor)) => Motion::Speed(curve, factor, path),
        None => Motion::Still,
    };
    Ok(Model {
        alpha: alpha.exists().then(|| Curve::read(&alpha, curve::number)).transpose()?,
        color: color.exists().then(|| Curve::read(&color, curve::color)).transpose()?,
        scale: scaled("scale", "minimumScaleMultiplier")?,
        motion,
        heading: range(&root.object("startRotation")?, "min", "max")?,
        spin: range(&root.object("rotationSpeed")?, "min", "max")?,
        spin_acceleration: root.number_or("rotationAcceleration", 0.0, MAX_VALUE)?,
        upright: is_upright.then_some(0.0),
        blend: if blend.exists() { blend.text()? } else { "" },
        spawn: spawn(root)?,
        takes_turns: false,
        flipbooks: Vec::new(),
    })
}

fn spawn(root: &Node) -> Read<Spawn> {
    let kind = root.get("spawnType");
    match &*if kind.exists() { kind.text()? } else { "point" }.trim().to_lowercase() {
        "point" => Ok(Spawn::Point),
        "rect" => Spawn::rect(&root.object("spawnRect")?),
        // No key gives a circle a hole.
        "circle" => Spawn::ring(&root.object("spawnCircle")?, ["", "r"], false),
        "ring" => Spawn::ring(&root.object("spawnCircle")?, ["minR", "r"], true),
        "polygonalchain" => Spawn::chain(&root.get("spawnPolygon")),
        "burst" => Ok(Spawn::Burst {
            spacing: root.number_or("particleSpacing", 0.0, MAX_VALUE)?,
            start: root.number_or("angleStart", 0.0, MAX_VALUE)?,
            distance: 0.0,
        }),
        _ => kind.mismatch("point, rect, circle, ring, burst or polygonalChain"),
    }
}
