//! Ids and annotators for files that name neither, from the files' paths.
//!
//! The annotator is the part of the path in which files on the same text differ: `alice/doc.ann` against
//! `bob/doc.ann`, or `doc/alice.ann` against `doc/bob.ann`. What is left of the path is the document's id.

use super::Found;
use super::files::split_extension;
use super::join::text_key;
use crate::model::Document;
use rustc_hash::{FxHashMap, FxHashSet};

/// Used when a path has nothing to tell annotators by.
const SOLE_ANNOTATOR: &str = "annotator";

/// The part of a path that names the annotator.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Part {
    /// The folder that all files share.
    Shared,
    /// A folder below that, by depth.
    Folder(usize),
    File,
}

struct Path<'a> {
    folders: Vec<&'a str>,
    stem: &'a str,
}

fn is_unnamed(document: &Document) -> bool {
    document.id.is_empty() || document.annotations.iter().any(|annotation| annotation.annotator.is_empty())
}

/// Fills in what is empty, and says where annotators came from.
pub fn name_from_paths(read: &mut [(&str, Found)]) -> Option<String> {
    let mut files: Vec<(Path, &mut Found)> = (read.iter_mut())
        .filter(|(_, found)| found.documents.iter().any(is_unnamed))
        .map(|(name, found)| {
            let mut folders: Vec<&str> = split_extension(name).0.split('/').filter(|part| *part != ".").collect();
            (Path { stem: folders.pop().unwrap_or_default(), folders }, found)
        })
        .collect();
    let needs_annotator =
        |found: &Found| found.documents.iter().flat_map(|d| &d.annotations).any(|a| a.annotator.is_empty());
    let any_annotated = files.iter().any(|(_, found)| needs_annotator(found));
    let voters = files.iter().filter(|(_, found)| needs_annotator(found) || !any_annotated);
    let shared = voters.map(|(path, _)| path.folders.clone()).reduce(|a, b| a[..common_length(&a, &b)].to_vec())?;
    for (path, _) in &mut files {
        path.folders.drain(..common_length(&shared, &path.folders));
    }

    let annotated: Vec<_> =
        files.iter().filter(|(_, found)| needs_annotator(found)).map(|(p, found)| (p, &**found)).collect();
    let groups = groups(&annotated);
    let part = annotator_part(&annotated, &groups);
    // Of `doc1_alice` and `doc1_bob`, the shared start belongs to the document.
    let prefixes: FxHashMap<String, usize> = (groups.iter().filter(|_| part == Part::File))
        .flat_map(|group| group.iter().map(|path| (path.stem.to_owned(), shared_prefix(group))))
        .collect();

    let sole = shared.last().copied().filter(|name| !name.is_empty() && *name != "..").unwrap_or(SOLE_ANNOTATOR);
    for (Path { mut folders, stem }, found) in files {
        let (annotator, stem) = match part {
            Part::Folder(depth) if depth < folders.len() => (folders.remove(depth), stem),
            Part::File if needs_annotator(found) => {
                let (document, annotator) = stem.split_at(prefixes.get(stem).copied().unwrap_or(0));
                (annotator, document.trim_end_matches(SEPARATORS))
            }
            _ => (sole, stem),
        };
        folders.extend(Some(stem).filter(|stem| !stem.is_empty()));
        let id =
            if folders.is_empty() { shared.last().copied().unwrap_or("text").to_owned() } else { folders.join("/") };
        let several = found.documents.len() > 1;
        for (number, document) in (1..).zip(&mut found.documents) {
            if document.id.is_empty() {
                document.id = if several { format!("{id}#{number}") } else { id.clone() };
            }
            for annotation in document.annotations.iter_mut().filter(|annotation| annotation.annotator.is_empty()) {
                annotator.clone_into(&mut annotation.annotator);
            }
        }
    }
    match part {
        Part::Shared => None,
        Part::Folder(_) => Some("Annotators are named after their folders.".into()),
        Part::File => Some("Annotators are named after their files.".into()),
    }
}

const SEPARATORS: [char; 4] = ['.', '_', '-', ' '];

fn common_length<T: PartialEq>(a: &[T], b: &[T]) -> usize {
    a.iter().zip(b).take_while(|(a, b)| a == b).count()
}

/// The length of the start that the stems share, up to and with its last separator.
fn shared_prefix(group: &[&Path]) -> usize {
    let first = group[0].stem.as_bytes();
    let shared = group.iter().map(|path| common_length(first, path.stem.as_bytes())).min().unwrap_or(0);
    first[..shared].iter().rposition(|&byte| SEPARATORS.contains(&byte.into())).map_or(0, |at| at + 1)
}

/// The sets of two or more files that annotate one document: by its text or, without one, by the files' stem.
fn groups<'a>(files: &[(&'a Path<'a>, &Found)]) -> Vec<Vec<&'a Path<'a>>> {
    let mut groups: FxHashMap<_, Vec<&Path>> = FxHashMap::default();
    for &(path, found) in files {
        let keys = found.documents.iter().map(|document| document.text.as_deref().map(text_key).ok_or(path.stem));
        for key in keys.collect::<FxHashSet<_>>() {
            groups.entry(key).or_default().push(path);
        }
    }
    groups.into_values().filter(|group| group.len() > 1).collect()
}

fn annotator_part(files: &[(&Path, &Found)], groups: &[Vec<&Path>]) -> Part {
    let deepest = files.iter().map(|(path, _)| path.folders.len()).max().unwrap_or(0);
    let told_apart = |part: Part| -> usize {
        let distinct = |group: &&Vec<&Path>| {
            let names = group.iter().map(|path| match part {
                Part::Folder(depth) => path.folders.get(depth).copied(),
                _ => Some(path.stem),
            });
            names.collect::<FxHashSet<_>>().len() == group.len()
        };
        groups.iter().filter(distinct).map(Vec::len).sum()
    };
    // The first of the best folders wins a tie. File names must explain most files, or they are only duplicates.
    let folder = (0..deepest).rev().map(Part::Folder).max_by_key(|&part| told_apart(part));
    match (folder, told_apart(Part::File)) {
        (_, by_file) if 2 * by_file >= files.len() && by_file > folder.map_or(0, told_apart) => Part::File,
        (Some(folder), _) => folder,
        (None, _) => Part::Shared,
    }
}
