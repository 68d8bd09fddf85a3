import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertAccessible, openPage, selectWords } from '../support/page.mjs';

test('in Recogito, findings appear, block the submit, and are fixed or accepted', async (t) => {
  const page = await openPage(t, '/pkg/site/examples/recogito.html');
  const finding = (rule) => page.locator(`[data-rule="${rule}"]`);
  const answer = page.locator('#answer');
  async function mark(words, label) {
    await selectWords(page, '#text', words);
    await page.getByLabel(`Label of ${words.trim()}`).selectOption(label);
  }
  async function link(premise, kind, conclusion) {
    for (const [name, label] of Object.entries({ Premise: premise, Kind: kind, Conclusion: conclusion }))
      await page.locator(`[name=${name}]`).selectOption({ label });
    await page.getByRole('button', { name: 'Link', exact: true }).click();
  }
  await page.getByText('No findings.').waitFor();
  const [thesis, claim, objection] = ['build a tram line', 'Trams are quiet', 'the rails cost too much'];
  await mark(thesis, 'MajorClaim');
  await mark('Trams are qui', 'Claim');

  // The offsets, which come after an emoji, go to the fix and back to Recogito.
  await finding('span-boundary').hover();
  assert.equal(await page.evaluate(() => [...CSS.highlights.get('argree')].join()), 'Trams are qui');
  await finding('span-boundary').getByRole('button', { name: 'Move the edges' }).click();
  await page.getByLabel(`Label of ${claim}`).waitFor();
  assert.deepEqual(
    [await finding('span-boundary').count(), await finding('unreachable').getAttribute('class')],
    [0, 'hint'],
  );

  await page.getByRole('button', { name: 'Submit' }).click();
  assert.deepEqual(
    [await answer.textContent(), await finding('unreachable').getAttribute('class')],
    ['Mend the errors first.', 'error'],
  );
  await link(thesis, 'supports', claim);
  assert.match(await answer.textContent(), /the guideline has no such link/);
  await link(claim, 'supports', thesis);
  await mark(objection, 'Premise');
  await link(objection, 'attacks', claim);
  assert.equal(await page.locator('#arrows g').count(), 2);
  await assertAccessible(page);

  await finding('unanswered-attack').getByRole('button', { name: 'Accept' }).press('Enter');
  await page.getByLabel('Why is it right here?').fill('Left open.');
  await page.keyboard.press('Enter');
  await page.getByText('No findings.').waitFor();
  await page.getByRole('button', { name: 'Submit' }).click();
  assert.equal(await answer.textContent(), 'Ready to hand in.');

  await page.getByRole('button', { name: 'Delete', exact: true }).last().click();
  assert.equal(await page.locator('#arrows g').count(), 1);
});
