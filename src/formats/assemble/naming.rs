//! Ids and annotators for files that name neither, from the files' paths.
//!
//! The annotator is the part of the path in which files on the same text differ: `alice/doc.ann` against
//! `bob/doc.ann`, or `doc/alice.ann` against `doc/bob.ann`. What is left of the path is the document's id.

use super::same_text::text_key;
use super::{Found, Names};
use crate::formats::input::split_extension;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeSet;

/// Used when a path has nothing to tell annotators by.
const SOLE_ANNOTATOR: &str = "annotator";
const SEPARATORS: [char; 4] = ['.', '_', '-', ' '];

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

impl<'a> Path<'a> {
    fn new(name: &'a str) -> Self {
        let bare = split_extension(name).0;
        let mut folders: Vec<&str> =
            bare.trim_suffix(".ann").split('/').filter(|part| !["", "."].contains(part)).collect();
        Self { stem: folders.pop().unwrap_or_default(), folders }
    }
}

/// What shows two files to be about the same thing: a text; without one, an id or else the files' stem.
#[derive(PartialEq, Eq, Hash)]
enum Subject {
    Text(u64),
    Name(String),
}

fn subjects(name: &str, found: &Found) -> FxHashSet<Subject> {
    let by_name = |id: &str| Subject::Name(if id.is_empty() { Path::new(name).stem } else { id }.to_owned());
    let documents = found
        .documents
        .iter()
        .map(|d| d.text.as_deref().map_or_else(|| by_name(&d.id), |text| Subject::Text(text_key(text))));
    documents.chain(found.cells.item_names.iter().map(|item| by_name(item))).collect()
}

/// In separate installations of a tool everyone is user 1, or `admin`. Where files that each hold one person's work
/// give the same name on the same text, that name says nothing, and the paths must tell them apart.
fn forget_shared_names(read: &mut [(&str, Found)]) {
    let mut files: FxHashMap<(String, Subject), Vec<usize>> = FxHashMap::default();
    for (index, (name, found)) in read.iter().enumerate().filter(|(_, (_, found))| found.names == Names::Numbered) {
        let names: BTreeSet<&String> = found.annotations().map(|work| &work.annotator).collect();
        if let Some(&only) = names.first().filter(|_| names.len() == 1) {
            subjects(name, found)
                .into_iter()
                .for_each(|subject| files.entry((only.clone(), subject)).or_default().push(index));
        }
    }
    let same_work = |group: &[usize]| group.iter().all(|&other| read[other].1.documents == read[group[0]].1.documents);
    let groups: BTreeSet<Vec<usize>> = files.into_values().filter(|group| group.len() > 1).collect();
    let clashing: BTreeSet<usize> = groups.into_iter().filter(|group| !same_work(group)).flatten().collect();
    for index in clashing {
        read[index].1.named_after_file = false;
        read[index].1.annotations_mut().for_each(|work| work.annotator.clear());
    }
}

/// Fills in what is empty, and says where annotators' names came from.
pub fn name_from_paths(read: &mut [(&str, Found)]) -> Option<String> {
    forget_shared_names(read);
    let mut origins = BTreeSet::new();
    for (_, found) in read.iter().filter(|(_, found)| found.names != Names::Own && !found.needs_annotator()) {
        let has_work = found.annotations().next().is_some() || !found.cells.is_empty() || !found.ratings.is_empty();
        origins.extend(has_work.then_some(if found.named_after_file { "file names" } else { "the files' contents" }));
    }

    let is_unnamed =
        |found: &Found| found.needs_annotator() || found.documents.iter().any(|document| document.id.is_empty());
    let mut files: Vec<_> = read
        .iter_mut()
        .filter(|(_, found)| is_unnamed(found))
        .map(|(name, found)| (*name, Path::new(name), found))
        .collect();
    let any_anonymous = files.iter().any(|(.., found)| found.needs_annotator());
    let voters = files.iter().filter(|(.., found)| found.needs_annotator() || !any_anonymous);
    let shared = voters
        .map(|(_, path, _)| path.folders.clone())
        .reduce(|a, b| a[..common_length(&a, &b)].to_vec())
        .unwrap_or_default();
    for (_, path, _) in &mut files {
        path.folders.drain(..common_length(&shared, &path.folders));
    }

    let anonymous: Vec<_> = files.iter().filter(|(.., found)| found.needs_annotator()).collect();
    let mut groups: FxHashMap<Subject, Vec<&Path>> = FxHashMap::default();
    for (name, path, found) in anonymous.iter().filter(|_| anonymous.len() > 1) {
        subjects(name, found).into_iter().for_each(|subject| groups.entry(subject).or_default().push(path));
    }
    let groups: Vec<Vec<&Path>> = groups.into_values().filter(|group| group.len() > 1).collect();
    let deepest = anonymous.iter().map(|(_, path, _)| path.folders.len()).max().unwrap_or(0);
    let part = annotator_part(anonymous.len(), deepest, &groups);
    let splitter = Splitter::new(if part == Part::File { &groups } else { &[] });
    let home = shared.last().copied().filter(|name| *name != "..");
    let has_origin = any_anonymous && (part != Part::Shared || home.is_some());
    origins.extend(has_origin.then_some(if part == Part::File { "file names" } else { "folder names" }));
    let is_one_text = groups.len() == 1 && groups[0].len() == anonymous.len();

    for (_, Path { mut folders, stem }, found) in files {
        let is_collection = found.documents.len() != 1 || !found.documents[0].id.is_empty();
        let (document, annotator) = match part {
            Part::Folder(depth) if depth < folders.len() => (stem, folders.remove(depth)),
            Part::File if is_collection => (stem, stem),
            Part::File if found.needs_annotator() => splitter.split(stem),
            _ => (stem, home.unwrap_or(SOLE_ANNOTATOR)),
        };
        folders.retain(|folder| found.annotations().all(|work| work.annotator != *folder));
        folders.extend(Some(document).filter(|document| !document.is_empty()));
        // Where the whole path went to the annotator, the files of one text are joined under the first one's name.
        let fallback = home.filter(|_| is_one_text).unwrap_or(stem);
        fill(found, &if folders.is_empty() { fallback.to_owned() } else { folders.join("/") }, annotator);
    }
    (!origins.is_empty()).then(|| format!("Annotators' names come from {}.", Vec::from_iter(origins).join(" and ")))
}

fn fill(found: &mut Found, id: &str, annotator: &str) {
    let several = found.documents.len() > 1;
    for (number, document) in (1..).zip(&mut found.documents).filter(|(_, document)| document.id.is_empty()) {
        document.id = if several { format!("{id}#{number}") } else { id.to_owned() };
    }
    found
        .annotations_mut()
        .filter(|work| work.annotator.is_empty())
        .for_each(|work| annotator.clone_into(&mut work.annotator));
    found.cells.rename_annotators(|name| if name.is_empty() { annotator } else { name }.to_owned());
}

fn common_length<T: PartialEq>(a: &[T], b: &[T]) -> usize {
    a.iter().zip(b).take_while(|(a, b)| a == b).count()
}

/// Splits a stem such as `doc1_alice` into its document and its annotator.
struct Splitter<'a> {
    /// For each stem in a group, the length of the start that the group shares, up to and with a separator.
    prefixes: FxHashMap<&'a str, usize>,
    annotators: FxHashSet<&'a str>,
}

impl<'a> Splitter<'a> {
    fn new(groups: &[Vec<&Path<'a>>]) -> Self {
        let mut prefixes = FxHashMap::default();
        for group in groups {
            let first = group[0].stem.as_bytes();
            let shared =
                |path: &&Path| common_length(first, path.stem.as_bytes()).min(path.stem.len().saturating_sub(1));
            let start = &first[..group.iter().map(shared).min().unwrap_or(0)];
            let prefix = start.iter().rposition(|&byte| SEPARATORS.contains(&byte.into())).map_or(0, |at| at + 1);
            prefixes.extend(group.iter().map(|path| (path.stem, prefix)));
        }
        Self { annotators: prefixes.iter().map(|(stem, &prefix)| &stem[prefix..]).collect(), prefixes }
    }

    /// A text that only one person did is split where a known annotator's name begins.
    fn split(&self, stem: &'a str) -> (&'a str, &'a str) {
        let known =
            || stem.match_indices(SEPARATORS).map(|(at, _)| at + 1).find(|&at| self.annotators.contains(&stem[at..]));
        let (document, annotator) = stem.split_at(self.prefixes.get(stem).copied().or_else(known).unwrap_or(0));
        (document.trim_end_matches(SEPARATORS), annotator)
    }
}

/// `groups` are the sets of two or more files that are about one thing.
fn annotator_part(files: usize, deepest: usize, groups: &[Vec<&Path>]) -> Part {
    let told_apart = |part: Part| {
        let distinct = |group: &&Vec<&Path>| {
            let names = group.iter().map(|path| match part {
                Part::Folder(depth) => path.folders.get(depth).copied(),
                _ => Some(path.stem),
            });
            names.collect::<FxHashSet<_>>().len() == group.len()
        };
        groups.iter().filter(distinct).flatten().map(|&path| std::ptr::from_ref(path)).collect::<FxHashSet<_>>().len()
    };
    // The first of the best folders wins a tie. File names must explain most files, or they are only duplicates.
    let folder = (0..deepest).rev().map(Part::Folder).max_by_key(|&part| told_apart(part));
    match (folder, told_apart(Part::File)) {
        (_, by_file) if 2 * by_file >= files && by_file > folder.map_or(0, told_apart) => Part::File,
        (Some(folder), _) => folder,
        (None, _) => Part::Shared,
    }
}
