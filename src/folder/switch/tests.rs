//! Each rename or removal of a switch is made to fail in turn: alone, or with all that follow, as after a kill.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::ops::Range;

use super::*;
use crate::test_support::Folder;

thread_local! {
    static STEPS: Cell<usize> = const { Cell::new(0) };
    static FAILING: RefCell<Range<usize>> = const { RefCell::new(0..0) };
    static HAS_LINKS: Cell<bool> = const { Cell::new(true) };
}

pub(super) fn may_fail() -> io::Result<()> {
    let step = STEPS.replace(STEPS.get() + 1);
    if FAILING.with_borrow(|failing| failing.contains(&step)) {
        Err(io::ErrorKind::Other.into())
    } else {
        Ok(())
    }
}

#[cfg(unix)]
pub(super) fn may_link() -> io::Result<()> {
    if HAS_LINKS.get() { Ok(()) } else { Err(io::ErrorKind::Unsupported.into()) }
}

type Files = BTreeMap<String, String>;

fn files(pairs: &[(&str, &str)]) -> Files {
    pairs.iter().map(|&(name, text)| (name.into(), text.into())).collect()
}

fn old() -> Files {
    files(&[
        ("changed", "old"),
        ("inner/changed", "old"),
        ("same", "both"),
        ("removed", "old"),
        ("mine", "mine"),
    ])
}

fn new() -> Files {
    files(&[
        ("changed", "new"),
        ("inner/changed", "new"),
        ("same", "both"),
        ("added", "new"),
        ("mine", "mine"),
    ])
}

/// Each name in the folder, and in the one folder that is inside it and not hidden.
fn entries(folder: &Folder) -> Vec<String> {
    let names_in = |inner: &'static str| {
        let entries = folder.path(inner).read_dir().unwrap().flatten();
        entries.map(move |entry| format!("{inner}{}", entry.file_name().display()))
    };
    names_in("").chain(names_in("inner/")).filter(|name| name != "inner").collect()
}

/// What a program that opens each file gets.
fn seen(folder: &Folder) -> Files {
    entries(folder)
        .into_iter()
        .filter_map(|name| Some((name.clone(), fs::read_to_string(folder.path(&name)).ok()?)))
        .collect()
}

fn is_tidy(folder: &Folder) -> bool {
    entries(folder).iter().all(|name| folder.path(name).symlink_metadata().unwrap().is_file())
}

fn switch_failing(failing: Range<usize>, has_links: bool) -> (Folder, Switch) {
    let folder = Folder::new();
    old().iter().for_each(|(name, text)| drop(folder.write(name, text)));
    fs::create_dir(folder.path(".hidden")).unwrap();
    let switch = Switch::begin(&folder.path(""), folder.path(".hidden")).unwrap();
    fs::create_dir(switch.new_file("inner")).unwrap();
    // `mine` has a new version too, but is not to be switched.
    new().iter().for_each(|(name, text)| fs::write(switch.new_file(name), text).unwrap());
    let names = ["changed", "added", "same", "removed", "inner/changed"];
    let changes = names.map(|name| (name.to_owned(), hash_of_file(&switch.new_file(name)).ok())).into();
    HAS_LINKS.set(has_links);
    STEPS.set(0);
    FAILING.set(failing.clone());
    let has_failed = switch.run(&changes).is_err();
    FAILING.set(0..0);
    assert_eq!(has_failed, STEPS.get() > failing.start);
    (folder, switch)
}

/// How many steps there are to fail.
fn count_steps(has_links: bool) -> usize {
    let (folder, switch) = switch_failing(usize::MAX..usize::MAX, has_links);
    switch.clear_away().unwrap();
    assert!(seen(&folder) == new() && is_tidy(&folder));
    assert!(STEPS.get() > 5);
    STEPS.get()
}

#[test]
fn one_rename_that_fails_leaves_the_old_files() {
    for has_links in [true, false] {
        // The last step only notes that all is done.
        for step in 0..count_steps(has_links) - 1 {
            let (folder, switch) = switch_failing(step..step + 1, has_links);
            switch.clear_away().unwrap();
            assert_eq!(seen(&folder), old(), "at step {step}");
            assert!(is_tidy(&folder), "at step {step}");
        }
    }
}

#[test]
fn a_kill_at_any_step_leaves_one_version_whole_and_the_next_run_tidies_it() {
    for has_links in [cfg!(unix), false] {
        for step in 0..count_steps(has_links) {
            let (folder, switch) = switch_failing(step..usize::MAX, has_links);
            let left = seen(&folder);
            assert!(!has_links || left == old() || left == new(), "at step {step}: {left:?}");
            switch.repair().unwrap();
            switch.clear_away().unwrap();
            assert_eq!(seen(&folder), if has_links { left } else { old() }, "at step {step}");
            assert!(is_tidy(&folder), "at step {step}");
        }
    }
}

#[test]
fn an_edit_after_a_kill_outlives_the_repair() {
    for has_links in [true, false] {
        for step in 0..count_steps(has_links) {
            let (folder, switch) = switch_failing(step..usize::MAX, has_links);
            folder.write("changed", "edited");
            switch.repair().unwrap();
            switch.clear_away().unwrap();
            assert_eq!(seen(&folder)["changed"], "edited", "at step {step}");
        }
    }
}
