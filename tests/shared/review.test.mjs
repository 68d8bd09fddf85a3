// The review assistant on real papers.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { init, readPapers } from '../../pkg/review.js';
import { filesUnder } from '../support/inputs.mjs';
import { shared, unpacked } from '../support/shared.mjs';

await init();
const samples = filesUnder(shared('corpora/s2orc-samples'), /\.(json|xml)$/);

test("each of S2ORC's versions keeps every reference and every link that its file has", () => {
  for (const file of samples.filter(({ name }) => name.endsWith('.json'))) {
    const record = JSON.parse(file.bytes);
    const parse = record.pdf_parse ?? record.grobid_parse ?? record.latex_parse ?? record;
    const marks = [...(parse.abstract ?? []), ...parse.body_text].flatMap((own) => own.cite_spans ?? []);
    const [{ references, citations }] = readPapers([file]).papers;
    assert.deepEqual(
      [references.length, citations.length],
      [Object.keys(parse.bib_entries).length, marks.filter(({ ref_id }) => ref_id in parse.bib_entries).length],
      file.name,
    );
  }
});

test("GROBID's TEI gives every reference, and so those that doc2json's conversion of it keeps", () => {
  for (const id of ['N18-3011', '2020.acl-main.207']) {
    const [json, tei] = ['.json', '.xml'].map((end) =>
      samples.find(({ name }) => name.includes(id) && name.endsWith(end)),
    );
    const [theirs, ours] = [json, tei].map((file) => readPapers([file]).papers[0]);
    assert.equal(ours.title, theirs.title);
    assert.equal(ours.references.length, String(tei.bytes).match(/<biblStruct xml:id="b/g).length);
    const listed = ({ references }) => references.map(({ year, authors }) => `${year} ${authors?.[0].family}`);
    const left = listed(ours).values();
    for (const work of listed(theirs))
      assert.ok(
        left.find((own) => own === work),
        work,
      );
  }
});

test("every one of CL-SciSumm's papers is read or named", () => {
  const files = filesUnder(unpacked('corpora/cl-scisumm/cl-scisumm-2018.tar.xz'), /Reference_XML.*\.xml$/);
  const { papers, problems } = readPapers(files);
  assert.ok(papers.length >= 58);
  assert.equal(papers.length + problems.filter(({ skipped }) => skipped).length, files.length);
});
