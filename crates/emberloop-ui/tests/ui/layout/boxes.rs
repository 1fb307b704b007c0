use super::*;

#[test]
fn a_panel_takes_its_size_from_its_contents_with_gaps_and_padding() {
    let row = Node::row().gap(10.0).child(block("a", 30.0, 20.0)).child(block("b", 50.0, 40.0));
    let panel = Node::column().padding(8.0).gap(4.0).child(row).child(block("c", 20.0, 10.0));
    let mut rig = Rig::new(panel.id("panel").at(Anchor::BOTTOM_RIGHT, (-10.0, -20.0)));
    let rects = |ui: &Ui| ["panel", "a", "b", "c"].map(|id| ui[id].rect());
    let wanted = [
        (684., 510., 106., 70.),
        (692., 528., 30., 20.),
        (732., 518., 50., 40.),
        (692., 562., 20., 10.),
    ];
    assert_eq!(rects(&rig.ui), wanted.map(Rect::from));
    rig.ui["b"].set_visible(false);
    assert_eq!(rig.run(1)["panel"].rect().size(), vec2(46.0, 50.0));
    let safe_area = Rect::new(0.0, 40.0, 300.0, 400.0);
    let ui = rig.send(Event::View { size: vec2(300.0, 500.0), safe_area });
    assert_eq!(ui["panel"].rect().corners()[2], vec2(290.0, 420.0));
}

#[test]
fn growing_children_share_equally_and_grids_fit_their_columns() {
    let buttons = [("short", "OK"), ("long", "Not this time")]
        .map(|(id, text)| Button::new(text).grow().id(id));
    let cells = (0..7).map(|index| Node::column().height(30.0).id(("cell", index)));
    let grid = Node::column().columns_of(150.0).gap(10.0).children(cells);
    let mut rig =
        Rig::new(Node::column().child(Node::row().gap(20.0).children(buttons)).child(grid));
    assert_eq!(["short", "long"].map(|id| rig.ui[id].rect().width), [390.0; 2]);
    assert_eq!(rig.ui[("cell", 5)].rect(), Rect::new(0.0, 88.0, 152.0, 30.0));
    assert_eq!(rig.resize(330.0, 600.0)[("cell", 5)].rect(), Rect::new(170.0, 128.0, 160.0, 30.0));
}

#[test]
fn text_wraps_before_the_button_beside_it_gives_way() {
    let row = Node::row().child(Label::new("A long name of a thing ".repeat(4)).id("name"));
    let mut rig = Rig::new(Node::column().child(row.child(Button::new("Buy it").id("buy"))));
    let wide = rig.resize(2000.0, 600.0)["buy"].rect().width;
    let ui = rig.resize(300.0, 600.0);
    near(ui["buy"].rect().width, wide, 0.5);
    assert!(ui["name"].rect().height > 60.0 && ui["buy"].rect().right() <= 300.01);
}

#[test]
fn a_picture_keeps_its_proportion_when_one_side_is_given() {
    let art = image(20, 10, |_, _| RED);
    let row = Node::row()
        .child(Picture::new(&art).id("own"))
        .child(Picture::new(&art).width(60.0).id("wide"));
    let rig = Rig::new(row.child(Picture::new(&art).height(50.0).id("tall")));
    let sizes = ["own", "wide", "tall"].map(|id| rig.ui[id].rect().size());
    assert_eq!(sizes, [vec2(20.0, 10.0), vec2(60.0, 30.0), vec2(100.0, 50.0)]);
    assert_eq!(ink(&rig.picture()).size(), vec2(180.0, 50.0));
}

#[test]
fn a_node_can_be_relabelled_disabled_and_tweened_and_is_touched_where_it_is_drawn() {
    let mut rig = Rig::new(Node::column().centered().child(Button::new("Go").id("go")));
    let before = rig.ui["go"].rect();
    rig.ui["go"].set_text("Go on and on");
    rig.ui["go"].animate_offset(Tween::new(Vec2::ZERO, vec2(200.0, 0.0), 0.5));
    rig.tick().set_time_scale(0.0);
    let after = rig.run(29)["go"].rect();
    assert!(after.width > before.width + 50.0);
    near_point(after.center(), (600.0, 300.0), 1e-3);
    near_point(ink(&rig.picture()).center(), after.center(), 1.0);
    assert!(rig.tap("go").clicked("go") && !rig.run(1).clicked("go"));
    rig.ui["go"].set_enabled(false);
    touch(&mut rig.driver, 0, Down, after.center());
    assert!(rig.tick().input.pointers().is_empty());
    assert!(!rig.touch(Up, after.center()).clicked("go"));
}

#[test]
fn it_is_drawn_right_before_any_update_and_drawing_changes_no_state() {
    let menu = || Node::column().centered().child(Button::new("Play").id("play"));
    let mut rig = Rig::new(menu());
    let fresh = Rig { ui: Ui::new(menu()), driver: TestDriver::new(60) };
    assert!(fresh.picture() == rig.picture());
    rig.ui["play"].set_text("Play once more");
    let (hash, early) = (rig.ui.state_hash(), rig.picture());
    assert_eq!(rig.ui.state_hash(), hash);
    rig.run(1);
    assert!(early == rig.picture() && early != fresh.picture());
}

#[test]
fn a_screen_that_is_described_in_every_tick_keeps_its_finger_and_its_tweens() {
    let screen = |count: usize| {
        let button =
            Button::new(format!("{count}")).id("count").scale_tween(Tween::new(0.5, 1.0, 0.2));
        Node::column().centered().children((0..count % 2).map(|_| Label::new(""))).child(button)
    };
    let mut rig = Rig::new(screen(0));
    rig.touch(Down, (400.0, 300.0));
    for count in 0..20 {
        rig.ui.replace(screen(count));
        assert!(rig.run(1)["count"].held());
    }
    assert_eq!((rig.ui["count"].rect().height, rig.ui["count"].text()), (48.0, "19"));
    assert!(rig.touch(Up, (400.0, 300.0)).clicked("count"));
}

#[test]
fn the_game_gets_the_fingers_that_miss_controls_and_backgrounds() {
    let badge = Node::column().size(30.0, 30.0).background(Color::WHITE).id("badge");
    let hud = Node::column()
        .child(Label::new("Score").id("score"))
        .child(Node::column().height(50.0).panel().id("panel"))
        .child(Node::column().child(Label::new("Card")).child(badge).clickable().id("card"))
        .child(Button::new("").size(20.0, 20.0).at(Anchor::CENTER, (0.0, 0.0)).id("small"));
    let mut rig = Rig::of(Ui::hud(hud));
    let (score, panel) = (rig.ui["score"].rect().center(), rig.ui["panel"].rect().center());
    for (at, is_the_games) in
        [(score, true), (panel, false), (vec2(418.0, 300.0), false), (vec2(425.0, 300.0), true)]
    {
        touch(&mut rig.driver, 0, Down, at);
        // Before the layout's own update, too.
        let tick = rig.driver.tick();
        assert_eq!(tick.input.pointer().is_some(), is_the_games, "{at}");
        rig.ui.update(tick);
        assert_eq!(rig.touch(Up, at).clicked("small"), at.x == 418.0);
        rig.run(1);
    }
    assert!(rig.tap("badge").clicked("card"));
}

#[test]
fn a_stick_behind_everything_and_a_pad_of_sliding_buttons_each_keep_a_thumb() {
    let pad = ["left", "right"].map(|id| Button::new(id).slidable().size(80.0, 80.0).id(id));
    let hud = Node::column()
        .child(Stick::new().floating().full_size().id("stick"))
        .child(Node::row().children(pad).at(Anchor::TOP_LEFT, (0.0, 0.0)));
    let mut rig = Rig::of(Ui::hud(hud));
    touch(&mut rig.driver, 1, Down, (500.0, 400.0));
    touch(&mut rig.driver, 1, Move, (600.0, 400.0));
    let ui = rig.touch(Down, (40.0, 40.0));
    assert_eq!((ui["stick"].direction(), ui["left"].pressed()), (Vec2::X, true));
    let ui = rig.touch(Move, (85.0, 40.0));
    assert_eq!([ui["left"].held(), ui["right"].pressed(), ui["right"].held()], [false, true, true]);
}

#[test]
fn a_dialog_keeps_all_input_and_closes_by_its_buttons_a_tap_outside_or_escape() {
    let ask =
        || Dialog::new("ask").title("Quit?").message("Sure?").button(Button::new("Yes").id("yes"));
    let mut rig = Rig::new(Node::column().child(Button::new("Behind").id("behind")));
    rig.ui.open(ask());
    rig.run(20);
    assert!(rig.picture().pixel(5, 590)[3] > 100);
    let ui = rig.tap("behind");
    assert!(!ui.clicked("behind") && ui.dismissed("ask") && !ui.has_dialog());
    rig.run(10).open(ask().required());
    rig.run(20);
    assert!(rig.tap("behind").is_open("ask") && rig.key(Key::Escape).is_open("ask"));
    let ui = rig.tap("yes");
    assert!(ui.clicked("yes") && !ui.dismissed("ask") && !ui.is_open("ask"));
    assert!(rig.run(10).get("yes").is_none() && rig.picture().pixel(5, 590)[3] == 0);
    rig.ui.open(ask());
    rig.driver.send(Event::KeyDown(Key::Escape));
    assert!(!rig.tick().input.pressed(Key::Escape) && rig.ui.dismissed("ask"));
}

#[test]
fn a_dialog_that_is_too_tall_scrolls_between_its_title_and_its_buttons() {
    let mut rig = Rig::new(Node::column());
    rig.resize(300.0, 260.0);
    let dialog =
        Dialog::new("long").title("Terms").child(Label::new("Words. ".repeat(200)).id("words"));
    rig.ui.open(dialog.button(Button::new("OK").id("ok")));
    let (ok, words) = (rig.run(20)["ok"].rect(), rig.ui["words"].rect());
    near_point(ok.corners()[2], (268.0, 228.0), 1e-3);
    rig.drag((150.0, 150.0), (0.0, -10.0), 5);
    assert_eq!((rig.ui["ok"].rect(), (words.y - rig.ui["words"].rect().y).round()), (ok, 42.0));
}
