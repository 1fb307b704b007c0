use crate::*;
use emberloop_core::{Color, Easing, Loader, Rng, StateHash};
use emberloop_particles::*;

fn hash(effect: &Effect) -> u64 {
    Rig::of(effect, 60).run(0.5).system.state_hash()
}

fn load(bytes: &[u8]) -> Result<Effect, String> {
    let asset = Loader::load_now::<Effect>("effect.toml", |_| Ok(bytes.to_vec()));
    asset.map(|asset| asset.get().unwrap().clone()).map_err(|error| error.to_string())
}

/// The error for `lines` under an emitter, which start on line 3.
fn refusal(lines: &str) -> String {
    format!("format = 1\n[[emitter]]\n{lines}").parse::<Effect>().unwrap_err().to_string()
}

#[test]
fn a_file_and_the_same_effect_in_code_run_alike() {
    let file = r##"
        format = 1
        [[emitter]]
        rate = 50
        shape = { cone = 30, length = 5 }
        direction = [10, 20]
        speed = [100, 200]
        color = ["#ff0000", "lime"]
        speed_over_life = { values = [1, 0], ease = "quad-out" }
        forces = { gravity = [0, 300], vortex = { strength = 50, radius = 80 } }
    "##;
    let code = Emitter::new()
        .rate(50.0)
        .shape(EmitterShape::cone(30f32.to_radians(), 5.0))
        .direction(10f32.to_radians()..20f32.to_radians())
        .speed(100.0..200.0)
        .palette([Color::hex(0xff0000), Color::hex(0x00ff00)])
        .speed_over_life(Curve::new([1.0, 0.0]).ease(Easing::QuadOut))
        .force(Force::gravity((0.0, 300.0)))
        .force(Force::vortex(50.0).radius(80.0));
    assert_eq!(hash(&file.parse().unwrap()), hash(&Effect::new(code).unwrap()));
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let clean = hash(&EVERY_KEY.parse().unwrap());
    let utf16 = |unit: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{EVERY_KEY}").encode_utf16().flat_map(unit).collect()
    };
    let shouted =
        EVERY_KEY.replace("max_particles", "Max-Particles").replace("\"screen\"", "\"SCREEN\"");
    let saved: [Vec<u8>; 5] = [
        format!("\u{feff}# 烟花\n{EVERY_KEY}").replace('\n', "\r\n").into(),
        EVERY_KEY.replace('\n', "\r").into(),
        shouted.into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ];
    saved.iter().for_each(|bytes| assert_eq!(hash(&load(bytes).unwrap()), clean));
}

#[test]
fn mistakes_are_named_with_their_line_and_a_way_out() {
    let cases = [
        (
            "rate = 1\nlifetme = 2",
            "line 4, column 1: unknown key `lifetme` in `emitter`; did you mean `lifetime`?",
        ),
        ("colour = 'red'", "did you mean `color`?"),
        ("life = 2", "did you mean `lifetime`?"),
        ("gravity = [0, 1]", "it belongs in `[emitter.forces]`"),
        ("[emitter.forces]\nsize = 3", "put it above the `forces` line"),
        ("forces = { vortex = { strenght = 1 } }", "did you mean `strength`?"),
        (
            "blend = 'additiv'",
            "line 3, column 9: `blend` cannot be \"additiv\"; did you mean \"additive\"?",
        ),
        ("sprite = 'builtin:smok'", "did you mean \"builtin:smoke\"?"),
        ("sprite = 'spark.png'", "only an effect that is loaded as an asset can name a file"),
        ("speed = [1, 2, 3]", "`speed` must be a number or a range [min, max], not a list of 3"),
        ("rate = '5'", "`rate` must be a number, not the text \"5\""),
        ("rate = 1\nRate = 2", "line 4, column 1: `Rate` is given twice"),
        ("speed = [1，2]", "write a plain `,`"),
        ("```", "remove the Markdown fence"),
        ("color = 'reddish'", "must be a CSS colour"),
        ("shape = { circle = 1, rect = [1, 1] }", "needs exactly one of"),
        ("shape = { sphere = 1 }", "give the effect a `camera`"),
        ("loop = true", "line 3, column 8: `emitter.loop` needs a `duration`"),
        ("size_over_life = { values = [1, 2], at = [0.5, 0.2] }", "must rise, but 0.2 follows 0.5"),
        (
            "name = 'a'\n\nspawn = { on = 'death', emitter = 'a' }",
            "line 5, column 35: `emitter.spawn.emitter` makes a cycle",
        ),
    ];
    for (lines, expected) in cases {
        assert!(refusal(lines).contains(expected), "{lines:?} gave: {}", refusal(lines));
    }
}

#[test]
fn absurd_values_are_refused_with_their_limit() {
    let cases = [
        (
            "rate = 1e12",
            "line 3, column 8: `emitter.rate` must be from 0 to 10000000 particles a second, not 1e12",
        ),
        ("rate = nan", "not NaN"),
        ("lifetime = [-3, 2]", "must not be below 0 on average"),
        ("lifetime = 0", "must be more than 0"),
        ("size = inf", "not inf"),
        ("max_particles = 99999999999999999999", "must be from 0 to 16000000 particles"),
        ("burst = -3", "must be a whole number, 0 or more, not -3"),
        ("burst = { count = 1, every = 0 }", "from 0.001 to 3600 seconds"),
        ("sprite = { texture = 'builtin:star', grid = [99999, 99999] }", "from 1 to 4096 frames"),
        (
            "forces = { drag = -1 }",
            "line 3, column 19: `emitter.forces.drag` must be from 0 to 1000",
        ),
        (
            "[[emitter.forces.drag]]\nrate = 1\n[[emitter.forces.drag]]\nrate = nan",
            "line 6, column 8",
        ),
        ("[[emitter]]\nsize = -1", "line 4, column 8"),
    ];
    for (lines, expected) in cases {
        assert!(refusal(lines).contains(expected), "{lines:?} gave: {}", refusal(lines));
    }
    let whole = |text: &str| load(text.as_bytes()).unwrap_err();
    assert!(whole("format = 1\nprewarm = 1e9\n[[emitter]]").contains("from 0 to 600 seconds"));
    let heavy = whole("format = 1\nprewarm = 500\n[[emitter]]\nrate = 1e6\nmax_particles = 2e6");
    assert!(
        heavy.starts_with("effect.toml: line 2, column 11: `prewarm` must be at most 4.95 s"),
        "{heavy}"
    );
    assert!(whole("format = 2\nnew_key = 1").contains("is 2, but this Emberloop reads format 1"));
    assert!(whole("").contains("empty") && whole("# a").contains("starts with `format = 1`"));
    assert!(whole(&"#".repeat(5 << 20)).contains("at most 4 MiB"));
    assert!(whole(&format!("a = {}", "[".repeat(100_000))).contains("not valid TOML"));
}

#[test]
fn every_number_in_the_sample_is_checked() {
    let is_digit = |at: usize| EVERY_KEY.as_bytes()[at].is_ascii_digit();
    let mut checked = 0;
    for start in (1..EVERY_KEY.len())
        .filter(|&at| is_digit(at) && b" [-".contains(&EVERY_KEY.as_bytes()[at - 1]))
    {
        let end =
            start + EVERY_KEY[start..].find(|c: char| !c.is_ascii_digit() && c != '.').unwrap();
        let line = EVERY_KEY[..start].matches('\n').count() + 1;
        for bad in ["nan", "1e30"].into_iter().filter(|_| line > 1) {
            let text = format!("{}{bad}{}", &EVERY_KEY[..start], &EVERY_KEY[end..]);
            assert_eq!(
                text.parse::<Effect>().err().and_then(|error| error.line()),
                Some(line),
                "{bad}"
            );
            checked += 1;
        }
    }
    assert!(checked > 350, "{checked}");
}

#[test]
fn damaged_files_are_refused_or_run_cleanly() {
    let (mut rng, mut canvas, mut ran) = (Rng::new(5), emberloop_canvas::Canvas::new(), 0);
    let words = Vec::from_iter(EVERY_KEY.split_inclusive([' ', '\n', '[', ',']));
    let odd =
        ["0 ", "0,", "0\n", "1e-30,", "999999\n", "-1,", "[],", "{}\n", "[]\n", "\"\"\n", "0]\n"];
    for _ in 0..1500 {
        let mut damaged = words.clone();
        let place = rng.range(0..words.len());
        damaged[place] = rng.pick(if place % 4 == 0 { &words[..] } else { &odd }).unwrap();
        let Ok(effect) = damaged.concat().parse::<Effect>() else { continue };
        let mut rig = Rig::of(&effect, 20);
        crate::drawing::begin(&mut canvas);
        rig.run(0.2);
        rig.system.draw(&mut canvas, &rig.driver.frame(0.5));
        assert!(rig.system.particles().all(|p| p.position().is_finite() && p.size().is_finite()));
        ran += 1;
    }
    assert!(ran > 40, "{ran}");
}

#[test]
fn every_preset_loads_and_emits() {
    for name in presets::names() {
        let mut rig = Rig::of(&presets::source(name).unwrap().parse().unwrap(), 60);
        assert!(rig.run(0.5).system.count() > 20, "{name}");
        assert_eq!(rig.system.dropped(), 0, "{name}");
    }
}

const REFERENCE: &str = include_str!("../../../../docs/effect-format.md");

#[test]
fn the_references_examples_run_and_it_has_every_key() {
    let examples = Vec::from_iter(
        REFERENCE.split("```toml").skip(1).filter_map(|rest| rest.split("```").next()),
    );
    assert_eq!(examples.len(), 3);
    for example in examples {
        assert!(Rig::of(&example.parse().unwrap(), 60).run(1.0).system.count() > 10, "{example}");
    }
    let words = Vec::from_iter(REFERENCE.split(|c: char| !c.is_ascii_alphabetic() && c != '_'));
    for before in EVERY_KEY.split(" = ").take(EVERY_KEY.matches(" = ").count()) {
        let key = before.rsplit([' ', '\n']).next().unwrap();
        assert!(words.contains(&key), "{key}");
    }
}
