use super::*;

fn pad(buttons: u32, stick: Vec2) -> Event {
    Event::Gamepad(0, Some(PadState::new(buttons, [stick, Vec2::ZERO], [0.0; 2])))
}

fn keypad() -> Node {
    Node::grid(3).gap(8.0).children((0..9).map(|n| Button::new("").enabled(n != 4).id(("key", n))))
}

#[test]
fn arrows_go_by_place_and_tab_by_order_past_what_is_disabled() {
    let mut rig = Rig::new(keypad());
    let unfocused = rig.picture();
    use Key::*;
    for (key, wanted) in [
        (Down, 0),
        (Right, 1),
        (Right, 2),
        (Down, 5),
        (Left, 3),
        (Down, 6),
        (Down, 6),
        (Tab, 7),
        (Right, 8),
        (Tab, 0),
        (Down, 3),
        (Tab, 5),
    ] {
        assert_eq!(rig.key(key).focused(), Some(("key", wanted).into()), "{key:?}");
    }
    assert!(rig.picture() != unfocused);
    rig.driver.send(Event::KeyDown(Enter));
    assert!(!rig.tick().input.pressed(Enter) && rig.ui.clicked(("key", 5)));
    rig.send(Event::KeyUp(Enter));
    rig.touch(PointerPhase::Down, (400.0, 500.0));
    rig.run(60);
    assert!(rig.picture() == unfocused);
}

#[test]
fn the_first_key_only_shows_the_focus_unless_the_game_chose_it() {
    assert!(!Rig::new(keypad()).key(Key::Enter).any_clicked());
    let menu = keypad().child(Button::new("Play").autofocus().id("play"));
    assert!(Rig::new(menu).key(Key::Enter).clicked("play"));
}

#[test]
fn the_focus_starts_at_the_primary_button() {
    let mut rig = Rig::new(keypad());
    let [quit, resume] =
        [Button::new("Quit").id("quit"), Button::new("Resume").primary().id("resume")];
    rig.ui.open(Dialog::new("pause").button(quit).button(resume));
    rig.run(60);
    assert_eq!(rig.key(Key::Space).focused(), Some("resume".into()));
}

#[test]
fn a_gamepad_works_toggles_sliders_and_dialogs() {
    let menu = Node::column().child(Toggle::new("Sound", false).id("sound"));
    let mut rig = Rig::new(menu.child(Slider::new(0.0..=10.0, 5.0).step(1.0).id("volume")));
    let mut press = |event| {
        rig.driver.send(event);
        rig.run(1);
        rig.send(pad(0, Vec2::ZERO));
    };
    [pad(1, Vec2::ZERO), pad(1, Vec2::ZERO), pad(0, Vec2::Y), pad(1 << 15, Vec2::ZERO)]
        .into_iter()
        .for_each(&mut press);
    assert_eq!((rig.ui["sound"].is_on(), rig.ui["volume"].value()), (true, 6.0));
    rig.send(pad(0, -Vec2::X));
    assert_eq!([rig.run(20)["volume"].value(), rig.run(60)["volume"].value()], [5.0, 0.0]);
    rig.ui.open(
        Dialog::new("ask")
            .button(Button::new("No"))
            .button(Button::new("Yes").autofocus().id("yes")),
    );
    assert_eq!(rig.run(60).focused(), Some("yes".into()));
    assert!(rig.send(pad(2, Vec2::ZERO)).dismissed("ask"));
    assert_eq!(rig.run(1).focused(), Some("volume".into()));
}

#[test]
fn a_hud_leaves_the_keys_to_the_game() {
    let mut rig = Rig::of(Ui::hud(keypad()));
    rig.key(Key::Down);
    rig.driver.send(Event::KeyDown(Key::Space));
    assert!(
        rig.tick().input.pressed(Key::Space) && !rig.ui.any_clicked() && rig.ui.focused().is_none()
    );
}

#[test]
fn the_focus_runs_down_a_long_list_and_stays_in_view() {
    let list = Node::list(10_000, 50.0, |n| Button::new("").id(("row", n))).id("list");
    let mut rig = Rig::new(Node::column().child(list).child(Button::new("Back").id("back")));
    rig.key(Key::Down);
    for _ in 0..40 {
        rig.key(Key::Down);
        rig.run(5);
    }
    assert_eq!(rig.run(30).focused(), Some(("row", 40).into()));
    near(rig.ui[("row", 40)].rect().bottom(), 540.0, 0.5);
    rig.key(Key::End);
    assert_eq!(rig.run(90).focused(), Some(("row", 9999).into()));
    assert_eq!(rig.key(Key::Down).focused(), Some("back".into()));
}

#[test]
fn keys_scroll_a_page_that_has_no_controls() {
    let mut rig = Rig::new(Node::column().child(block("tall", 10.0, 2000.0)).id("page"));
    [Key::Down, Key::Down, Key::PageDown].into_iter().for_each(|key| _ = rig.key(key));
    assert_eq!(rig.run(60)["page"].scroll_offset(), 56.0 + 540.0);
}
