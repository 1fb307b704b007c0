//! The real binary, with no display and no GPU.

mod demo;
mod edit;
mod effect;
mod font;
mod map;
mod new;
mod ohos;
mod outputs;
mod replay;
mod sheet;
mod strings;

use std::process::Command;
use tempfile::TempDir;

/// What one run of the command did, in a folder of its own.
struct Outcome {
    code: Option<i32>,
    stdout: String,
    stderr: String,
    folder: TempDir,
}

fn emberloop(arguments: &str) -> Outcome {
    emberloop_in(TempDir::new().unwrap(), arguments)
}

fn emberloop_in(folder: TempDir, arguments: &str) -> Outcome {
    let mut command = Command::new(env!("CARGO_BIN_EXE_emberloop"));
    command.args(arguments.split_whitespace()).current_dir(&folder).env("WGPU_BACKEND", "webgpu");
    command.env("CARGO_NET_OFFLINE", "true");
    let output = command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").output().unwrap();
    let [stdout, stderr] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Outcome { code: output.status.code(), stdout, stderr, folder }
}

impl Outcome {
    #[track_caller]
    fn succeeded(self) -> Self {
        assert_eq!((self.code, &*self.stderr), (Some(0), ""));
        self
    }

    #[track_caller]
    fn failed(self, code: i32, cause: &str) -> Self {
        assert!(
            self.code == Some(code) && self.stderr.contains(cause),
            "{:?}: {}",
            self.code,
            self.stderr
        );
        assert_eq!(self.stdout, "");
        self
    }

    fn stats(&self) -> serde_json::Value {
        serde_json::from_str(self.stdout.lines().last().unwrap()).unwrap()
    }

    fn file(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.folder.path().join(name)).unwrap()
    }

    fn file_count(&self) -> usize {
        self.folder.path().read_dir().unwrap().count()
    }
}
