//! Unsaved edits are kept in a folder that the editor holds a lock on. A folder with no lock was left by a crash.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::mpsc::Receiver;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Document, Entered, Session};
use crate::diagnostic::{Diagnostic, Result, Source};
use crate::files::{absolute, write_atomically};
use crate::graph::{Graph, ron_text};
use crate::project::Project;
use crate::threads::{Worker, lock};

const FOLDER: &str = "recovery";
const FILE: &str = "work.ron";
const LOCK: &str = "lock";
/// The least time between writes.
const PAUSE: Duration = Duration::from_millis(500);

/// Each document has its folder, its graph as last saved and its graph now. On disk, graphs are text.
#[derive(Clone, Deserialize, Serialize)]
struct Kept<G> {
    project: Project,
    documents: Vec<(Option<Entered>, PathBuf, [G; 2])>,
    /// How many of them, at the end, are of subgraphs that have been left.
    #[serde(default)]
    left: usize,
}

struct Message {
    /// `None` once nothing is unsaved.
    kept: Option<Kept<Arc<Graph>>>,
    /// A recovered folder, to remove once its edits are safe in this editor's own.
    replaces: Option<PathBuf>,
}

pub(in crate::editor) struct Autosave {
    /// Finishes its last write when dropped, so that even a panic loses nothing.
    thread: Worker<Message>,
    sent: Vec<Arc<Graph>>,
    adopted: Option<PathBuf>,
    failure: Arc<Mutex<Option<Diagnostic>>>,
}

impl Autosave {
    pub fn new(home: &Path) -> Self {
        let failure = Arc::default();
        let (parent, reported) = (home.join(FOLDER), Arc::clone(&failure));
        let thread = Worker::spawn(move |messages| keep(&parent, &messages, &reported));
        Self { thread, sent: Vec::new(), adopted: None, failure }
    }

    pub fn follow(&mut self, session: &Session) {
        let documents = session.documents_in_use().take(if session.is_modified() { usize::MAX } else { 0 });
        let graphs: Vec<_> = documents.clone().map(|document| document.latest.clone()).collect();
        if self.adopted.is_some() || !graphs.iter().map(Arc::as_ptr).eq(self.sent.iter().map(Arc::as_ptr)) {
            let documents = documents.map(|it| {
                (it.entered.clone(), absolute(&it.graph.folder), [it.saved.clone(), it.latest.clone()])
            });
            let left = graphs.len().saturating_sub(session.documents.len());
            let kept = || Kept { project: session.project.absolute(), documents: documents.collect(), left };
            self.send(session.is_modified().then(kept));
            self.sent = graphs;
        }
    }

    /// For edits that the artist has chosen to drop.
    pub fn forget(&mut self) {
        self.send(None);
    }

    pub fn adopt(&mut self, abandoned: &Abandoned) {
        self.adopted = Some(abandoned.folder.clone());
    }

    fn send(&mut self, kept: Option<Kept<Arc<Graph>>>) {
        self.thread.send(Message { kept, replaces: self.adopted.take() });
    }

    pub fn failure(&self) -> Option<Diagnostic> {
        lock(&self.failure).clone()
    }
}

fn keep(parent: &Path, messages: &Receiver<Message>, failure: &Mutex<Option<Diagnostic>>) {
    let (mut held, mut replaced) = (None, Vec::new());
    while let Ok(first) = messages.recv() {
        let waiting = [first].into_iter().chain(messages.try_iter());
        let newest = waiting.inspect(|message| replaced.extend(message.replaces.clone())).last();
        let written = match newest.and_then(|message| message.kept) {
            Some(kept) => write(kept, parent, &mut held),
            None => {
                replaced.extend(held.take().map(|(folder, _lock)| folder));
                Ok(())
            }
        };
        if written.is_ok() {
            replaced.drain(..).for_each(|folder| fs::remove_dir_all(folder).unwrap_or_default());
        }
        *lock(failure) = written
            .err()
            .map(|diagnostic| Diagnostic::warning(format!("autosave has failed: {}", diagnostic.message)));
        std::thread::sleep(PAUSE);
    }
}

fn write(
    Kept { project, documents, left }: Kept<Arc<Graph>>,
    parent: &Path,
    held: &mut Option<(PathBuf, File)>,
) -> Result<(), Diagnostic> {
    let (folder, _) = match held {
        Some(held) => held,
        none => none.insert(
            claim(parent).map_err(|cause| Diagnostic::new(format!("{}: {cause}", parent.display())))?,
        ),
    };
    let documents = documents
        .into_iter()
        .map(|(entered, folder, graph)| (entered, folder, graph.map(|it| it.to_string())));
    let text = ron::to_string(&Kept { project, documents: documents.collect(), left });
    write_atomically(&folder.join(FILE), |sink| {
        sink.write_all(text.map_err(std::io::Error::other)?.as_bytes())
    })
}

fn claim(parent: &Path) -> std::io::Result<(PathBuf, File)> {
    fs::create_dir_all(parent)?;
    let folder = tempfile::Builder::new().prefix("work-").tempdir_in(parent)?.keep();
    let lock = File::create(folder.join(LOCK))?;
    lock.lock().map(|()| (folder, lock))
}

/// The edits of an editor that is no longer running.
#[derive(Clone)]
pub(in crate::editor) struct Abandoned {
    folder: PathBuf,
    kept: Kept<String>,
}

impl Abandoned {
    pub fn find(home: &Path) -> Option<Self> {
        let folders = home.join(FOLDER).read_dir().ok()?.flatten().map(|entry| entry.path());
        let found = folders.filter_map(|folder| {
            File::open(folder.join(LOCK)).ok()?.try_lock().ok()?;
            // It holds each graph twice, so it may be over the limit on a graph's size.
            let source = Source::new(FILE, &fs::read_to_string(folder.join(FILE)).ok()?);
            Some(Self { kept: ron_text::parse(&source).ok()?, folder })
        });
        found.max_by_key(|it| it.folder.join(FILE).metadata().and_then(|file| file.modified()).ok())
    }

    pub fn title(&self) -> String {
        self.kept.project.title()
    }

    /// A graph whose file has gone or is broken comes back untitled.
    pub fn recover(&self, home: &Path) -> Result<Session> {
        let open = |project| Session::open(project, home.to_owned());
        let mut session = open(self.kept.project.clone()).or_else(|_| open(self.kept.project.blank()))?;
        session.documents.clear();
        for (entered, folder, [saved, edited]) in &self.kept.documents {
            let parse = |text: &str| {
                let mut graph = Graph::parse(&Source::new("(recovered)", text))?;
                graph.folder.clone_from(folder);
                Ok::<_, Diagnostic>(graph)
            };
            let mut document = Document::new(parse(saved)?, entered.clone());
            document.graph = parse(edited)?;
            document.settle();
            session.documents.push(document);
        }
        session.left = session.documents.split_off(session.documents.len().saturating_sub(self.kept.left));
        if session.documents.is_empty() {
            return Err(Diagnostic::new(format!("{} holds no graph", self.folder.display())).into());
        }
        // The files may have changed since.
        session.reload(session.files.clone());
        Ok(session)
    }

    pub fn discard(&self) {
        fs::remove_dir_all(&self.folder).unwrap_or_default();
    }
}
