//! Applies the user's map to all that was read.

use super::{Found, Names};
use crate::model::{IGNORE, Kind, Mapping, RatingLabel, Ratings};
use std::collections::{BTreeMap, BTreeSet};

/// Applies the map, and gives notes on the relations that it leaves unknown and on its entries that met nothing.
pub fn apply(map: &BTreeMap<String, String>, read: &mut [(&str, Found)], ratings: &mut Ratings) -> Vec<String> {
    let mapping = Mapping::new(map);
    let mut unknown = BTreeSet::new();
    for (_, found) in read {
        let is_own = found.names == Names::Own;
        for annotation in found.annotations_mut() {
            let unsure = annotation.arguments.iter().filter(|argument| argument.kind == Kind::Other && !is_own);
            unknown.extend(
                unsure
                    .filter_map(|a| a.label.clone())
                    .filter(|name| name != "other" && mapping.get(Some(name)).is_none()),
            );
            mapping.apply(annotation);
        }
    }
    if !map.is_empty() {
        let relabel = |label: &RatingLabel| match mapping.get(Some(&label.to_string())) {
            Some(IGNORE) => None,
            Some(target) => Some(serde_json::from_str(target).unwrap_or_else(|_| RatingLabel::Name(target.to_owned()))),
            None => Some(label.clone()),
        };
        ratings.relabel(ratings.labels.iter().map(relabel).collect());
    }
    let unused: BTreeSet<String> = mapping.unused().map(str::to_owned).collect();
    let lists = [
        ("Relations taken as neither support nor attack (see --map)", Vec::from_iter(unknown)),
        ("Names in the map that occur nowhere", Vec::from_iter(unused)),
    ];
    lists
        .into_iter()
        .filter(|(_, names)| !names.is_empty())
        .map(|(what, names)| format!("{what}: {}.", names.join(", ")))
        .collect()
}
