//! How much memory this process may really use.

use std::fs;
use std::path::Path;

/// Where the system does not say.
const GUESS: u64 = 4 << 30;

/// Most of what is free, so that a search stops before the system stops it.
pub fn default_memory_limit() -> u64 {
    // A buffer that doubles takes twice as much address space as it has filled.
    let address_space = field("/proc/self/limits", "Max address space").map(|bytes| bytes / 2);
    let free = field("/proc/meminfo", "MemAvailable:").map(|kibibytes| kibibytes << 10);
    let least = [free.or_else(half_of_installed), container_limit(), address_space]
        .into_iter()
        .flatten()
        .min();
    least.unwrap_or(GUESS) / 4 * 3
}

fn field(path: impl AsRef<Path>, name: &str) -> Option<u64> {
    let text = fs::read_to_string(path).ok()?;
    text.lines().find_map(|line| line.strip_prefix(name))?.split_whitespace().next()?.parse().ok()
}

/// The tightest limit of this process's control group and of those above it, in either version.
fn container_limit() -> Option<u64> {
    let groups = fs::read_to_string("/proc/self/cgroup").ok()?;
    let limits = groups.lines().filter_map(|line| {
        let (root, file, group) = match line.splitn(3, ':').collect::<Vec<_>>()[..] {
            [_, "", group] => ("/sys/fs/cgroup", "memory.max", group),
            [_, "memory", group] => ("/sys/fs/cgroup/memory", "memory.limit_in_bytes", group),
            _ => return None,
        };
        let folders = Path::new(group.trim_start_matches('/')).ancestors();
        folders.filter_map(|folder| field(Path::new(root).join(folder).join(file), "")).min()
    });
    limits.min()
}

/// For systems that have no `/proc`.
fn half_of_installed() -> Option<u64> {
    let output = std::process::Command::new("sysctl").args(["-n", "hw.memsize"]).output().ok()?;
    String::from_utf8(output.stdout).ok()?.trim().parse::<u64>().ok().map(|bytes| bytes / 2)
}
