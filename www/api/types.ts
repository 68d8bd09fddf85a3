// The public types. Nearly all are generated from the Rust types.
import type * as wasm from '../generated/argree.js';

export interface AgreeOptions extends wasm.AgreeOptions {
  /** An earlier round, to compare with. */
  against?: wasm.Corpus;
}

export type {
  Accepted,
  Advice,
  Agreement,
  AlignmentRule,
  AlphaColumns,
  AlphaOptions,
  Analysis,
  Annotation,
  AnnotatorAgreement,
  Argument,
  Attributes,
  Cause,
  CheckOptions,
  CheckReport,
  Columns,
  ComparedSide,
  Confusion,
  Corpus,
  Diagnostic,
  Disagreement,
  Document,
  DocumentAgreement,
  Edit,
  ErrorCode,
  Fix,
  InputFile,
  Inspection,
  Json,
  Kind,
  LinkAnswer,
  Measure,
  Measures,
  PairAgreement,
  Profile,
  ProfileChoice,
  Rating,
  RatingColumns,
  RatingLabel,
  ReadOptions,
  ReportFormat,
  ReportOptions,
  Role,
  SchemeGroup,
  Severity,
  Span,
  Stage,
  Unit,
  ValidatorOptions,
  WriteOptions,
  Written,
} from '../generated/argree.js';
export type { ArgreeError } from './errors.js';
export type { Draft, LiveValidator } from './rules.js';
