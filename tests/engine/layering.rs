//! Which crate and module may import what. `docs/architecture.md` gives the reasons.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use petgraph::algo::tarjan_scc;
use petgraph::graph::{DiGraph, NodeIndex};

/// Each crate, and those that it may depend on.
const CRATES: [(&str, &[&str]); 7] = [
    ("core", &[]),
    ("model", &["core"]),
    ("learn", &["core"]),
    ("tables", &["core"]),
    ("readers", &["core", "tables"]),
    ("exchange", &["core", "model", "tables"]),
    ("jobs", &["core", "model", "learn", "tables", "readers", "exchange"]),
];

/// What the compiler allows, and a folder may still not name.
const BARRED: [(&str, &str); 5] = [
    ("model", "dagsmith_core::score"),
    ("tables", "dagsmith_core::score"),
    ("jobs/study", "crate::api"),
    ("bin", "dagsmith_"),
    ("wasm", "dagsmith_"),
];

/// Libraries, and the only folders that may name them.
const CONFINED: [(&str, &[&str]); 7] = [
    ("serde::", &["jobs/api", "tables", "wasm"]),
    ("wasm_bindgen", &["wasm", "readers/lib.rs"]),
    ("good_lp::", &["learn/exact/ilp"]),
    ("microlp::", &["learn/exact/ilp"]),
    ("core::arch", &["core/count"]),
    ("rayon::", &["core/control", "wasm", "bin"]),
    ("std::time", &["wasm", "bin"]),
];

fn source_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let files =
        entries.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] });
    files.filter(|path| path.extension().is_some_and(|ending| ending == "rs")).collect()
}

#[test]
fn crates_depend_only_on_those_below_them() {
    for (name, allowed) in CRATES {
        let manifest = source_folder().join(name).join("Cargo.toml");
        for line in std::fs::read_to_string(manifest).unwrap().lines() {
            let Some(rest) = line.strip_prefix("dagsmith-") else { continue };
            let used: String = rest.chars().take_while(char::is_ascii_lowercase).collect();
            assert!(allowed.contains(&used.as_str()), "{name} depends on {used}");
        }
    }
}

#[test]
fn modules_import_only_what_they_may() {
    let root = source_folder();
    for path in &files_under(&root) {
        let (place, code) =
            (path.strip_prefix(&root).unwrap(), std::fs::read_to_string(path).unwrap());
        for (_, barred) in BARRED.iter().filter(|(folder, _)| place.starts_with(folder)) {
            assert!(!code.contains(barred), "{} names {barred}", place.display());
        }
        for (library, folders) in CONFINED.iter().filter(|(library, _)| code.contains(library)) {
            assert!(
                folders.iter().any(|folder| place.starts_with(folder)),
                "{} uses {library}",
                place.display()
            );
        }
    }
}

/// The paths that `text` starts with, spelled out: `a::{b, c::D}` is `a::b` and `a::c::D`.
fn paths_at<'a>(text: &mut &'a str, stem: &[&'a str]) -> Vec<Vec<&'a str>> {
    *text = text.trim_start();
    if text.starts_with('{') {
        let mut paths = Vec::new();
        while !text.starts_with('}') {
            *text = &text[1..];
            paths.extend(paths_at(text, stem));
            *text = &text[text.find([',', '}']).unwrap()..];
        }
        *text = &text[1..];
        return paths;
    }
    let (name, rest) =
        text.split_at(text.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap());
    let path = [stem, &[name]].concat();
    *text = rest.strip_prefix("::").unwrap_or(rest);
    match (name, rest.starts_with("::")) {
        ("", _) => Vec::new(),
        (_, true) => paths_at(text, &path),
        (_, false) => vec![path],
    }
}

/// Each module's code by its path. A folder's own file has the folder's path.
type Modules = BTreeMap<Vec<String>, String>;

/// What `module` names through `crate::` or `super::`, as paths from the root.
fn imports(module: &[String], code: &str) -> Vec<Vec<String>> {
    let starts = code.match_indices("crate::").chain(code.match_indices("super::"));
    let outermost = starts
        .filter(|&(place, _)| !code[..place].ends_with("::") && !code[..place].ends_with("(in "));
    let paths = outermost.flat_map(|(place, _)| paths_at(&mut &code[place..], &[]));
    let absolute = |path: Vec<&str>| {
        path.iter().fold(module.to_vec(), |mut whole, &name| {
            match name {
                "crate" => whole.clear(),
                "super" => drop(whole.pop()),
                name => whole.push(name.into()),
            }
            whole
        })
    };
    paths.map(absolute).collect()
}

/// The member of `folder` that is called `name` or from which its own file takes `name`. Anything
/// else is defined in that file.
fn home_of<'a>(name: &'a str, folder: &[String], modules: &'a Modules) -> &'a str {
    if modules.contains_key(&[folder, &[name.to_string()]].concat()) {
        return name;
    }
    let code = &modules[folder];
    let used =
        code.match_indices("use ").flat_map(|(place, _)| paths_at(&mut &code[place + 4..], &[]));
    used.filter(|path| path.last() == Some(&name)).map(|path| path[0]).next().unwrap_or("mod")
}

/// The members of each folder, files or folders, that import each other in a circle.
fn circles(modules: &Modules) -> Vec<Vec<String>> {
    let (mut graph, mut nodes) = (DiGraph::<String, ()>::new(), BTreeMap::new());
    let mut link = |folder: &[String], ends: [&str; 2]| {
        let [from, to] = ends
            .map(|end| [folder, &[end.into()]].concat().join("/"))
            .map(|name| *nodes.entry(name.clone()).or_insert_with(|| graph.add_node(name)));
        graph.add_edge(from, to, ());
    };
    for (module, code) in modules {
        let paths = imports(module, code);
        for (depth, member) in module.iter().enumerate() {
            let folder = &module[..depth];
            link(folder, ["mod", member]);
            for path in paths.iter().filter(|path| path.len() > depth && path.starts_with(folder)) {
                link(folder, [member, home_of(&path[depth], folder, modules)]);
            }
        }
    }
    let named = |nodes: Vec<NodeIndex>| {
        let mut names: Vec<String> = nodes.into_iter().map(|node| graph[node].clone()).collect();
        names.sort();
        names
    };
    tarjan_scc(&graph).into_iter().filter(|nodes| nodes.len() > 1).map(named).collect()
}

fn modules_of<'a>(files: impl Iterator<Item = (&'a str, &'a str)>) -> Modules {
    let module = |(path, code): (&str, &str)| {
        let names = path.trim_end_matches(".rs").split(['/', '\\']);
        let names = names.filter(|name| !["mod", "lib", "main"].contains(name));
        let lines = code.lines().filter(|line| !line.trim_start().starts_with("//"));
        (names.map(String::from).collect(), lines.collect::<Vec<_>>().join("\n") + "\n")
    };
    files.map(module).collect()
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    for folder in CRATES.map(|(name, _)| name).into_iter().chain(["bin/dagsmith", "wasm"]) {
        let root = source_folder().join(folder);
        let read = |path: &PathBuf| {
            let place = path.strip_prefix(&root).unwrap().to_str().unwrap();
            let code = std::fs::read_to_string(path).unwrap();
            // `wasm` is a module, so what it names from the crate's root lies outside it.
            (place.to_string(), if folder == "wasm" { code.replace("crate::", "") } else { code })
        };
        let files: Vec<_> = files_under(&root).iter().map(read).collect();
        let modules = modules_of(files.iter().map(|(place, code)| (place.as_str(), code.as_str())));
        assert_eq!(circles(&modules), Vec::<Vec<String>>::new());
    }
}

#[test]
fn the_core_imports_only_downward() {
    let layers = ["math", "control", "graph", "dataset", "count", "shape", "design", "score"];
    for (place, layer) in layers.iter().enumerate() {
        for path in files_under(&source_folder().join("core").join(layer)) {
            let code = std::fs::read_to_string(&path).unwrap();
            let above =
                layers[place + 1..].iter().find(|own| code.contains(&format!("crate::{own}")));
            assert_eq!(above, None, "{}", path.display());
        }
    }
}

#[test]
fn circles_are_found_through_exports_folders_and_a_folders_own_file() {
    let with = |code| {
        let files = [
            ("lib.rs", "mod a;"),
            ("a/mod.rs", "pub use b::{B, Other};\npub use c::C;\npub struct Own;"),
            ("a/b.rs", "use super::{C, c::{d, e}};"),
            ("a/c/mod.rs", "pub use d::C;"),
            ("a/c/d.rs", code),
        ];
        circles(&modules_of(files.into_iter())).concat()
    };
    assert!(with("// use crate::a::B;").is_empty());
    assert_eq!(with("use crate::a::Other as O;"), ["a/b", "a/c"]);
    assert_eq!(with("fn f() { super::super::b::g(); }"), ["a/b", "a/c"]);
    assert_eq!(with("use crate::a::Own;"), ["a/b", "a/c", "a/mod"]);
}
