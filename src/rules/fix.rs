//! Fixes are data: edits that a host can apply to its own state, or have applied to an annotation.

use super::language::{Locale, Translations};
use crate::model::{Annotation, Kind, Span, Unit};
use crate::text::Offsets;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Safety {
    /// It cannot change what the annotator meant.
    Safe,
    /// It is a guess, for a person to confirm.
    Unsafe,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Action {
    /// Gives the unit a new `span`.
    MoveUnit,
    /// Gives the unit the label `value`.
    SetLabel,
    /// Removes the unit, and its links with it.
    RemoveUnit,
    RemoveArgument,
    /// Swaps the argument's only premise and its conclusion.
    ReverseArgument,
    /// Gives the argument the conclusion `value`.
    SetConclusion,
    /// Gives the argument the scheme `value`.
    SetScheme,
    /// Gives the argument the kind `value`, and drops its own name for the relation.
    SetKind,
    /// Adds a unit with this id, its `span` and the label `value`.
    AddUnit,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
pub struct Edit {
    pub action: Action,
    /// Of the unit or the argument.
    pub id: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub span: Option<Span>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(expecting = "a diagnostic's fix")]
pub struct Fix {
    /// Short enough for a button.
    pub title: String,
    pub safety: Safety,
    pub edits: Vec<Edit>,
}

/// By [`Action`].
const TITLES: [Translations; 9] = [
    ["Move the edges", "Сдвинуть границы", "範囲を直す"],
    ["Label it {}", "Поставить метку {}", "ラベルを{}にする"],
    ["Delete the unit", "Удалить фрагмент", "ユニットを削除する"],
    ["Delete the link", "Удалить связь", "リンクを削除する"],
    ["Reverse the link", "Развернуть связь", "リンクを逆向きにする"],
    ["Attach in parallel", "Присоединить параллельно", "並列につなぎ直す"],
    ["Use the scheme {}", "Указать схему {}", "スキームを{}にする"],
    ["Make it {}", "Сменить вид на {}", "種類を{}にする"],
    ["Mark it as {}", "Выделить как {}", "{}として追加する"],
];

impl Action {
    pub(crate) fn on(self, id: &str) -> Edit {
        Edit { action: self, id: id.to_owned(), span: None, value: None }
    }

    pub(crate) fn with(self, id: &str, value: &str) -> Edit {
        Edit { value: Some(value.to_owned()), ..self.on(id) }
    }
}

impl Edit {
    pub(super) fn moving(id: &str, span: Span) -> Self {
        Self { span: Some(span), ..Action::MoveUnit.on(id) }
    }
}

impl Fix {
    pub(crate) fn new(safety: Safety, edits: Vec<Edit>, locale: Locale) -> Option<Self> {
        let first = edits.first()?;
        let title =
            locale.pick(&TITLES[first.action as usize]).replace("{}", first.value.as_deref().unwrap_or_default());
        Some(Self { title, safety, edits })
    }
}

/// Applies the first edit for each id. An edit for an id that is no longer there does nothing.
pub(super) fn apply<'a>(edits: impl Iterator<Item = &'a Edit>, annotation: &mut Annotation, offsets: Option<&Offsets>) {
    let mut by_id: FxHashMap<&str, &Edit> = FxHashMap::default();
    for edit in edits {
        by_id.entry(&edit.id).or_insert(edit);
        if edit.action == Action::AddUnit && annotation.units.iter().all(|unit| unit.id != edit.id) {
            annotation.units.push(Unit { label: edit.value.clone(), ..Unit::over(&edit.id, edit.span.as_slice()) });
        }
    }
    let is_removed = |id: &String| {
        by_id.get(&**id).is_some_and(|edit| matches!(edit.action, Action::RemoveUnit | Action::RemoveArgument))
    };
    for unit in &mut annotation.units {
        match by_id.get(&*unit.id) {
            Some(&&Edit { action: Action::MoveUnit, span: Some(span), .. }) => {
                unit.place(&[span]);
                unit.text = unit.text.as_ref().and(offsets.and_then(|offsets| offsets.slice(span))).map(str::to_owned);
            }
            Some(Edit { action: Action::SetLabel, value, .. }) => unit.label.clone_from(value),
            _ => {}
        }
    }
    for argument in &mut annotation.arguments {
        match (by_id.get(&*argument.id), &mut argument.premises[..]) {
            (Some(Edit { action: Action::ReverseArgument, .. }), [premise]) => {
                std::mem::swap(premise, &mut argument.conclusion)
            }
            (Some(Edit { action: Action::SetConclusion, value: Some(id), .. }), _) => {
                argument.conclusion.clone_from(id)
            }
            (Some(Edit { action: Action::SetScheme, value, .. }), _) => argument.scheme.clone_from(value),
            (Some(Edit { action: Action::SetKind, value: Some(kind), .. }), _) => {
                (argument.kind, argument.label) = (Kind::of_name(kind), None)
            }
            _ => {}
        }
    }
    let gone = annotation
        .units
        .iter()
        .map(|unit| &unit.id)
        .chain(annotation.arguments.iter().map(|a| &a.id))
        .filter(|id| is_removed(id));
    annotation.remove(gone.cloned().collect());
}
