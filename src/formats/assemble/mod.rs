//! From what each file held to one corpus.

mod cells;
mod found;
mod join;
mod mapping;
mod naming;
mod privacy;
mod same_text;

pub use cells::fits_numbers;
pub use found::{Found, Names};
pub use privacy::{redact, redact_error};
pub use same_text::text_key;

use super::ReadOptions;
use crate::Result;
use crate::arranging::Arrange;
use crate::model::{Corpus, Ratings};

/// `notes` are about the files as a whole.
pub fn assemble(mut read: Vec<(&str, Found)>, mut notes: Vec<String>, options: &ReadOptions) -> Result<Corpus> {
    // Of several texts of one document the first is kept, so those that were only pieced together come last.
    read.arrange_by_key(|(name, found)| (found.text_is_rebuilt, *name));
    notes.extend(found::notes(&read));
    notes.extend(naming::name_from_paths(&mut read));

    let (mut corpus, mut cells) = (Corpus::default(), Ratings::default());
    for (_, found) in &mut read {
        privacy::redact_found(found, &mut notes);
        cells.append(std::mem::take(&mut found.cells));
        corpus.ratings.append(std::mem::take(&mut found.ratings));
        corpus.notes.append(&mut found.notes);
    }
    notes.extend(cells::interpret(&mut cells)?);
    corpus.ratings.append(cells);
    notes.extend(mapping::apply(&options.map, &mut read, &mut corpus.ratings));
    corpus.documents = join::join(read)?;
    for note in notes.iter().map(|note| redact(note).into_owned()) {
        if !corpus.notes.contains(&note) {
            corpus.notes.push(note);
        }
    }
    corpus.check_limits()?;
    Ok(corpus)
}
