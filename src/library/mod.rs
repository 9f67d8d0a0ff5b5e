//! Where nodes, types, shaders and graphs are found.
//!
//! A `Library` is a snapshot: it reads each file once. To reload, make a `fresh` one.

mod copy;
mod disk;
mod export;
mod formula;
mod group;
mod handles;
mod interface;
mod kinds;
mod manifest;
mod parts;
pub(crate) mod passes;
mod port;
mod port_type;
mod presets;
mod setting;
mod watch;
pub(crate) mod wgsl;

use std::any::Any;
use std::collections::BTreeMap;
use std::hash::Hash;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock, Mutex, OnceLock};

use include_dir::{Dir, include_dir};
use rustc_hash::FxHashMap;

pub(crate) use disk::Asset;
pub(crate) use export::{Export, StandIn};
pub(crate) use formula::{Formula, Lookup};
pub(crate) use group::Group;
pub(crate) use handles::{Handle, Keys, Place};
pub(crate) use interface::{Interface, Signature};
pub(crate) use manifest::{Manifest, Preset, Role};
pub(crate) use port::{Input, Output, Varies};
pub(crate) use port_type::PortType;
pub(crate) use setting::{MAX_ROWS, Setting, linear_from_hex, linear_from_srgb};
pub(crate) use watch::Watcher;

use crate::diagnostic::{Diagnostic, Source};
use crate::files;
use crate::formats::mesh::{OpenFile, read_up_to};
use crate::graph::{Graph, ron_text};
use crate::threads::lock;
use wgsl::Module;

static BUILT_IN: [(&str, Dir); 3] = [
    ("nodes", include_dir!("$CARGO_MANIFEST_DIR/nodes")),
    ("shaders", include_dir!("$CARGO_MANIFEST_DIR/shaders")),
    ("graphs", include_dir!("$CARGO_MANIFEST_DIR/graphs")),
];

/// How the path of a file in the binary begins. It means the same from any folder.
const BUILT_IN_ROOT: &str = "(built in)";

/// Each host's player and importer.
pub(crate) static ENGINE_FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/engines");

/// The shipped graph that stands in where none is named.
pub(crate) const USUAL_GRAPH: &str = "open_ocean";

/// Names a folder to read in place of the built-in copy, so that a checkout's shaders reload live.
const BUILT_IN_VARIABLE: &str = "SPUME_BUILT_IN";

/// The scene setting that sizes resources, and so is no parameter.
pub(crate) const PICTURE_SCALE: &str = "picture_scale";

pub(crate) static SCENE_SETTINGS: LazyLock<Vec<Input>> = LazyLock::new(|| {
    ron_text::parse(&Source::new("scene.ron", include_str!("scene.ron"))).expect("scene.ron is valid")
});

/// What a graph gives a scene setting, or else its default.
pub(crate) fn scene_numbers(graph: &Graph, name: &str) -> [f32; 4] {
    let setting = SCENE_SETTINGS.iter().find(|input| input.name == name);
    setting.map_or([0.0; 4], |input| input.setting_in(&graph.scene).numbers())
}

/// Which of a library's folders a file came from.
pub(crate) type RootId = usize;

type Cache<Key, T> = Mutex<FxHashMap<Key, Result<Arc<T>, Diagnostic>>>;

/// The files of one kind, by stem in lower case: the first root that has it, and its name there.
type Index = BTreeMap<String, (RootId, String)>;

/// By library and kind.
pub(crate) type Drafts = BTreeMap<(RootId, String), Graph>;

#[derive(Default)]
pub(crate) struct Library {
    /// In order of precedence. `None` is the copy in the binary.
    roots: Vec<Option<PathBuf>>,
    disk: Arc<disk::Disk>,
    /// Unsaved graphs that stand in for the files of their kinds.
    drafts: Drafts,
    /// The graph kinds that the editor is inside, by library.
    pub entered: Vec<(RootId, String)>,
    /// The root that is the open graph's own folder. The next is that folder's parent.
    graph_root: Option<RootId>,
    kind_files: Arc<OnceLock<kinds::KindFiles>>,
    all_kinds: OnceLock<Vec<String>>,
    types: Arc<OnceLock<Index>>,
    node_files: Arc<Cache<(RootId, String), Manifest>>,
    /// By the home of the graph that asked, and the kind.
    manifests: Cache<(Option<RootId>, String), Manifest>,
    interfaces: Arc<Cache<String, Interface>>,
    modules: Arc<Cache<(RootId, String), Module>>,
    /// Those of the last snapshot, so that saving one shader does not parse all the others again.
    earlier_modules: Arc<Cache<(RootId, String), Module>>,
}

impl Library {
    /// Looks in `folders`, the graph's folder, its parent, the user's own library and the built-in one.
    pub fn new(folders: &[PathBuf], graph_file: Option<&Path>) -> Result<Self, Diagnostic> {
        if let Some(missing) = folders.iter().find(|folder| !folder.is_dir()) {
            return Err(Diagnostic::new(format!("the library {} is not a folder", missing.display())));
        }
        let mut roots = folders.to_vec();
        if let Some(folder) = graph_file.map(files::folder_of) {
            let parent = if folder.file_name().is_some() {
                files::folder_of(folder).into()
            } else {
                folder.join("..")
            };
            roots.extend([folder.to_owned(), parent]);
        }
        roots.extend(user_folder());
        let built_in = std::env::var_os(BUILT_IN_VARIABLE).map(PathBuf::from);
        let graph_root = graph_file.map(|_| folders.len());
        Ok(Self {
            roots: roots.into_iter().map(Some).chain([built_in]).collect(),
            graph_root,
            ..Self::default()
        })
    }

    /// Nothing but the copy in the binary.
    pub fn built_in() -> Self {
        Self { roots: vec![None], ..Self::default() }
    }

    /// The checkout that is read in place of the copy in the binary, if there is one.
    pub fn built_in_folder(&self) -> Option<&Path> {
        self.roots.last()?.as_deref()
    }

    pub fn fresh(&self) -> Self {
        Self {
            roots: self.roots.clone(),
            graph_root: self.graph_root,
            disk: Arc::new(self.disk.fresh()),
            earlier_modules: self.modules.clone(),
            ..Self::default()
        }
    }

    /// The same snapshot, with some graph kinds as they stand in the editor.
    pub fn with_drafts(&self, drafts: Drafts) -> Self {
        Self {
            roots: self.roots.clone(),
            disk: self.disk.clone(),
            drafts,
            graph_root: self.graph_root,
            kind_files: self.kind_files.clone(),
            types: self.types.clone(),
            node_files: self.node_files.clone(),
            interfaces: self.interfaces.clone(),
            modules: self.modules.clone(),
            earlier_modules: self.earlier_modules.clone(),
            ..Self::default()
        }
    }

    pub fn inside(self, entered: Vec<(RootId, String)>) -> Self {
        Self { entered, ..self }
    }

    /// Whether the editor is inside this kind.
    pub fn is_entered(&self, manifest: &Manifest) -> bool {
        self.entered.contains(&(manifest.root, manifest.kind.clone()))
    }

    /// Which of this library's folders is that one of another's.
    pub fn same_root(&self, other: &Self, root: RootId) -> Option<RootId> {
        let whole = |folder: &Option<PathBuf>| folder.as_deref().map(files::resolved);
        self.roots.iter().position(|own| whole(own) == whole(&other.roots[root]))
    }

    pub fn shares_files(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.modules, &other.modules)
    }

    /// The same, with a kind and those inside it as they were in an older snapshot.
    pub fn keeping(&self, kind: &str, older: &Self) -> Self {
        let mut kept = Self {
            node_files: Arc::new(Mutex::new(lock(&self.node_files).clone())),
            modules: Arc::new(Mutex::new(lock(&self.modules).clone())),
            ..self.with_drafts(self.drafts.clone())
        };
        let mut pending = vec![(None, kind.to_lowercase())];
        while self.roots == older.roots
            && let Some((home, kind)) = pending.pop()
        {
            let Ok(manifest) = older.manifest_from(home, &kind) else { continue };
            if lock(&kept.manifests).insert((home, kind.clone()), Ok(manifest.clone())).is_some() {
                continue;
            }
            if let Role::Group(group) = &manifest.role {
                pending.extend(
                    group.graph.nodes.values().map(|node| (group.graph.home, node.kind.to_lowercase())),
                );
                kept.drafts.insert((manifest.root, kind), group.graph.clone());
            } else {
                let modules = older.own_modules(&manifest).unwrap_or_default();
                lock(&kept.modules)
                    .extend(modules.into_iter().map(|(path, it)| ((manifest.root, path), Ok(it))));
                lock(&kept.node_files).insert((manifest.root, kind), Ok(manifest));
            }
        }
        kept
    }

    pub fn has_changed(&self) -> bool {
        self.disk.has_changed()
    }

    /// Reads a file outside the library, which then counts towards `has_changed`.
    pub fn read_file(&self, path: &Path) -> Result<Arc<Source>, Diagnostic> {
        self.disk.read(path)
    }

    /// What `make` made of a file when it was first asked for in this `way`.
    pub fn asset<T: Any + Send + Sync>(
        &self,
        path: &Path,
        way: impl std::fmt::Debug,
        make: impl FnOnce() -> Result<T, Diagnostic>,
    ) -> Result<Asset<T>, Diagnostic> {
        self.disk.asset(path, way, |_| make())
    }

    /// The same for a file that names others, or may be built in. All that `make` opens counts towards `has_changed`.
    pub fn asset_of_files<T: Any + Send + Sync>(
        &self,
        path: &Path,
        way: impl std::fmt::Debug,
        make: impl FnOnce(OpenFile) -> Result<T, Diagnostic>,
    ) -> Result<Asset<T>, Diagnostic> {
        self.disk.asset(path, way, |note| {
            make(&|file, length| match built_in_file(file) {
                Some(bytes) => Ok(bytes[..length.min(bytes.len())].to_vec()),
                None => {
                    note(file);
                    read_up_to(file, length)
                }
            })
        })
    }

    /// Differs once a file, or a numbered sequence of them, has been written again.
    pub fn version_of(&self, path: &Path) -> u64 {
        self.asset(path, (), || Ok(())).map_or(0, |asset| asset.identity)
    }

    pub fn interface(&self, name: &str) -> Result<Arc<Interface>, Diagnostic> {
        let Some((root, file)) = self.type_index().get(&name.to_lowercase()) else {
            let built_in = PortType::VECTORS.into_iter().chain(PortType::OTHERS).map(String::from);
            let known = built_in.chain(self.type_index().values().map(|(_, file)| stem(file).to_owned()));
            return Err(Diagnostic::new(format!("there is no type `{name}`")).suggest(name, known));
        };
        cached(&self.interfaces, file.clone(), || {
            let source = self.read(*root, "nodes", &format!("types/{file}"))?;
            let mut interface: Interface = ron_text::parse_versioned(&source)?;
            interface.root = *root;
            let module = self.module(*root, &interface.shader);
            let module = module.map_err(|diagnostic| diagnostic.at(source.quoted(&interface.shader)))?;
            if let Some(missing) =
                interface.functions.iter().find(|function| module.named(function).is_empty())
            {
                let message = format!("{} has no default function `{missing}`", module.source.name);
                return Err(Diagnostic::new(message).at(source.quoted(missing)));
            }
            Ok(Arc::new(interface))
        })
    }

    /// A file under a root's `shaders/`. Those in `spume/` are the built-in ones, whoever asks.
    pub fn module(&self, root: RootId, path: &str) -> Result<Arc<Module>, Diagnostic> {
        let path = path.replace('\\', "/");
        let is_standard = path.starts_with("spume/");
        let root = if is_standard { self.built_in_root() } else { root };
        cached(&self.modules, (root, path.clone()), || {
            let source = self.read(root, "shaders", &path)?;
            let earlier = lock(&self.earlier_modules).get(&(root, path.clone())).cloned();
            match earlier {
                Some(Ok(module)) if module.source == source => Ok(module),
                _ => Module::parse(root, is_standard, source).map(Arc::new),
            }
        })
    }

    pub fn built_in_root(&self) -> RootId {
        self.roots.len() - 1
    }

    pub fn graph_names(&self) -> Vec<String> {
        self.index("graphs").into_keys().collect()
    }

    pub fn graph(&self, name: &str) -> Option<Result<Arc<Source>, Diagnostic>> {
        self.index("graphs").remove(&name.to_lowercase()).map(|(root, file)| self.read(root, "graphs", &file))
    }

    /// The file of a graph that a library holds, unless it is built in.
    pub fn graph_path(&self, name: &str) -> Option<PathBuf> {
        let (root, file) = self.index("graphs").remove(&name.to_lowercase())?;
        Some(self.roots[root].as_ref()?.join("graphs").join(file))
    }

    fn type_index(&self) -> &Index {
        self.types.get_or_init(|| self.index("nodes/types"))
    }

    fn index(&self, folder: &str) -> Index {
        let mut index = Index::new();
        for root in 0..self.roots.len() {
            for file in self.list(root, folder) {
                index.entry(stem(&file).to_lowercase()).or_insert((root, file));
            }
        }
        index
    }

    fn list(&self, root: RootId, folder: &str) -> Vec<String> {
        match &self.roots[root] {
            Some(path) => self.disk.list(&path.join(folder)),
            None => built_in_files(folder),
        }
    }

    fn read(&self, root: RootId, folder: &str, file: &str) -> Result<Arc<Source>, Diagnostic> {
        if let Some(path) = &self.roots[root] {
            return self.disk.read(&path.join(folder).join(file));
        }
        let name = format!("{BUILT_IN_ROOT}/{folder}/{file}");
        match built_in_folder(folder).and_then(|folder| folder.get_file(file)?.contents_utf8()) {
            Some(text) => Ok(Source::new(name, text)),
            None => Err(Diagnostic::new(format!("there is no file {name}"))),
        }
    }
}

/// The user's own library.
pub(crate) fn user_folder() -> Option<PathBuf> {
    directories::ProjectDirs::from("", "", "spume").map(|dirs| dirs.data_dir().to_owned())
}

/// A small JPEG of a graph that is built in.
pub(crate) fn graph_picture(name: &str) -> Option<&'static [u8]> {
    Some(built_in_folder("graphs")?.get_file(format!("pictures/{name}.jpg"))?.contents())
}

pub(crate) fn is_built_in(path: &Path) -> bool {
    path.starts_with(BUILT_IN_ROOT)
}

fn built_in_file(path: &Path) -> Option<&'static [u8]> {
    let inside = path.strip_prefix(BUILT_IN_ROOT).ok()?;
    BUILT_IN
        .iter()
        .find_map(|(name, folder)| Some(folder.get_file(inside.strip_prefix(name).ok()?)?.contents()))
}

/// The file that a graph in `folder` means by `path`.
pub(crate) fn file_from(folder: &Path, path: &Path) -> PathBuf {
    if is_built_in(path) { path.to_owned() } else { folder.join(path) }
}

fn built_in_folder(path: &str) -> Option<&'static Dir<'static>> {
    let (top, inner) = path.split_once('/').unwrap_or((path, ""));
    let (_, folder) = BUILT_IN.iter().find(|(name, _)| *name == top)?;
    if inner.is_empty() { Some(folder) } else { folder.get_dir(inner) }
}

fn built_in_files(folder: &str) -> Vec<String> {
    let files = built_in_folder(folder).into_iter().flat_map(Dir::files);
    files.filter_map(|file| Some(file.path().file_name()?.to_str()?.to_owned())).collect()
}

fn stem(file: &str) -> &str {
    file.rsplit_once('.').map_or(file, |(stem, _)| stem)
}

/// The lock is not held while loading, since one file may need another. The first to finish is kept.
fn cached<Key: Hash + Eq, T>(
    cache: &Cache<Key, T>,
    key: Key,
    load: impl FnOnce() -> Result<Arc<T>, Diagnostic>,
) -> Result<Arc<T>, Diagnostic> {
    if let Some(known) = lock(cache).get(&key) {
        return known.clone();
    }
    let loaded = load();
    lock(cache).entry(key).or_insert(loaded).clone()
}
