//! The native module that ArkTS imports.

use crate::napi::{Env, Outcome, Value};
use crate::{c_text, component, guarded};
use ohos_sys::napi::*;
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
    let module = Box::leak(Box::new(napi_module {
        nm_version: 1,
        nm_flags: 0,
        nm_filename: std::ptr::null(),
        nm_register_func: Some(initialize),
        nm_modname: c_text(name).into_raw(),
        nm_priv: null_mut(),
        reserved: [null_mut(); 4],
    }));
    // SAFETY: the description is whole, and is never freed.
    unsafe { napi_module_register(module) };
}

fn exports() -> Outcome<&'static Exports> {
    EXPORTS.get().ok_or_else(|| "no module is registered".into())
}

/// Called for a plain import, and again for each XComponent that names this library.
unsafe extern "C" fn initialize(engine: napi_env, object: napi_value) -> napi_value {
    let env = Env(engine);
    let set_up = || {
        env.define(object, exports()?.names, Some(dispatch))?;
        match env.value(object).property(OH_NATIVE_XCOMPONENT_OBJ)? {
            Some(wrapper) => component::adopt(wrapper.unwrap()?.cast()),
            None => Ok(()),
        }
    };
    guarded(|| set_up().map_err(|cause| log::error!("the module cannot be set up: {cause}")));
    object
}

unsafe extern "C" fn dispatch(engine: napi_env, info: napi_callback_info) -> napi_value {
    let env = Env(engine);
    let call = || {
        let ((arguments, index), exports) = (env.arguments(info)?, exports()?);
        let name = exports.names[index].to_str().unwrap_or_default();
        (exports.call)(name, arguments.map(|value| env.value(value)))
            .map_err(|cause| format!("{name}: {cause}"))
    };
    if let Err(cause) = guarded(call).unwrap_or_else(|| Err("the engine panicked".into())) {
        env.throw(&cause);
    }
    null_mut()
}
