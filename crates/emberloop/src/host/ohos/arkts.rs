//! The module that ArkTS imports. The project's `index.d.ts` describes it.

use super::napi::{Env, Listener, Outcome};
use super::rawfile::RawFiles;
use super::session::{Command, GameThread, Launch};
use super::{c_text, component, guarded, with_slot};
use crate::app::ChooseApp;
use crate::runner::HostEvent;
use crate::{Key, Renderer};
use ohos_sys::napi::*;
use ohos_sys::xcomponent::OH_NATIVE_XCOMPONENT_OBJ;
use std::ffi::CStr;
use std::ptr::null_mut;
use std::sync::OnceLock;

const FUNCTIONS: [&CStr; 11] = [
    c"start",
    c"stop",
    c"setPaused",
    c"setVisible",
    c"setInView",
    c"setLocale",
    c"setMetrics",
    c"send",
    c"pressBack",
    c"requestStats",
    c"keepReplay",
];

static CHOOSE_APP: OnceLock<ChooseApp> = OnceLock::new();

pub(super) fn register(name: &str, choose: ChooseApp) {
    CHOOSE_APP.get_or_init(|| choose);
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

/// Called for a plain import, and again for each XComponent that names this library.
unsafe extern "C" fn initialize(engine: napi_env, exports: napi_value) -> napi_value {
    let env = Env(engine);
    let set_up = || {
        env.define(exports, &FUNCTIONS, Some(dispatch))?;
        match env.property(exports, OH_NATIVE_XCOMPONENT_OBJ)? {
            Some(wrapper) => component::adopt(env.unwrap(wrapper)?.cast()),
            None => Ok(()),
        }
    };
    guarded(|| {
        set_up().map_err(|cause| log::error!("the game's module cannot be set up: {cause}"))
    });
    exports
}

unsafe extern "C" fn dispatch(engine: napi_env, info: napi_callback_info) -> napi_value {
    let env = Env(engine);
    let call = || {
        let (arguments, index) = env.arguments(info)?;
        let name = FUNCTIONS[index].to_str().unwrap_or_default();
        run(env, name, arguments).map_err(|cause| format!("{name}: {cause}"))
    };
    if let Err(cause) = guarded(call).unwrap_or_else(|| Err("the engine panicked".into())) {
        env.throw(&cause);
    }
    null_mut()
}

fn run(env: Env, name: &str, [id, first, rest @ ..]: [napi_value; 6]) -> Outcome<()> {
    let id = env.text(id)?;
    let event = Command::Event;
    let command = match name {
        "start" => return start(env, &id, first, rest[0], rest[1]),
        "stop" => {
            drop(with_slot(&id, |slot| slot.game.take()));
            return Ok(());
        }
        "setPaused" => Command::Paused(env.flag(first)?),
        "setVisible" => Command::PageShown(env.flag(first)?),
        "setInView" => {
            let is_in_view = env.flag(first)?;
            with_slot(&id, |slot| slot.set_in_view(is_in_view));
            return Ok(());
        }
        "setLocale" => event(HostEvent::Locale(locale(&env.text(first)?))),
        "setMetrics" => {
            let [left, top, right, bottom] =
                rest.map(|inset| env.number(inset).map(|n| (n as f32).clamp(0.0, 1e6).max(0.0)));
            Command::Metrics {
                density: density(env.number(first)?)?,
                insets: [left?, top?, right?, bottom?],
            }
        }
        "send" => {
            let text = env.text(first)?;
            emberloop_core::check_message(&text).map_err(|error| error.to_string())?;
            event(HostEvent::Message(text))
        }
        "pressBack" => {
            with_slot(&id, |slot| slot.send(event(HostEvent::Key { key: Key::Back, down: true })));
            event(HostEvent::Key { key: Key::Back, down: false })
        }
        "keepReplay" => Command::KeepReplay,
        _ => Command::Stats,
    };
    with_slot(&id, |slot| slot.send(command));
    Ok(())
}

fn locale(text: &str) -> String {
    crate::host::language_tag(text).unwrap_or_else(|| "en".into())
}

fn density(given: f64) -> Outcome<f32> {
    crate::config::within("the density", given, 0.1..=16.0)
        .map(|()| given as f32)
        .map_err(|error| error.to_string())
}

fn option<T>(
    env: Env,
    options: napi_value,
    name: &CStr,
    read: fn(Env, napi_value) -> Outcome<T>,
) -> Outcome<Option<T>> {
    let value = env
        .property(options, name)
        .and_then(|value| value.map(|value| read(env, value)).transpose());
    value.map_err(|cause| format!("the option {name:?}: {cause}"))
}

fn start(
    env: Env,
    id: &str,
    resources: napi_value,
    options: napi_value,
    listener: napi_value,
) -> Outcome<()> {
    if with_slot(id, |slot| slot.game.is_some()) {
        return Err(format!("a game is already running as {id:?}; stop it first"));
    }
    let text = |name| option(env, options, name, Env::text);
    let number = |name| option(env, options, name, Env::number);
    let renderer = text(c"renderer")?.map(|name| match &*name {
        "auto" => Ok(Renderer::Auto),
        "cpu" => Ok(Renderer::Cpu),
        "gpu" => Ok(Renderer::Gpu),
        _ => Err(format!("the renderer is {name:?}, but must be auto, cpu or gpu")),
    });
    let game = GameThread::start(Launch {
        choose: *CHOOSE_APP.get().ok_or("no game is registered")?,
        name: text(c"name")?.unwrap_or_default(),
        locale: locale(&text(c"locale")?.unwrap_or_default()),
        density: density(number(c"density")?.unwrap_or(1.0))?,
        seed: number(c"seed")?.map_or_else(crate::host::random_seed, |seed| seed as u64),
        renderer: renderer.transpose()?,
        autoplay: option(env, options, c"autoplay", Env::flag)?.unwrap_or(false),
        files_dir: text(c"filesDir")?,
        files: RawFiles::new(env, resources)?,
        listener: Listener::new(env, listener)?,
    })?;
    with_slot(id, |slot| {
        slot.fault.iter().for_each(|cause| game.send(Command::Fail(cause.clone())));
        game.send(Command::InView(!slot.is_out_of_view));
        slot.surface.iter().for_each(|surface| surface.introduce_to(&game));
        slot.game = Some(game);
    });
    Ok(())
}
