//! Plays real libraries for an `-ohos` target on the simulated NDK in `xtask/ndk`.

pub mod arkts;
mod embedding;
mod failures;
mod keeping;
mod phone;
mod playing;
mod surface;
mod toolchain;
mod typing;

use crate::process::{command_under_test, work_folder};
use anyhow::Result;
use toolchain::Toolchain;

/// `architecture` is `x86_64` or `aarch64`.
pub fn run(architecture: &'static str) -> Result<()> {
    let program = command_under_test()?;
    let toolchain = Toolchain::assemble(architecture, work_folder("e2e/ohos")?)?;
    let shooter = toolchain.build(&program, "examples/space-shooter", "space_shooter")?;
    let probe = toolchain.build(&program, "xtask/games/probe", "probe")?;

    arkts::check(&shooter.project)?;
    arkts::run_errands(&probe.project)?;
    arkts::run_typing(&probe.project)?;
    typing::edit_a_field(&probe)?;
    for hertz in [60, 120] {
        playing::play_with_two_fingers(&shooter, hertz)?;
    }
    playing::play_to_the_end(&shooter)?;
    playing::compare_with_the_desktop(&shooter, &program)?;
    playing::live_through_changes(&shooter)?;
    playing::write_chinese(&shooter)?;
    embedding::take_input(&probe)?;
    embedding::talk_with_arkts(&probe)?;
    embedding::run_errands(&probe)?;
    embedding::keep_off_the_ui_thread(&probe)?;
    embedding::fail_readably(&probe)?;
    surface::hide_during_a_frame(&probe)?;
    surface::keep_its_own_buffer_size(&probe)?;
    surface::ask_for_the_right_buffers(&probe)?;
    surface::leave_the_gpu_alone(&probe)?;
    surface::rest_in_a_hidden_tab(&probe)?;
    keeping::make_sound(&probe)?;
    keeping::find_a_speaker_later(&probe)?;
    keeping::keep_saves(&probe)?;
    super::keeping::check_recording(
        &program,
        &toolchain.folder.join("shooter.replay"),
        keeping::record_the_shooter(&shooter)?,
    )?;
    failures::fail_each_call(&probe)?;
    println!("all passed; the screenshots are in {}", toolchain.folder.display());
    Ok(())
}

/// A replay that was made through the host, and the hash that it had there.
pub fn record_the_shooter(program: &std::path::Path) -> Result<(Vec<u8>, String)> {
    let toolchain = Toolchain::assemble("x86_64", work_folder("e2e/ohos")?)?;
    keeping::record_the_shooter(&toolchain.build(
        program,
        "examples/space-shooter",
        "space_shooter",
    )?)
}
