//! Calls to ArkTS from other threads.
//!
//! napi-ohos's `ThreadsafeFunction` is not used. It panics if the engine has gone before it is
//! dropped, aborts if the function throws anything but an `Error`, and ends the app if an argument
//! cannot be made.

use crate::value::{Outcome, Value, explain};
use crate::{checked, guarded, tolerate};
use napi_ohos::bindgen_prelude::{FnArgs, FromNapiValue, Function};
use napi_ohos::{Env, JsValue, ValueType, sys};
use std::ffi::c_void;
use std::ptr::null_mut;

/// An ArkTS function of two strings, which any thread can have called on the UI thread.
pub struct Listener(sys::napi_threadsafe_function);

// SAFETY: a thread-safe function is made to be called and released from any thread.
unsafe impl Send for Listener {}

type Event = FnArgs<(&'static str, String)>;

impl Listener {
    /// From a function.
    pub fn new(function: Value) -> Outcome<Self> {
        // The system takes any value, and fails only at each call.
        let function: Function = function.read(ValueType::Function, "a function")?;
        let (env, value) = (function.value().env, function.raw());
        let name = Env::from(env).create_string("emberloop").map_err(explain)?.raw();
        let (create, none) = (sys::napi_create_threadsafe_function, null_mut::<c_void>());
        let mut made = null_mut();
        // Its queue has no limit, so that a call never blocks.
        // SAFETY: both values belong to the call that is running.
        checked("napi_create_threadsafe_function", unsafe {
            create(env, value, null_mut(), name, 0, 1, none, None, none, Some(deliver), &mut made)
        })?;
        Ok(Self(made))
    }

    /// Has it called, without waiting.
    pub fn tell(&self, kind: &'static str, text: impl Into<String>) {
        let event = Box::into_raw(Box::new(Event::from((kind, text.into()))));
        let mode = sys::ThreadsafeFunctionCallMode::nonblocking;
        // SAFETY: the function has not been released.
        let status = unsafe { sys::napi_call_threadsafe_function(self.0, event.cast(), mode) };
        tolerate(checked("napi_call_threadsafe_function", status));
        // A generic failure can come after the event has been queued, so that one is not ours to free.
        if ![sys::Status::napi_ok, sys::Status::napi_generic_failure].contains(&status) {
            // SAFETY: it was not queued, so it is still ours.
            drop(unsafe { Box::from_raw(event) });
        }
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        // What is queued is still delivered.
        let mode = sys::ThreadsafeFunctionReleaseMode::release;
        // SAFETY: it is released once, and is not used again.
        let status = unsafe { sys::napi_release_threadsafe_function(self.0, mode) };
        tolerate(checked("napi_release_threadsafe_function", status));
    }
}

/// The engine is null if it is closing, and the event then only has to be freed.
unsafe extern "C" fn deliver(
    engine: sys::napi_env,
    function: sys::napi_value,
    _: *mut c_void,
    event: *mut c_void,
) {
    // SAFETY: `tell` made it, and each is delivered once.
    let event = *unsafe { Box::from_raw(event.cast::<Event>()) };
    if !engine.is_null() {
        // SAFETY: the engine has passed it to this call.
        let function = unsafe { Function::<Event>::from_napi_value(engine, function) };
        // Unlike `call`, `apply` leaves an exception for the app's handler.
        guarded(|| tolerate(function.and_then(|it| it.apply((), event)).map_err(explain)));
    }
}
