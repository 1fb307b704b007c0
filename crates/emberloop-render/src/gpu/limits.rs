//! The limits that a device is asked for.

use wgpu::Limits;

/// The least that will do, at the adapter's own texture size, and whether that has compute shaders.
pub(super) fn wanted(offered: Limits, flags: wgpu::DownlevelFlags) -> (Limits, bool) {
    // Only the compute stage uses storage. A browser that lacks these four reports them as 0.
    let with_compute = Limits {
        max_storage_buffers_in_vertex_stage: 0,
        max_storage_buffers_in_fragment_stage: 0,
        max_storage_textures_in_vertex_stage: 0,
        max_storage_textures_in_fragment_stage: 0,
        ..Limits::downlevel_defaults()
    };
    let has_compute = flags.contains(wgpu::DownlevelFlags::COMPUTE_SHADERS)
        && with_compute.check_limits(&offered);
    let limits = if has_compute { with_compute } else { Limits::downlevel_webgl2_defaults() };
    (limits.using_resolution(offered), has_compute)
}

/// Runs `request`, which asks for a device, leaving out the limits that this browser does not have.
///
/// wgpu names every limit that it knows, whatever its value, and one unknown name makes a browser
/// refuse the device. wgpu also keeps its `GPUAdapter` private, so the method is wrapped on the
/// prototype, for the length of this synchronous call.
#[cfg(target_arch = "wasm32")]
pub(super) fn with_known_limits<T>(request: impl FnOnce() -> T) -> T {
    use web_sys::js_sys::{Array, Function, Object, Proxy, Reflect, global};
    use web_sys::wasm_bindgen::{JsCast, JsValue, closure::Closure};

    fn get(object: &JsValue, name: &str) -> JsValue {
        Reflect::get(object, &name.into()).unwrap_or(JsValue::UNDEFINED)
    }

    fn apply(method: Function, adapter: JsValue, arguments: Array) -> Result<JsValue, JsValue> {
        let known = get(&adapter, "limits");
        let required: Object = get(&arguments.get(0), "requiredLimits").unchecked_into();
        for name in Reflect::own_keys(&required)?.iter() {
            if Reflect::get(&known, &name)?.is_undefined() {
                Reflect::delete_property(&required, &name)?;
            }
        }
        Reflect::apply(&method, &adapter, &arguments)
    }

    let (prototype, name) = (get(&get(&global(), "GPUAdapter"), "prototype"), "requestDevice");
    let method = get(&prototype, name);
    if !method.is_function() {
        return request();
    }
    let trap = Closure::<dyn Fn(Function, JsValue, Array) -> Result<JsValue, JsValue>>::new(apply);
    let handler = Object::new();
    // Where a page has frozen the prototype, the request goes as it is.
    let _ = Reflect::set(&handler, &"apply".into(), trap.as_ref());
    let _ = Reflect::set(&prototype, &name.into(), &Proxy::new(&method, &handler));
    let requested = request();
    let _ = Reflect::set(&prototype, &name.into(), &method);
    requested
}

/// Runs `request`. Only a browser refuses a limit for its name.
#[cfg(not(target_arch = "wasm32"))]
pub(super) fn with_known_limits<T>(request: impl FnOnce() -> T) -> T {
    request()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_browser_without_the_limits_for_each_stage_still_has_compute_shaders() {
        let offered = Limits {
            max_storage_buffers_in_vertex_stage: 0,
            max_storage_buffers_in_fragment_stage: 0,
            max_storage_textures_in_vertex_stage: 0,
            max_storage_textures_in_fragment_stage: 0,
            ..Limits::defaults()
        };
        let (limits, has_compute) = wanted(offered.clone(), wgpu::DownlevelFlags::all());
        assert!(has_compute && limits.check_limits(&offered));
        assert_eq!(limits.max_texture_dimension_2d, 8192);
        assert!(!wanted(Limits::downlevel_webgl2_defaults(), wgpu::DownlevelFlags::all()).1);
    }
}
