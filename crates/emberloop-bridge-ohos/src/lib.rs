//! The native library of the HarmonyOS package.

/// The version of the library.
#[cfg(target_env = "ohos")]
#[napi_derive_ohos::napi]
pub fn version() -> String {
    env!("CARGO_PKG_VERSION").into()
}
