//! Makes a loaded file into the playground's project, for a link, a page or the server to carry.

use std::path::Path;
use std::sync::Arc;

use super::console::{Abort, Console};
use super::input::LoadedFile;
use super::jobs::JobRunner;
use super::reading::{is_stdin, name_of};
use crate::base::diagnostic::Code;
use crate::front::project::{Project, ProjectWriter, UseFolders};

/// What a project is made of.
pub struct Consignment<'a> {
    /// The command's FILE, after which the project is called.
    pub file: &'a Path,
    /// It must have been loaded with `Detail::Editing`.
    pub loaded: &'a Arc<LoadedFile>,
    /// Indexes into its levels.
    pub levels: Vec<usize>,
    pub folders: UseFolders,
}

impl<'a> Consignment<'a> {
    /// All the levels that were loaded.
    pub fn whole(file: &'a Path, loaded: &'a Arc<LoadedFile>, folders: UseFolders) -> Self {
        Self { file, loaded, levels: (0..loaded.levels.len()).collect(), folders }
    }

    /// It gives `None` once the reason is reported.
    pub fn project(
        self,
        runner: &JobRunner,
        console: &mut Console,
    ) -> Result<Option<Project>, Abort> {
        let Self { file, loaded, levels, folders } = self;
        let stem = file.file_stem().filter(|_| !is_stdin(file));
        let stem = stem.map_or("puzzle".into(), |stem| stem.to_string_lossy().into_owned());
        let loaded = loaded.clone();
        let written = runner.run_one(console, move |_| {
            let LoadedFile { sources, program, .. } = &*loaded;
            let levels = levels.iter().map(|&index| &loaded.levels[index]).collect();
            ProjectWriter { sources, program, levels, folders }.write(&stem)
        });
        let name = name_of(file);
        match written {
            Ok(Ok(project)) => return Ok(Some(project)),
            Ok(Err(cause)) => {
                let message = format!("the playground cannot take `{name}`: {cause}");
                let help = "put the rules and just these levels in one .maze file, and check that";
                console.report_file(Code::UnreadableFile, &name, &message, help)?;
            }
            Err(stopped) => console.report_stop(&name, stopped.limit)?,
        }
        Ok(None)
    }
}
