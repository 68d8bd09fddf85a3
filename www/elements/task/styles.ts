// The task's looks. It takes its font and its colour scheme from the page.
import { css } from 'lit';

export const styles = css`
  :host {
    --accent: light-dark(#1f55b5, #8db4ff);
    --line: light-dark(#c9c8c2, #4a505a);
    --quiet: light-dark(#565d69, #a5abb6);
    --ink: light-dark(#1d2128, #e8e9ec);
    --paper: light-dark(#fff, #202329);
    --good: light-dark(#1c7247, #6fd3a0);
    --bad: light-dark(#b3261e, #ff9a90);
    display: block;
    margin: 1em 0;
    padding: 0.5em 1em 0.75em;
    border: 1px solid var(--line);
    border-radius: 0.6em;
    color: var(--ink);
    background: var(--paper);
    line-height: 1.45;
    overflow-wrap: anywhere;
  }
  :host([hidden]),
  [hidden] {
    display: none !important;
  }
  :host([inert]) {
    opacity: 0.75;
  }
  :focus-visible {
    outline: 2px solid var(--accent);
    outline-offset: 2px;
  }
  [tabindex='-1']:focus {
    outline: none;
  }
  p,
  ul,
  blockquote {
    margin: 0.5em 0;
  }
  .quiet {
    color: var(--quiet);
    font-size: 0.875em;
  }
  .prompt > *,
  .nothing {
    display: block;
  }
  .nothing {
    margin: 0.6em 0;
  }
  .title {
    font-style: italic;
  }
  .unseen {
    position: absolute;
    width: 1px;
    height: 1px;
    overflow: hidden;
    clip-path: inset(50%);
  }
  .row {
    display: flex;
    flex-wrap: wrap;
    gap: 0.5em;
    align-items: center;
  }
  .grow {
    flex: 1 1 10em;
    min-width: 0;
  }
  .pick {
    min-height: 2.6em;
  }
  .done {
    color: var(--good);
    text-align: end;
    flex-basis: 0;
    min-width: fit-content;
  }
  button,
  select {
    max-width: 100%;
    min-height: 2.25em;
    padding: 0.2em 0.8em;
    border: 1px solid var(--line);
    border-radius: 0.4em;
    color: inherit;
    background: var(--paper);
    font: inherit;
    cursor: pointer;
  }
  li select {
    max-width: min(100%, 14em);
  }
  button.primary {
    border-color: var(--accent);
    color: var(--paper);
    background: var(--accent);
  }
  button[aria-disabled='true'] {
    opacity: 0.45;
    cursor: default;
  }

  .pens {
    position: sticky;
    top: 0;
    z-index: 1;
    padding: 0.4em 0;
    background: var(--paper);
  }
  .pen {
    padding: 0.35em 0.7em 0.35em 0.4em;
    border-radius: 0.4em;
    cursor: pointer;
  }
  .pen:has(:checked) {
    outline: 2px solid var(--tone);
    font-weight: 600;
  }
  kbd {
    padding: 0 0.35em;
    border: 1px solid;
    border-radius: 0.25em;
    font: inherit;
    font-size: 0.75em;
  }

  .text {
    margin: 0.4em 0;
    padding: 0.6em 0.8em;
    border: 1px solid var(--line);
    border-radius: 0.4em;
    font-size: 1.06em;
    line-height: 1.95;
    white-space: pre-wrap;
    touch-action: manipulation;
    -webkit-user-select: none;
    user-select: none;
  }
  .piece {
    cursor: pointer;
  }
  .text span span {
    padding: 0.15em 0;
  }
  .in-context .text {
    color: var(--quiet);
  }
  .in-context .text span span {
    color: var(--ink);
  }
  .in-context .text:not(.words) .piece:not(.marked) {
    box-shadow: 0 2px var(--line);
  }
  .marked {
    --tone: light-dark(#1f55b5, #8db4ff);
    background: color-mix(in srgb, var(--tone) 15%, var(--paper));
  }
  .text .marked {
    box-shadow: 0 2px var(--tone);
  }
  .tone1,
  .support {
    --tone: var(--good);
  }
  .tone2 {
    --tone: light-dark(#855500, #f0c064);
  }
  .tone3 {
    --tone: light-dark(#7a3cb0, #d0a6f5);
  }
  .tone4 {
    --tone: light-dark(#0b6c78, #6fd0dc);
  }
  .tone5,
  .attack {
    --tone: var(--bad);
  }
  .target {
    font-weight: 600;
  }
  .text .pending {
    background: light-dark(#ffe58a, #5c4a00);
  }
  .text:focus-visible .cursor {
    outline: 2px solid;
    outline-offset: 1px;
  }
  [data-chip]::after {
    content: attr(data-chip);
    margin-inline-start: 0.3em;
    padding: 0.1em 0.45em;
    border-radius: 0.7em;
    color: var(--paper);
    background: var(--tone, var(--quiet));
    font-size: 0.72em;
    font-weight: 600;
    vertical-align: 0.15em;
    white-space: nowrap;
  }
  ::highlight(argree) {
    color: #000;
    background: #ffd54d;
  }
  @media (hover: hover) {
    .piece:not(.marked, .pending):hover {
      background: color-mix(in srgb, var(--accent) 8%, var(--paper));
    }
  }
  @media (pointer: coarse) {
    button,
    select {
      min-height: 2.75em;
    }
    .text {
      line-height: 2.3;
    }
    .keys,
    kbd {
      display: none;
    }
  }
  @media (forced-colors: active) {
    .text .marked,
    .text .pending {
      text-decoration: underline;
    }
  }

  .parts {
    padding: 0;
    list-style: none;
  }
  .parts li {
    padding: 0.3em 0;
    border-top: 1px solid var(--line);
  }
  .question {
    flex-basis: 100%;
    order: 1;
  }
  .cursor {
    scroll-margin: 5em 0 2em;
  }
  .parts b {
    padding: 0.1em 0.4em;
    border-radius: 0.3em;
  }
  blockquote,
  .grade,
  .refusal.shown {
    padding: 0.2em 0.8em;
    border-inline-start: 4px solid var(--tone, var(--accent));
  }
  blockquote {
    font-weight: 600;
  }
  .grade.passed {
    --tone: var(--good);
  }
  .grade.failed,
  .refusal {
    --tone: var(--bad);
  }
  .refusal {
    color: var(--bad);
  }
`;
