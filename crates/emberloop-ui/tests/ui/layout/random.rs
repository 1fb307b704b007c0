//! Any tree under any input: no panic, sane boxes, and a state that drawing has no part in.

use super::*;

const LENGTHS: [f32; 9] = [0.0, 1.0, 12.0, 40.0, 90.0, 300.0, -5.0, 1e30, f32::NAN];
const PIECES: [&str; 16] = [
    "word ",
    "你好。",
    "\n",
    "\r\n",
    "[b]",
    "[/b]",
    "[color=red]",
    "[icon=x]",
    "[",
    "]",
    "e\u{301}",
    "\u{301}",
    "👩🏽\u{200d}🚀",
    "\u{ad}",
    "مرحبا",
    "7",
];

fn text(rng: &mut Rng) -> String {
    (0..rng.range(0..8)).map(|_| *rng.pick(&PIECES).unwrap()).collect()
}

fn tree(rng: &mut Rng, depth: u32) -> Node {
    let length = |rng: &mut Rng| *rng.pick(&LENGTHS).unwrap();
    let mut node: Node = match rng.range(0..if depth == 0 { 8 } else { 18 }) {
        0 => Label::rich(text(rng)).into(),
        1 => Label::rich(text(rng)).shrink().max_lines(rng.range(0..3usize)),
        2 => Button::new(text(rng)).into(),
        3 => Toggle::new(text(rng), true).into(),
        4 => Slider::new(0.0..=1.0, 0.5).into(),
        5 | 6 => TextField::new(text(rng)).max_length(rng.range(0..20usize)).into(),
        7 => ProgressBar::new(length(rng)).into(),
        8 => {
            let seed = u64::from(rng.next_u32());
            Node::list(rng.range(0..60), length(rng), move |n| {
                tree(&mut Rng::new(seed + n as u64), 0)
            })
        }
        _ => Node::column()
            .children(Vec::from_iter((0..rng.range(0..5)).map(|_| tree(rng, depth - 1)))),
    };
    for _ in 0..rng.range(0..4) {
        let (length, index) = (length(rng), rng.range(0..4usize));
        node = match rng.range(0..18) {
            0 => node.horizontal(),
            1 => node.wrapping(),
            2 => node.columns(index),
            3 => node.columns_of(length),
            4 => node.scrolled_to(index),
            5 => node.width(length),
            6 => node.height(Length::Percent(length)),
            7 => node.padding(length.min(40.0)).gap(length),
            8 => node.grow(),
            9 => node.at(Anchor::CENTER, (length.min(50.0), 0.0)),
            10 => node.clickable(),
            11 => node.font_size(length.min(60.0)),
            12 => node.scale(length / 12.0),
            13 => node.panel().centered(),
            14 => node.visible(index > 0).enabled(index > 1),
            15 => node.aspect_ratio(length).min_height(length),
            _ => node.id(("node", index)),
        };
    }
    node
}

fn event(rng: &mut Rng) -> Event {
    use Key::*;
    let key = *rng
        .pick(&[
            Up, Down, Left, Right, Tab, Enter, Escape, Backspace, Delete, End, ShiftLeft, AltLeft,
        ])
        .unwrap();
    let mut byte = || rng.range(0..30usize);
    let (anchor, caret, composing) = (byte(), byte(), byte()..byte());
    match rng.range(0..16) {
        0..3 => Event::KeyDown(key),
        3..6 => Event::KeyUp(key),
        6 => Event::Text(TextEvent::Insert(text(rng))),
        7 => Event::Text(TextEvent::Compose(text(rng), caret)),
        8 => {
            Event::Text(TextEvent::Replace(TextState { text: text(rng), anchor, caret, composing }))
        }
        9 => Event::Wheel(vec2(0.0, rng.range(-300.0..300.0))),
        _ => {
            let id =
                *rng.pick(&[PointerId::Mouse, PointerId::Touch(0), PointerId::Touch(1)]).unwrap();
            let phases =
                [PointerPhase::Down, Move, Move, PointerPhase::Up, PointerPhase::Up, Cancel];
            Event::pointer(
                id,
                *rng.pick(&phases).unwrap(),
                rng.point_in(Rect::new(0.0, 0.0, 240.0, 200.0)),
            )
        }
    }
}

fn play(seed: u64, draws: bool) -> u64 {
    let mut rng = Rng::new(seed);
    let mut rig = Rig::new(tree(&mut rng, 3));
    let mut canvas = OffscreenCanvas::new(240, 200).unwrap();
    rig.resize(240.0, 200.0);
    for _ in 0..80 {
        (0..rng.range(0..4)).for_each(|_| rig.driver.send(event(&mut rng)));
        let ui = rig.run(1);
        for node in (0..4).filter_map(|index| ui.get(("node", index))) {
            assert!(node.scroll_offset().is_finite(), "seed {seed}");
        }
        match rng.range(0..40) {
            0 => ui.replace(tree(&mut Rng::new(seed + u64::from(rng.chance(0.5))), 3)),
            1 => ui.open(Dialog::new("dialog").child(tree(&mut rng, 2)).button(Button::new("OK"))),
            2..8 => ui.get_mut(("node", rng.range(0..4))).into_iter().for_each(Node::focus),
            _ => {}
        }
        if draws {
            rig.ui.draw(&mut canvas, &rig.driver.frame(0.5));
            canvas.reset();
        }
    }
    rig.ui.state_hash()
}

#[test]
fn any_tree_takes_any_input_the_same_way_whether_or_not_it_is_drawn() {
    let runs = std::env::var("EMBERLOOP_RANDOM_RUNS").map_or(60, |runs| runs.parse().unwrap());
    for seed in 0..runs {
        assert_eq!(play(seed, true), play(seed, false), "seed {seed}");
    }
}
