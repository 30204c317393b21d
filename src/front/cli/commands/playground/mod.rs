//! `maze playground`. A binary without the playground only says how to get it.

#[cfg(feature = "playground")]
mod answers;
#[cfg(feature = "playground")]
mod server;

use crate::front::cli::args::PlaygroundArgs;
use crate::front::cli::console::{Abort, Console, Done};
use crate::front::cli::site::HOW_TO_BUILD;

#[cfg_attr(not(feature = "playground"), allow(unused_variables))]
pub fn run(args: &PlaygroundArgs, console: &mut Console) -> Done {
    #[cfg(feature = "playground")]
    if let Some(site) = &crate::front::cli::site::SITE {
        return server::serve(site, args, console);
    }
    Err(Abort::Usage(format!("this `maze` was built without the playground; {HOW_TO_BUILD}")))
}
