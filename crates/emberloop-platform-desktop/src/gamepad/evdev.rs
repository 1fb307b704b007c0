//! Gamepads on Linux, straight from the kernel's event devices, which needs no library.

#![expect(unsafe_code, reason = "these are the bindings to the kernel's ioctl and poll")]

use super::Seats;
use super::layout::{Axis, BTN_SOUTH, Controls};
use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{ErrorKind, Read};
use std::os::fd::AsRawFd;
use std::os::unix::fs::{MetadataExt, OpenOptionsExt};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

/// An `input_event` is a time, and then a kind, a code and a value in eight bytes.
pub(super) const EVENT_BYTES: usize = size_of::<libc::input_event>();
const EV_SYN: u16 = 0;
const EV_KEY: u16 = 1;
const EV_ABS: u16 = 3;
const SYN_REPORT: u16 = 0;
const SYN_DROPPED: u16 = 3;
/// How often the folder is looked at for new devices.
const SCAN: Duration = Duration::from_millis(500);

/// Gives a device's present state, if it is a gamepad.
pub(super) type Describe = fn(&File) -> Option<Controls>;

struct Device {
    path: PathBuf,
    file: File,
    controls: Controls,
    /// Whether the kernel has dropped events since the last report.
    has_gap: bool,
}

pub(super) fn watch(seats: Seats) {
    watch_folder(Path::new("/dev/input"), describe, seats);
}

pub(super) fn watch_folder(folder: &Path, describe: Describe, mut seats: Seats) {
    let (mut devices, mut tried, mut next_scan) =
        (Vec::<Device>::new(), Vec::new(), Instant::now());
    while seats.is_wanted() {
        if Instant::now() >= next_scan {
            let before = std::mem::replace(&mut tried, list(folder));
            for (path, _) in tried.iter().filter(|entry| !before.contains(entry)) {
                if devices.iter().all(|device| device.path != *path) {
                    devices
                        .extend(Device::open(path, describe).inspect(|it| it.report(&mut seats)));
                }
            }
            next_scan = Instant::now() + SCAN;
        }
        wait_for_any(&devices);
        devices.retain_mut(|device| {
            let is_there = device.read(describe, &mut seats);
            if !is_there {
                seats.report(device.number(), None);
            }
            is_there
        });
    }
}

/// Each device, with when it last changed: the user gets the right to one only after it appears.
fn list(folder: &Path) -> Vec<(PathBuf, [i64; 2])> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let devices =
        entries.filter(|entry| entry.file_name().as_encoded_bytes().starts_with(b"event"));
    let mut found = Vec::from_iter(devices.filter_map(|entry| {
        entry.metadata().ok().map(|it| (entry.path(), [it.ctime(), it.ctime_nsec()]))
    }));
    found.sort_by_key(|(path, _)| (path.as_os_str().len(), path.clone()));
    found
}

fn wait_for_any(devices: &[Device]) {
    let watched = |device: &Device| libc::pollfd {
        fd: device.file.as_raw_fd(),
        events: libc::POLLIN,
        revents: 0,
    };
    let mut all = Vec::from_iter(devices.iter().map(watched));
    // SAFETY: the list is as long as is said.
    unsafe { libc::poll(all.as_mut_ptr(), all.len() as _, SCAN.as_millis() as _) };
}

impl Device {
    fn open(path: &Path, describe: Describe) -> Option<Self> {
        let file = File::options().read(true).custom_flags(libc::O_NONBLOCK).open(path).ok()?;
        Some(Self { path: path.into(), controls: describe(&file)?, file, has_gap: false })
    }

    fn number(&self) -> usize {
        self.file.as_raw_fd() as usize
    }

    fn report(&self, seats: &mut Seats) {
        seats.report(self.number(), Some(self.controls.state()));
    }

    /// Takes in the events that wait, and gives whether the device is still there.
    fn read(&mut self, describe: Describe, seats: &mut Seats) -> bool {
        let mut bytes = [0; 64 * EVENT_BYTES];
        let length = match self.file.read(&mut bytes) {
            Ok(length) => length,
            Err(error) => {
                return matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted);
            }
        };
        for &[.., k0, k1, c0, c1, v0, v1, v2, v3] in bytes[..length].as_chunks::<EVENT_BYTES>().0 {
            let [kind, code] = [[k0, k1], [c0, c1]].map(u16::from_ne_bytes);
            let (value, controls) = (i32::from_ne_bytes([v0, v1, v2, v3]), &mut self.controls);
            match (kind, code) {
                (EV_KEY, _) if value == 0 => _ = controls.held.remove(&code),
                (EV_KEY, _) => _ = controls.held.insert(code),
                (EV_ABS, _) => _ = controls.axes.entry(code).and_modify(|axis| axis.value = value),
                (EV_SYN, SYN_DROPPED) => self.has_gap = true,
                (EV_SYN, SYN_REPORT) => {
                    if std::mem::take(&mut self.has_gap) {
                        let Some(present) = describe(&self.file) else { return false };
                        *controls = present;
                    }
                    self.report(seats);
                }
                _ => {}
            }
        }
        length > 0
    }
}

/// The answer to one of the `EVIOCG` requests of `linux/input.h`, by its number.
fn ask<const BYTES: usize>(file: &File, number: u16) -> Option<[u8; BYTES]> {
    let mut answer = [0; BYTES];
    let request = libc::_IOR::<[u8; BYTES]>(b'E'.into(), number.into());
    // SAFETY: the request carries the buffer's length, and the kernel writes no more than that.
    (unsafe { libc::ioctl(file.as_raw_fd(), request, answer.as_mut_ptr()) } >= 0).then_some(answer)
}

/// The codes in one of the kernel's sets, which are arrays of `long`.
fn ask_set(file: &File, number: u16) -> Option<BTreeSet<u16>> {
    let bytes = ask::<96>(file, number)?;
    let (words, bits) = (bytes.as_chunks().0, usize::BITS as u16);
    let has = |code: &u16| {
        usize::from_ne_bytes(words[usize::from(code / bits)]) >> (code % bits) & 1 == 1
    };
    Some((0..768).filter(has).collect())
}

fn describe(file: &File) -> Option<Controls> {
    let [identity, held_keys, offered, axis] = [0x02, 0x18, 0x20, 0x40];
    ask_set(file, offered + EV_KEY)?.get(&BTN_SOUTH)?;
    let [_, _, vendor @ .., _, _, _, _] = ask::<8>(file, identity)?;
    let axes = ask_set(file, offered + EV_ABS)?.into_iter().filter_map(|code| {
        let numbers = ask::<24>(file, axis + code)?;
        let [value, low, high] = [0, 1, 2].map(|at| i32::from_ne_bytes(numbers.as_chunks().0[at]));
        Some((code, Axis { value, range: [low, high] }))
    });
    let (vendor, held) = (u16::from_ne_bytes(vendor), ask_set(file, held_keys)?);
    Some(Controls { vendor, held, axes: axes.collect() })
}
