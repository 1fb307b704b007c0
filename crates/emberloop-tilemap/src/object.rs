//! What a designer places freely: Tiled's objects and LDtk's entities.

use crate::grid::enclosing;
use crate::picture::Picture;
use crate::tileset::Placement;
use crate::{Collider, Outline, Properties, Tile, Tileset};
use emberloop_canvas::{Font, TextAlign};
use emberloop_core::{Color, Rect, StateHash, Transform, Vec2, vec2};
use emberloop_shape::Shape;
use emberloop_sprite::{Anchor, Sprite, SpriteFrame};
use std::sync::Arc;

/// The form of a [`MapObject`].
#[derive(Clone, Debug, Default, PartialEq, StateHash)]
#[non_exhaustive]
pub enum ObjectShape {
    /// A rectangle. Tiles and entities are rectangles too.
    #[default]
    Rect,
    /// An ellipse.
    Ellipse,
    /// A rectangle with half circles for ends.
    Capsule,
    /// A point.
    Point,
    /// A closed outline, in pixels from the object's position, before its rotation.
    Polygon(Vec<Vec2>),
    /// An open line, in the same terms.
    Polyline(Vec<Vec2>),
    /// A rectangle with this text in it.
    Text(String),
}

/// An object of a Tiled map, or an entity of an LDtk level. Its positions are in the map's pixels,
/// whatever the map's layout. On an isometric or oblique map, a drawn shape is a polygon.
#[derive(Clone, Debug, Default, StateHash)]
#[non_exhaustive]
pub struct MapObject {
    /// What other objects' properties refer to it by: Tiled's number, or LDtk's `iid`.
    pub id: String,
    /// Its name in Tiled.
    pub name: String,
    /// Its class or type in Tiled, or else its tile's; the identifier of an entity.
    pub class: String,
    /// An entity's tags.
    pub tags: Vec<String>,
    /// The point that the editor places it by, and that it turns about. See also
    /// [`center`](Self::center).
    pub position: Vec2,
    /// Its width and height, before its rotation.
    pub size: Vec2,
    /// How it is turned, in radians clockwise.
    pub rotation: f32,
    /// Its form.
    pub shape: ObjectShape,
    /// The tile that it shows, if any.
    pub tile: Tile,
    /// Whether it is shown in the editor.
    pub visible: bool,
    /// Its opacity from 0 to 1, apart from its layer's.
    pub opacity: f32,
    /// Its properties or fields.
    pub properties: Properties,
    /// From its position to its top left corner, before its rotation.
    pub(crate) corner: Vec2,
    #[state_hash(skip)]
    pub(crate) art: Option<Art>,
}

#[derive(Clone, Debug)]
pub(crate) enum Art {
    Tile {
        tileset: Arc<Tileset>,
        index: u32,
        is_hexagonal: bool,
    },
    /// An entity's picture, which only the editor draws.
    Icon {
        picture: Picture,
        part: Rect,
        fit: emberloop_sprite::Fit,
    },
    Text(Box<TextStyle>),
}

#[derive(Clone, Debug)]
pub(crate) struct TextStyle {
    pub font: Font,
    pub color: Color,
    pub align: TextAlign,
    /// 0 for the top, and 1 for the bottom.
    pub height: f32,
    pub wraps: bool,
}

impl MapObject {
    /// Whether this is its class or its name.
    pub fn is(&self, class_or_name: &str) -> bool {
        self.class == class_or_name || self.name == class_or_name
    }

    /// Its middle.
    pub fn center(&self) -> Vec2 {
        self.transform().apply(self.local_center())
    }

    /// The upright rectangle round it.
    pub fn bounds(&self) -> Rect {
        let local = self.placement().map_or(self.frame(), |placement| placement.bounds());
        self.transform().apply_to_rect(local)
    }

    /// The points of its line or outline: a route to follow, or an area.
    pub fn points(&self) -> Vec<Vec2> {
        let (transform, frame) = (self.transform(), self.frame());
        let local = match &self.shape {
            ObjectShape::Point => vec![Vec2::ZERO],
            ObjectShape::Polygon(points) | ObjectShape::Polyline(points) => points.clone(),
            ObjectShape::Ellipse => {
                let unit = Shape::circle(8.0).outline(Transform::scale(self.size / 16.0));
                unit.into_iter().map(|point| point + frame.center()).collect()
            }
            ObjectShape::Capsule => Shape::capsule(self.size.x, self.size.y)
                .outline(Transform::translation(frame.center())),
            ObjectShape::Rect | ObjectShape::Text(_) => frame.corners().into(),
        };
        local.into_iter().map(|point| transform.apply(point)).collect()
    }

    /// Its form about its [`center`](Self::center), before its rotation, for a body or an overlap.
    /// A tile with one collision shape has that, and a point has none.
    pub fn to_shape(&self) -> Option<Shape> {
        let (Vec2 { x, y }, center) = (self.size, self.local_center());
        let of_tile = self.collider().zip(self.placement()).and_then(|(collider, placement)| {
            let [Outline { points, is_closed: true, .. }] = &collider.outlines[..] else {
                return None;
            };
            let shape = Shape::polygon(points.iter().map(|&share| placement.at(share) - center));
            shape.check().is_ok().then_some(shape)
        });
        let shape = match &self.shape {
            ObjectShape::Point => return None,
            ObjectShape::Rect | ObjectShape::Text(_) => {
                of_tile.unwrap_or_else(|| Shape::rect(x, y))
            }
            ObjectShape::Capsule => Shape::capsule(x, y),
            ObjectShape::Ellipse if x == y => Shape::circle(x / 2.0),
            ObjectShape::Ellipse => {
                Shape::polygon(Shape::circle(8.0).outline(Transform::scale(self.size / 16.0)))
            }
            ObjectShape::Polygon(points) => Shape::polygon(points.iter().map(|&at| at - center)),
            ObjectShape::Polyline(points) => Shape::chain(points.iter().map(|&at| at - center)),
        };
        shape.check().is_ok().then_some(shape)
    }

    /// Its tile or icon about its [`center`](Self::center), sized, flipped and animated as in the
    /// editor.
    pub fn to_sprite(&self) -> Option<Sprite> {
        let (sprite, size) = match self.art.as_ref()? {
            Art::Tile { tileset, index, .. } => {
                let Placement { across, down, .. } = self.placement()?;
                (tileset.sprite(*index)?, 2.0 * vec2(across.length(), down.length()))
            }
            Art::Icon { picture, part, fit } => {
                (Sprite::new(SpriteFrame::from(picture.image()?).part(*part)).fit(*fit), self.size)
            }
            Art::Text(_) => return None,
        };
        let mut sprite = sprite.anchor(Anchor::CENTER).size(size.x, size.y);
        (sprite.flip_x, sprite.flip_y) = (self.tile.is_flipped_x(), self.tile.is_flipped_y());
        Some(sprite)
    }

    /// From its own coordinates to the map's.
    pub(crate) fn transform(&self) -> Transform {
        Transform::translation(self.position) * Transform::rotation(self.rotation)
    }

    pub(crate) fn frame(&self) -> Rect {
        Rect::new(self.corner.x, self.corner.y, self.size.x, self.size.y)
    }

    /// Its tile's collision shapes.
    pub(crate) fn collider(&self) -> Option<&Collider> {
        let Art::Tile { tileset, index, .. } = self.art.as_ref()? else { return None };
        tileset.tiles.get(index)?.collider.as_ref()
    }

    /// Where its tile is, in its own coordinates.
    pub(crate) fn placement(&self) -> Option<Placement> {
        let Art::Tile { tileset, index, is_hexagonal } = self.art.as_ref()? else { return None };
        Some(tileset.place(*index, self.tile, self.frame(), *is_hexagonal))
    }

    /// A shape with points also gives it their size.
    pub(crate) fn set_shape(&mut self, shape: ObjectShape) {
        if let ObjectShape::Polygon(points) | ObjectShape::Polyline(points) = &shape {
            let bounds = enclosing(points.iter().copied());
            (self.corner, self.size) = (bounds.position(), bounds.size());
        }
        self.shape = shape;
    }

    fn local_center(&self) -> Vec2 {
        self.placement().map_or(self.frame().center(), |placement| placement.center)
    }
}
