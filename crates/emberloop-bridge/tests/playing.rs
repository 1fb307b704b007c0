//! Buffers that are right, wrong, and random.

use emberloop_bridge::commands::{DEFINITIONS, Kind};
use emberloop_bridge::{Bridge, NoGpu};
use emberloop_canvas::PixelRect;
use emberloop_core::Rng;

const RED: u32 = 0xff00_00ff;
const HALF_BLUE: u32 = 0x80ff_0000;

/// A command's words. Each of `fields` is converted as its definition says, and `list` follows.
fn command(name: &str, fields: &[f64], list: &[u32]) -> Vec<u32> {
    let number = DEFINITIONS.iter().position(|it| it.name == name).unwrap();
    let words = DEFINITIONS[number].fields.iter().enumerate().map(|(index, field)| match field.1 {
        Kind::Float => (fields[index] as f32).to_bits(),
        Kind::Whole | Kind::Flag => fields[index] as u32,
        Kind::List => list.len() as u32,
    });
    [number as u32].into_iter().chain(words).chain(list.iter().copied()).collect()
}

fn play(bridge: &mut Bridge<NoGpu>, commands: &[(&str, &[f64])]) {
    let words = commands.iter().flat_map(|(name, fields)| command(name, fields, &[]));
    bridge.play(&Vec::from_iter(words)).unwrap();
}

fn with_surface(number: f64) -> Bridge<NoGpu> {
    let mut bridge = Bridge::new(1);
    play(&mut bridge, &[("NewSurface", &[number, 48.0, 40.0, 0.0, 0.0]), ("Select", &[number])]);
    bridge
}

fn pixel(bridge: &mut Bridge<NoGpu>, surface: u32, x: i32, y: i32) -> u32 {
    bridge.read(surface, PixelRect::new(x, y, x + 1, y + 1)).unwrap()[0]
}

#[test]
fn pixels_and_state_last_from_one_buffer_to_the_next() {
    let bridge = &mut with_surface(1.0);
    play(bridge, &[("SetFillColor", &[RED.into()]), ("FillRect", &[2.0, 3.0, 4.0, 5.0])]);
    assert!(bridge.take_changes(1).unwrap().area() < 50);
    assert!(bridge.take_changes(1).unwrap().is_empty());
    play(
        bridge,
        &[("Rect", &[0.0, 0.0, 30.0, 30.0]), ("Clip", &[0.0]), ("Circle", &[30.0, 30.0, 9.0])],
    );
    play(bridge, &[("Fill", &[0.0]), ("KeepClips", &[0.0]), ("SetFillColor", &[HALF_BLUE.into()])]);
    play(bridge, &[("FillRect", &[40.0, 0.0, 8.0, 8.0])]);
    let seen = [(3, 4), (27, 27), (33, 33), (44, 4)].map(|(x, y)| pixel(bridge, 1, x, y));
    assert_eq!(seen, [RED, RED, 0, HALF_BLUE]);
}

#[test]
fn a_covered_surface_that_is_erased_or_written_is_read_as_straight_colours() {
    let bridge = &mut with_surface(1.0);
    let all = PixelRect::of_size(48, 40);
    for spoil in [
        [
            command("SetOperator", &[9.0], &[]),
            command("SetFillColor", &[HALF_BLUE.into()], &[]),
            command("FillRect", &[0.0, 0.0, 1.0, 1.0], &[]),
        ]
        .concat(),
        command("PutPixels", &[0.0, 0.0, 1.0], &[HALF_BLUE]),
    ] {
        play(
            bridge,
            &[
                ("SetOperator", &[0.0]),
                ("SetFillColor", &[RED.into()]),
                ("FillRect", &[0.0, 0.0, 48.0, 40.0]),
            ],
        );
        assert_eq!(bridge.read(1, all).unwrap()[0], RED);
        bridge.play(&spoil).unwrap();
        assert_eq!(bridge.read(1, all).unwrap()[0], HALF_BLUE);
    }
}

#[test]
fn a_fault_names_its_place_and_cause_and_leaves_what_came_before() {
    let fill = command("FillRect", &[0.0, 0.0, 1.0, 1.0], &[]);
    for (wrong, cause) in [
        (vec![999], "there is no command 999"),
        (fill[..3].to_vec(), "it is cut short"),
        (command("DropImage", &[7.0], &[]), "there is no image 7"),
        (command("SetOperator", &[26.0], &[]), "there is no operator 26"),
        (command("FillDiscs", &[0.0], &[0; 5]), "its discs have the wrong length"),
        (command("PutPixels", &[47.0, 0.0, 2.0], &[0; 2]), "its rows have the wrong length"),
        (command("NewImage", &[2.0, 9000.0, 9000.0], &[]), "9000x9000 pixels is empty, or over"),
        (command("NewSurface", &[2.0, 9.0, 9.0, 0.0, 1.0], &[]), "there is no GPU"),
    ] {
        let bridge = &mut with_surface(1.0);
        let error = bridge.play(&[&fill[..], &wrong].concat()).unwrap_err().to_string();
        assert!(error.starts_with(&format!("the command at word 5: {cause}")), "{error}");
        assert_eq!(pixel(bridge, 1, 0, 0), 0xff00_0000);
    }
}

fn any_word(rng: &mut Rng, kind: Kind) -> u32 {
    const ODD: [f32; 10] =
        [0.0, -0.0, f32::NAN, f32::INFINITY, f32::MIN, f32::MAX, 1e-38, 1e9, 65_535.5, -1e15];
    let (roll, bits) = (rng.next_u32() % 100, rng.next_u32());
    match kind {
        _ if roll == 0 => bits,
        Kind::Float if roll < 7 => ODD[bits as usize % ODD.len()].to_bits(),
        Kind::Float if roll < 30 => ((bits % 256) as f32 / 128.0).to_bits(),
        Kind::Float => ((bits % 700) as f32 / 10.0 - 10.0).to_bits(),
        _ if roll < 15 => bits % 30,
        _ => bits % 3,
    }
}

fn any_command(rng: &mut Rng) -> Vec<u32> {
    let number = rng.next_u32() as usize % DEFINITIONS.len();
    let mut words = vec![number as u32];
    for &(name, kind) in DEFINITIONS[number].fields {
        if kind != Kind::List {
            words.push(if name == "color" { rng.next_u32() } else { any_word(rng, kind) });
            continue;
        }
        // These are whole numbers of the items of one list or another.
        let length = [0, 2, 3, 4, 6, 12, 20, 77, 84][rng.next_u32() as usize % 9];
        words.push(length);
        words.extend((0..length).map(|index| match (name, index % 6, index % 3) {
            ("filters", 0, _) => rng.next_u32() % 12,
            ("stamps", _, 0) => any_word(rng, Kind::Whole),
            ("colors", ..) => rng.next_u32(),
            _ => any_word(rng, Kind::Float),
        }));
    }
    words.truncate(if rng.next_u32().is_multiple_of(100) { words.len() / 2 } else { words.len() });
    words
}

/// `EMBERLOOP_RANDOM_RUNS=N` lengthens it.
#[test]
fn no_buffer_stops_the_bridge() {
    let runs = std::env::var("EMBERLOOP_RANDOM_RUNS").map_or(400, |runs| runs.parse().unwrap());
    let (mut played, mut refused) = (0, 0);
    for seed in 0..runs {
        let (bridge, rng) = (&mut with_surface(1.0), &mut Rng::new(seed));
        for image in [0.0, 1.0, 2.0] {
            play(bridge, &[("NewImage", &[image, 6.0, 5.0])]);
            bridge.play(&command("SetRows", &[image, 0.0], &[HALF_BLUE; 30])).unwrap();
        }
        play(bridge, &[("MakeMask", &[2.0])]);
        for step in 0..150 {
            let words = any_command(rng);
            let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| {
                let outcome = bridge.play(&words);
                (0..3).filter(|_| step % 30 == 29).for_each(|it| drop(bridge.take_changes(it)));
                outcome
            }));
            if outcome.unwrap_or_else(|_| panic!("seed {seed}, step {step}")).is_ok() {
                played += 1;
            } else {
                refused += 1;
                let _ = bridge.play(&command("NewSurface", &[1.0, 48.0, 40.0, 0.0, 0.0], &[]));
                play(bridge, &[("Select", &[1.0])]);
            }
        }
        play(bridge, &[("NewSurface", &[99.0, 4.0, 4.0, 0.0, 0.0]), ("Select", &[99.0])]);
        play(bridge, &[("SetFillColor", &[RED.into()]), ("FillRect", &[0.0, 0.0, 4.0, 4.0])]);
        assert_eq!(pixel(bridge, 99, 1, 1), RED, "seed {seed}");
    }
    assert!(played > refused && refused > runs, "{played} were played, and {refused} refused");
}
