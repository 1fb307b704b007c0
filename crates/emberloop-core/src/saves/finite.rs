//! Finds the floats that JSON cannot hold. `serde_json` writes each as `null` and says nothing, and
//! the value around it can then never be read back.

use serde_core::ser::{self, Error as _, Serialize, Serializer};
use serde_json::{Error, Result};

/// The JSON of `value`, unless it has a NaN or an infinity anywhere.
pub(super) fn to_json(value: &impl Serialize) -> Result<String> {
    let json = serde_json::to_string(value)?;
    if json.contains("null") {
        value.serialize(Search)?;
    }
    Ok(json)
}

struct Search;

macro_rules! pass {
    ($($method:ident($($argument:ty),*)),*) => {$(
        fn $method(self, $(_: $argument),*) -> Result<()> {
            Ok(())
        }
    )*};
}

macro_rules! look_inside {
    ($($method:ident($($argument:ty),*)),*) => {$(
        fn $method<T: Serialize + ?Sized>(self, $(_: $argument,)* value: &T) -> Result<()> {
            value.serialize(self)
        }
    )*};
}

macro_rules! open {
    ($($method:ident($($argument:ty),*)),*) => {$(
        fn $method(self, $(_: $argument),*) -> Result<Self> {
            Ok(self)
        }
    )*};
}

type Name = &'static str;

impl Serializer for Search {
    type Ok = ();
    type Error = Error;
    type SerializeSeq = Self;
    type SerializeTuple = Self;
    type SerializeTupleStruct = Self;
    type SerializeTupleVariant = Self;
    type SerializeMap = Self;
    type SerializeStruct = Self;
    type SerializeStructVariant = Self;

    fn serialize_f32(self, number: f32) -> Result<()> {
        self.serialize_f64(number.into())
    }

    fn serialize_f64(self, number: f64) -> Result<()> {
        if number.is_finite() {
            Ok(())
        } else {
            Err(Error::custom(format!("JSON has no {number}")))
        }
    }

    pass! {
        serialize_bool(bool), serialize_char(char), serialize_str(&str), serialize_bytes(&[u8]),
        serialize_i8(i8), serialize_i16(i16), serialize_i32(i32), serialize_i64(i64),
        serialize_u8(u8), serialize_u16(u16), serialize_u32(u32), serialize_u64(u64),
        serialize_i128(i128), serialize_u128(u128), serialize_none(), serialize_unit(),
        serialize_unit_struct(Name), serialize_unit_variant(Name, u32, Name)
    }

    look_inside! {
        serialize_some(), serialize_newtype_struct(Name), serialize_newtype_variant(Name, u32, Name)
    }

    open! {
        serialize_seq(Option<usize>), serialize_map(Option<usize>), serialize_tuple(usize),
        serialize_tuple_struct(Name, usize), serialize_tuple_variant(Name, u32, Name, usize),
        serialize_struct(Name, usize), serialize_struct_variant(Name, u32, Name, usize)
    }
}

macro_rules! look_at_each {
    ($($kind:ident { $($method:ident($($argument:ty)?)),* }),*) => {$(
        impl ser::$kind for Search {
            type Ok = ();
            type Error = Error;

            $(fn $method<T: Serialize + ?Sized>(&mut self, $(_: $argument,)? value: &T) -> Result<()> {
                value.serialize(Self)
            })*

            fn end(self) -> Result<()> {
                Ok(())
            }
        }
    )*};
}

look_at_each! {
    SerializeSeq { serialize_element() },
    SerializeTuple { serialize_element() },
    SerializeTupleStruct { serialize_field() },
    SerializeTupleVariant { serialize_field() },
    SerializeMap { serialize_key(), serialize_value() },
    SerializeStruct { serialize_field(Name) },
    SerializeStructVariant { serialize_field(Name) }
}
