//! A text field, with the calls that `Typing.ets` makes.

use super::phone::Phone;
use super::toolchain::Installed;
use anyhow::{Result, ensure};

pub fn edit_a_field(probe: &Installed) -> Result<()> {
    let mut phone = Phone::start(probe, "density=n2,name=sform", [600, 800])?;
    let mut after = |orders: &str, expected: &[&str]| {
        phone.said.retain(|line| !line.starts_with("event"));
        phone.act(orders)?;
        phone.run_until(|phone| Ok(expected.iter().all(|text| phone.has_said(text))))?;
        ensure!(!phone.has_said("focused false"), "after `{orders}` the game lost the focus");
        Ok(())
    };
    after("focus 1", &["name=Ann"])?;
    let place = [r#""x":64.0"#, r#""y":40.0"#, r#""width":352.0"#, r#""text":"Ann""#];
    after("touch 0 0 0 400 80; frames 2 60; touch 1 0 0 400 80", &place)?;
    // The XComponent loses the focus to the input.
    after(
        "call actOnField sgame sshown; focus 0; call setField sgame s𠮷ni'hao'ma n11 n11 n2 n11",
        &["name=𠮷ni'hao'ma", r#""heard":1"#],
    )?;
    let refused = [r#""text":"𠮷一二三四五六末""#, r#""caret":8"#];
    after("call setField sgame s𠮷一二三四五六七末 n9 n9 n0 n0", &refused)?;
    after("call actOnField sgame snext", &["editing chat"])?;
    after("call setField sgame shi n2 n2 n0 n0; call actOnField sgame ssubmit", &["sent chat=hi"])?;
    after("call actOnField sgame sprevious", &["editing name"])?;
    after("touch 0 0 0 400 720; frames 2 60; touch 1 0 0 400 720", &["editing low"])?;
    after("call setKeyboardHeight sgame n400", &["low at 14"])?;
    after(
        "call setKeyboardHeight sgame n0; call actOnField sgame send",
        &[r#""request":null"#, "low at 340"],
    )?;
    phone.finish("a text field takes an input's states, and rises above the keyboard")
}
