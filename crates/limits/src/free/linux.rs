//! The least that the machine, the control groups, `ulimit -v` and `ulimit -d` leave free.

use std::{fs, path::Path};

use super::cgroup;

/// The free bytes, by the `proc` and `sys` folders under `root`.
pub(super) fn free(root: &Path) -> Option<u64> {
    let [machine, limits, status] =
        ["proc/meminfo", "proc/self/limits", "proc/self/status"].map(|file| read(root, file));
    let kibibytes = |text, name| Some(field(text, name)?.saturating_mul(1024));
    let under =
        |limit, used| Some(field(&limits, limit)?.saturating_sub(kibibytes(&status, used)?));
    let bounds = [
        kibibytes(&machine, "MemAvailable:"),
        cgroup::free(root),
        under("Max address space", "VmSize:"),
        under("Max data size", "VmData:"),
    ];
    bounds.into_iter().flatten().min()
}

/// The text of a file, or nothing if it cannot be read.
pub(super) fn read(folder: &Path, file: &str) -> String {
    String::from_utf8_lossy(&fs::read(folder.join(file)).unwrap_or_default()).into()
}

/// The number after `name` at the start of a line. A word such as `unlimited` is none.
pub(super) fn field(text: &str, name: &str) -> Option<u64> {
    text.lines().find_map(|line| line.strip_prefix(name)?.split_whitespace().next()?.parse().ok())
}

#[cfg(test)]
mod tests {
    use super::*;

    const V1_MOUNT: &str = "35 27 0:33 /docker/abc /sys/fs/cgroup/cpu ro - cgroup cgroup rw,cpu\n\
        36 27 0:36 /docker/abc /sys/fs/cgroup/memory ro master:7 - cgroup cgroup rw,memory\n\
        37 27 0:42 / /sys/fs/cgroup/unified rw - cgroup2 cgroup2 rw";
    const V2_MOUNT: &str = "30 24 0:26 / /sys/fs/cgroup rw shared:4 - cgroup2 cgroup2 rw";

    /// What is free on a machine with 1,024,000 bytes available and these files.
    fn free_with(files: &[(&str, &str)]) -> Option<u64> {
        let root = tempfile::tempdir().unwrap();
        let machine = ("proc/meminfo", "MemTotal: 9000 kB\nMemAvailable:    1000 kB\n");
        for (file, text) in [machine].iter().chain(files) {
            let path = root.path().join(file);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        free(root.path())
    }

    #[test]
    fn with_no_limit_the_machine_decides() {
        assert_eq!(free_with(&[]), Some(1_024_000));
        assert_eq!(free_with(&[("proc/meminfo", "")]), None);
    }

    #[test]
    fn docker_on_cgroup_v1_mounts_the_containers_own_group() {
        let in_group = |group| {
            free_with(&[
                ("proc/self/mountinfo", V1_MOUNT),
                ("proc/self/cgroup", &format!("5:cpu:/other\n4:memory:{group}\n0::/")),
                ("sys/fs/cgroup/memory/memory.limit_in_bytes", "9000\n"),
                ("sys/fs/cgroup/memory/memory.usage_in_bytes", "4000\n"),
                ("sys/fs/cgroup/memory/memory.stat", "inactive_file 1\ntotal_inactive_file 500"),
                ("sys/fs/cgroup/memory/job/memory.limit_in_bytes", "700\n"),
            ])
        };
        assert_eq!(in_group("/docker/abc"), Some(5500));
        assert_eq!(in_group("/docker/abc/job"), Some(700));
        assert_eq!(in_group("/elsewhere"), Some(5500));
    }

    #[test]
    fn cgroup_v1_tells_the_limit_of_a_parent_that_is_out_of_sight() {
        let free = free_with(&[
            ("proc/self/mountinfo", V1_MOUNT),
            ("proc/self/cgroup", "4:memory:/docker/abc"),
            ("sys/fs/cgroup/memory/memory.limit_in_bytes", "9223372036854771712\n"),
            ("sys/fs/cgroup/memory/memory.usage_in_bytes", "1000\n"),
            ("sys/fs/cgroup/memory/memory.stat", "hierarchical_memory_limit 3000"),
        ]);
        assert_eq!(free, Some(2000));
    }

    #[test]
    fn siblings_fill_a_parent_but_their_file_cache_does_not() {
        let with_parent = |high, stat| {
            free_with(&[
                ("proc/self/mountinfo", V2_MOUNT),
                ("proc/self/cgroup", "0::/pod/job\n"),
                ("sys/fs/cgroup/pod/job/memory.max", "max\n"),
                ("sys/fs/cgroup/pod/job/memory.current", "100\n"),
                ("sys/fs/cgroup/pod/memory.max", "9000\n"),
                ("sys/fs/cgroup/pod/memory.high", high),
                ("sys/fs/cgroup/pod/memory.current", "8000\n"),
                ("sys/fs/cgroup/pod/memory.stat", stat),
            ])
        };
        assert_eq!(with_parent("max", "anon 8000"), Some(1000));
        assert_eq!(with_parent("max", "inactive_file 2000\nactive_file 3000"), Some(6000));
        assert_eq!(with_parent("7000", "anon 8000"), Some(0));
    }

    #[test]
    fn each_ulimit_counts_what_it_bounds() {
        let under = |data, addresses| {
            let limits = format!(
                "Max data size  {data}  unlimited  bytes\nMax address space  {addresses}  unlimited"
            );
            let status = "VmSize:\t  8 kB\nVmData:\t  2 kB";
            free_with(&[("proc/self/limits", &limits), ("proc/self/status", status)])
        };
        assert_eq!(under("unlimited", "unlimited"), Some(1_024_000));
        assert_eq!(under("10000", "unlimited"), Some(10_000 - 2048));
        assert_eq!(under("10000", "10000"), Some(10_000 - 8192));
    }
}
