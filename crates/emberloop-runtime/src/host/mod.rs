//! The hosts. Each joins the [runner](crate::runner) to a platform, and one is built for each target.

pub(crate) mod headless;
#[cfg(target_env = "ohos")]
pub mod ohos;
mod options;
// HarmonyOS calls itself Linux, but has no `main`.
#[cfg(not(any(target_arch = "wasm32", target_env = "ohos")))]
pub mod process;
#[cfg(target_arch = "wasm32")]
pub mod web;

pub use options::HostOptions;

/// The `main` of a game that was built for a host which loads it as a library.
pub fn not_a_program() -> std::process::ExitCode {
    eprintln!("error: for this host, use `emberloop build`");
    std::process::ExitCode::FAILURE
}
