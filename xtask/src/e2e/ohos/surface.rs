//! What the system does to a surface and its buffers while the game's thread is using them.

use super::embedding::{ORANGE, start};
use super::phone::Phone;
use super::toolchain::Installed;
use anyhow::{Result, ensure};

/// The bits of a buffer's usage for the processor's reading and writing, and for shared memory.
const CPU_ACCESS: u64 = 0b11;
const CPU_READING: u64 = 0b01;
const DMA: u64 = 0b1000;

pub fn hide_during_a_frame(probe: &Installed) -> Result<()> {
    let mut phone = start(probe, "")?;
    // The simulator frees the buffers as each of these returns.
    for (away, back) in
        [("hide", "show"), ("destroy", "create 400 320"), ("replace 400 320", "stats")]
    {
        phone.act(&format!("linger; {away}; {back}; frames 2 60"))?;
        ensure!(phone.screenshot("lingered")?.pixel(2, 2) == ORANGE, "it is blank after {away}");
    }
    phone.finish("hiding, destroying and replacing the surface wait for a buffer that is held")
}

pub fn keep_its_own_buffer_size(probe: &Installed) -> Result<()> {
    let mut phone = start(probe, "")?;
    let mark = [255, 0, 0, 255];
    // ArkUI's new size reaches the window before the game has heard of it.
    phone.act("jostle 500 500; touch 0 0 0 200 200; frames 1 60")?;
    let picture = phone.screenshot("jostled")?;
    ensure!(picture.width() == 400 && picture.pixel(200, 200) == mark, "the frame was lost");
    phone.finish("a frame is shown though ArkUI changes the buffers' size under it")
}

pub fn ask_for_the_right_buffers(probe: &Installed) -> Result<()> {
    let mut phone = Phone::start(probe, "renderer=sgpu", [400, 320])?;
    phone.act("stats")?;
    let usage = phone.ask("usage")?;
    ensure!(usage == DMA, "the GPU was offered buffers with the usage {usage:#b}");
    let mut phone = start(probe, "")?;
    ensure!(phone.ask("usage")? == CPU_ACCESS | DMA, "the CPU has no access to the buffers");
    phone.finish("the processor has access to the buffers only when it draws")
}

pub fn leave_the_gpu_alone(probe: &Installed) -> Result<()> {
    for (options, tries_the_gpu) in
        [("", false), ("renderer=sauto", false), ("renderer=scpu", false), ("renderer=sgpu", true)]
    {
        let mut phone = Phone::start(probe, options, [400, 320])?;
        phone.act("stats")?;
        // Before the first frame, only the search for a GPU changes the window's usage.
        let has_tried = phone.ask("usage")? != CPU_READING | DMA;
        ensure!(has_tried == tries_the_gpu, "with {options:?}, it sought a GPU: {has_tried}");
        phone.shut_down()?;
    }
    println!("ok  a GPU is sought only when it is asked for");
    Ok(())
}

pub fn rest_in_a_hidden_tab(probe: &Installed) -> Result<()> {
    let mut phone = Phone::boot(probe, None)?;
    phone.act("call start sgame r odensity=n2 f; call setInView sgame bfalse; create 400 320")?;
    ensure!(phone.ask("wakes")? == 0, "a view that has never been seen asks for frames");
    phone.act("call setInView sgame btrue")?;
    phone.run_until(|phone| Ok(phone.screenshot("tab")?.pixel(2, 2) == ORANGE))?;
    ensure!(!phone.has_said("hiding"), "the game began by being hidden");

    phone.send("device")?;
    phone.act("call setInView sgame bfalse")?;
    let before = phone.stats()?["ticks"].clone();
    phone.expect(&["message hiding", "event keepScreenOn false", "event captureBack false"])?;
    // Coming back from the background does not bring the tab back.
    phone.act("hide; show; frames 60 60")?;
    ensure!(phone.ask("wakes")? == 0 && phone.stats()?["ticks"] == before, "it ran out of sight");
    phone.said.retain(|line| !line.starts_with("event"));
    phone.act("call setInView sgame btrue; frames 3 60")?;
    ensure!(phone.stats()?["ticks"] != before, "it did not come back");
    phone.expect(&["event keepScreenOn true", "event captureBack true"])?;
    phone.finish("out of sight it runs nothing, and gives up the back gesture and the lit screen")
}
