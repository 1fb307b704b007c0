use super::*;
use emberloop::Image;

/// The size, the number of frames and the length in hundredths of a second.
fn describe_gif(bytes: &[u8]) -> ((u16, u16), u32, u32) {
    let mut decoder = gif::Decoder::new(bytes).unwrap();
    let (size, mut frames, mut length) = ((decoder.width(), decoder.height()), 0, 0);
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        (frames, length) = (frames + 1, length + u32::from(frame.delay));
    }
    (size, frames, length)
}

#[test]
fn demos_are_listed_one_a_line_name_first() {
    let listing = emberloop("demo").succeeded().stdout;
    let names = listing.lines().map(|line| line.split(' ').next().unwrap());
    assert!(names.eq(emberloop_demos::DEMOS.iter().map(|demo| demo.name)), "{listing}");
}

#[test]
fn the_shooter_has_one_hash_at_any_frame_rate_and_another_for_another_seed() {
    let hash = |fps: u32, seed: u32, more: &str| {
        let options = format!("--headless --seconds 10 --seed {seed} --stats --fps {fps} {more}");
        let stats = emberloop(&format!("demo space-shooter {options}")).succeeded().stats();
        assert_eq!((&stats["ticks"], &stats["frames"]), (&600.into(), &(fps * 10 + 1).into()));
        assert!(stats["renderer"] == "cpu" && stats["particles_peak"].as_u64() >= Some(12));
        u64::from_str_radix(stats["state_hash"].as_str().unwrap(), 16).unwrap()
    };
    let usual = hash(30, 1, "");
    assert_eq!(
        [hash(60, 1, "--size 36x60 --threads 1"), hash(144, 1, "--size 54x90 --threads 3")],
        [usual; 2]
    );
    assert_ne!(hash(1, 2, ""), usual);
}

#[test]
fn a_headless_run_is_five_seconds_at_60_with_seed_0_unless_told() {
    let stats = emberloop("demo Ball --headless --stats --size 36x60").succeeded().stats();
    assert_eq!([&stats["frames"], &stats["ticks"], &stats["seed"]], [301, 300, 0]);
    let stats = emberloop("demo ball --headless --stats --seconds 0").succeeded().stats();
    assert_eq!([&stats["frames"], &stats["ticks"]], [1, 0]);
}

#[test]
fn out_writes_the_last_frame_or_the_animation() {
    let run = emberloop("demo ball --seconds 1 --out shot.PNG --size 720x1200").succeeded();
    let picture = Image::decode(&run.file("shot.PNG")).unwrap();
    assert_eq!((picture.width(), picture.height(), run.file_count()), (720, 1200, 1));
    assert_eq!(picture.pixel(4, 4), [0x0d, 0x1b, 0x2a, 255]);

    let run = emberloop("demo ball --seconds 2 --fps 25 --out run.gif --size 90x150").succeeded();
    assert_eq!(describe_gif(&run.file("run.gif")), ((90, 150), 51, 204));
}

#[test]
fn wrong_usage_exits_2_and_names_the_mistake() {
    for (arguments, cause) in [
        ("frobnicate", "frobnicate"),
        ("demo space-shoter", "space-shooter"),
        ("demo --headless", "NAME"),
        ("demo ball --sede 1", "--seed"),
        ("demo ball --fps 0", "from 1 to 1000"),
        ("demo ball --seconds -1", "from 0 to 86400"),
        ("demo ball --seconds NaN", "from 0 to 86400"),
        ("demo ball --seed 1.5", "whole number"),
        ("demo ball --threads 0", "from 1 to 256"),
        ("demo ball --size 0x0 --out a.png", "each from 1 to 8192"),
        ("demo ball --size 99999x5", "each from 1 to 8192"),
        ("demo ball --out a.jpg", ".png or .gif"),
        ("demo ball --renderer metal", "auto, cpu, gpu"),
    ] {
        assert_eq!(emberloop(arguments).failed(2, cause).file_count(), 0, "{arguments}");
    }
}

#[test]
fn an_unwritable_out_fails_before_the_work_and_leaves_nothing() {
    emberloop("demo ball --seconds 86400 --out nowhere/a.gif")
        .failed(1, "cannot write nowhere/a.gif: ");
    let folder = TempDir::new().unwrap();
    std::fs::create_dir(folder.path().join("a.png")).unwrap();
    let run = emberloop_in(folder, "demo ball --seconds 86400 --out a.png")
        .failed(1, "cannot write a.png: ");
    assert_eq!(run.file_count(), 1);
}

#[test]
fn with_no_adapter_the_gpu_renderer_fails_plainly_and_auto_falls_back() {
    // The suite's runs are told to look for an interface that this build has not.
    emberloop("demo ball --headless --renderer GPU").failed(1, "no graphics adapter was found");
    let stats =
        emberloop("demo ball --headless --seconds 0 --renderer auto --stats").succeeded().stats();
    assert!(stats["renderer"] == "cpu" && stats["adapter"].is_null());
}

// Mesa can be told to report what NVIDIA's driver does.
#[cfg(target_os = "linux")]
#[test]
fn an_opengl_that_would_draw_images_wrongly_is_refused() {
    let run = |extensions: &str| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_emberloop"));
        command.args("demo ball --headless --seconds 0 --renderer gpu".split(' '));
        command.env("WGPU_BACKEND", "gl").env("MESA_EXTENSION_OVERRIDE", extensions);
        command.env("MESA_GL_VERSION_OVERRIDE", "3.3").env("MESA_GLSL_VERSION_OVERRIDE", "330");
        let output = command.output().unwrap();
        (output.status.success(), String::from_utf8(output.stderr).unwrap())
    };
    let (has_run, message) = run("+GL_ARB_compute_shader");
    if message.contains("no graphics adapter") && std::env::var_os("CI").is_none() {
        use std::io::Write;
        // `eprintln!` would be hidden, since the test passes.
        return writeln!(std::io::stderr(), "SKIPPED: a test that needs OpenGL").unwrap();
    }
    assert!(!has_run && message.contains("needs Vulkan or OpenGL 4.2"), "{message}");
    let (has_run, message) = run("-GL_ARB_compute_shader");
    assert!(has_run, "{message}");
}

// Only on Linux does the environment decide whether there is a display.
#[cfg(target_os = "linux")]
#[test]
fn with_no_display_a_demo_fails_and_the_bare_command_writes_a_gif() {
    emberloop("demo ball").failed(1, "there is no display");
    let run = emberloop("").succeeded();
    assert!(run.stdout.contains("there is no display"), "{}", run.stdout);
    assert_eq!(describe_gif(&run.file("space-shooter.gif")), ((360, 600), 301, 1003));
}
