//! The native module that ArkTS imports.
//!
//! `#[napi]` is not used, since it would register a module under this crate's name in every library
//! that links it.

use crate::value::{Outcome, Value, explain};
use crate::{c_text, checked, component, guarded, tolerate};
use napi_ohos::bindgen_prelude::{FunctionCallContext, JsObjectValue, Object};
use napi_ohos::{Env, JsValue, sys};
use ohos_sys::xcomponent::OH_NATIVE_XCOMPONENT_OBJ;
use std::ffi::CStr;
use std::ptr::null_mut;
use std::sync::OnceLock;

/// The functions that a module exports. None gives a value, and an error is thrown.
pub struct Exports {
    /// Their names.
    pub names: &'static [&'static CStr],
    /// Runs the one of a name. The arguments that it was not given are undefined.
    pub call: fn(&str, [Value; 6]) -> Outcome<()>,
}

static EXPORTS: OnceLock<Exports> = OnceLock::new();

/// Offers the library to ArkTS as the module `name`, and sends its log and its panics to hilog.
/// Call it as the library is loaded.
pub fn register(name: &str, exports: Exports) {
    crate::hilog::install_for("the game");
    EXPORTS.get_or_init(|| exports);
    // The system may keep both pointers for as long as the library is loaded.
    let module = Box::leak(Box::new(sys::napi_module {
        nm_version: 1,
        nm_flags: 0,
        nm_filename: std::ptr::null(),
        nm_register_func: Some(initialize),
        nm_modname: c_text(name).into_raw(),
        nm_priv: null_mut(),
        reserved: [null_mut(); 4],
    }));
    // SAFETY: the description is whole, and is never freed.
    unsafe { sys::napi_module_register(module) };
}

/// Called for a plain import, and again for each XComponent that names this library. It never
/// throws, since the surface would then not be created.
unsafe extern "C" fn initialize(engine: sys::napi_env, object: sys::napi_value) -> sys::napi_value {
    let set_up = || set_up(engine.into(), Object::from_raw(engine, object));
    guarded(|| set_up().map_err(|cause| log::error!("the module cannot be set up: {cause}")));
    object
}

fn set_up(env: Env, mut object: Object) -> Outcome<()> {
    let exports = EXPORTS.get().ok_or("no module is registered")?;
    for key in exports.names {
        // The system ignores a function name's length, and reads on to the `CStr`'s terminator.
        let name = key.to_str().unwrap_or_default();
        env.create_function_from_closure::<(), _, _>(name, move |call| exports.answer(name, &call))
            .and_then(|function| object.set_c_named_property(key, function))
            .map_err(explain)?;
    }
    let wrapper = Value(Some(object.to_unknown())).property(OH_NATIVE_XCOMPONENT_OBJ)?;
    let Some((engine, wrapper)) = wrapper.and_then(Value::raw) else { return Ok(()) };
    let mut native = null_mut();
    // SAFETY: the value belongs to the call that is running.
    checked("napi_unwrap", unsafe { sys::napi_unwrap(engine, wrapper, &raw mut native) })?;
    component::adopt(native.cast())
}

impl Exports {
    fn answer(&self, name: &str, call: &FunctionCallContext) -> napi_ohos::Result<()> {
        let arguments = std::array::from_fn(|index| Value(call.get(index).ok()));
        let outcome = guarded(|| (self.call)(name, arguments));
        if let Err(cause) = outcome.unwrap_or_else(|| Err("the engine panicked".into())) {
            // napi-ohos would throw an `Err` itself, but says nothing if that fails.
            let message = format!("{name}: {cause}");
            let thrown = call.env.throw_error(&message, None);
            tolerate(thrown.map_err(|error| format!("{message}; {}", explain(error))));
        }
        Ok(())
    }
}
