//! What the control groups of this process leave free.
//!
//! A group's limit bounds everything under it, so each group up to the top is asked for its limit less
//! its use. The file cache is not counted as use, since the kernel gives it up before it kills.

use std::path::{Path, PathBuf};

use super::linux::{field, read};

/// The names by which the two versions of control groups differ.
struct Version {
    file_system: &'static str,
    /// Version 2 has one hierarchy for all controllers, and leaves the name empty.
    controller: &'static str,
    limit_files: &'static [&'static str],
    use_file: &'static str,
    cache_fields: [&'static str; 2],
}

const VERSIONS: [Version; 2] = [
    Version {
        file_system: "cgroup",
        controller: "memory",
        limit_files: &["memory.limit_in_bytes"],
        use_file: "memory.usage_in_bytes",
        cache_fields: ["total_inactive_file ", "total_active_file "],
    },
    Version {
        file_system: "cgroup2",
        controller: "",
        limit_files: &["memory.max", "memory.high"],
        use_file: "memory.current",
        cache_fields: ["inactive_file ", "active_file "],
    },
];

/// The free bytes, if any group under `root` has a limit.
pub(super) fn free(root: &Path) -> Option<u64> {
    let (groups, mounts) = (read(root, "proc/self/cgroup"), read(root, "proc/self/mountinfo"));
    let free = |version: &Version, mount| {
        let (top, own) = version.locate(mount, &groups)?;
        own.ancestors().filter_map(|group| version.free(&root.join(&top).join(group))).min()
    };
    let free_in = |mount| VERSIONS.iter().find_map(|version| free(version, mount));
    mounts.lines().filter_map(free_in).min()
}

impl Version {
    /// If a line of `mountinfo` is this version's: its folder, and this process's group within that.
    fn locate(&self, mount: &str, groups: &str) -> Option<(PathBuf, PathBuf)> {
        let (place, kind) = mount.split_once(" - ")?;
        let mut place = place.split(' ').skip(3);
        let (mounted, folder) = (place.next()?, place.next()?);
        let group = groups.lines().find_map(|line| {
            let (controllers, group) = line.split_once(':')?.1.split_once(':')?;
            controllers.split(',').any(|name| name == self.controller).then_some(group)
        })?;
        // A container mounts its own group as the top, though the path may start from the host's.
        let own = Path::new(group).strip_prefix(mounted).unwrap_or("".as_ref());
        let is_ours = kind.split(' ').next() == Some(self.file_system);
        is_ours.then(|| (folder.trim_start_matches('/').into(), own.into()))
    }

    fn free(&self, group: &Path) -> Option<u64> {
        let (number, stat) = (|file| field(&read(group, file), ""), read(group, "memory.stat"));
        let limits = self.limit_files.iter().filter_map(|file| number(file));
        let limit = limits.chain(field(&stat, "hierarchical_memory_limit ")).min()?;
        let cache = self.cache_fields.iter().filter_map(|name| field(&stat, name)).sum();
        Some(limit.saturating_sub(number(self.use_file).unwrap_or(0).saturating_sub(cache)))
    }
}
