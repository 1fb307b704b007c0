//! Makes each call that can fail do so, once, at each of its first occurrences.

use super::embedding::ORANGE;
use super::phone::Phone;
use super::toolchain::Installed;
use anyhow::{Context, Result, ensure};

const OCCURRENCES: u32 = 4;
/// The system is free to refuse it, and nothing is lost but speed.
const MERE_WISH: &str = "OH_QoS_SetThreadQoS";
/// One of everything. It goes on whatever becomes of the game, as the system would.
const LIFE: &str = "frames 2 60; touch 0 0 0 9 9; swipe 2 0 0 20 20; touch 1 0 0 20 20; \
    mouse 1 2 5 5; key 0 2050; call send sgame sbeep; frames 2 60; listen; call setPaused sgame bfalse; \
    resize 210 170; frames 2 60; hide; show; frames 3 60";

fn live<'a>(probe: &'a Installed, failure: Option<(&str, u32)>) -> Result<Phone<'a>> {
    let mut phone = Phone::boot(probe, failure)?;
    phone.act("call start sgame r oseed=n1,locale=sen,autoplay=bfalse f; create 200 160")?;
    let is_unborn = phone.has_said("threw");
    let has_ended = |phone: &Phone| is_unborn || phone.has_said("log E");
    let is_playing = |phone: &mut Phone| {
        phone.act("frames 2 60")?;
        Ok(has_ended(phone) || phone.screenshot("failure")?.pixel(2, 2) == ORANGE)
    };
    phone.run_until(is_playing)?;
    phone.act(LIFE)?;
    if !has_ended(&phone) {
        phone.run_until(is_playing)?;
    }
    // The first may be the call that fails.
    phone.act("call stop sgame")?;
    phone.shut_down()?;
    Ok(phone)
}

pub fn fail_each_call(probe: &Installed) -> Result<()> {
    let (clean, mut runs) = (live(probe, None)?, 0);
    let calls = Vec::from_iter(
        clean.said.iter().filter_map(|line| line.strip_prefix("called ")?.split_once(' ')),
    );
    for (call, count) in &calls {
        for occurrence in 1..=count.parse::<u32>()?.min(OCCURRENCES) {
            let what = format!("failure {occurrence} of {call}");
            let phone = live(probe, Some((call, occurrence))).context(what.clone())?;
            let is_told = ["log W", "log E", "threw"].iter().any(|text| phone.has_said(text));
            // How often a call is made can vary, but each is made once.
            ensure!(phone.has_said("failed ") || occurrence > 1, "{what} did not happen");
            if *call == MERE_WISH {
                ensure!(!is_told, "{what} was not borne quietly");
            } else {
                ensure!(is_told || !phone.has_said("failed "), "{what} went unreported");
            }
            ensure!(!phone.has_said("panicked"), "{what}: {:#?}", phone.said);
            runs += 1;
        }
    }
    println!("ok  {runs} failures of {} calls are reported, with no crash or leak", calls.len());
    Ok(())
}
