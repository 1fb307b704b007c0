//! String tables.

use crate::{mutate, scripted, start, state};
use emberloop::{Headless, HeadlessOptions, Strings, prelude::*};
use emberloop_core::TestDriver;

const ENGLISH: &str = r#"# What the game is called.
-game = { $case ->
        [loud] EMBER
       *[plain] Ember
    }
title = { -game } and { -game(case: "loud") }
    .hint = Tap {"\u00e9{"}
coins = { $count ->
        [one] { $who } has { $count } coin
        [0] { $who } has nothing
       *[other] { $who } has { $count } coins
    }
place = { NUMBER($n, type: "ordinal") ->
        [1] first
        [one] { $n }st
        [two] { $n }nd
       *[other] { $n }th
    }
time = { NUMBER($s, minimumFractionDigits: 1, maximumFractionDigits: 2) } or { $s }
story =
    One line,
    and { title.hint }.
"#;
const CHINESE: &str = "title = 你好，{ -game }\ncoins = { $who }有 { $count } 枚金币\n";

fn strings(sources: &[(&str, &str)]) -> emberloop::Result<Strings> {
    Strings::from_sources(TestDriver::new(60).tick(), sources)
}

#[test]
fn messages_have_terms_attributes_arguments_and_plurals() {
    let strings = strings(&[("en", ENGLISH)]).unwrap();
    assert_eq!(strings.get("title"), "Ember and EMBER");
    assert_eq!(strings.get("story"), "One line,\nand Tap é{.");
    let who = String::from("Ann");
    let coins = |count: u64| strings.format("coins", &[("who", &who), ("count", &count)]);
    assert_eq!([0, 1, 2].map(coins), ["Ann has nothing", "Ann has 1 coin", "Ann has 2 coins"]);
    assert_eq!(coins(u64::MAX), "Ann has 18446744073709551615 coins");
    let place = |n: i32| strings.format("place", &[("n", &n)]);
    assert_eq!([1, 11, 21, 22].map(place), ["first", "11th", "21st", "22nd"]);
    let time = |s: f32| strings.format("time", &[("s", &s)]);
    assert_eq!(
        [0.1, 2.0, 1.23456, -1e-9, f32::NAN].map(time),
        ["0.1 or 0.1", "2.0 or 2", "1.23 or 1.235", "0.0 or 0", "NaN or NaN"]
    );
    assert_eq!([20000.3, -0.125].map(time), ["20000.3 or 20000.3", "-0.13 or -0.125"]);
    assert_eq!(strings.format("coins", &[("count", &1)]), "{$who} has 1 coin");
    assert_eq!([strings.get("absent"), strings.get("-game")], ["absent", "-game"]);
    assert!(strings.has("title.hint") && !strings.has("absent"));
}

#[test]
fn each_language_counts_in_its_own_way() {
    let source = "n = { $n ->\n [one] one\n [few] few\n [many] many\n *[other] other\n}";
    let forms = |tag| {
        let strings = strings(&[(tag, source)]).unwrap();
        [0.0, 1.0, 1.5, 3.0, 21.0].map(|n| strings.format("n", &[("n", &n)])).join(" ")
    };
    assert_eq!(forms("ru-RU"), "many one other few one");
    assert_eq!(forms("pt-BR"), "one one one other other");
    assert_eq!(forms("pt-PT"), "other one other other other");
    assert_eq!([forms("zh-CN"), forms("tlh")], ["other other other other other"; 2]);
}

#[test]
fn a_player_gets_the_nearest_language() {
    let tags = ["en", "en-GB", "zh-CN", "zh-Hant", "es", "es-419", "pt-BR"];
    let all = strings(&tags.map(|tag| (tag, ""))).unwrap();
    for (nearest, players) in [
        ("en", &["en-US", "en", "fr-FR", "", "C", "你"][..]),
        ("en-GB", &["en-GB", "en-AU", "en_gb.UTF-8"]),
        ("zh-CN", &["zh", "zh-Hans-CN", "zh-SG", "zh-Hans-HK", "zh-CN-u-nu-hanidec"]),
        ("zh-Hant", &["zh-TW", "zh-HK", "zh-Hant-CN"]),
        ("es-419", &["es-MX"]),
        ("es", &["es-ES"]),
        ("pt-BR", &["pt-PT"]),
    ] {
        for player in players {
            assert_eq!(all.in_language(player).language(), nearest, "{player}");
        }
    }
    let two = strings(&[("en", ""), ("zh-CN", "")]).unwrap();
    assert_eq!(two.in_language("zh-TW").language(), "zh-CN");
}

#[test]
fn what_a_language_lacks_comes_from_the_first() {
    let chinese = strings(&[("en", ENGLISH), ("zh-CN", CHINESE)]).unwrap().in_language("zh");
    assert_eq!(chinese.get("title"), "你好，Ember");
    assert_eq!(chinese.format("place", &[("n", &22)]), "22nd");
}

#[test]
fn a_game_hears_once_of_each_new_language_and_saved_file() {
    type Labels = (Strings, Vec<String>);
    let folder = tempfile::tempdir().unwrap();
    let save = |name: &str, bytes: &[u8]| std::fs::write(folder.path().join(name), bytes).unwrap();
    let windows = format!("\u{feff}{}", ENGLISH.replace('\n', "\r\n"));
    save("en.ftl", &Vec::from_iter(windows.encode_utf16().flat_map(u16::to_le_bytes)));
    save("zh-CN.ftl", CHINESE.as_bytes());
    let app = || {
        scripted(
            Config::new("Words").asset_folder(folder.path()).live_reload(true),
            |tick| (Strings::load(tick, "", &["en", "zh-CN"]), Vec::new()),
            |(strings, labels): &mut Labels, tick| {
                if tick.input.pressed(Key::E) {
                    strings.set_language("en");
                }
                labels.extend(strings.update(tick).then(|| strings.get("title")));
            },
        )
    };
    let mut run = start(app(), HeadlessOptions::new().record(true));
    run.advance(0.1).unwrap();
    run.set_locale("zh-Hans-CN");
    run.advance(0.1).unwrap();
    let options = HeadlessOptions::new().locale("fr").replay(&run.recording().unwrap());
    start(app(), options).finish_replay().unwrap();
    save("zh-CN.ftl", "title = 再见".as_bytes());
    run.reload("zh-CN.ftl").unwrap();
    run.hold(Key::Space, 0.1).unwrap();
    run.hold(Key::E, 0.1).unwrap();
    let (strings, labels) = state::<Labels>(&run);
    assert_eq!(labels, &["Ember and EMBER", "你好，Ember", "再见", "Ember and EMBER"]);
    assert_eq!(strings.get("story"), "One line,\nand Tap é{.");
    save("zh-CN.ftl", "a = 1\ntitle 再见".as_bytes());
    let refusal = Headless::start(app(), HeadlessOptions::new()).err().unwrap().to_string();
    assert!(refusal.contains("zh-CN.ftl: line 2, column 7: expected `=`"), "{refusal}");
}

#[test]
fn a_mistake_is_placed_and_explained() {
    let options = String::from_iter((0..300).map(|n| format!("a{n}: 1 ")));
    for (source, cause) in [
        ("a = 1\nb = 2\na = 3", "line 3, column 1: `a` is defined twice"),
        ("a = 1\n\tmore", "line 2, column 1: indent with plain spaces, not a tab"),
        ("a = 1\nmore words", "line 2, column 6: expected `=`"),
        ("a = 1\n更多", "line 2, column 1: expected a key"),
        ("a = { $n ->\n\t*[other] x\n}", "line 2, column 1: indent with plain spaces, not a tab"),
        ("a =\n\u{3000}x", "line 2, column 1: indent with plain spaces, not U+3000"),
        ("a = 1\n  [note] x", "line 2, column 1: to start a line of text with `[`"),
        ("a = 1\n  ...so", "line 2, column 1: this attribute has a mistake"),
        ("  a = 1", "line 1, column 1: a key or a comment must have no spaces before it"),
        ("a =\n  [note] x", "line 2, column 1: to start a line of text with `[`"),
        ("a =\nb = 1", "line 1, column 1: `a` has no text"),
        ("a = { $n ->\n [one] x\n}", "must be the default"),
        ("a = 烟 }", "line 1, column 7: this `}` closes nothing"),
        ("a = { DATETIME($d) }", "line 1, column 7: the only function"),
        ("a = { NUMBER(1, minimumFractionDigits: 99999999999) }", "must be from 0 to 15"),
        ("a = { \"\\u12烟\" }", "line 1, column 7: the escapes"),
        (&format!("a = {}", "{".repeat(100_000)), "nested more than 16 deep"),
        (&format!("a = {{{}", "F(\"})\"\n".repeat(100_000)), "nested more than 16 deep"),
        (&format!("a = {}", "{ 1 ->\n *[a] \" ".repeat(100_000)), "nested more than 16 deep"),
        (&format!("a = {{ -b({options}) }}"), "more than 256 options"),
        (&"#".repeat(5 << 20), "at most 4 MiB"),
    ] {
        let refusal = strings(&[("en", source)]).unwrap_err().to_string();
        assert!(refusal.starts_with("en.ftl: ") && refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn a_message_without_end_gives_its_key() {
    let doubling = (0..30).map(|n| format!("m{n} = {{ m{0} }}{{ m{0} }}\n", n + 1));
    let source = String::from_iter(doubling) + "m30 = ha\nring = { other }\nother = { ring }";
    let strings = strings(&[("en", &source)]).unwrap();
    assert_eq!(["m0", "ring", "m28"].map(|key| strings.get(key)), ["m0", "ring", "hahahaha"]);
}

#[test]
fn no_damaged_file_panics() {
    let (mut rng, mut read) = (Rng::new(1), 0);
    let whole = ENGLISH.replace("has", "有");
    for _ in 0..3000 {
        let source = String::from_utf8_lossy(&mutate(whole.as_bytes(), &mut rng)).into_owned();
        let Ok(strings) = strings(&[("ru", &source)]) else { continue };
        let n = *rng.pick(&[0.0, -1.5, 1e300, 1e-300, f64::INFINITY]).unwrap();
        for key in ["title", "coins", "place", "time", "story"] {
            assert!(strings.format(key, &[("count", &n), ("n", &n), ("s", &n)]).len() < 2000);
        }
        read += 1;
    }
    assert!(read > 300, "{read}");
}
