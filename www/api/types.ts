// The public types. All but the error's are generated from the Rust types.
export type {
  AgreeOptions, Agreement, AlignmentRule, Annotation, Argument, Attributes, CheckOptions, CheckReport, Corpus, Diagnostic,
  Document, DocumentAgreement, ErrorCode, InputFile, Json, Kind, Measure, Measures, PairAgreement, Rating, RatingLabel,
  ReadOptions, Role, Severity, Span, Unit,
} from '../generated/argree.js';
export type { ArgreeError } from './errors.js';
