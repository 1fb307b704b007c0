//! Reads JSON into a type that has grown since it was written.
//!
//! Only a type's own `Deserialize` knows which fields it cannot do without, and it says so by
//! failing. So the value is read again after each such failure, with that field supplied.

use serde_core::de::value::{MapAccessDeserializer, MapDeserializer, SeqDeserializer};
use serde_core::de::{self, DeserializeOwned, Deserializer, Expected, IntoDeserializer, Visitor};
use serde_json::value::RawValue;
use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;

/// As in `serde_json`. It also ends the search for a zero of a recursive type.
const MAX_DEPTH: u32 = 128;

/// How much of a stored value a reading took in, from the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fit {
    Unread,
    /// An object lacked one field and had another to spare, as after a renaming.
    Mismatched,
    /// A field was passed over.
    Spare,
    Whole,
}

/// A missing field comes from the same place in `defaults`, or else is its type's zero.
pub(super) fn read<T: DeserializeOwned>(json: &str, defaults: Option<&str>) -> Option<(T, Fit)> {
    let search = Search { needed: RefCell::default(), fit: Fit::Whole.into(), spare: 0.into() };
    loop {
        search.fit.set(Fit::Whole);
        let value = Value { json: Some(json.trim()), defaults, search: &search, depth: 0 };
        match T::deserialize(value) {
            Ok(value) => return Some((value, search.fit.get())),
            Err(Failure::Again) => {}
            Err(_) => return None,
        }
    }
}

struct Search {
    /// The fields that must be supplied, by the name of their struct.
    needed: RefCell<BTreeMap<String, Vec<&'static str>>>,
    fit: Cell<Fit>,
    /// How many fields of the object that is being read have been passed over.
    spare: Cell<usize>,
}

#[derive(Debug, thiserror::Error)]
#[error("{self:?}")]
enum Failure {
    Missing(&'static str),
    /// One more needed field is known.
    Again,
    Unreadable,
}

impl de::Error for Failure {
    fn custom<T>(_: T) -> Self {
        Self::Unreadable
    }

    fn missing_field(field: &'static str) -> Self {
        Self::Missing(field)
    }
}

impl From<serde_json::Error> for Failure {
    fn from(_: serde_json::Error) -> Self {
        Self::Unreadable
    }
}

type Result<T> = std::result::Result<T, Failure>;

fn parser(json: &str) -> serde_json::Deserializer<serde_json::de::StrRead<'_>> {
    serde_json::Deserializer::from_str(json)
}

fn members(json: &str) -> Result<BTreeMap<String, &RawValue>> {
    Ok(serde_json::from_str(json)?)
}

#[derive(Clone, Copy)]
struct Value<'de> {
    /// With none, it is the zero of whatever type is asked for.
    json: Option<&'de str>,
    defaults: Option<&'de str>,
    search: &'de Search,
    depth: u32,
}

impl<'de> Value<'de> {
    fn inner(self, json: Option<&'de str>, defaults: Option<&'de str>) -> Self {
        Self { json: json.or(defaults), defaults, depth: self.depth + 1, ..self }
    }

    fn text(self, zero: &'static str) -> Result<&'de str> {
        (self.depth < MAX_DEPTH).then(|| self.json.unwrap_or(zero)).ok_or(Failure::Unreadable)
    }

    fn object<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        let stored = members(self.text("{}")?)?;
        let defaults = self.defaults.and_then(|json| members(json).ok()).unwrap_or_default();
        // The variants of an enum share the first part, and structs of one name the second.
        let name = format!("{} {}", std::any::type_name::<V>(), &visitor as &dyn Expected);
        let mut added = self.search.needed.borrow().get(&name).cloned().unwrap_or_default();
        added.retain(|field| !stored.contains_key(*field));
        let fields = (stored.iter().map(|(key, json)| (&**key, Some(json.get()))))
            .chain(added.iter().map(|field| (*field, None)))
            .map(|(key, json)| (Key(key), self.inner(json, defaults.get(key).map(|it| it.get()))));

        let outer_spare = self.search.spare.replace(0);
        let value = visitor.visit_map(MapDeserializer::new(fields));
        let spare = self.search.spare.replace(outer_spare);
        if let Err(Failure::Missing(field)) = value {
            let mut needed = self.search.needed.borrow_mut();
            let needed = needed.entry(name).or_default();
            let is_new = !needed.contains(&field);
            needed.push(field);
            return Err(if is_new { Failure::Again } else { Failure::Unreadable });
        }
        let fit = match (spare, added.len()) {
            (0, _) => Fit::Whole,
            (_, 0) => Fit::Spare,
            // With no field in common, it is another type and not an earlier form of this one.
            _ if spare == stored.len() && self.depth == 0 => return Err(Failure::Unreadable),
            _ => Fit::Mismatched,
        };
        self.search.fit.set(self.search.fit.get().min(fit));
        value
    }

    /// An array or a tuple is made up to `length`.
    fn array<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value> {
        let items = |json| serde_json::from_str::<Vec<&RawValue>>(json);
        let stored = items(self.text("[]")?)?;
        let defaults = self.defaults.and_then(|json| items(json).ok()).unwrap_or_default();
        let at = |items: &[&'de RawValue], index: usize| items.get(index).map(|item| item.get());
        let values = (0..stored.len().max(length))
            .map(|index| self.inner(at(&stored, index), at(&defaults, index)));
        SeqDeserializer::new(values).deserialize_any(visitor)
    }
}

macro_rules! leaves {
    ($($zero:literal: $($method:ident)*;)*) => {$($(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
            Ok(parser(self.text($zero)?).$method(visitor)?)
        }
    )*)*};
}

impl<'de> Deserializer<'de> for Value<'de> {
    type Error = Failure;

    leaves! {
        "0": deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64 deserialize_i128
            deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64 deserialize_u128
            deserialize_f32 deserialize_f64;
        "false": deserialize_bool;
        r#""\u0000""#: deserialize_char;
        r#""""#: deserialize_str deserialize_string deserialize_bytes deserialize_byte_buf
            deserialize_identifier;
        "null": deserialize_unit deserialize_any;
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.search.spare.set(self.search.spare.get() + 1);
        visitor.visit_unit()
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        if self.text("null")? == "null" { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_unit_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value> {
        self.deserialize_unit(visitor)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value> {
        self.text("")?;
        visitor.visit_newtype_struct(self.inner(self.json, self.defaults))
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.array(0, visitor)
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value> {
        self.array(length, visitor)
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        _: &str,
        length: usize,
        visitor: V,
    ) -> Result<V::Value> {
        self.array(length, visitor)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        self.object(visitor)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        _: &[&str],
        visitor: V,
    ) -> Result<V::Value> {
        self.object(visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        name: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value> {
        let stored = match self.text("{}")? {
            json if json.starts_with('{') => members(json)?,
            json => return Ok(parser(json).deserialize_enum(name, variants, visitor)?),
        };
        let (variant, json) = match (stored.first_key_value(), self.json, variants) {
            (Some((variant, json)), ..) if stored.len() == 1 => (&**variant, Some(json.get())),
            (_, None, [first, ..]) => (*first, None),
            _ => return Err(Failure::Unreadable),
        };
        let default =
            self.defaults.and_then(|json| Some(members(json).ok()?.remove(variant)?.get()));
        let only = std::iter::once((Key(variant), self.inner(json, default)));
        visitor.visit_enum(MapAccessDeserializer::new(MapDeserializer::new(only)))
    }
}

impl<'de> IntoDeserializer<'de, Failure> for Value<'de> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

/// JSON writes a map's numbers and booleans as text.
struct Key<'a>(&'a str);

macro_rules! unquoted {
    ($($method:ident)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
            let mut parser = serde_json::Deserializer::from_reader(self.0.as_bytes());
            let value = parser.$method(visitor)?;
            Ok(parser.end().map(|()| value)?)
        }
    )*};
}

impl<'de> Deserializer<'de> for Key<'_> {
    type Error = Failure;

    unquoted! {
        deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64 deserialize_i128
        deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64 deserialize_u128
        deserialize_f32 deserialize_f64 deserialize_bool
    }

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_str(self.0)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        _: &[&str],
        visitor: V,
    ) -> Result<V::Value> {
        visitor.visit_enum(self.0.into_deserializer())
    }

    serde_core::forward_to_deserialize_any! {
        char str string bytes byte_buf option unit unit_struct seq tuple tuple_struct map struct
        identifier ignored_any
    }
}

impl<'de> IntoDeserializer<'de, Failure> for Key<'_> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}
