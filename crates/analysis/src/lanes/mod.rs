//! Vectors of 32-bit lanes, so that a kernel is written once for every processor.
//!
//! The vector types are private, and [`Kernel::run`] is the only code that names them. It does so
//! only for a [`Kernel`], which exists only if this processor has its instructions. That is the
//! reason every intrinsic below may be called.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod scalar;

use std::{fmt, str::FromStr};

use immobilizer_graph::UndoRows;

/// The most lanes a vector has. Buffers keep this much room past their last item.
pub(crate) const MAX_WIDTH: usize = 16;

/// A vector of `u32`. Every operation acts on each lane apart, unless it says otherwise.
pub(crate) trait Lanes: Copy {
    const WIDTH: usize;

    fn splat(value: u32) -> Self;
    /// The words from `at` on.
    fn load(words: &[u32], at: usize) -> Self;
    fn store(self, words: &mut [u32], at: usize);
    /// Stores the lanes whose bit is set in `keep` side by side, then junk up to a full vector.
    fn store_kept(self, keep: u32, words: &mut [u32], at: usize);
    /// One bit for each lane that is not zero.
    fn nonzero(self) -> u32;
    /// How many bits are set in a result of [`nonzero`](Self::nonzero).
    fn count(keep: u32) -> usize;

    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    /// Wraps round.
    fn sub(self, other: Self) -> Self;
    /// Wraps round.
    fn mul(self, other: Self) -> Self;
    /// For counts below 32.
    fn shl(self, count: Self) -> Self;
    /// For counts below 32.
    fn shr(self, count: Self) -> Self;
    /// The position of the highest set bit, if bits 24 and 31 are clear and a bit between is set.
    fn top_bit(self) -> Self;

    /// Where the row of an [`UndoRows`] starts whose number has the three low bytes as its digits
    /// in `base`, lowest first. The digits and `base - 1` are below 16, and the high byte is 0.
    fn row_start(self, base: u32) -> Self;
    /// For the rows that start at `starts[at..]`, their bytes at the three low bytes of `columns`,
    /// which are below 16. The high byte of the result is junk.
    fn look_up(rows: &UndoRows, starts: &[u32], at: usize, columns: Self) -> Self;
}

/// Work that is written once over [`Lanes`].
pub(crate) trait Job {
    /// Must be `#[inline(always)]`, to be compiled with the instructions of `L`.
    fn run<L: Lanes>(self);
}

/// A variant of the vector code that this processor can run. All give the same results.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kernel(Variant);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Variant {
    #[cfg(target_arch = "x86_64")]
    Avx512,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    Portable,
}

/// A kernel that is unknown, or that this processor cannot run.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("this processor has no kernel of that name; it has {available}")]
pub struct KernelError {
    available: String,
}

impl Kernel {
    /// The kernels this processor can run, widest first.
    pub fn available() -> impl Iterator<Item = Kernel> {
        let variants = [
            #[cfg(target_arch = "x86_64")]
            (Variant::Avx512, avx512::is_supported()),
            #[cfg(target_arch = "x86_64")]
            (Variant::Avx2, avx2::is_supported()),
            (Variant::Portable, true),
        ];
        variants.into_iter().filter_map(|(variant, runs)| runs.then_some(Kernel(variant)))
    }

    pub(crate) fn run(self, job: impl Job) {
        match self.0 {
            // SAFETY: `available` made this kernel, having seen the instructions.
            #[cfg(target_arch = "x86_64")]
            Variant::Avx512 => unsafe { avx512::run(job) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Variant::Avx2 => unsafe { avx2::run(job) },
            Variant::Portable => job.run::<u32>(),
        }
    }
}

/// The fastest kernel for this processor and this build.
impl Default for Kernel {
    fn default() -> Kernel {
        // Unoptimised, each intrinsic is a chain of calls, and one lane is five times as fast.
        let widest = Kernel::available().next().filter(|_| !cfg!(unoptimised));
        widest.unwrap_or(Kernel(Variant::Portable))
    }
}

impl fmt::Display for Kernel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self.0 {
            #[cfg(target_arch = "x86_64")]
            Variant::Avx512 => "avx512",
            #[cfg(target_arch = "x86_64")]
            Variant::Avx2 => "avx2",
            Variant::Portable => "portable",
        })
    }
}

/// `avx512`, `avx2` or `portable`.
impl FromStr for Kernel {
    type Err = KernelError;

    fn from_str(name: &str) -> Result<Kernel, KernelError> {
        let names = || Kernel::available().map(|kernel| kernel.to_string()).collect::<Vec<_>>();
        let named = Kernel::available().find(|kernel| kernel.to_string() == name);
        named.ok_or_else(|| KernelError { available: names().join(", ") })
    }
}

/// Defines lane-by-lane operations that are one intrinsic each.
#[cfg(target_arch = "x86_64")]
macro_rules! one_intrinsic_each {
    ($($name:ident = $intrinsic:ident,)*) => {$(
        #[inline(always)]
        fn $name(self, other: Self) -> Self {
            // SAFETY: see the header of `lanes`.
            Self(unsafe { $intrinsic(self.0, other.0) })
        }
    )*};
}
#[cfg(target_arch = "x86_64")]
use one_intrinsic_each;
