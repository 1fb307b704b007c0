//! An `[[emitter]]` table.

use super::node::{Node, Read, Table};
use super::{forces, keys, sprite, values};
use crate::effect::{Align, Blend, Burst, Collision, Emitter, EmitterShape, Look, Sort, Space};
use crate::effect::{SubEmitter, Trail, Trigger, Weave};

#[inline]
pub(super) fn emitter(node: Node) -> Read<Emitter> {
    let table =
        node.table_or_hint(keys::EMITTER, (keys::FORCES, "it belongs in `[emitter.forces]`"))?;
    let mut emitter = Emitter::new();
    table.set("name", &mut emitter.name, Node::text)?;
    table.set("max_particles", &mut emitter.max_particles, Node::whole)?;
    let spaces = [("world", Space::World), ("local", Space::Local)];
    table.set("space", &mut emitter.space, |node| node.choice(&spaces))?;
    table.set("ids", &mut emitter.ids, Node::truth)?;
    emission(&table, &mut emitter)?;
    birth(&table, &mut emitter)?;
    life(&table, &mut emitter)?;
    drawing(&table, &mut emitter)?;
    Ok(emitter)
}

#[inline]
fn emission(table: &Table, emitter: &mut Emitter) -> Read<()> {
    table.set("rate", &mut emitter.rate, Node::number)?;
    table.set("rate_by_distance", &mut emitter.rate_by_distance, Node::number)?;
    table.set("refill", &mut emitter.refill, Node::truth)?;
    table.set("burst", &mut emitter.bursts, |node| {
        match node.items().map(|mut all| all.any(Node::is_table)) {
            Some(true) => node.list(burst),
            _ => burst(node).map(|burst| vec![burst]),
        }
    })?;
    table.set("chance", &mut emitter.chance, Node::number)?;
    table.set("delay", &mut emitter.delay, Node::number)?;
    table.set("duration", &mut emitter.duration, Node::number)?;
    table.set("loop", &mut emitter.looping, Node::truth)?;
    table.set("pause", &mut emitter.pause, Node::number)
}

#[inline]
fn birth(table: &Table, emitter: &mut Emitter) -> Read<()> {
    table.set("shape", &mut emitter.shape, shape)?;
    table.set("dense_center", &mut emitter.dense_center, Node::truth)?;
    table.set("offset", &mut emitter.offset, values::vec3)?;
    table.set("lifetime", &mut emitter.lifetime, values::range)?;
    table.set("speed", &mut emitter.speed, values::range)?;
    table.set("direction", &mut emitter.direction, values::angles)?;
    table.set("elevation", &mut emitter.elevation, values::angles)?;
    table.set("outward", &mut emitter.outward, Node::truth)?;
    table.set("inherit_velocity", &mut emitter.inherit_velocity, Node::number)?;
    table.set("size", &mut emitter.size, values::range)?;
    table.set("rotation", &mut emitter.rotation, values::angles)?;
    table.set("spin", &mut emitter.spin, values::angles)?;
    table.set("spin_acceleration", &mut emitter.spin_acceleration, values::angle)?;
    table.set("color", &mut emitter.palette, |node| node.one_or_many(values::color))?;
    table.set("alpha", &mut emitter.alpha, values::range)
}

#[inline]
fn life(table: &Table, emitter: &mut Emitter) -> Read<()> {
    table.set("fade_in", &mut emitter.fade_in, Node::number)?;
    table.set("fade_out", &mut emitter.fade_out, Node::number)?;
    table.set("size_over_life", &mut emitter.size_over_life, values::curve)?;
    table.set("alpha_over_life", &mut emitter.alpha_over_life, values::curve)?;
    table.set("speed_over_life", &mut emitter.speed_over_life, values::curve)?;
    table.set("spin_over_life", &mut emitter.spin_over_life, values::curve)?;
    table.set("rotation_over_life", &mut emitter.rotation_over_life, values::angle_curve)?;
    table.set("color_over_life", &mut emitter.color_over_life, values::gradient)?;
    table.set("overshoot_colors", &mut emitter.overshoot_colors, Node::truth)?;
    table.set("forces", &mut emitter.forces, forces::forces)?;
    table.set("weave", &mut emitter.weave, weave)?;
    table.set("collision", &mut emitter.collision, collision)?;
    table.set("trail", &mut emitter.trail, trail)?;
    table.set("spawn", &mut emitter.sub_emitters, |node| node.one_or_many(spawn))
}

#[inline]
fn drawing(table: &Table, emitter: &mut Emitter) -> Read<()> {
    let looks = [
        ("disc", Look::Disc),
        ("glow", Look::Glow),
        ("quad", Look::Quad),
        ("hidden", Look::Hidden),
    ];
    let blends = [
        ("normal", Blend::Normal),
        ("additive", Blend::Additive),
        ("multiply", Blend::Multiply),
        ("screen", Blend::Screen),
    ];
    let sorts = [
        ("none", Sort::None),
        ("y", Sort::Y),
        ("depth", Sort::Depth),
        ("oldest", Sort::Oldest),
        ("youngest", Sort::Youngest),
    ];
    let aligns = [("none", Align::None), ("launch", Align::Launch), ("velocity", Align::Velocity)];
    table.only_if("look", table.get("sprite").is_none(), "an emitter with no `sprite`")?;
    table.set("look", &mut emitter.look, |node| node.choice(&looks))?;
    table.set("sprite", &mut emitter.look, |node| {
        node.one_or_many(sprite::sprite).map(Look::Sprites)
    })?;
    table.only_if(
        "sprites_in_turn",
        table.get("sprite").is_some(),
        "an emitter with a `sprite`",
    )?;
    table.set("sprites_in_turn", &mut emitter.sprites_in_turn, Node::truth)?;
    table.set("blend", &mut emitter.blend, |node| node.choice(&blends))?;
    table.set("sort", &mut emitter.sort, |node| node.choice(&sorts))?;
    table.set("align", &mut emitter.align, |node| node.choice(&aligns))?;
    table.set("aspect", &mut emitter.aspect, Node::number)?;
    table.set("stretch", &mut emitter.stretch, Node::number)?;
    table.set("tumble", &mut emitter.tumble, values::angles)
}

#[inline]
fn burst(node: Node) -> Read<Burst> {
    if !node.is_table() {
        return Ok(Burst { count: values::count(node)?, ..Burst::new(0) });
    }
    let table = node.table(keys::BURST)?;
    let mut burst = Burst { count: values::count(table.need("count")?)?, ..Burst::new(0) };
    table.set("at", &mut burst.at, Node::number)?;
    table.set("every", &mut burst.every, Node::number)?;
    table.set("times", &mut burst.times, Node::whole)?;
    table.set("spacing", &mut burst.spacing, values::angle)?;
    Ok(burst)
}

#[inline]
fn shape(node: Node) -> Read<EmitterShape> {
    if !node.is_table() {
        let point = node.choice(&[("point", EmitterShape::point())]);
        return point.map_err(|_| node.mismatch("\"point\" or a table such as { circle = 20 }"));
    }
    let table = node.table(keys::SHAPE)?;
    let (kind, value) = table.one_of(keys::SHAPE_ONE_OF)?;
    table.only_if("length", kind == "cone", "a cone")?;
    Ok(match kind {
        "circle" => EmitterShape::circle(value.number()?),
        "ring" => EmitterShape::ring(values::range(value)?),
        "sphere" => EmitterShape::sphere(values::range(value)?),
        "rect" => value.numbers("[width, height]").map(|[w, h]| EmitterShape::rect(w, h))?,
        "box" => value
            .numbers("[width, height, depth]")
            .map(|[w, h, d]| EmitterShape::cuboid(w, h, d))?,
        "line" => EmitterShape::line(value.list(values::vec3)?),
        "lines" => EmitterShape::lines(value.list(|line| line.list(values::vec3))?),
        _ => EmitterShape::cone(
            values::angle(value)?,
            table.read("length", Node::number)?.unwrap_or(0.0),
        ),
    })
}

#[inline]
fn weave(node: Node) -> Read<Weave> {
    let table = node.table(keys::WEAVE)?;
    Ok(Weave {
        length: table.need("length")?.number()?,
        offset: values::curve(table.need("offset")?)?,
    })
}

#[inline]
fn collision(node: Node) -> Read<Collision> {
    let table = node.table(keys::COLLISION)?;
    let mut collision = Collision::bounce(0.0);
    table.set("bounce", &mut collision.bounce, Node::number)?;
    table.set("friction", &mut collision.friction, Node::number)?;
    table.set("die", &mut collision.die, Node::truth)?;
    table.set("radius", &mut collision.radius, Node::number)?;
    Ok(collision)
}

#[inline]
fn trail(node: Node) -> Read<Trail> {
    if !node.is_table() {
        return node.number().map(Trail::new);
    }
    let table = node.table(keys::TRAIL)?;
    let mut trail = Trail::new(table.need("length")?.number()?);
    table.set("width", &mut trail.width, values::curve)?;
    table.set("color", &mut trail.color, values::gradient)?;
    Ok(trail)
}

#[inline]
fn spawn(node: Node) -> Read<SubEmitter> {
    let table = node.table(keys::SPAWN)?;
    let trigger = match table.one_of(keys::SPAWN_ONE_OF)? {
        ("rate", rate) => Trigger::Life(rate.number()?),
        (_, on) => on.choice(&[
            ("birth", Trigger::Birth),
            ("death", Trigger::Death),
            ("collision", Trigger::Collision),
        ])?,
    };
    let mut sub = SubEmitter::on(trigger, table.need("emitter")?.text()?, 1.0.into());
    table.set("count", &mut sub.count, values::count)?;
    table.set("chance", &mut sub.chance, Node::number)?;
    table.set("inherit_velocity", &mut sub.inherit_velocity, Node::number)?;
    table.set("inherit_color", &mut sub.inherit_color, Node::truth)?;
    Ok(sub)
}
