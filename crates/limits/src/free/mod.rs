//! How much more memory this process can take.
//!
//! Linux tells through files, which are read here: sysinfo sees too few of its limits, and raises the
//! host program's limit on open files.

#[cfg(any(target_os = "linux", target_os = "android"))]
mod cgroup;
#[cfg(any(target_os = "linux", target_os = "android"))]
mod linux;

/// Nine tenths of what is free.
pub(crate) fn free_memory() -> u64 {
    let addresses = isize::MAX as u64;
    reported().map_or(addresses, |bytes| bytes.min(addresses)) / 10 * 9
}

#[cfg(any(target_os = "linux", target_os = "android"))]
fn reported() -> Option<u64> {
    linux::free("/".as_ref())
}

#[cfg(not(any(target_os = "linux", target_os = "android")))]
fn reported() -> Option<u64> {
    let mut system = sysinfo::System::new();
    system.refresh_memory();
    // On macOS `available_memory` includes the pages that other programs are using.
    let total = Some(system.total_memory()).filter(|&bytes| bytes > 0)?;
    Some(total.saturating_sub(system.used_memory()))
}
