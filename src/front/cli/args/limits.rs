//! The options that limit a command's work.

use std::num::NonZeroUsize;
use std::time::Duration;

use clap::Args;
use fundu::{DurationParser, TimeUnit};

// The limits of any command that reads a file.
#[derive(Args)]
#[command(next_help_heading = "Limits")]
pub struct LimitArgs {
    /// Stop at this much memory, such as 500M or 2G [default: most of what is free]
    #[arg(long, value_name = "SIZE", value_parser = size)]
    pub max_memory: Option<u64>,
    /// Stop each level after this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub timeout: Option<Duration>,
}

// The limits and settings of a command that searches.
#[derive(Args)]
#[command(next_help_heading = "Limits")]
pub struct SearchArgs {
    /// Stop a search after this many states
    #[arg(long, value_name = "N", value_parser = count)]
    pub max_states: Option<u64>,
    #[command(flatten)]
    pub limits: LimitArgs,
    /// How many threads to search with [default: one for each core]
    #[arg(long, value_name = "N")]
    pub threads: Option<NonZeroUsize>,
    /// Use no invariants, symmetry or bounds: look at every state that costs less than the answer
    #[arg(long)]
    pub blind: bool,
}

/// A whole number, whose digits may be grouped as the commands print them.
pub(super) fn count(text: &str) -> Result<u64, &'static str> {
    text.replace([',', '_'], "")
        .parse()
        .map_err(|_| "write a whole number, such as 5000000")
}

/// A number of bytes. Every unit is a power of 1024, as is usual for memory.
fn size(text: &str) -> Result<u64, &'static str> {
    match parse_size::Config::new().with_binary().parse_size(text) {
        Ok(bytes) if bytes > 0 => Ok(bytes),
        _ => Err("write a size such as 500M or 2G"),
    }
}

/// A number of seconds, with or without an `s`.
fn seconds(text: &str) -> Result<Duration, &'static str> {
    const HELP: &str = "write a number of seconds, such as 10 or 0.5";
    let parser = DurationParser::builder()
        .time_units(&[TimeUnit::Second])
        .disable_infinity()
        .build();
    let duration = parser.parse(text).map_err(|_| HELP)?;
    duration.try_into().map_err(|_| HELP)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_count_in_powers_of_1024() {
        for text in ["2G", "2g", "2GB", "2 GiB", "2048M", "2147483648"] {
            assert_eq!(size(text), Ok(2 << 30), "{text}");
        }
        assert_eq!(size("1.5k"), Ok(1536));
        for text in ["", "0", "-1M", "G", "2X"] {
            assert!(size(text).is_err(), "{text}");
        }
    }

    #[test]
    fn times_are_in_seconds() {
        for text in ["0.5", ".5", "0.5s", "5e-1"] {
            assert_eq!(seconds(text), Ok(Duration::from_millis(500)), "{text}");
        }
        for text in ["", "-1", "inf", "2m", "soon"] {
            assert!(seconds(text).is_err(), "{text}");
        }
    }
}
