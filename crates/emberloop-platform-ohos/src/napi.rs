//! The few Node-API calls that are needed, each with its status checked.

use super::{c_text, checked, guarded, tolerate};
use ohos_sys::napi::*;
use std::ffi::{CStr, c_void};
use std::ptr::{null, null_mut};

/// The result of a call, or the message to throw.
pub type Outcome<T> = Result<T, String>;

/// Calls a function of Node-API, and gives what it writes to its last argument.
macro_rules! call {
    ($function:ident($($argument:expr),*) -> $empty:expr) => {{
        let mut result = $empty;
        call!($function($($argument,)* &raw mut result)).map(|()| result)
    }};
    ($function:ident($($argument:expr),*)) => {
        // SAFETY: an `Env` and its values exist only within a callback, on its thread, and every
        // pointer that is passed with them is to something that outlives the call.
        checked(stringify!($function), unsafe { $function($($argument),*) }.0 as i32)
    };
}

/// The engine that is calling us.
#[derive(Clone, Copy)]
pub(super) struct Env(pub napi_env);

impl Env {
    /// The first arguments of a call, which are undefined if it has too few, and the function's data.
    pub fn arguments<const N: usize>(
        self,
        info: napi_callback_info,
    ) -> Outcome<([napi_value; N], usize)> {
        let (mut count, mut values) = (N, [null_mut(); N]);
        let data = call!(napi_get_cb_info(self.0, info, &raw mut count, values.as_mut_ptr(), null_mut()) -> null_mut::<c_void>())?;
        Ok((values, data.addr()))
    }

    /// It lives as long as this borrow, which ends with the callback.
    pub fn value(&self, raw: napi_value) -> Value<'_> {
        Value { env: self, raw }
    }

    /// Gives `object` a method for each name, all of which call `method` with their place in the list.
    pub fn define(self, object: napi_value, names: &[&CStr], method: napi_callback) -> Outcome<()> {
        let properties = Vec::from_iter(names.iter().enumerate().map(|(index, name)| {
            napi_property_descriptor {
                utf8name: name.as_ptr(),
                name: null_mut(),
                method,
                getter: None,
                setter: None,
                value: null_mut(),
                attributes: napi_property_attributes::napi_default,
                data: std::ptr::without_provenance_mut(index),
            }
        }));
        call!(napi_define_properties(self.0, object, properties.len(), properties.as_ptr()))
    }

    pub fn throw(self, message: &str) {
        let text = c_text(message);
        tolerate(
            call!(napi_throw_error(self.0, null(), text.as_ptr()))
                .map_err(|cause| format!("{message}; {cause}")),
        );
    }

    fn new_text(self, text: &str) -> Outcome<napi_value> {
        call!(napi_create_string_utf8(self.0, text.as_ptr().cast(), text.len()) -> null_mut())
    }
}

/// An ArkTS value, within the call that it was passed to. Reading it as another type is an error.
#[derive(Clone, Copy)]
pub struct Value<'a> {
    pub(crate) env: &'a Env,
    pub(crate) raw: napi_value,
}

impl Value<'_> {
    /// As a string.
    pub fn text(self) -> Outcome<String> {
        self.require(napi_valuetype::napi_string, "a string")?;
        let length = call!(napi_get_value_string_utf8(self.env.0, self.raw, null_mut(), 0) -> 0)?;
        let mut bytes = vec![0u8; length + 1];
        let copied = call!(napi_get_value_string_utf8(self.env.0, self.raw, bytes.as_mut_ptr().cast(), bytes.len()) -> 0)?;
        Ok(String::from_utf8_lossy(&bytes[..copied.min(length)]).into_owned())
    }

    /// As a number.
    pub fn number(self) -> Outcome<f64> {
        self.require(napi_valuetype::napi_number, "a number")?;
        call!(napi_get_value_double(self.env.0, self.raw) -> 0.0)
    }

    /// As a boolean.
    pub fn flag(self) -> Outcome<bool> {
        self.require(napi_valuetype::napi_boolean, "a boolean")?;
        call!(napi_get_value_bool(self.env.0, self.raw) -> false)
    }

    /// An object's property, unless it is absent, undefined or null.
    pub fn property(self, name: &CStr) -> Outcome<Option<Self>> {
        self.require(napi_valuetype::napi_object, "an object")?;
        let raw =
            call!(napi_get_named_property(self.env.0, self.raw, name.as_ptr()) -> null_mut())?;
        let absent = [napi_valuetype::napi_undefined, napi_valuetype::napi_null];
        let value = Self { raw, ..self };
        Ok((!absent.contains(&value.type_of()?)).then_some(value))
    }

    /// The native pointer within an object, which is null if it has none.
    pub(crate) fn unwrap(self) -> Outcome<*mut c_void> {
        call!(napi_unwrap(self.env.0, self.raw) -> null_mut())
    }

    fn type_of(self) -> Outcome<napi_valuetype> {
        call!(napi_typeof(self.env.0, self.raw) -> napi_valuetype::napi_undefined)
    }

    /// `name` is what the type is called in the error.
    fn require(self, wanted: napi_valuetype, name: &str) -> Outcome<()> {
        if self.type_of()? == wanted { Ok(()) } else { Err(format!("{name} was expected")) }
    }
}

/// An ArkTS function of two strings, which any thread can have called on the UI thread.
pub struct Listener(napi_threadsafe_function);

// SAFETY: a thread-safe function is made to be called and released from any thread.
unsafe impl Send for Listener {}

type Event = (&'static str, String);

impl Listener {
    /// From a function.
    pub fn new(function: Value) -> Outcome<Self> {
        // The system takes any value, and fails only at each call.
        function.require(napi_valuetype::napi_function, "a function")?;
        let Value { env, raw: function } = function;
        let name = env.new_text("emberloop")?;
        // Its queue has no limit, so that a call never blocks.
        call!(napi_create_threadsafe_function(env.0, function, null_mut(), name, 0, 1, null_mut(), None, null_mut(), Some(deliver)) -> null_mut()).map(Self)
    }

    /// Has it called, without waiting.
    pub fn tell(&self, kind: &'static str, text: impl Into<String>) {
        let event = Box::into_raw(Box::<Event>::new((kind, text.into())));
        let mode = napi_threadsafe_function_call_mode::napi_tsfn_nonblocking;
        // SAFETY: the function has not been released.
        let status = unsafe { napi_call_threadsafe_function(self.0, event.cast(), mode) };
        tolerate(checked("napi_call_threadsafe_function", status.0 as i32));
        // A generic failure can come after the event has been queued, so that one is not ours to free.
        if ![napi_status::napi_ok, napi_status::napi_generic_failure].contains(&status) {
            // SAFETY: it was not queued, so it is still ours.
            drop(unsafe { Box::from_raw(event) });
        }
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        // What is queued is still delivered.
        tolerate(call!(napi_release_threadsafe_function(
            self.0,
            napi_threadsafe_function_release_mode::napi_tsfn_release
        )));
    }
}

/// The engine is null if it is closing, and the event then only has to be freed.
unsafe extern "C" fn deliver(
    engine: napi_env,
    function: napi_value,
    _: *mut c_void,
    event: *mut c_void,
) {
    // SAFETY: `tell` made it, and each is delivered once.
    let (env, (kind, text)) = (Env(engine), *unsafe { Box::from_raw(event.cast::<Event>()) });
    let call_it = || {
        let (this, arguments) = (
            call!(napi_get_undefined(engine) -> null_mut())?,
            [env.new_text(kind)?, env.new_text(&text)?],
        );
        call!(napi_call_function(engine, this, function, arguments.len(), arguments.as_ptr()) -> null_mut())
    };
    if !engine.is_null() {
        guarded(|| tolerate(call_it()));
    }
}
