//! Follows `use` lines, depth first, and parses each file once.

use std::sync::Arc;

use foldhash::HashMap;

use super::files::Files;
use super::{DeclIndex, Detail, FollowedUse, ParsedFile, Program, false_keyword};
use crate::base::diagnostic::{Code, Diagnostic, FileId, Sources};
use crate::language::syntax::ast::{DeclKind, File, Word};
use crate::language::syntax::{Parsed, decode, parse, parse_lossless};

/// How long a chain of `use` may be. The loader recurses once for each link of it.
const MAX_USE_DEPTH: usize = 64;

impl Program {
    /// Parses `root` and all that it uses. What goes wrong is kept for the check to report.
    pub fn load(
        sources: &mut Sources,
        root: FileId,
        files: &mut dyn Files,
        detail: Detail,
    ) -> Program {
        let program = Program {
            root,
            detail,
            tokens: Vec::new(),
            files: Vec::new(),
            outline: Vec::new(),
            other_levels: None,
            origins: Arc::default(),
            settings: Vec::new(),
            diagnostics: Vec::new(),
            is_partial: false,
        };
        let mut visits = HashMap::default();
        visits.insert(files.identity(&sources.get(root).name), FileVisit::Open);
        let mut loader = Loader { program, sources, files, visits, finished: Vec::new() };
        loader.add_file(root, 0);
        loader.settle_depths();

        let mut program = loader.program;
        let decls = program.files.iter().flat_map(|file| &file.tree.decls);
        false_keyword::withdraw(decls, sources, &mut program.diagnostics);
        program
    }
}

/// A program while it is being loaded.
struct Loader<'a> {
    program: Program,
    sources: &'a mut Sources,
    files: &'a mut dyn Files,
    /// The files met so far, by their identities.
    visits: HashMap<String, FileVisit>,
    /// Indexes into `Program::files`, each after those of all the files that it uses.
    finished: Vec<usize>,
}

/// How far the loading of one file has got.
enum FileVisit {
    /// Its `use` lines are being followed, so one that leads back to it closes a cycle.
    Open,
    /// It has this index in `Program::files`.
    Finished(usize),
}

impl Loader<'_> {
    /// Adds a file and all that it uses. Returns its index in `Program::files`.
    fn add_file(&mut self, id: FileId, depth: usize) -> usize {
        let tree = self.parse(id);
        let decl_count = tree.decls.len();
        let file = self.program.files.len();
        self.program
            .files
            .push(ParsedFile { id, tree, uses: Vec::new(), depth });
        for decl in 0..decl_count {
            match &self.program.files[file].tree.decls[decl].kind {
                DeclKind::Use(path) => self.add_use(file, &path.clone(), depth + 1),
                DeclKind::Level { .. } => {}
                // These describe a used file's own puzzle, and are no part of its rules.
                DeclKind::Title(_) | DeclKind::Expect(_) if file > 0 => {}
                _ => self.program.outline.push(DeclIndex { file, decl }),
            }
        }
        self.finished.push(file);
        file
    }

    fn parse(&mut self, id: FileId) -> File {
        if id == self.program.root && self.program.detail == Detail::Editing {
            let Parsed { ast, diagnostics, tokens } = parse_lossless(self.sources, id);
            self.program.tokens = tokens;
            self.program.diagnostics.extend(diagnostics);
            return ast;
        }
        let (tree, diagnostics) = parse(self.sources, id);
        self.program.diagnostics.extend(diagnostics);
        tree
    }

    fn add_use(&mut self, user: usize, path: &Word, depth: usize) {
        match self.follow(path, depth) {
            Ok(file) => self.program.files[user]
                .uses
                .push(FollowedUse { path: path.span, file }),
            Err(error) => {
                self.program.is_partial = true;
                self.program.diagnostics.push(*error);
            }
        }
    }

    /// The index of the file at `path`, which is loaded if it is new.
    fn follow(&mut self, path: &Word, depth: usize) -> Result<usize, Box<Diagnostic>> {
        let error = |code, message: String, help: &str| {
            Box::new(Diagnostic::error(code, path.span, message).help(help))
        };
        let from = &self.sources.get(path.span.file).name;
        let opened = self.files.open(from, &path.text).map_err(|cause| {
            let help = "check the name; the path counts from the folder of this file";
            error(Code::UnreadableFile, format!("cannot read `{}`: {cause}", path.text), help)
        })?;
        match self.visits.get(&opened.identity) {
            Some(FileVisit::Finished(file)) => return Ok(*file),
            Some(FileVisit::Open) => {
                let message = format!("`{}` uses this file in turn", path.text);
                let help = "move what both need into a third file, and use that from each";
                return Err(error(Code::UseCycle, message, help));
            }
            None if depth > MAX_USE_DEPTH => {
                let message = format!("files use each other more than {MAX_USE_DEPTH} deep");
                return Err(error(Code::TooDeep, message, "use the files side by side instead"));
            }
            None => {}
        }
        let id = decode(self.sources, opened.name, opened.bytes)?;
        self.visits.insert(opened.identity.clone(), FileVisit::Open);
        let file = self.add_file(id, depth);
        self.visits.insert(opened.identity, FileVisit::Finished(file));
        Ok(file)
    }

    /// Puts each file further out than all that use it, so that each of them can override it.
    fn settle_depths(&mut self) {
        let files = &mut self.program.files;
        // In this order a file's depth is final before it is passed on.
        for &user in self.finished.iter().rev() {
            for used in files[user].uses.clone() {
                files[used.file].depth = files[used.file].depth.max(files[user].depth + 1);
            }
        }
    }
}
