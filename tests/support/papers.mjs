// Made-up papers, in each format that the review assistant reads.
import { random } from './inputs.mjs';

export const TITLE = 'Hedges as nesting sites for wild bees';
export const ABSTRACT = 'We propose that hedges serve orchards mainly as nesting sites for many wild bees.';
export const WORKS = [
  { family: 'Alder', year: 2016, title: 'Wild bees in orchards' },
  { family: 'Birch', year: 2018, title: 'Fences and their few nests' },
  { family: 'Cedar', year: 2015, title: 'Counting nests with traps' },
];
/** `#0` cites the first work. */
const PARAGRAPHS = [
  'Nesting sites limit wild bees more often than flowers do #0. Fences are known to hold hardly any nests at all #1.',
  'We sampled twelve farms with the emergence traps of earlier work #2. We found that hedges held four times as many nests as fences.',
];
/** For each citation, its passage and its reference. */
export const LINKS = [
  [1, 0],
  [1, 1],
  [2, 2],
];

const numbered = (at) => `[${at + 1}]`;
const cited = (mark) => PARAGRAPHS.map((text) => text.replace(/#(\d)/g, (_, at) => mark(Number(at))));

export function prose(
  mark = numbered,
  entry = ({ family, year, title }, at) => `[${at + 1}] A. ${family}. ${title}. Made-up Letters, ${year}.`,
) {
  const [introduction, method] = cited(mark);
  return [
    `# ${TITLE}`,
    '## Abstract',
    ABSTRACT,
    '## 1 Introduction',
    introduction,
    '## 2 Method',
    method,
    '## References',
    ...WORKS.map(entry),
  ].join('\n\n');
}

export function s2orc() {
  const paragraph = (text, at) => ({
    text,
    section: ['Introduction', 'Method'][at],
    cite_spans: [...text.matchAll(/\[(\d)\]/g)].map(({ index, 1: number }) => ({
      start: index,
      end: index + 3,
      ref_id: `BIBREF${number - 1}`,
    })),
  });
  const entries = WORKS.map(({ family, ...rest }, at) => [
    `BIBREF${at}`,
    { ...rest, authors: [{ first: 'A.', last: family }] },
  ]);
  return {
    title: TITLE,
    pdf_parse: {
      abstract: [{ text: ABSTRACT }],
      body_text: cited(numbered).map(paragraph),
      bib_entries: Object.fromEntries(entries),
    },
  };
}

export function tei() {
  const body = cited((at) => `<ref type="bibr" target="#b${at}">${numbered(at)}</ref>`).map(
    (text) => `<div><p>${text}</p></div>`,
  );
  const entry = ({ family, year, title }, at) =>
    `<biblStruct xml:id="b${at}"><analytic><title>${title}</title><author><persName><surname>${family}</surname></persName></author></analytic><monogr><imprint><date when="${year}"/></imprint></monogr></biblStruct>`;
  const header = `<fileDesc><titleStmt><title>${TITLE}</title></titleStmt></fileDesc><profileDesc><abstract><p>${ABSTRACT}</p></abstract></profileDesc>`;
  return `<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader>${header}</teiHeader><text><body>${body.join('')}</body><back><listBibl>${WORKS.map(entry).join('')}</listBibl></back></text></TEI>`;
}

export const SCISUMM = `<PAPER><S sid="0">${TITLE}</S><ABSTRACT><S sid="1">${ABSTRACT}</S></ABSTRACT><SECTION title="Method"><S sid="2">Traps &amp;amp; nets.</S><S sid="3">Twelve farms.</S></SECTION></PAPER>`;

export const BIBTEX = WORKS.map(
  ({ family, year, title }) =>
    `@article{${family.toLowerCase()},\n  title = {${title}},\n  author = {${family}, A.},\n  year = ${year},\n  abstract = {We study ${title.toLowerCase()} on twelve farms over three springs.}\n}\n`,
).join('');

export const CSL = WORKS.map(({ family, year, title }) => ({
  id: family.toLowerCase(),
  title,
  author: [{ family, given: 'A.' }],
  issued: { 'date-parts': [[year]] },
  abstract: `We study ${title.toLowerCase()} on twelve farms over three springs.`,
}));

/** Papers of about 7,000 random words in Markdown, by their names. They are on five topics, and cite one another. */
export function generatedPapers(count, seed = 1) {
  const rng = random(seed);
  const vocabulary = rng.list(6000, () =>
    rng.list(2 + rng.below(3), () => rng.pick([...'bdfgklmnprstvz']) + rng.pick([...'aeiou'])).join(''),
  );
  const words = (topic, length) =>
    rng
      .list(length, () =>
        rng.chance(0.3)
          ? rng.pick(['the', 'of', 'and', 'we', 'in'])
          : vocabulary[(topic % 5) * 1000 + rng.below(1 + rng.below(2000))],
      )
      .join(' ');
  const titles = rng.list(count + 40, (at) => `On ${words(at, 8)}`);
  const paper = (at) => {
    const sentence = () =>
      `We ${rng.pick(['propose', 'use', 'find', 'evaluate', 'conclude'])} ${words(at, 20)}${rng.chance(0.15) ? ` [${1 + rng.below(40)}]` : ''}.`;
    const section = (heading, length) => [`## ${heading}`, ...rng.list(length, () => rng.list(6, sentence).join(' '))];
    const sections = ['1 Introduction', '2 Related work', '3 Method', '4 Results', '5 Conclusion'].flatMap((own) =>
      section(own, 10),
    );
    const references = rng
      .shuffled(titles)
      .slice(0, 40)
      .map((title, own) => `[${own + 1}] A. Alder. ${title}. Made-up Letters, ${2000 + rng.below(25)}.`);
    return [
      `paper-${at}.md`,
      [`# ${titles[at]}`, ...section('Abstract', 1), ...sections, '## References', ...references].join('\n\n'),
    ];
  };
  return Object.fromEntries(rng.list(count, paper));
}
