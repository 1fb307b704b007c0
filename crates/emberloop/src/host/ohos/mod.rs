//! The HarmonyOS and OpenHarmony host, for API 12 and later.
//!
//! ArkTS starts a game under the id of an XComponent ([`arkts`]), whose surface and input come by
//! callbacks ([`component`]). Both are on the UI thread, and only pass [`Command`]s to the game's own
//! thread ([`session`]), which draws on the native window ([`screen`]). A game outlives its surfaces.
#![expect(unsafe_code, reason = "these are the bindings to the system's C interfaces")]
#![allow(clippy::missing_const_for_thread_local, reason = "it misses the `const` on this target")]

mod arkts;
mod component;
mod input;
mod napi;
mod rawfile;
mod screen;
mod session;
#[cfg(feature = "sound")]
mod speaker;
mod window;

use super::logger::Logger;
use crate::app::ChooseApp;
use ohos_sys::hilog::{LogLevel, LogType, OH_LOG_Print};
use session::{Command, GameThread};
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ffi::CString;
use std::panic::{AssertUnwindSafe, catch_unwind};

thread_local! {
    /// By id. Only the UI thread has any.
    static SLOTS: RefCell<BTreeMap<String, Slot>> = const { RefCell::new(BTreeMap::new()) };
    static LAST_PANIC: RefCell<String> = const { RefCell::new(String::new()) };
}

/// A component and a game of one id. Either can come first, and either can go and come again.
#[derive(Default)]
struct Slot {
    /// The component's address, to know its callbacks by.
    component: Option<usize>,
    surface: Option<component::Attached>,
    /// Why the component can show no game.
    fault: Option<String>,
    is_out_of_view: bool,
    game: Option<GameThread>,
}

impl Slot {
    fn send(&self, command: Command) {
        self.game.iter().zip([command]).for_each(|(game, command)| game.send(command));
    }

    fn fail(&mut self, cause: String) {
        log::error!("{cause}");
        self.send(Command::Fail(cause.clone()));
        self.fault = Some(cause);
    }
}

/// Afterwards, slots with nothing left in them are dropped.
fn with_slots<R>(work: impl FnOnce(&mut BTreeMap<String, Slot>) -> R) -> R {
    SLOTS.with_borrow_mut(|slots| {
        let result = work(slots);
        slots.retain(|_, slot| slot.component.is_some() || slot.game.is_some());
        result
    })
}

fn with_slot<R>(id: &str, work: impl FnOnce(&mut Slot) -> R) -> R {
    with_slots(|slots| work(slots.entry(id.into()).or_default()))
}

/// Offers the library to ArkTS as the module `name`. It runs when the library is loaded.
pub fn register(name: &str, choose: ChooseApp) {
    static LOGGER: Logger = Logger(write_to_hilog);
    LOGGER.install();
    std::panic::set_hook(Box::new(|panic| {
        log::error!("the game {panic}");
        let _ = LAST_PANIC.try_with(|last| last.replace(format!("the game {panic}")));
    }));
    guarded(|| arkts::register(name, choose));
}

/// Runs `work`, and stops a panic, which the hook has logged, from going on into C.
fn guarded<R>(work: impl FnOnce() -> R) -> Option<R> {
    catch_unwind(AssertUnwindSafe(work)).ok()
}

/// The outcome of a call whose status is 0 for success.
fn checked(call: &str, status: i32) -> Result<(), String> {
    if status == 0 { Ok(()) } else { Err(format!("{call} failed with {status}")) }
}

/// For a failure that the game can go on after.
fn tolerate<T>(outcome: Result<T, String>) -> Option<T> {
    outcome.inspect_err(|cause| log::warn!("{cause}")).ok()
}

fn c_text(text: &str) -> CString {
    CString::new(text.replace('\0', " ")).unwrap_or_default()
}

fn write_to_hilog(level: log::Level, mut text: &str) {
    const DOMAIN: u32 = 0xe3b0;
    /// The system cuts a record at 4,095 bytes, of which a trace's id can take some.
    const RECORD_BYTES: usize = 4000;
    let level = match level {
        log::Level::Error => LogLevel::LOG_ERROR,
        log::Level::Warn => LogLevel::LOG_WARN,
        _ => LogLevel::LOG_INFO,
    };
    while !text.is_empty() {
        let cut = (1..=RECORD_BYTES).rev().find_map(|end| text.split_at_checked(end));
        let (record, rest) = cut.unwrap_or((text, ""));
        let (tag, format, record) = (c"emberloop", c"%{public}s", c_text(record));
        // SAFETY: the format takes one C string, and all three outlive the call.
        unsafe {
            OH_LOG_Print(
                LogType::LOG_APP,
                level,
                DOMAIN,
                tag.as_ptr(),
                format.as_ptr(),
                record.as_ptr(),
            )
        };
        text = rest;
    }
}
