//! Where particles are born, and which way they head.

use super::{MAX_VALUE, point, write_offset};
use crate::Read;
use crate::draft::{self, ImportedEffect, Range};
use crate::json::Node;

const MAX_POINTS: usize = 65_536;

#[derive(Default)]
pub(super) enum Spawn {
    #[default]
    Point,
    Rect {
        corner: [f64; 2],
        size: [f64; 2],
    },
    Ring {
        center: [f64; 2],
        radius: Range,
        turns: bool,
    },
    /// The points of each of its lines.
    Chain(Vec<Vec<[f64; 2]>>),
    /// Angles are in degrees.
    Burst {
        spacing: f64,
        start: f64,
        distance: f64,
    },
}

impl Spawn {
    pub fn rect(node: &Node) -> Read<Self> {
        Ok(Self::Rect {
            corner: point(node)?,
            size: [node.number_or("w", 0.0, MAX_VALUE)?, node.number_or("h", 0.0, MAX_VALUE)?],
        })
    }

    pub fn ring(node: &Node, [inner, outer]: [&str; 2], turns: bool) -> Read<Self> {
        let radius = |key| node.number_or(key, 0.0, MAX_VALUE).map(f64::abs);
        Ok(Self::Ring {
            center: point(node)?,
            radius: Range::new(radius(inner)?, radius(outer)?),
            turns,
        })
    }

    /// A list of points, or a list of such lists.
    pub fn chain(node: &Node) -> Read<Self> {
        let (items, mut lines, mut room) = (node.items(MAX_POINTS)?, Vec::new(), MAX_POINTS);
        let chains =
            if items.first().is_some_and(Node::is_list) { items } else { vec![node.clone()] };
        for chain in &chains {
            let line = chain.items(room)?.iter().map(point).collect::<Read<Vec<_>>>()?;
            room -= line.len();
            lines.push(line);
        }
        Ok(Self::Chain(lines))
    }

    pub fn spacing(&self) -> f64 {
        if let Self::Burst { spacing, .. } = self { *spacing } else { 0.0 }
    }

    pub fn write(&self, [x, y]: [f64; 2], heading: Range, effect: &mut ImportedEffect) {
        let (mut offset, mut direction) = ([0.0; 2], Some(heading));
        match self {
            Self::Point => {}
            Self::Rect { corner, size } => {
                offset = [corner[0] + size[0] / 2.0, corner[1] + size[1] / 2.0];
                effect.set("shape", format!("{{ rect = {} }}", draft::point(size.map(f64::abs))));
            }
            Self::Ring { center, radius, turns } => {
                offset = *center;
                effect.set("shape", format!("{{ ring = {radius} }}"));
                effect.set("dense_center", true);
                effect.set("outward", turns);
            }
            Self::Chain(lines) => {
                let points = |line: &Vec<_>| draft::list(line.iter().copied().map(draft::point));
                match &lines[..] {
                    _ if lines.iter().all(|line| line.len() < 2) => {
                        offset = lines.iter().flatten().next().copied().unwrap_or_default()
                    }
                    [only] => effect.set("shape", format!("{{ line = {} }}", points(only))),
                    all => effect.set(
                        "shape",
                        format!("{{ lines = {} }}", draft::list(all.iter().map(points))),
                    ),
                }
            }
            Self::Burst { spacing, start, distance } => {
                if *distance != 0.0 {
                    effect.set("shape", format!("{{ ring = {} }}", Range::exactly(distance.abs())));
                    effect.set("outward", true);
                }
                direction = if *spacing != 0.0 {
                    Some(heading.plus(*start))
                } else {
                    direction.filter(|_| *distance != 0.0)
                };
            }
        }
        write_offset([x + offset[0], y + offset[1]], effect);
        direction.into_iter().for_each(|direction| effect.set("direction", direction));
    }
}
