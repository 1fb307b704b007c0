//! A `forces` table: one key for each kind.

use super::keys::{self, EMITTER, FORCES};
use super::node::{Node, Read, Table};
use super::values;
use crate::effect::force::Kind;
use crate::effect::{Force, Region};

#[inline]
pub(super) fn forces(node: Node) -> Read<Vec<Force>> {
    let hint = "put it above the `forces` line, since every key below that is a force";
    let table = node.table_or_hint(FORCES, (EMITTER, hint))?;
    let mut forces = Vec::new();
    for (kind, node) in FORCES.iter().filter_map(|kind| Some((*kind, table.get(kind)?))) {
        if node.items().is_some_and(|mut items| items.any(Node::is_table)) {
            forces.extend(node.list(|node| force(kind, node))?);
        } else {
            forces.push(force(kind, node)?);
        }
    }
    Ok(forces)
}

/// A force is a table, or just the value of its main key.
#[inline]
fn force(kind: &str, node: Node) -> Read<Force> {
    let keys = match kind {
        "gravity" => keys::GRAVITY,
        "wind" => keys::WIND,
        "drag" => keys::DRAG,
        "vortex" => keys::VORTEX,
        "radial" => keys::RADIAL,
        "tangential" => keys::TANGENTIAL,
        "orbit" => keys::ORBIT,
        "turbulence" => keys::TURBULENCE,
        "speed_limit" => keys::SPEED_LIMIT,
        _ => keys::PULL,
    };
    let table = node.is_table().then(|| node.table(keys)).transpose()?;
    let main = table.as_ref().map_or(Ok(node), |table| table.need(keys[0]))?;
    let given = |key| table.as_ref().and_then(|table| table.get(key));
    let number = |key, default| given(key).map_or(Ok(default), Node::number);

    let mut force = Force::of(match kind {
        "gravity" => Kind::Gravity(values::vec3(main)?),
        "wind" => Kind::Wind { acceleration: values::vec3(main)?, gust: number("gust", 0.0)? },
        "drag" => Kind::Drag(main.number()?),
        "vortex" => Kind::Vortex(main.number()?),
        "attract" => Kind::Attract(main.number()?),
        "repel" => Kind::Repel(main.number()?),
        "radial" => Kind::Radial(values::range(main)?),
        "tangential" => Kind::Tangential(values::range(main)?),
        "orbit" => Kind::Orbit {
            speed: values::angles(main)?,
            distance: given("distance").map(values::curve).transpose()?,
        },
        "turbulence" => Kind::Turbulence {
            strength: main.number()?,
            size: number("size", 60.0)?,
            frequency: number("frequency", 0.5)?,
        },
        _ => Kind::SpeedLimit(main.number()?),
    });
    if let Some(table) = &table {
        place(&mut force, table)?;
    }
    Ok(force)
}

#[inline]
fn place(force: &mut Force, table: &Table) -> Read<()> {
    table.set("name", &mut force.name, |node| node.text().map(String::from))?;
    table.set("center", &mut force.center, values::vec3)?;
    table.set("left_behind", &mut force.is_left_behind, Node::truth)?;
    table.set("axis", &mut force.axis, values::vec3)?;
    table.set("radius", &mut force.radius, Node::number)?;
    table.set("region", &mut force.region, |node| {
        match node.table(keys::REGION)?.one_of(keys::REGION_ONE_OF)? {
            ("rect", rect) => values::rect(rect).map(Region::from),
            (_, circle) => values::circle(circle).map(Region::from),
        }
    })
}
