//! The one error type: a stable code, a message and, where there is one, a place.

use crate::limits;
use crate::text::nearest;
use serde::Serialize;
use std::fmt;
use tsify::Tsify;

/// What went wrong. Programs may rely on these names; messages may change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub enum ErrorCode {
    /// A value passed to a call has the wrong shape, or names something that does not exist.
    InvalidArgument,
    /// A file that is needed is not there.
    MissingFile,
    /// A file, or the whole input, holds nothing.
    EmptyInput,
    /// A file is in no format that can be read.
    UnknownFormat,
    /// A file is in a known format, but is broken or cut off.
    MalformedFile,
    /// A file's bytes are not text in the expected encoding.
    InvalidEncoding,
    /// Two inputs contradict each other.
    ConflictingInput,
    /// The input is past a documented limit.
    LimitExceeded,
    /// A parser's manifest or weights are damaged.
    InvalidModel,
    /// The requested back end is not available, or has failed.
    BackendUnavailable,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    pub code: ErrorCode,
    /// The cause, without the place.
    pub cause: String,
    pub file: Option<String>,
    /// Counted from 1.
    pub line: Option<usize>,
    /// The errors of further broken files.
    pub others: Vec<Error>,
}

pub type Result<T, E = Error> = std::result::Result<T, E>;

impl ErrorCode {
    pub fn because(self, cause: impl Into<String>) -> Error {
        Error { code: self, cause: cause.into(), file: None, line: None, others: Vec::new() }
    }

    /// The error behind a message of serde's. It has this code, unless it came from one of the limits.
    pub fn because_of_serde(self, message: String) -> Error {
        let message = message.replace("recursion limit exceeded", &limits::NESTING.exceeded().cause);
        if message.contains(limits::PAST) { Self::LimitExceeded } else { self }.because(message)
    }
}

impl Error {
    /// Names the file, unless a closer caller already has.
    pub fn in_file(mut self, file: &str) -> Self {
        self.file.get_or_insert_with(|| file.to_owned());
        self
    }

    /// Names the line, unless a closer caller already has.
    pub fn at_line(mut self, line: usize) -> Self {
        self.line.get_or_insert(line);
        self
    }

    /// A name that is not among the `known` ones, such as a profile's or a measure's.
    pub fn unknown_name<'a>(what: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        let known: Vec<&str> = known.into_iter().collect();
        let guess =
            nearest(name, &known).map(|near| format!("did you mean \"{near}\"? Otherwise ")).unwrap_or_default();
        ErrorCode::InvalidArgument
            .because(format!("unknown {what} \"{name}\"; {guess}choose from {}", known.join(", ")))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.file, self.line) {
            (Some(file), Some(line)) => write!(f, "{file}:{line}: {}", self.cause),
            (Some(file), None) => write!(f, "{file}: {}", self.cause),
            _ => f.write_str(&self.cause),
        }?;
        self.others.iter().try_for_each(|other| write!(f, "\n{other}"))
    }
}

impl std::error::Error for Error {}
