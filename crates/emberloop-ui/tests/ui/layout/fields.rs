use super::*;

fn editing(field: TextField) -> Rig {
    let form = Node::column()
        .child(field.width(200.0).id("name"))
        .child(TextField::new("next").id("next"));
    let mut rig = Rig::new(form.child(Button::new("OK").id("ok")));
    let end = vec2(195.0, 24.0);
    assert!(!rig.touch(Down, end)["name"].is_editing() && rig.touch(Up, end)["name"].is_editing());
    rig
}

impl Rig {
    fn text(&mut self, event: TextEvent) -> &mut Ui {
        self.send(Event::Text(event))
    }

    fn request(&mut self) -> text_entry::TextRequest {
        self.driver.ticker().text_wishes().request.clone().expect("a field is being edited")
    }

    /// The text with `|` at each end of the selection.
    fn shown(&mut self) -> String {
        let TextState { mut text, anchor, caret, .. } = self.request().state;
        text.insert(anchor.max(caret), '|');
        if anchor != caret {
            text.insert(anchor.min(caret), '|');
        }
        text
    }

    fn chord(&mut self, modifier: Key, key: Key) -> String {
        self.send(Event::KeyDown(modifier));
        self.key(key);
        self.send(Event::KeyUp(modifier));
        self.shown()
    }
}

#[test]
fn pinyin_can_be_longer_than_the_limit_until_it_is_committed() {
    let mut rig = editing(TextField::new("我").max_length(3));
    let ui = rig.text(TextEvent::Compose("ni'hao".into(), 6));
    assert_eq!((ui["name"].text(), ui.changed("name")), ("我ni'hao", true));
    rig.key(Key::Backspace);
    assert_eq!((rig.shown(), rig.request().state.composing), ("我ni'hao|".into(), 3..9));
    rig.driver.send(Event::Text(TextEvent::Compose(String::new(), 0)));
    let ui = rig.text(TextEvent::Insert("你好吗".into()));
    assert_eq!((ui["name"].text(), ui.changed("name")), ("我你好", true));
    let ui = rig.key(Key::Enter);
    assert!(ui.submitted("name") && !ui["name"].is_editing());
}

#[test]
fn keys_edit_whole_characters_and_words_and_never_reach_the_game() {
    let mut rig = editing(TextField::new("one two👩🏽\u{200d}🚀"));
    rig.driver.send(Event::KeyDown(Key::W));
    assert_eq!(rig.tick().input.direction(), Vec2::ZERO);
    rig.key(Key::Backspace);
    assert_eq!(rig.chord(Key::ControlLeft, Key::Left), "one |two");
    assert_eq!(rig.chord(Key::ShiftLeft, Key::End), "one |two|");
    rig.text(TextEvent::Cut);
    assert_eq!(
        (rig.shown(), rig.driver.ticker().take_copied()),
        ("one |".into(), Some("two".into()))
    );
    rig.key(Key::Home);
    rig.text(TextEvent::Insert("a\r\nb\u{0}\n".into()));
    assert_eq!(rig.chord(Key::ControlLeft, Key::Delete), "a b| ");
    rig.text(TextEvent::SelectAll);
    rig.key(Key::Left);
    assert_eq!(rig.shown(), "|a b ");
}

#[test]
fn the_mouse_places_the_caret_drags_a_selection_and_picks_a_word() {
    let mut rig = editing(TextField::new("一二三 four"));
    let mouse = |rig: &mut Rig, phase, x: f32| {
        rig.send(Event::pointer(PointerId::Mouse, phase, (12.0 + x, 24.0)));
        rig.shown()
    };
    assert_eq!(mouse(&mut rig, Down, 14.0), "一|二三 four");
    assert_eq!(mouse(&mut rig, Up, 45.0), "一|二三| four");
    let clicks = [Down, Up, Down, Up].map(|phase| mouse(&mut rig, phase, 65.0));
    assert_eq!(clicks[3], "一二三 |four|");
}

#[test]
fn a_hosts_own_field_is_corrected_only_when_it_holds_what_is_not_allowed() {
    let mut rig = editing(TextField::new("12").keyboard(Keyboard::Digits).max_length(4));
    let first = rig.request().revision;
    let state =
        |text: &str, caret| TextState { text: text.into(), anchor: caret, caret, composing: 0..0 };
    rig.text(TextEvent::Replace(state("132", 2)));
    assert_eq!((rig.shown(), rig.request().revision), ("13|2".into(), first));
    rig.text(TextEvent::Replace(state("13x４562", 8)));
    assert_eq!(rig.shown(), "134|2");
    assert_ne!(rig.request().revision, first);
}

#[test]
fn leaving_a_field_keeps_its_composition_and_tab_enters_the_next() {
    let mut rig = editing(TextField::new(""));
    rig.text(TextEvent::Compose("li".into(), 2));
    let ui = rig.tap("ok");
    assert!(ui.clicked("ok") && ui["name"].text() == "li" && !ui["name"].is_editing());
    rig.ui["name"].focus();
    rig.run(1);
    rig.key(Key::Tab);
    rig.run(1);
    assert_eq!(rig.shown(), "|next|");
}

#[test]
fn submitting_a_composition_ends_it_for_the_host_too() {
    let mut rig = editing(TextField::new("").max_length(2).stay_on_submit());
    rig.text(TextEvent::Compose("hao".into(), 3));
    let before = rig.request().revision;
    assert!(rig.text(TextEvent::Submit).submitted("name"));
    let after = rig.request().revision;
    assert!(rig.shown() == "ha|" && after != before);
    rig.text(TextEvent::Submit);
    assert_eq!(rig.request().revision, after);
}

#[test]
fn describing_a_field_again_as_it_was_disturbs_nothing() {
    let mut rig = editing(TextField::new("a"));
    rig.text(TextEvent::Compose("ni".into(), 1));
    let before = rig.request();
    rig.ui["name"].replace(TextField::new("a").width(200.0));
    rig.run(1);
    assert_eq!(rig.request(), before);
    rig.ui["name"].set_text("b");
    rig.run(1);
    assert!(rig.shown() == "b|" && rig.request().revision != before.revision);
}

#[test]
fn the_caret_stays_in_view_and_the_field_above_a_keyboard() {
    let field = TextField::new("long ".repeat(40)).width(200.0).id("name");
    let mut rig = Rig::new(Node::column().justify(Justify::End).child(field));
    rig.ui["name"].focus();
    rig.send(Event::KeyboardHeight(300.0));
    rig.run(60);
    let request = rig.request();
    assert_eq!((request.rect.bottom(), request.caret.x.round()), (284.0, 188.0));
    assert_eq!(ink(&rig.picture()), rig.ui["name"].rect());
    rig.text(TextEvent::End);
    assert_eq!(rig.run(60)["name"].rect().bottom(), 600.0);
}

#[test]
fn the_keyboard_stays_up_from_one_field_to_the_next() {
    let mut rig = editing(TextField::new("a"));
    let at = rig.touch(Down, (700.0, 70.0))["next"].rect().center();
    assert_eq!(rig.shown(), "a|");
    assert!(!rig.touch(Up, at)["name"].is_editing());
    assert_eq!(rig.shown(), "next|");
}
