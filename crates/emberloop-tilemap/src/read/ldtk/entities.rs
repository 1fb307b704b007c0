//! Entities, and the fields that they and levels have.

use super::Reader;
use super::definitions::Sheet;
use crate::object::Art;
use crate::properties::parse_color;
use crate::read::Read;
use crate::read::node::{Json, Node};
use crate::{MapObject, Properties, Property, TileGrid};
use emberloop_core::{Rect, Vec2};
use glam::IVec2;

impl Reader<'_, '_> {
    pub(super) fn entity(&self, node: &Node, grid: &TileGrid) -> Read<MapObject> {
        let size = Vec2::new(
            node.float("width", grid.cell_size.x)?,
            node.float("height", grid.cell_size.y)?,
        );
        let icon = node.child("__tile")?.map(|icon| self.icon(&icon)).transpose()?.flatten();
        let fit = self.definitions.fits.get(&node.string("defUid")).copied().unwrap_or_default();
        Ok(MapObject {
            id: node.word("iid").map_or_else(
                || format!("{}@{}", node.string("defUid"), node.string("px")),
                String::from,
            ),
            class: node.string("__identifier"),
            tags: node.parse("__tags")?,
            position: grid.origin + IVec2::from(node.parse::<[i32; 2]>("px")?).as_vec2(),
            size,
            corner: -Vec2::from(node.parse::<[f32; 2]>("__pivot")?)
                .clamp(Vec2::splat(-100.0), Vec2::splat(100.0))
                * size,
            tile: icon.map(|(sheet, part)| sheet.tile_at(part.position())).unwrap_or_default(),
            visible: true,
            opacity: 1.0,
            properties: self.fields(node, grid)?,
            art: icon.and_then(|(sheet, part)| {
                Some(Art::Icon { picture: sheet.tileset.sheet.clone()?, part, fit })
            }),
            ..MapObject::default()
        })
    }

    /// A rectangle of a tileset.
    fn icon(&self, node: &Node) -> Read<Option<(&Sheet, Rect)>> {
        let [x, y, width, height] = match node.has("srcRect") {
            true => node.parse("srcRect")?,
            false => [
                node.float("x", 0.0)?,
                node.float("y", 0.0)?,
                node.float("w", 0.0)?,
                node.float("h", 0.0)?,
            ],
        };
        Ok(self
            .definitions
            .sheets
            .get(&node.string("tilesetUid"))
            .map(|sheet| (sheet, Rect::new(x, y, width, height))))
    }

    /// A point's cell is on `grid`.
    pub(super) fn fields(&self, owner: &Node, grid: &TileGrid) -> Read<Properties> {
        let entry = |field: Read<Node>| {
            let field = field?;
            let kind = field.string("__type");
            let value = match (field.json("__value"), kind.strip_prefix("Array<")) {
                (None, _) => Property::Empty,
                (Some(list), Some(kind)) => {
                    let item = |item| self.value(item, kind.trim_end_matches('>'), grid);
                    Property::List(list.items()?.into_iter().map(item).collect::<Read<_>>()?)
                }
                (Some(value), None) => self.value(value, &kind, grid)?,
            };
            Ok((field.string("__identifier"), value))
        };
        owner.objects("fieldInstances")?.map(entry).collect()
    }

    fn value(&self, value: Json, kind: &str, grid: &TileGrid) -> Read<Property> {
        Ok(match kind {
            _ if value.raw == "null" => Property::Empty,
            "Int" => Property::Int(value.parse()?),
            "Float" => Property::Float(value.parse()?),
            "Bool" => Property::Bool(value.parse()?),
            "Color" => parse_color(&value.text()).map_or_else(
                || value.fail("a colour must be #RRGGBB"),
                |color| Ok(Property::Color(color)),
            )?,
            "FilePath" => Property::File(
                self.files.resolve("", &value.text()).unwrap_or_else(|_| value.text().into()),
            ),
            "Point" => Property::Point(
                grid.cell_center(value.node()?.vector(["cx", "cy"], 0.0)?.as_ivec2()),
            ),
            "EntityRef" if value.raw.starts_with('{') => {
                Property::Object(value.node()?.string("entityIid"))
            }
            "EntityRef" => Property::Object(value.text().into()),
            "Tile" if value.raw.starts_with('{') => {
                let icon = self.icon(&value.node()?)?;
                icon.map_or(Property::Empty, |(sheet, part)| {
                    Property::Tile(sheet.tile_at(part.position()))
                })
            }
            _ => Property::Text(value.text().into()),
        })
    }
}
