//! Machine-aided summarisation, after Vlasov: a person writes a review of some papers, and the machine orders the
//! papers and offers quotations from them.
//!
//! ```
//! use argree::review::{File, PaperOptions, read_papers};
//!
//! let text = "# On bees\n\nHedges shelter bees [1].\n\n# References\n\n[1] A. Bee. Hedges in winter. Field Notes, 2020.";
//! let files = vec![File { name: "bees.md".into(), bytes: text.into() }];
//! let paper = &read_papers(files, Vec::new(), &PaperOptions::default())?.papers[0];
//! assert_eq!(paper.references[paper.citations[0].reference].title.as_deref(), Some("Hedges in winter"));
//! # Ok::<(), argree::Error>(())
//! ```

/// A regular expression that is compiled when it is first used.
macro_rules! pattern {
    ($source:expr) => {{
        static PATTERN: std::sync::LazyLock<regex::Regex> =
            std::sync::LazyLock::new(|| regex::Regex::new($source.as_ref()).expect("it is a fixed pattern"));
        &*PATTERN
    }};
}

mod bibliography;
mod citations;
mod collection;
mod draft;
mod examples;
mod export;
mod model;
mod paper;
mod part;
mod plan;
mod prompters;
mod readers;
mod rouge;
mod sections;
mod terms;

pub use crate::input::File;
pub use citations::link as link_citations;
pub use draft::{Draft, DraftState, Quotation, inspect_draft};
pub use examples::{PaperExamples, Row, TopicExamples, order_examples, paper_examples, topic_examples};
pub use export::{ExportFormat, write_review};
pub use model::Model;
pub use paper::{Citation, Name, Paper, Passage, Reference};
pub use part::{ReviewPart, review_part};
pub use plan::{Group, Plan, plan};
pub use prompters::{
    Aspect, Prompt, PromptOptions, Prompts, SuggestOptions, Summary, cited_sentences, prompts, suggest, summarise,
};
pub use readers::{PaperOptions, Papers, Problem, read_papers};
pub use rouge::{Rouge, RougeScore, rouge};
