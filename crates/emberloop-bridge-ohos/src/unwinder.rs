//! Unwinds panics in a library that is linked without the SDK, which has the usual unwinder.

use unwinding as _;

// Hidden, so that this unwinder and the process's own never stand in for parts of each other.
macro_rules! hide {
    ($($name:ident)*) => {
        std::arch::global_asm!($(concat!(".hidden _Unwind_", stringify!($name))),*);
    };
}

hide! {
    Backtrace DeleteException FindEnclosingFunction ForcedUnwind GetCFA GetDataRelBase GetGR GetIP
    GetIPInfo GetLanguageSpecificData GetRegionStart GetTextRelBase RaiseException Resume
    Resume_or_Rethrow SetGR SetIP
}
