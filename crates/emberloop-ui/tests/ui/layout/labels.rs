use super::*;
use emberloop_canvas::Font;

const WORDS: &str = "The quick brown fox jumps over the lazy dog";

fn boxed(label: impl Into<Node>, width: f32) -> Rig {
    Rig::new(Node::column().child(label.width(width).id("label")))
}

#[test]
fn a_label_wraps_shrinks_or_is_cut_and_stays_in_its_box_unsquashed() {
    let lines = |rig: &Rig| (rig.ui["label"].rect().height / 20.8).round();
    let cases = [
        (Node::from(Label::new(WORDS)), 3.0),
        (Label::new(WORDS).max_lines(2), 2.0),
        (Label::new(WORDS).ellipsis(), 1.0),
        (Label::new(WORDS).shrink(), 1.0),
        (Label::new("one\r\ntwo\n\nfour").into(), 4.0),
        (Label::new("W".repeat(20)).into(), 3.0),
    ];
    for (label, wanted) in cases {
        let rig = boxed(label, 130.0);
        let (drawn, rect) = (ink(&rig.picture()), rig.ui["label"].rect());
        assert_eq!((lines(&rig), drawn.union(rect.inflate(1.0))), (wanted, rect.inflate(1.0)));
    }
    // Capitals that are too wide lose as much height as width, and after that only letters.
    let size = |label: Node, width| ink(&boxed(label.font_size(40.0), width).picture()).size();
    let [whole, shrunk, cut] =
        [400.0, 140.0, 80.0].map(|width| size(Label::new("HHHHHH").shrink(), width));
    assert!(shrunk.x <= 140.0 && shrunk.x > 128.0);
    near(shrunk.y / whole.y, shrunk.x / whole.x, 0.04);
    near(cut.y / whole.y, 0.65, 0.05);
    near(size(Label::new("HHHHHH").ellipsis(), 140.0).y, whole.y, 1.0);
}

#[test]
fn a_button_that_stands_alone_is_not_squashed_either() {
    let style = WidgetStyle::new().surface(Color::TRANSPARENT).font(Font::new(40.0));
    let size = |width| {
        let button = Button::new("HHHHHH").size(width, 80.0).style(&style);
        ink(&picture(800, 600, |canvas| button.draw(canvas, &TestDriver::new(60).frame(1.0))))
            .size()
    };
    let (whole, shrunk) = (size(400.0), size(150.0));
    assert!(shrunk.x <= 138.0);
    near(shrunk.y / whole.y, shrunk.x / whole.x, 0.04);
}

#[test]
fn chinese_is_an_em_wide_and_wraps_by_its_rules_with_no_font_at_all() {
    let rig = Rig::new(Node::row().child(Label::new("“你好”，世界。").font_size(20.0).id("label")));
    assert_eq!(rig.ui["label"].rect().width, 160.0);
    // The full stop may not begin a line, and takes a character with it.
    let height = |text| boxed(Label::new(text).font_size(20.0), 80.0).ui["label"].rect().height;
    assert_eq!([height("一二三四五六七八"), height("一二三四。六七八")], [52.0, 78.0]);
}

#[test]
fn rich_text_has_colours_and_icons_and_a_players_text_stays_text() {
    let theme = WidgetStyle::new().icon("gem", image(8, 8, |_, _| GREEN));
    let show = |label: Label| {
        let rig =
            Rig::of(Ui::new(Node::row().child(label.font_size(40.0).id("label"))).style(&theme));
        (rig.ui["label"].rect().width, pixels(&rig.picture()))
    };
    let (width, drawn) = show(Label::rich("I[color=red]I[color=#00f]I[/color][/color][icon=gem]"));
    near(width, show(Label::new("III")).0 + 54.0, 0.1);
    assert!([WHITE, RED, BLUE, GREEN].iter().all(|color| drawn.contains(color)));
    assert!(show(Label::rich("[b]Bold[/b]")).0 > show(Label::rich("Bold")).0 + 1.0);
    for name in ["[color=red]x[/b][[icon=gem]", "[你好]["] {
        assert!(show(Label::rich(Label::escape(name))) == show(Label::new(name)));
    }
    assert!(
        show(Label::rich("[1/3] [color=no] [/b]")) == show(Label::new("[1/3] [color=no] [/b]"))
    );
}

#[test]
fn a_progress_bar_glides_to_its_value() {
    let mut rig = Rig::new(
        Node::column().child(ProgressBar::new(0.25).accent(Color::hex(0xff0000)).id("bar")),
    );
    let filled =
        |rig: &Rig| pixels(&rig.picture())[6 * 800..7 * 800].iter().filter(|p| **p == RED).count();
    assert!(filled(&rig).abs_diff(200) <= 2);
    rig.ui["bar"].set_value(7.0);
    assert_eq!(rig.run(2)["bar"].value(), 1.0);
    assert!((300..600).contains(&filled(&rig)));
    rig.run(60);
    assert!(filled(&rig) >= 797);
}
