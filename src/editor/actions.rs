//! What each command does.

use std::path::Path;

use egui::ViewportCommand;

use super::canvas::Canvas;
use super::commands::Command;
use super::dialogs::{Answer, Dialog};
use super::panels::{self, Pane};
use super::preview::{Viewed, main_output};
use super::renders::Render;
use super::session::Session;
use super::{Editor, edits};
use crate::diagnostic::{Diagnostic, Result};
use crate::files::absolute;
use crate::graph::{Node, Value};
use crate::library::{Manifest, Role};
use crate::project::{Project, path_in};

/// How far from its original a duplicate lands.
const DUPLICATE_OFFSET: f32 = 36.0;

impl Editor {
    /// The selected node, if there is just one.
    fn chosen(&self) -> Option<(String, Option<std::sync::Arc<Manifest>>)> {
        if self.canvas.selection.len() > 1 {
            return None;
        }
        let name = self.canvas.selection.first()?;
        Some((name.clone(), self.session.manifest(name).ok()))
    }

    pub(super) fn can(&self, command: &Command) -> bool {
        use Command::*;
        let (has_nodes, has_frame) =
            (!self.canvas.selection.is_empty(), self.canvas.selected_frame.is_some());
        let manifest = || self.chosen().and_then(|(_, manifest)| manifest);
        match command {
            Undo => self.session.can_undo(),
            Redo => self.session.can_redo(),
            Cut | Copy | Duplicate | Bypass | Collapse | AddFrame | Group => has_nodes,
            Delete => has_nodes || has_frame,
            Rename => self.chosen().is_some() || has_frame,
            Enter | Ungroup => manifest().is_some_and(|it| matches!(it.role, Role::Group(_))),
            Leave => self.session.is_inside(),
            SaveToLibrary => manifest().map_or(self.session.is_inside(), |it| {
                self.session.is_inside() || !self.session.library.is_built_in(&it)
            }),
            EditShader | ViewSelected => manifest().is_some(),
            _ => true,
        }
    }

    /// The kind that `SaveToLibrary` is about.
    fn kind_to_keep(&self) -> String {
        let own = self
            .chosen()
            .and_then(|(_, manifest)| manifest)
            .filter(|it| !self.session.library.is_built_in(it));
        own.map(|it| it.kind.clone())
            .or_else(|| Some(self.session.document().entered.clone()?.kind))
            .unwrap_or_default()
    }

    /// What a command would destroy, other than unsaved edits, and the button that lets it.
    fn doubt_about(&self, command: &Command) -> Option<(String, &'static str)> {
        let documents = self.session.documents_in_use();
        match command {
            Command::Save if documents.clone().any(|it| it.has_conflict() || it.file_error.is_some()) => {
                Some(("The file has changed on disk since it was read".into(), "Overwrite it"))
            }
            Command::Save => {
                let files = &self.session.files;
                let mut kinds = documents.filter(|it| it.is_modified).filter_map(|it| it.kind());
                let kind = kinds.find(|kind| files.manifest(kind).is_ok_and(|it| files.is_built_in(&it)))?;
                self.session.file().is_none().then(|| {
                    (
                        format!("This would override the built-in `{kind}` in all of your graphs"),
                        "Override it",
                    )
                })
            }
            Command::SaveToLibrary => {
                let kinds = Some(self.session.replaced_in_library(&self.kind_to_keep()))
                    .filter(|kinds| !kinds.is_empty())?;
                Some((format!("Your library has another `{}`", kinds.join("`, `")), "Replace it"))
            }
            Command::Quit if self.renders.is_running() => {
                Some(("A bake or a render is not finished".into(), "Quit anyway"))
            }
            _ => None,
        }
    }

    /// Asks first if anything would be lost.
    pub(super) fn request(&mut self, command: Command, context: &egui::Context) -> Result<()> {
        self.finish_renaming()?;
        self.session.settle(false);
        if matches!(command, Command::New | Command::Open(_) | Command::Quit) && self.session.is_modified() {
            self.dialog = Some(Dialog::Unsaved(command));
            return Ok(());
        }
        self.proceed(command, context)
    }

    /// For when the unsaved edits have been seen to.
    fn proceed(&mut self, command: Command, context: &egui::Context) -> Result<()> {
        if command == Command::Save {
            self.session.catch_up();
        }
        if let Some((doubt, verb)) = self.doubt_about(&command) {
            self.dialog = Some(Dialog::Confirm(doubt, verb, Answer::Insist(command)));
        } else if self.can(&command) {
            self.carry_out(command, context)?;
        }
        Ok(())
    }

    fn carry_out(&mut self, command: Command, context: &egui::Context) -> Result<()> {
        use Command::*;
        let (selection, chosen) =
            (self.canvas.selection.clone(), self.chosen().map(|(name, _)| name).unwrap_or_default());
        let (graph, library) = self.session.editing();
        let mut toggle = |flag: fn(&mut Node) -> &mut bool| {
            let selected = graph.nodes.iter_mut().filter(|(name, _)| selection.contains(*name));
            let flags: Vec<_> = selected.map(|(_, node)| flag(node)).collect();
            let is_on = !flags.iter().all(|flag| **flag);
            flags.into_iter().for_each(|flag| *flag = is_on);
        };
        match command {
            New => self.open(self.session.project.blank())?,
            AskToOpen => self.dialog = Some(Dialog::open()),
            Open(path) => self.open(self.session.project.with_graph(&path))?,
            Use(file, Some(node)) => {
                let input =
                    library.manifest_of(graph, &node).and_then(|it| edits::input_that_opens(&it, &file));
                let path = Value::Text(path_in(graph, &file));
                input.inspect(|input| graph.set_value(&node, input, path));
                self.canvas.select([node]);
            }
            Use(file, None) => self.canvas.select([edits::add_file(
                graph,
                library,
                &file,
                self.canvas.place_for_new(context),
            )?]),
            Tutorial => self.tutorial.is_open = true,
            Gallery => self.dialog = Some(Dialog::gallery(context, &self.session.files)),
            Save => self.save(None, context)?,
            SaveAs => self.dialog = Some(Dialog::save_as(&self.session, None)),
            SavePicture => self.renders.open(Render::Picture, &self.session),
            RenderShot => self.renders.open(Render::Shot, &self.session),
            Bake => self.renders.open(Render::Bake, &self.session),
            Export => self.exporter.open(&self.session),
            Quit => {
                self.may_close = true;
                self.autosave.forget();
                context.send_viewport_cmd(ViewportCommand::Close);
            }
            Undo => self.travel(Session::undo),
            Redo => self.travel(Session::redo),
            Copy => context.copy_text(edits::copy(graph, library, &selection)),
            Cut => [Copy, Delete].into_iter().try_for_each(|command| self.carry_out(command, context))?,
            AskToPaste => context.send_viewport_cmd(ViewportCommand::RequestPaste),
            Paste(text) => {
                self.canvas.select(edits::paste(graph, library, &text, self.canvas.place_for_new(context))?)
            }
            Duplicate => {
                let fragment = graph.fragment(&selection);
                let at = fragment.top_left().map(|side| side + DUPLICATE_OFFSET);
                self.canvas.select(graph.merge(fragment, at).into_values());
            }
            Delete => {
                selection.iter().for_each(|name| graph.remove_node(name));
                self.canvas
                    .selected_frame
                    .take()
                    .filter(|&index| index < graph.frames.len())
                    .map(|index| graph.frames.remove(index));
            }
            SelectAll => self.canvas.select(graph.nodes.keys().cloned()),
            Select(name) => self.canvas.select([name]),
            Add => {
                self.canvas.open_finder(context, library);
                panels::reveal(&mut self.settings.panels, Pane::Graph);
            }
            Rename => self.rename(),
            Bypass => toggle(|node| &mut node.is_bypassed),
            Collapse => toggle(|node| &mut node.is_collapsed),
            AddFrame => {
                self.canvas.add_frame(graph);
                self.rename();
            }
            Arrange => self.canvas.arrange(graph, library),
            Group => self.dialog = Some(Dialog::group(self.session.free_kind("group"))),
            Ungroup => self.canvas.select(edits::ungroup(graph, library, &chosen)?),
            Enter => self.enter(&chosen)?,
            Leave => {
                let left = self.session.leave();
                self.canvas = self.outer_canvases.pop().unwrap_or_default();
                self.preview.viewed = None;
                self.canvas.select(left);
            }
            SaveToLibrary => {
                let kind = self.kind_to_keep();
                self.session.save_to_library(&kind)?;
                self.tell(
                    Diagnostic::note(format!(
                        "`{kind}` is now in your library, {}",
                        self.session.home.display()
                    )),
                    context,
                );
            }
            EditShader => {
                let manifest = self.session.own_kind(&chosen)?;
                match manifest.role {
                    Role::Group(_) => self.enter(&chosen)?,
                    _ => self.open_text(
                        Path::new(&self.session.library.module(manifest.root, &manifest.shader)?.source.name),
                        context,
                    ),
                }
            }
            OpenInTextEditor(path) => self.open_text(&path, context),
            ViewSelected => {
                let viewed = main_output(&self.session, &chosen).map(|output| Viewed {
                    output,
                    is_on_water: true,
                    column: None,
                });
                self.preview.viewed = viewed
                    .filter(|new| self.preview.viewed.as_ref().is_none_or(|old| old.output != new.output));
            }
            FrameSelection if self.preview.is_hovered => self.preview.frame(&mut self.session, &selection),
            FrameSelection => self.canvas.frame_selection(),
            Play => self.preview.toggle_play(),
            Step => self.preview.step(),
            Reset => self.preview.reset(),
            Reveal(pane) => panels::reveal(&mut self.settings.panels, pane),
            ResetPanels => self.settings.panels = panels::usual(),
        }
        Ok(())
    }

    /// An undo or a redo may lead into a group, or out of one.
    fn travel(&mut self, step: fn(&mut Session)) {
        let before = self.session.path();
        step(&mut self.session);
        let after = self.session.path();
        let shared = before.iter().zip(&after).take_while(|(before, after)| before == after).count();
        for _ in shared..before.len() {
            self.canvas = self.outer_canvases.pop().unwrap_or_default();
        }
        for _ in shared..after.len() {
            self.outer_canvases.push(std::mem::take(&mut self.canvas));
        }
        if before != after {
            self.preview.viewed = None;
        }
    }

    fn rename(&mut self) {
        self.inspector.wants_name = true;
        panels::reveal(&mut self.settings.panels, Pane::Inspector);
    }

    fn open(&mut self, project: Project) -> Result<()> {
        self.begin(Session::open(project, self.session.home.clone())?);
        Ok(())
    }

    fn begin(&mut self, session: Session) {
        self.session = session;
        self.canvas = Canvas::default();
        self.outer_canvases = Vec::new();
        self.settings.remember(self.session.file());
        self.exporter.begin(&self.session, &self.settings);
        self.preview.start_over();
    }

    fn enter(&mut self, node: &str) -> Result<()> {
        self.session.enter(node)?;
        self.outer_canvases.push(std::mem::take(&mut self.canvas));
        self.preview.viewed = None;
        Ok(())
    }

    /// Saves all that is open, and then does what was waiting for that.
    fn save(&mut self, then: Option<Command>, context: &egui::Context) -> Result<()> {
        self.session.save_subgraphs()?;
        let Some(path) = self.session.file() else {
            self.dialog = Some(Dialog::save_as(&self.session, then));
            return Ok(());
        };
        self.session.save_as(&path)?;
        then.map_or(Ok(()), |command| self.proceed(command, context))
    }

    fn open_text(&mut self, file: &Path, context: &egui::Context) {
        let file = absolute(file);
        self.text_editor.open(&file, &self.settings.text_editor, context);
        self.tell(
            Diagnostic::note(format!("the file is {}; each save of it shows here", file.display())),
            context,
        );
    }

    /// A graph is opened. Anything else becomes a node, unless the artist would give it to one that is there.
    pub(super) fn drop_file(&mut self, file: &Path, nth: usize, context: &egui::Context) -> Result<()> {
        if crate::files::extension_of(file) == "ron" {
            return self.request(Command::Open(file.to_owned()), context);
        }
        let opens_it = |node: &&String| {
            self.session
                .manifest(node)
                .is_ok_and(|manifest| edits::input_that_opens(&manifest, file).is_some())
        };
        let openers: Vec<_> = self.session.graph().nodes.keys().filter(opens_it).collect();
        let chosen = openers.iter().find(|node| self.canvas.selection.contains(**node));
        if let Some(&node) = chosen.or(openers.first().filter(|_| openers.len() == 1))
            && context.input(|input| input.raw.dropped_files.len()) == 1
        {
            self.dialog = Some(Dialog::Dropped(file.to_owned(), node.clone()));
            return Ok(());
        }
        let at = self.canvas.place_for_new(context).map(|side| side + nth as f32 * DUPLICATE_OFFSET);
        let (graph, library) = self.session.editing();
        self.canvas.select([edits::add_file(graph, library, file, at)?]);
        Ok(())
    }

    pub(super) fn show_dialog(&mut self, context: &egui::Context) -> Result<()> {
        let Some(mut dialog) = self.dialog.take() else { return Ok(()) };
        let Some(answer) = dialog.show(context) else {
            self.dialog = Some(dialog);
            return Ok(());
        };
        let Err(error) = self.answer(answer, context) else { return Ok(()) };
        self.dialog = Some(dialog.with_error(error)?);
        Ok(())
    }

    fn answer(&mut self, answer: Answer, context: &egui::Context) -> Result<()> {
        match answer {
            Answer::Cancel => {}
            Answer::Request(command) => self.request(command, context)?,
            Answer::Discard(then) => self.proceed(then, context)?,
            Answer::Insist(command) => self.carry_out(command, context)?,
            Answer::Save(then) => {
                self.session.catch_up();
                match self.doubt_about(&Command::Save) {
                    Some((doubt, verb)) => {
                        self.dialog = Some(Dialog::Confirm(doubt, verb, Answer::InsistOnSaving(then)))
                    }
                    None => self.save(Some(then), context)?,
                }
            }
            Answer::InsistOnSaving(then) => self.save(Some(then), context)?,
            Answer::SaveAs(path, then) => {
                self.session.save_as(&path)?;
                self.settings.remember(Some(path));
                then.map_or(Ok(()), |command| self.proceed(command, context))?;
            }
            Answer::Group(kind) => self.canvas.select([self.session.group(&self.canvas.selection, &kind)?]),
            Answer::Forget(abandoned) => abandoned.discard(),
            Answer::Recover(abandoned) => {
                self.begin(abandoned.recover(&self.session.home)?);
                self.autosave.adopt(&abandoned);
                self.preview.hold(
                    Diagnostic::warning("recovered, and paused in case its shader was what hung")
                        .help("press Play to run it"),
                );
            }
        }
        Ok(())
    }
}
