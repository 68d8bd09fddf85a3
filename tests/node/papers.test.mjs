// Reading papers, and linking their citations.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { init, linkCitations, readPapers } from '../../pkg/review.js';
import { files } from '../support/inputs.mjs';
import { ABSTRACT, BIBTEX, CSL, LINKS, SCISUMM, TITLE, WORKS, prose, s2orc, tei } from '../support/papers.mjs';

await init();

function only(name, content) {
  const { papers, problems } = readPapers(files({ [name]: content }));
  assert.deepEqual([papers.length, problems], [1, []]);
  return papers[0];
}
const work = ({ authors, year, title }) => ({ family: authors[0].family, year, title });
const links = (citations) => citations.map(({ passage, reference }) => [passage, reference]);

const plain = prose().replace(/^#+ /gm, '');
const FORMS = {
  'markdown.md': prose(),
  'windows.md': `\uFEFF${prose().replaceAll('\n', '\r\n')}`,
  'plain.txt': plain,
  'wrapped.txt': plain.replace(/(.{50,}?) /g, '$1\n'),
  's2orc.json': s2orc(),
  'grobid.tei.xml': tei(),
};
for (const [name, content] of Object.entries(FORMS)) {
  test(`${name} gives the title, the abstract, the references and the links`, () => {
    const paper = only(name, content);
    assert.deepEqual([paper.title, paper.passages[0].text, paper.passages.length], [TITLE, ABSTRACT, 3]);
    assert.deepEqual(paper.references.map(work), WORKS);
    for (const citations of [paper.citations, linkCitations(paper)]) {
      assert.deepEqual(links(citations), LINKS);
      assert.deepEqual(
        citations.map(({ passage, span }) => paper.passages[passage].text.slice(...span)),
        ['[1]', '[2]', '[3]'],
      );
    }
  });
}

test('each style of citing and of listing is linked', () => {
  const named = (form) => (at) => form.replace('NAME', WORKS[at].family).replace('YEAR', WORKS[at].year);
  const listed =
    (form) =>
    ({ title }, at) =>
      named(form)(at)
        .replace('TITLE', title)
        .replace('#', at + 1);
  for (const [mark, entry] of [
    [named('(NAME, YEAR)'), 'NAME, A. (YEAR). TITLE. Made-up Letters, 12(3), 1901-1920.'],
    [named('NAME et al. (YEAR)'), 'Ann NAME, Bo Elm, and Cy Fir. YEAR. TITLE. In Made-up Letters.'],
    [named('[NAME and Elm YEAR]'), 'A. NAME and B. Elm. TITLE. Made-up Letters, YEAR.'],
    [named('(NAME y Elm, YEAR)'), 'NAME, A. y Elm, B. (YEAR). TITLE. Made-up Letters, 12(3), 1901-1920.'],
    [(at) => `(${at + 1})`, '#. NAME A, Elm B. TITLE. Made-up Letters. YEAR;12:1-9.'],
    [(at) => `<sup>${at + 1}</sup>`, '[#] A. NAME, “TITLE,” Made-up Letters, YEAR.'],
  ]) {
    const paper = only('p.md', prose(mark, listed(entry)));
    assert.deepEqual([paper.references.map(work), links(paper.citations)], [WORKS, LINKS], entry);
  }
});

test('numbers in parentheses may come in any order, if most of the list is cited', () => {
  const references = Array.from({ length: 30 }, (_, at) => ({ label: `${at + 1}` }));
  const linked = (numbers) => {
    const passages = [{ text: numbers.map((number) => `Bees nest in hedges (${number}).`).join(' ') }];
    return linkCitations({ id: 'p', passages, references }).map(({ reference }) => reference + 1);
  };
  const falling = references.map((_, at) => 30 - at);
  assert.deepEqual(linked(falling), falling);
  assert.deepEqual(linked(falling.slice(0, 12)), []);
});

test('a range cites all that is in it, and an interval cites nothing', () => {
  const paper = only(
    'p.md',
    prose((at) => ['[1–3]', 'for x ∈ [1, 2] and in [0, 1]', '[3, p. 5]'][at]),
  );
  assert.deepEqual(links(paper.citations), [
    [1, 0],
    [1, 1],
    [1, 2],
    [2, 2],
  ]);
});

test("CL-SciSumm's sentences are kept, even from a file that is not well formed", () => {
  const sentences = ({ passages }) =>
    passages.flatMap(({ text, sentences }) => sentences.map((span) => text.slice(...span)));
  assert.deepEqual(sentences(only('p.xml', SCISUMM)), [ABSTRACT, 'Traps & nets.', 'Twelve farms.']);
  const { papers, problems } = readPapers(files({ 'p.xml': SCISUMM.replace('&amp;amp;', '&') }));
  assert.deepEqual([sentences(papers[0])[1], problems.map(({ skipped }) => skipped)], ['Traps & nets.', [false]]);
});

test('BibTeX and CSL-JSON give the same records, and no count is invented', () => {
  for (const contents of [{ 'c.bib': BIBTEX }, { 'c.json': CSL }]) {
    const { papers, problems } = readPapers(files(contents));
    assert.deepEqual([papers.map(work), problems], [WORKS, []]);
    assert.deepEqual([papers[0].id, papers[0].citedBy], ['alder', undefined]);
    assert.match(papers[0].passages[0].text, /^We study wild bees/);
  }
});

test('a record and a text of one work become one paper, in either order', () => {
  const both = files({
    'text.md': prose(),
    'c.bib': `@article{key, title = {${TITLE}}, author = {Elm, B.}, year = 2019}`,
  });
  for (const [first, second] of [both, both.toReversed()]) {
    const { papers } = readPapers([second], { known: readPapers([first]).papers });
    assert.deepEqual(
      papers.map((own) => [own.year, own.references.length]),
      [[2019, 3]],
    );
  }
});

test('what is broken or lacking is named with its cause, and the rest is read', () => {
  const { papers, problems } = readPapers(
    files({
      'c.bib': BIBTEX.replace('{Fences and their few nests}', '{Fences and their few nests'),
      'bare.md': prose().split('## References')[0],
      'cut.json': JSON.stringify(s2orc()).slice(0, 200),
      'scan.pdf': { pdfPages: [[], []] },
      'empty.txt': '',
    }),
  );
  assert.deepEqual(
    papers.map(({ id }) => id),
    ['alder', 'cedar', 'bare'],
  );
  const said = problems.map(({ file, line = '', cause, skipped }) => `${file}:${line} ${skipped} ${cause}`).join('\n');
  for (const expected of [
    /c\.bib:7 true the entry “birch” is broken/,
    /bare\.md: false no list of references/,
    /cut\.json:1 true .*cut off/,
    /scan\.pdf: true .*a scan/,
    /empty\.txt: true .*empty/,
  ])
    assert.match(said, expected);
});
