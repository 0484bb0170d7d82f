//! Choosing vector code at run time: the crate's only `unsafe`.
//!
//! Invariant: the kernel is called only on a processor that has AVX2. That is checked at each call, in every build.

#![allow(unsafe_code)]

use super::block::Block;
use super::tables::Plan;
use crate::outcome::Pass;

pub(super) fn is_supported() -> bool {
    #[cfg(target_arch = "x86_64")]
    return is_x86_feature_detected!("avx2");
    #[cfg(not(target_arch = "x86_64"))]
    false
}

/// Returns how many cases passed. Without vector code, none does, and all are left to the engine.
pub(super) fn run(
    plan: &Plan,
    block: &Block,
    passes: &mut [Option<Pass>],
    halts: &mut dyn FnMut(usize) -> bool,
) -> u32 {
    #[cfg(target_arch = "x86_64")]
    if is_supported() {
        // SAFETY: the kernel is safe code that needs AVX2, and the line above found it.
        return unsafe { super::kernel::run(plan, block, passes, halts) };
    }
    0
}
