//! How much memory this process may really use.

use std::fs;
use std::path::Path;

use sysinfo::{MemoryRefreshKind, System};

/// Where the system does not say.
const GUESS: u64 = 4 << 30;

/// The names of a control group's limit and usage, and of the cached files within that usage.
struct Version {
    folder: &'static str,
    limit: &'static str,
    usage: &'static str,
    caches: [&'static str; 2],
}

const VERSION_1: Version = Version {
    folder: "memory",
    limit: "memory.limit_in_bytes",
    usage: "memory.usage_in_bytes",
    caches: ["total_active_file", "total_inactive_file"],
};
const VERSION_2: Version = Version {
    folder: "",
    limit: "memory.max",
    usage: "memory.current",
    caches: ["active_file", "inactive_file"],
};

/// Little enough that half as much again is free, so that work stops before the system stops it.
pub fn default_memory_limit() -> u64 {
    let groups = fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
    let free = [available(), left_in_control_groups(&groups, Path::new("/sys/fs/cgroup"))];
    let free = free.into_iter().flatten().min().unwrap_or(GUESS);
    // A buffer that doubles takes twice as much address space as it has filled.
    (free / 3 * 2).min(address_space().map_or(u64::MAX, |bytes| bytes / 8 * 3))
}

fn available() -> Option<u64> {
    let mut system = System::new();
    system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
    Some(system.available_memory()).filter(|&bytes| bytes > 0)
}

/// What `ulimit -v` and `ulimit -d` allow.
pub fn address_space() -> Option<u64> {
    #[cfg(target_os = "linux")]
    {
        use rustix::process::{Resource, getrlimit};
        [Resource::As, Resource::Data].into_iter().filter_map(|kind| getrlimit(kind).current).min()
    }
    #[cfg(not(target_os = "linux"))]
    None
}

/// The least that is left in this process's control group and in those above it.
///
/// sysinfo 0.38 reads only the topmost group, and so misses the limit of a systemd unit or a batch
/// job. `Process::cgroup_limits` of its later versions can replace this, but needs Rust 1.95.
fn left_in_control_groups(groups: &str, root: &Path) -> Option<u64> {
    let least = groups.lines().filter_map(|line| {
        let (version, group) = match line.splitn(3, ':').collect::<Vec<_>>()[..] {
            [_, "", group] => (VERSION_2, group),
            [_, "memory", group] => (VERSION_1, group),
            _ => return None,
        };
        let left = |group| version.left_in(&root.join(version.folder).join(group));
        Path::new(group.trim_start_matches('/')).ancestors().filter_map(left).min()
    });
    least.min()
}

impl Version {
    /// Cached files give way, so they count as free.
    fn left_in(&self, group: &Path) -> Option<u64> {
        let read = |name| fs::read_to_string(group.join(name)).unwrap_or_default();
        let number = |text: &str| text.trim().parse::<u64>().ok();
        // Version 1 writes "no limit" as a huge number.
        let limit = number(&read(self.limit)).filter(|&limit| limit < u64::MAX / 4)?;
        let figures = read("memory.stat");
        let figures = figures.lines().filter_map(|line| line.split_once(' '));
        let caches = figures.filter(|(name, _)| self.caches.contains(name));
        let cached: u64 = caches.filter_map(|(_, bytes)| number(bytes)).sum();
        Some(limit.saturating_sub(number(&read(self.usage)).unwrap_or(0).saturating_sub(cached)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_container_has_left_what_its_tightest_group_has_not_used() {
        for (version, line) in [(VERSION_2, "0::/jobs/one"), (VERSION_1, "7:memory:/jobs/one")] {
            let root = tempfile::tempdir().unwrap();
            let outer = root.path().join(version.folder).join("jobs");
            fs::create_dir_all(outer.join("one")).unwrap();
            let cache = format!("anon 500\n{} 100\n{} 200\n", version.caches[0], version.caches[1]);
            for (file, text) in [
                (outer.join(version.limit), "1000\n"),
                (outer.join(version.usage), "900\n"),
                (outer.join("memory.stat"), &cache),
                (outer.join("one").join(version.limit), "max\n"),
            ] {
                fs::write(file, text).unwrap();
            }
            assert_eq!(left_in_control_groups(line, root.path()), Some(400));
        }
    }
}
