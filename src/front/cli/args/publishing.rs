//! The options of `share` and `playground`.

use std::path::PathBuf;

use clap::Args;

use super::levels::LevelArgs;
use super::limits::LimitArgs;

#[derive(Args)]
pub struct ShareArgs {
    /// A .maze file
    pub file: PathBuf,
    /// Where a playground is published, such as https://example.org/maze/
    #[arg(long, value_name = "URL", value_parser = site)]
    pub site: String,
    /// Link to the game alone [default]
    #[arg(long, conflicts_with = "edit")]
    pub play: bool,
    /// Link to the text, in the editor
    #[arg(long)]
    pub edit: bool,
    #[command(flatten)]
    pub levels: LevelArgs,
    #[command(flatten)]
    pub limits: LimitArgs,
}

#[derive(Args)]
pub struct PlaygroundArgs {
    /// A .maze file to open; the playground edits a copy, and never writes to it
    pub file: Option<PathBuf>,
    /// The port on 127.0.0.1; 0 takes any [default: 6293, or the next that is free]
    #[arg(long, value_name = "N")]
    pub port: Option<u16>,
    #[command(flatten)]
    pub levels: LevelArgs,
    #[command(flatten)]
    pub limits: LimitArgs,
}

/// A playground's address, ready for a link's fragment. Any fragment that it has is dropped, so
/// another link will do.
fn site(text: &str) -> Result<String, &'static str> {
    const HELP: &str = "write the playground's whole address, such as https://example.org/maze/";
    let address = text.split_once('#').map_or(text, |(address, _)| address);
    let (scheme, rest) = address.split_once("://").ok_or(HELP)?;
    let is_web = matches!(scheme.to_ascii_lowercase().as_str(), "http" | "https");
    let has_host = !rest.is_empty() && !rest.starts_with(['/', '?', ':']);
    if !is_web || !has_host || rest.contains(|char: char| char.is_whitespace() || char.is_control())
    {
        return Err(HELP);
    }
    let slash = if rest.contains(['/', '?']) { "" } else { "/" };
    Ok(format!("{address}{slash}"))
}
