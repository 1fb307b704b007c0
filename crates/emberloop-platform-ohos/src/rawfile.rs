//! Assets from the app's `rawfile/assets`.

use super::c_text;
use super::value::{Outcome, Value};
use emberloop_platform::check_length;
use ohos_sys::rawfile::raw_file::*;
use ohos_sys::rawfile::raw_file_manager::*;
use std::ptr::NonNull;

/// The app's `rawfile/assets`.
pub struct RawFiles(NonNull<NativeResourceManager>);

// SAFETY: a native resource manager is not tied to the thread that made it, and one reads at a time.
unsafe impl Send for RawFiles {}
// SAFETY: as above.
unsafe impl Sync for RawFiles {}

impl RawFiles {
    /// From ArkTS's resource manager.
    pub fn new(resource_manager: Value) -> Outcome<Self> {
        // SAFETY: the value belongs to the call that is running.
        let manager = resource_manager.raw().map(|(engine, value)| unsafe {
            OH_ResourceManager_InitNativeResourceManager(engine.cast(), value.cast())
        });
        let manager = manager.and_then(NonNull::new);
        manager.map(Self).ok_or_else(|| "it was not given a resource manager".into())
    }

    /// The contents of a file within it, or why they cannot be had.
    pub fn read(&self, path: &str) -> Result<Vec<u8>, String> {
        // SAFETY: the manager is alive, and the name outlives the call.
        let file = unsafe {
            OH_ResourceManager_OpenRawFile64(
                self.0.as_ptr(),
                c_text(&format!("assets/{path}")).as_ptr(),
            )
        };
        if file.is_null() {
            return Err("there is no such file in rawfile/assets".into());
        }
        let read_all = || {
            // SAFETY: the file is open.
            let length = u64::try_from(unsafe { OH_ResourceManager_GetRawFileSize64(file) })
                .map_err(|_| "its size cannot be read")?;
            check_length(length)?;
            let (mut bytes, mut done) = (vec![0u8; length as usize], 0);
            while let rest @ [_, ..] = &mut bytes[done..] {
                // SAFETY: the file is open, and there is room for as much as is asked for.
                let count = unsafe {
                    OH_ResourceManager_ReadRawFile64(
                        file,
                        rest.as_mut_ptr().cast(),
                        rest.len() as i64,
                    )
                };
                done += usize::try_from(count)
                    .ok()
                    .filter(|count| (1..=rest.len()).contains(count))
                    .ok_or("it cannot be read to its end")?;
            }
            Ok(bytes)
        };
        let contents = read_all();
        // SAFETY: it is open, and is not used again.
        unsafe { OH_ResourceManager_CloseRawFile64(file) };
        contents
    }
}

impl Drop for RawFiles {
    fn drop(&mut self) {
        // SAFETY: no file of it is open, and it is not used again.
        unsafe { OH_ResourceManager_ReleaseNativeResourceManager(self.0.as_ptr()) };
    }
}
