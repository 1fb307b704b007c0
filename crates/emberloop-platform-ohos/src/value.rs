//! The values that ArkTS passes, with errors that say which type was wanted.

use napi_ohos::bindgen_prelude::{FromNapiValue, JsObjectValue, Object, Unknown, Utf16String};
use napi_ohos::{JsValue, ValueType, sys};
use std::ffi::CStr;

/// The result of a call, or the message to throw.
pub type Outcome<T> = Result<T, String>;

/// An ArkTS value, within the call that it was passed to. Reading it as another type is an error.
#[derive(Clone, Copy)]
pub struct Value<'a>(
    /// An argument that was not given has none.
    pub(crate) Option<Unknown<'a>>,
);

impl Value<'_> {
    /// As a string.
    pub fn text(self) -> Outcome<String> {
        // napi-ohos makes a `String` of the system's UTF-8 unchecked, and that can be invalid.
        self.read(ValueType::String, "a string").map(|text: Utf16String| text.to_string())
    }

    /// As a number.
    pub fn number(self) -> Outcome<f64> {
        self.read(ValueType::Number, "a number")
    }

    /// As a boolean.
    pub fn flag(self) -> Outcome<bool> {
        self.read(ValueType::Boolean, "a boolean")
    }

    /// An object's property, unless it is absent, undefined or null.
    pub fn property(self, name: &CStr) -> Outcome<Option<Self>> {
        let object: Object = self.read(ValueType::Object, "an object")?;
        let value: Unknown = object.get_c_named_property_unchecked(name).map_err(explain)?;
        let kind = value.get_type().map_err(explain)?;
        Ok((!matches!(kind, ValueType::Undefined | ValueType::Null)).then_some(Self(Some(value))))
    }

    /// The engine and the handle, for the system's own functions.
    pub(crate) fn raw(self) -> Option<(sys::napi_env, sys::napi_value)> {
        self.0.map(|it| (it.value().env, it.raw()))
    }

    /// `name` is what the type is called in the error.
    pub(crate) fn read<T: FromNapiValue>(self, wanted: ValueType, name: &str) -> Outcome<T> {
        match self.0 {
            Some(value) if value.get_type().map_err(explain)? == wanted => {
                T::from_unknown(value).map_err(explain)
            }
            _ => Err(format!("{name} was expected")),
        }
    }
}

pub(crate) fn explain(error: napi_ohos::Error) -> String {
    format!("Node-API failed with {error}")
}
