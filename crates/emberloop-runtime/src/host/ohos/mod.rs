//! A game on HarmonyOS: the functions that ArkTS imports, which the project's `index.d.ts` describes.

#[cfg(feature = "http")]
mod http;
mod session;

use crate::app::ChooseApp;
use emberloop_core::Key;
use emberloop_platform::{HostEvent, Renderer, language_tag, random_seed};
use emberloop_platform_ohos::{Exports, Listener, Notice, Outcome, RawFiles, Value, view};
use session::{Launch, Request};
use std::ffi::CStr;
use std::sync::OnceLock;

/// Declares this host's entry points, for `main!`.
#[macro_export]
macro_rules! entry_points {
    ($choose:expr) => {
        /// Fails, since this host loads the library. It lets the whole project build for any target.
        pub fn main() -> ::std::process::ExitCode {
            $crate::host::not_a_program()
        }

        // The loader calls it, which is how a native module makes itself known.
        const _: () = {
            extern "C" fn register() {
                $crate::host::ohos::register(::core::env!("CARGO_CRATE_NAME"), $choose);
            }

            #[used]
            #[unsafe(link_section = ".init_array")]
            static ON_LOAD: extern "C" fn() = register;
        };
    };
}

const FUNCTIONS: [&CStr; 15] = [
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
    c"answer",
    c"setField",
    c"actOnField",
    c"setKeyboardHeight",
];

static CHOOSE_APP: OnceLock<ChooseApp> = OnceLock::new();

/// Offers the library's games to ArkTS as the module `name`.
pub fn register(name: &str, choose: ChooseApp) {
    CHOOSE_APP.get_or_init(|| choose);
    emberloop_platform_ohos::register(name, Exports { names: &FUNCTIONS, call });
}

fn call(name: &str, [id, first, rest @ ..]: [Value; 6]) -> Outcome<()> {
    let id = &id.text()?;
    let pass = |event| view::send(id, Notice::Event(event));
    let ask = |request: Request| view::send(id, Notice::Request(Box::new(request)));
    match name {
        "start" => start(id, first, rest[0], rest[1])?,
        "stop" => view::stop(id),
        "setPaused" => ask(Request::Pause(first.flag()?)),
        "setVisible" => view::set_page_shown(id, first.flag()?),
        "setInView" => view::set_in_view(id, first.flag()?),
        "setLocale" => pass(HostEvent::Locale(locale(&first.text()?))),
        "setMetrics" => {
            let [left, top, right, bottom] =
                rest.map(|inset| inset.number().map(|n| (n as f32).clamp(0.0, 1e6).max(0.0)));
            view::set_metrics(id, density(first.number()?)?, [left?, top?, right?, bottom?]);
        }
        "send" => {
            let text = first.text()?;
            emberloop_core::check_message(&text).map_err(|error| error.to_string())?;
            pass(HostEvent::Message(text));
        }
        "pressBack" => {
            pass(HostEvent::Key { key: Key::Back, down: true });
            pass(HostEvent::Key { key: Key::Back, down: false });
        }
        "keepReplay" => ask(Request::KeepReplay),
        #[cfg(feature = "http")]
        "answer" => pass(HostEvent::Answer(http::answer(first, rest)?)),
        #[cfg(not(feature = "http"))]
        "answer" => return Err(emberloop_core::missing_feature("an answer", "http").to_string()),
        #[cfg(feature = "text-entry")]
        "setField" => {
            let [anchor, caret, start, end] = rest.map(|place| place.number().map(|n| n as u32));
            ask(Request::SetField(first.text()?, [anchor?, caret?, start?, end?]));
        }
        #[cfg(feature = "text-entry")]
        "actOnField" => ask(Request::ActOnField(first.text()?)),
        #[cfg(not(feature = "text-entry"))]
        "setField" | "actOnField" => {
            return Err(emberloop_core::missing_feature("a text field", "ui").to_string());
        }
        "setKeyboardHeight" => pass(HostEvent::KeyboardHeight(first.number()? as f32)),
        _ => ask(Request::Stats),
    }
    Ok(())
}

fn locale(text: &str) -> String {
    language_tag(text).unwrap_or_else(|| "en".into())
}

fn density(given: f64) -> Outcome<f32> {
    crate::config::within("the density", given, 0.1..=16.0)
        .map(|()| given as f32)
        .map_err(|error| error.to_string())
}

fn option<'a, T>(
    options: Value<'a>,
    name: &CStr,
    read: fn(Value<'a>) -> Outcome<T>,
) -> Outcome<Option<T>> {
    let value = options.property(name).and_then(|value| value.map(read).transpose());
    value.map_err(|cause| format!("the option {name:?}: {cause}"))
}

fn start(id: &str, resources: Value, options: Value, listener: Value) -> Outcome<()> {
    if view::is_started(id) {
        return Err(format!("a game is already running as {id:?}; stop it first"));
    }
    let text = |name| option(options, name, Value::text);
    let number = |name| option(options, name, Value::number);
    let renderer = text(c"renderer")?.map(|name| match &*name {
        "auto" => Ok(Renderer::Auto),
        "cpu" => Ok(Renderer::Cpu),
        "gpu" => Ok(Renderer::Gpu),
        _ => Err(format!("the renderer is {name:?}, but must be auto, cpu or gpu")),
    });
    let launch = Launch {
        choose: *CHOOSE_APP.get().ok_or("no game is registered")?,
        name: text(c"name")?.unwrap_or_default(),
        locale: locale(&text(c"locale")?.unwrap_or_default()),
        density: density(number(c"density")?.unwrap_or(1.0))?,
        seed: number(c"seed")?.map_or_else(random_seed, |seed| seed as u64),
        renderer: renderer.transpose()?,
        autoplay: option(options, c"autoplay", Value::flag)?.unwrap_or(false),
        files_dir: text(c"filesDir")?,
        files: RawFiles::new(resources)?,
    };
    let listener = Listener::new(listener)?;
    view::start(id, move |commands| session::play(launch, &listener, commands))
}
