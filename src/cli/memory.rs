//! How much memory this process may really use.

use std::fs;
use std::path::Path;

use sysinfo::{MemoryRefreshKind, System};

/// Where the system does not say.
const GUESS: u64 = 4 << 30;

/// Most of what is free, so that a search stops before the system stops it.
pub fn default_memory_limit() -> u64 {
    // A buffer that doubles takes twice as much address space as it has filled.
    let fillable = address_space().map(|bytes| bytes / 2);
    let least = [available(), control_group_limit(), fillable].into_iter().flatten().min();
    least.unwrap_or(GUESS) / 4 * 3
}

fn available() -> Option<u64> {
    let mut system = System::new();
    system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
    Some(system.available_memory()).filter(|&bytes| bytes > 0)
}

/// What `ulimit -v` allows.
fn address_space() -> Option<u64> {
    #[cfg(target_os = "linux")]
    return rustix::process::getrlimit(rustix::process::Resource::As).current;
    #[cfg(not(target_os = "linux"))]
    None
}

/// The tightest limit of this process's control group and of those above it, in either version.
///
/// sysinfo 0.38 reads only the topmost group, and so misses the limit of a systemd unit or a batch
/// job. `Process::cgroup_limits` of its later versions can replace this, but needs Rust 1.95.
fn control_group_limit() -> Option<u64> {
    let groups = fs::read_to_string("/proc/self/cgroup").ok()?;
    let limits = groups.lines().filter_map(|line| {
        let (root, file, group) = match line.splitn(3, ':').collect::<Vec<_>>()[..] {
            [_, "", group] => ("/sys/fs/cgroup", "memory.max", group),
            [_, "memory", group] => ("/sys/fs/cgroup/memory", "memory.limit_in_bytes", group),
            _ => return None,
        };
        let limit = |folder| {
            fs::read_to_string(Path::new(root).join(folder).join(file)).ok()?.trim().parse().ok()
        };
        Path::new(group.trim_start_matches('/')).ancestors().filter_map(limit).min()
    });
    limits.min()
}
