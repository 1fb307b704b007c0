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
