//! The values that a designer attaches to things: Tiled's custom properties and LDtk's fields.

use crate::Tile;
use emberloop_core::{Color, StateHash, Vec2};
use std::collections::BTreeMap;
use std::sync::Arc;

/// The value of a property or a field.
#[derive(Clone, Debug, PartialEq, StateHash)]
#[non_exhaustive]
pub enum Property {
    /// One that was left empty.
    Empty,
    /// True or false.
    Bool(bool),
    /// A whole number.
    Int(i64),
    /// Any number.
    Float(f64),
    /// Text, or the name of an enum's value.
    Text(String),
    /// A colour.
    Color(Color),
    /// A file, by the path to give to `load`.
    File(String),
    /// The [`id`](crate::MapObject::id) of an object or entity.
    Object(String),
    /// The middle of a cell, in pixels.
    Point(Vec2),
    /// A tile, or the top left one of several.
    Tile(Tile),
    /// A list.
    List(Vec<Property>),
    /// The members of a class that have been set.
    Class(Properties),
}

/// Properties by name. An object has those of its template and its tile too, and a layer those of
/// its groups. Each getter gives `None` if there is no such property, or it is of another type.
#[derive(Clone, Debug, Default, PartialEq, StateHash)]
pub struct Properties {
    /// Its own first, and then those that it inherits, which are shared and not copied.
    tables: Vec<Arc<BTreeMap<String, Property>>>,
}

pub(crate) static NO_PROPERTIES: Properties = Properties { tables: Vec::new() };

impl Properties {
    /// A property of any type.
    pub fn get(&self, name: &str) -> Option<&Property> {
        self.tables.iter().find_map(|table| table.get(name))
    }

    /// Every property, in the order of their names.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Property)> {
        let all = self.tables.iter().rev().flat_map(|table| table.iter());
        let mut merged = BTreeMap::new();
        merged.extend(all.map(|(name, value)| (name.as_str(), value)));
        merged.into_iter()
    }

    /// Whether a property is there and true.
    pub fn is(&self, name: &str) -> bool {
        self.get(name) == Some(&Property::Bool(true))
    }

    /// A whole number.
    pub fn int(&self, name: &str) -> Option<i64> {
        match *self.get(name)? {
            Property::Int(number) => Some(number),
            Property::Float(number) if number.fract() == 0.0 => Some(number as i64),
            _ => None,
        }
    }

    /// A number, whole or not.
    pub fn float(&self, name: &str) -> Option<f32> {
        self.get(name)?.number()
    }

    /// Text, the name of an enum's value, the path of a file, or the id of an object.
    pub fn text(&self, name: &str) -> Option<&str> {
        match self.get(name)? {
            Property::Text(text) | Property::File(text) | Property::Object(text) => Some(text),
            _ => None,
        }
    }

    /// A colour.
    pub fn color(&self, name: &str) -> Option<Color> {
        match self.get(name)? {
            Property::Color(color) => Some(*color),
            // In JSON, the members of a class do not say their types.
            Property::Text(text) if text.starts_with('#') => parse_color(text),
            _ => None,
        }
    }

    /// The points of a list of them, or the one point, in pixels.
    pub fn points(&self, name: &str) -> Vec<Vec2> {
        let values = match self.get(name) {
            Some(Property::List(list)) => list,
            one => one.map_or(&[][..], std::slice::from_ref),
        };
        let point =
            |value: &Property| if let Property::Point(at) = value { Some(*at) } else { None };
        values.iter().filter_map(point).collect()
    }

    pub(crate) fn inheriting(mut self, parent: &Self) -> Self {
        self.tables.extend_from_slice(&parent.tables);
        self
    }

    /// A property that the engine obeys, as it is spelt in any of the usual letter cases.
    fn convention(&self, spellings: &[&str]) -> Option<&Property> {
        self.tables.iter().find_map(|table| spellings.iter().find_map(|name| table.get(*name)))
    }

    fn flag(&self, spellings: &[&str]) -> Option<bool> {
        match self.convention(spellings)? {
            Property::Bool(flag) => Some(*flag),
            // Before version 0.16, Tiled had only text.
            Property::Text(text) => text.parse().ok(),
            _ => None,
        }
    }

    pub(crate) fn solid(&self) -> Option<bool> {
        self.flag(&["solid", "Solid", "collides", "Collides"])
    }

    pub(crate) fn one_way(&self) -> bool {
        self.flag(&["one_way", "oneway", "oneWay", "OneWay", "One_way"]) == Some(true)
    }

    pub(crate) fn y_sort(&self) -> bool {
        self.flag(&["y_sort", "ysort", "ySort", "YSort"]) == Some(true)
    }

    pub(crate) fn sort_offset(&self) -> f32 {
        self.convention(&["sort_offset", "sortOffset", "SortOffset"])
            .and_then(Property::number)
            .unwrap_or(0.0)
    }
}

/// Both editors put any alpha first.
pub(crate) fn parse_color(text: &str) -> Option<Color> {
    let digits = text.trim().trim_start_matches('#');
    let [a, r, g, b] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    match digits.len() {
        6 => Some(Color::rgba8(r, g, b, 255)),
        8 => Some(Color::rgba8(r, g, b, a)),
        _ => None,
    }
}

impl Property {
    fn number(&self) -> Option<f32> {
        match *self {
            Self::Int(number) => Some(number as f32),
            Self::Float(number) => Some(number as f32),
            _ => None,
        }
    }
}

impl FromIterator<(String, Property)> for Properties {
    fn from_iter<I: IntoIterator<Item = (String, Property)>>(entries: I) -> Self {
        let table = BTreeMap::from_iter(entries);
        Self { tables: Vec::from_iter((!table.is_empty()).then(|| Arc::new(table))) }
    }
}
