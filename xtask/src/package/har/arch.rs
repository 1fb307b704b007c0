//! The processors that the package has a library for.

#[derive(clap::ValueEnum, Clone, Copy, PartialEq)]
pub enum Arch {
    /// Phones and tablets
    Arm64,
    /// The emulator on an Intel or AMD computer
    #[value(name = "x86-64", alias = "x86_64")]
    X86_64,
    /// 32-bit boards, such as OpenHarmony's RK3568
    Arm,
}

impl Arch {
    pub fn rust_target(self) -> &'static str {
        match self {
            Self::Arm64 => "aarch64-unknown-linux-ohos",
            Self::X86_64 => "x86_64-unknown-linux-ohos",
            Self::Arm => "armv7-unknown-linux-ohos",
        }
    }

    /// Its folder in `libs`.
    pub fn abi(self) -> &'static str {
        match self {
            Self::Arm64 => "arm64-v8a",
            Self::X86_64 => "x86_64",
            Self::Arm => "armeabi-v7a",
        }
    }

    /// What picks it in the SDK's clang.
    pub fn clang_flags(self) -> &'static [&'static str] {
        match self {
            Self::Arm64 => &["--target=aarch64-linux-ohos"],
            Self::X86_64 => &["--target=x86_64-linux-ohos"],
            Self::Arm => &[
                "--target=arm-linux-ohos",
                "-march=armv7-a",
                "-mfloat-abi=softfp",
                "-mtune=generic-armv7-a",
                "-mthumb",
            ],
        }
    }

    /// What picks it in lld.
    pub fn emulation(self) -> &'static str {
        match self {
            Self::Arm64 => "aarch64linux",
            Self::X86_64 => "elf_x86_64",
            Self::Arm => "armelf_linux_eabi",
        }
    }
}
