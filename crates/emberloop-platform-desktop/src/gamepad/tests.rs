//! With the codes and ranges of the kernel's drivers, and pipes in place of devices.

use super::evdev::{EVENT_BYTES, watch_folder};
use super::layout::{Axis, Controls};
use super::*;
use emberloop_core::Key::{self, *};
use std::fs::File;
use std::io::Write;
use std::path::Path;
use std::time::Duration;

/// At rest. Each axis is its code, its value and its range.
fn controls(vendor: u16, axes: &[(u16, i32, [i32; 2])]) -> Controls {
    let hat = [(0x10, 0, [-1, 1]), (0x11, 0, [-1, 1])];
    let axes = axes.iter().chain(&hat).map(|&(code, value, range)| (code, Axis { value, range }));
    Controls { vendor, axes: axes.collect(), ..Controls::default() }
}

fn xpad() -> Controls {
    let [x, y, rx, ry] = [0, 1, 3, 4].map(|code| (code, 900, [-32768, 32767]));
    controls(0x045e, &[x, y, rx, ry, (2, 0, [0, 255]), (5, 0, [0, 255])])
}

fn pad(buttons: &[Key], axes: [i8; 6]) -> PadState {
    PadState { buttons: buttons.iter().map(|key| 1 << (*key as u8 - PadSouth as u8)).sum(), axes }
}

#[test]
fn the_same_grip_reads_alike_through_each_driver() {
    let [x, y, z, rz] = [0, 1, 2, 5].map(|code| (code, 32768, [0, 65535]));
    let bluetooth = controls(0x045e, &[x, y, z, rz, (9, 0, [0, 1023]), (10, 0, [0, 1023])]);
    let [x, y, rx, ry] = [0, 1, 3, 4].map(|code| (code, 128, [0, 255]));
    let sony = controls(0x054c, &[x, y, rx, ry, (2, 0, [0, 255]), (5, 0, [0, 255])]);
    let nintendo = controls(0x057e, &[0, 1, 3, 4].map(|code| (code, 0, [-32767, 32767])));
    // West, Select, the left trigger, the D-pad's up, the left stick up and the right one right.
    let grips = [
        (xpad(), vec![0x133, 0x13a], vec![(2, 255), (0, 0), (1, -32768), (3, 32767), (4, 0)]),
        (bluetooth, vec![0x133, 158], vec![(10, 1023), (1, 0), (2, 65535)]),
        (sony, vec![0x134, 0x13a, 0x138], vec![(2, 255), (1, 0), (3, 255)]),
        (nintendo, vec![0x134, 0x13a, 0x138], vec![(1, -32767), (3, 32767)]),
    ];
    for (mut controls, keys, axes) in grips {
        assert_eq!(controls.state(), PadState::default());
        controls.held.extend(keys);
        for (code, value) in axes.into_iter().chain([(0x11, -1)]) {
            controls.axes.get_mut(&code).unwrap().value = value;
        }
        let expected = pad(&[PadWest, PadSelect, PadLeftTrigger, PadUp], [0, -127, 127, 0, 127, 0]);
        assert_eq!(controls.state(), expected, "{:x}", controls.vendor);
    }
}

/// A pipe that is already open when it appears. Dropping the file unplugs it.
fn plug(folder: &Path, name: &str) -> File {
    let hidden = folder.join("coming");
    assert!(std::process::Command::new("mkfifo").arg(&hidden).status().unwrap().success());
    let file = File::options().read(true).write(true).open(&hidden).unwrap();
    std::fs::rename(hidden, folder.join(name)).unwrap();
    file
}

fn play(device: &mut File, events: &[(u16, u16, i32)]) {
    let bytes = events.iter().flat_map(|(kind, code, value)| {
        let time = [0; EVENT_BYTES - 8];
        [&time[..], &kind.to_ne_bytes(), &code.to_ne_bytes(), &value.to_ne_bytes()].concat()
    });
    device.write_all(&Vec::from_iter(bytes)).unwrap();
}

#[test]
fn devices_come_and_go_with_steady_numbers_and_only_changes_wake_the_game() {
    const REPORT: (u16, u16, i32) = (0, 0, 0);
    let folder = tempfile::tempdir().unwrap();
    let (path, (bell, rings)) = (folder.path().to_owned(), mpsc::channel());
    let _mouse = plug(&path, "mouse0");
    let mut first = plug(&path, "event9");
    let watch = move |seats| watch_folder(&path, |_| Some(xpad()), seats);
    let gamepads = Gamepads::start(move || _ = bell.send(()), watch);
    let next = || {
        rings.recv_timeout(Duration::from_secs(30)).unwrap();
        let Some(HostEvent::Gamepad(index, state)) = gamepads.news().next() else { panic!() };
        (index, state)
    };
    let [rest, south] = [&[][..], &[PadSouth]].map(|buttons| Some(pad(buttons, [0; 6])));
    assert_eq!(next(), (0, rest));
    let mut second = plug(folder.path(), "event3");
    assert_eq!(next(), (1, rest));

    // A trembling stick is no change, and a press that is over before it is read is still seen.
    play(&mut first, &[(3, 0, -700), REPORT, (1, 0x130, 1), REPORT, (1, 0x130, 0), REPORT]);
    assert_eq!([next(), next()], [(0, south), (0, rest)]);
    // After the kernel has dropped events, the device is asked how it is.
    play(&mut first, &[(1, 0x130, 1), REPORT, (0, 3, 0), (1, 0x131, 1), REPORT]);
    assert_eq!([next(), next()], [(0, south), (0, rest)]);

    std::fs::remove_file(folder.path().join("event9")).unwrap();
    drop(first);
    assert_eq!(next(), (0, None));
    play(&mut second, &[(1, 0x130, 1), REPORT]);
    assert_eq!(next(), (1, south));
    let _third = plug(folder.path(), "event9");
    assert_eq!(next(), (0, rest));
    drop(gamepads);
    assert_eq!(
        rings.recv_timeout(Duration::from_secs(30)),
        Err(mpsc::RecvTimeoutError::Disconnected)
    );
}
