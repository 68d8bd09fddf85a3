// The public types. Nearly all are generated from the Rust types.
import type * as wasm from '../generated/argree.js';

export interface AgreeOptions extends wasm.AgreeOptions {
  /** An earlier round, to compare with. */
  against?: wasm.Corpus;
}

export interface AdjudicateOptions extends wasm.AgreeOptions {
  decision?: wasm.Decision;
}

export interface CrowdOptions extends wasm.CrowdOptions {
  /** The right answers to test questions. */
  gold?: wasm.Corpus;
}

export interface TaskOptions extends wasm.TaskOptions {
  /** Test questions, which are mixed in without their answers. */
  gold?: wasm.Corpus;
  /** Practice questions, which carry theirs. */
  practice?: wasm.Corpus;
}

export type {
  Accepted,
  Adjudication,
  Advice,
  Agreement,
  AlignmentRule,
  AlphaColumns,
  AlphaOptions,
  Analysis,
  Annotation,
  AnnotatorAgreement,
  Argument,
  Assignment,
  Attributes,
  Cause,
  CheckOptions,
  CheckReport,
  Columns,
  ComparedSide,
  Confusion,
  Corpus,
  Crowd,
  CurvePoint,
  Decision,
  Diagnostic,
  Disagreement,
  Dispute,
  Document,
  DocumentAgreement,
  Doubt,
  Edit,
  ErrorCode,
  Feedback,
  Fix,
  Flag,
  Grade,
  HeatMap,
  InputFile,
  Inspection,
  ItemLabel,
  ItemTable,
  Json,
  Kind,
  Level,
  LinkAnswer,
  LinkMark,
  LinkRow,
  Measure,
  Measures,
  Method,
  Mode,
  Overlay,
  PairAgreement,
  Profile,
  ProfileChoice,
  Question,
  QuestionOptions,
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
  Status,
  Task,
  Topic,
  Unit,
  UnitMark,
  UnitRow,
  ValidatorOptions,
  Worker,
  WriteOptions,
  Written,
} from '../generated/argree.js';
export type { ArgreeError } from './errors.js';
export type { Draft, LiveValidator } from './rules.js';
