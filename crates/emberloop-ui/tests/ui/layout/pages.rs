//! Whole pages as games have them, on a phone that is turned sideways.

use super::*;

fn sideways(root: Node) -> Rig {
    let mut rig = Rig::new(root.id("page"));
    rig.resize(700.0, 330.0);
    rig
}

fn list(count: usize) -> Node {
    Node::list(count, 50.0, |n| Button::new("").id(("row", n))).id("list")
}

#[test]
fn a_list_beside_a_detail_pane_ends_above_the_footer() {
    let panes = Node::row().grow().child(list(1000).grow()).child(Label::new("Details").grow());
    let rig = sideways(Node::column().child(panes).child(Button::new("Back").id("back")));
    assert_eq!(rig.ui["list"].rect(), Rect::new(0.0, 0.0, 350.0, 282.0));
}

#[test]
fn on_a_page_that_is_too_short_nothing_is_crushed_and_the_page_scrolls() {
    let tabs = Node::row().scrolling().children((0..30).map(|_| Button::new("Tab"))).id("tabs");
    let note = Node::column().min_height(20.0).child(Label::new("1\n2\n3")).id("note");
    let section = Node::column().child(Label::new("Scores")).child(list(1000));
    let page = Node::column().child(tabs).child(note).children((0..7).map(|_| Button::new("")));
    let mut rig = sideways(page.child(section).child(Button::new("Back").id("back")));
    assert_eq!(
        ["tabs", "note", "list"].map(|id| rig.ui[id].rect().height.round()),
        [48.0, 62.0, 96.0]
    );
    near(rig.ui["list"].rect().bottom(), rig.ui["back"].rect().y, 0.01);
    assert!(!rig.ui["page"].is_at_end());
    rig.ui["page"].scroll_to(usize::MAX);
    assert!(rig.run(1)["page"].is_at_end());
    near(rig.ui["back"].rect().bottom(), 330.0, 0.01);
}

#[test]
fn things_that_are_too_large_give_way() {
    let logo = Picture::new(image(512, 512, |_, _| RED)).grow();
    let grid = Node::column().columns_of(900.0).child(Button::new("Play").id("play"));
    assert_eq!(
        sideways(Node::column().child(logo).child(grid)).ui["play"].rect(),
        Rect::new(0.0, 282.0, 700.0, 48.0)
    );
    let row = Node::row()
        .child(Label::new("Настройки").id("word"))
        .child(Label::new("Many words. ".repeat(50)));
    let rig = sideways(row.child(Button::new("OK").id("ok")));
    assert!(rig.ui["word"].rect().height < 21.0 && rig.ui["ok"].rect().right() <= 700.01);
    let cells = (0..3).map(|n| Button::new("1").aspect_ratio(1.0).id(("cell", n)));
    assert_eq!(
        sideways(Node::grid(7).children(cells)).ui[("cell", 2)].rect(),
        Rect::new(200.0, 0.0, 100.0, 100.0)
    );
}

#[test]
fn a_tooltip_is_larger_than_its_button_and_a_backdrop_stays_behind() {
    let tip = Label::new("A few words. ".repeat(5)).width(200.0).at(Anchor::TOP_LEFT, (0.0, 50.0));
    let backdrop =
        Node::column().full_size().background(Color::BLACK).at(Anchor::CENTER, (0.0, 0.0));
    let button = Button::new("").size(50.0, 48.0).child(tip.id("tip"));
    let rig =
        sideways(Node::column().child(backdrop).child(button).child(block("tall", 9.0, 900.0)));
    assert_eq!(rig.ui["tip"].rect().size().round(), vec2(200.0, 62.0));
    assert_ne!(rig.picture().pixel(25, 24), [0, 0, 0, 255]);
}

#[test]
fn a_name_outlasts_a_new_label_above_it_and_a_tap_that_puts_the_keyboard_away() {
    let prompt = |errors: usize| {
        let dialog =
            (0..errors).fold(Dialog::new("prompt"), |dialog, _| dialog.message("Too short"));
        dialog.child(Node::row().child(TextField::new("").id("name")))
    };
    let mut rig = sideways(Node::column());
    rig.ui.open(prompt(0));
    rig.ui["name"].focus();
    rig.run(30);
    rig.send(Event::Text(TextEvent::Insert("Al".into()))).open(prompt(1));
    assert!(rig.run(1)["name"].is_editing());
    rig.touch(Down, (5.0, 5.0));
    let ui = rig.touch(Up, (5.0, 5.0));
    assert!(ui.is_open("prompt") && ui["name"].text() == "Al" && !ui["name"].is_editing());
}

#[test]
fn a_dialog_that_moves_still_fades_in_and_ignores_what_was_meant_for_the_game() {
    let mut rig = Rig::of(Ui::hud(Node::column()));
    let tip = |x| {
        let skip = Button::new("Skip").key(Key::Escape).id("skip");
        Dialog::custom(
            "tip",
            Node::column().background(Color::WHITE).padding(20.0).child(skip).offset((x, 0.0)),
        )
    };
    for x in 0..8 {
        rig.ui.open(tip(x as f32));
        assert!(!rig.key(Key::Space).any_clicked());
    }
    let corner = rig.run(10)["skip"].rect().position() - 5.0;
    assert_eq!(rig.picture().pixel(corner.x as i32, corner.y as i32), WHITE);
    assert!(rig.key(Key::Space).clicked("skip"));
    assert!(rig.key(Key::Escape).clicked("skip") && rig.ui.is_open("tip"));
}

#[test]
fn keys_leave_a_long_list_sideways_reach_a_button_on_a_card_and_start_a_new_page_at_its_choice() {
    let card = Node::row().child(Node::spacer()).child(Button::new("Buy").id("buy")).clickable();
    let mut rig = sideways(Node::column().child(list(10_000)).child(card.id("card")));
    for (key, id) in [
        (Key::Down, Id::from(("row", 0))),
        (Key::Right, "card".into()),
        (Key::Right, "buy".into()),
        (Key::Left, "card".into()),
    ] {
        assert_eq!(rig.key(key).focused(), Some(id));
    }
    let choices = Node::column()
        .child(Button::new("Keep").autofocus().id("keep"))
        .child(Button::new("Erase"));
    rig.ui.replace(choices.id("sure"));
    assert_eq!(rig.run(1).focused(), Some("keep".into()));
}
