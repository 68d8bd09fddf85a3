//! Reading files into the model, and writing it back. A format is one module and one line of a registry.

mod assemble;
mod input;
mod inspect;
mod layers;
mod options;
mod output;
mod profiles;
mod read;

pub use input::File;
pub use inspect::{AnnotatorSummary, FileSummary, Inspection, checksum, inspect, read_inspected, table_columns};
pub use options::{Columns, ReadOptions, WriteOptions};
pub(crate) use output::csv_bytes;
pub use output::{Written, write};
pub use profiles::read_profile;
pub use read::read;

use crate::Result;
use crate::model::Corpus;
use crate::text::Counting;
use assemble::Found;
use input::Source;
use output::{Feature, Output};

struct Reader {
    name: &'static str,
    detect: fn(&Source) -> bool,
    /// Leaves a document's id, or an annotator's name, empty if the file does not say.
    read: fn(&Source, &mut Found) -> Result<()>,
}

struct Writer {
    name: &'static str,
    /// What the format has no place for.
    loses: &'static [Feature],
    write: fn(&Corpus, &mut Output) -> Result<()>,
}

mod aif;
mod arggraph;
mod argree;
mod brat;
mod cdcp;
mod conll;
mod crowd_results;
mod doccano;
mod dot;
mod graph_tables;
mod inception;
mod label_studio;
mod plain_text;
mod prodigy;
mod rating_table;
mod sentence_table;
mod uima;
mod web_annotation;
mod webanno_tsv;

/// A file is in the first format that claims it. Files are read in this order too, so a reader that takes other files
/// as its own comes before theirs.
const READERS: &[Reader] = &[
    inception::READER,
    brat::READER,
    argree::READER,
    aif::XAIF_READER,
    aif::OVA2_READER,
    aif::READER,
    cdcp::READER,
    label_studio::READER,
    prodigy::READER,
    doccano::READER,
    web_annotation::READER,
    uima::JSON_READER,
    uima::XMI_READER,
    arggraph::READER,
    webanno_tsv::READER,
    conll::READER,
    crowd_results::READER,
    sentence_table::READER,
    graph_tables::NODES_READER,
    graph_tables::EDGES_READER,
    graph_tables::TEXTS_READER,
    rating_table::READER,
    plain_text::READER,
];

const WRITERS: &[Writer] = &[
    argree::WRITER,
    brat::WRITER,
    aif::WRITER,
    aif::XAIF_WRITER,
    label_studio::WRITER,
    label_studio::PREDICTIONS_WRITER,
    graph_tables::WRITER,
    dot::WRITER,
];
