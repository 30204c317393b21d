//! How much memory this process may really use.

use sysinfo::{MemoryRefreshKind, ProcessRefreshKind, ProcessesToUpdate, System};

/// The free memory that is assumed where the system does not say.
const ASSUMED_FREE: u64 = 4 << 30;

/// Little enough that half as much again is free, so that work stops before the system stops it.
pub fn default_memory_limit() -> u64 {
    let free = free_memory().unwrap_or(ASSUMED_FREE);
    let by_memory = free / 3 * 2;
    // A buffer that doubles takes twice as much address space as it has filled, and stacks and
    // heaps reserve more.
    let by_address_space = address_space().map_or(u64::MAX, |bytes| bytes / 8 * 3);
    by_memory.min(by_address_space)
}

fn free_memory() -> Option<u64> {
    let mut system = System::new().ok()?;
    system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
    // On Linux and Windows this is `available_memory`. On macOS that also counts the pages which
    // other programs are using, while this leaves out what they hold, compressed or not.
    let unused = system.total_memory().saturating_sub(system.used_memory());
    let in_group = left_in_control_group(&mut system);
    if unused == 0 {
        // The system has not said.
        return in_group;
    }
    Some(unused.min(in_group.unwrap_or(u64::MAX)))
}

/// The tightest limit of this process's group and those above it, less what its group holds.
fn left_in_control_group(system: &mut System) -> Option<u64> {
    let own = sysinfo::get_current_pid().ok()?;
    let no_details = ProcessRefreshKind::nothing().without_tasks();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[own]), false, no_details);
    let group = system.process(own)?.cgroup_limits()?;
    // Its `free_memory` takes cached files for used, although they give way.
    Some(group.total_memory.saturating_sub(group.rss))
}

/// What `ulimit -v` and `ulimit -d` allow.
pub fn address_space() -> Option<u64> {
    #[cfg(target_os = "linux")]
    {
        use rustix::process::{Resource, getrlimit};
        [Resource::As, Resource::Data]
            .into_iter()
            .filter_map(|kind| getrlimit(kind).current)
            .min()
    }
    #[cfg(not(target_os = "linux"))]
    None
}
