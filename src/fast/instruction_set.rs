//! Which vector instructions the engine uses.

use fearless_simd::Level;

/// The instruction sets that this processor offers, widest first.
pub fn levels() -> Vec<(&'static str, Level)> {
    let best = Level::new();
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    let offered = [
        best.as_avx512().map(|simd| ("avx512", Level::Avx512(simd))),
        best.as_avx2().map(|simd| ("avx2", Level::Avx2(simd))),
        best.as_sse2().map(|simd| ("sse2", Level::Sse2(simd))),
    ];
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    let offered = [Some((if cfg!(target_arch = "aarch64") { "neon" } else { "portable" }, best))];
    offered.into_iter().flatten().collect()
}
