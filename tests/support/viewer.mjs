// What a user does in the viewer.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { init, read } from '../../pkg/index.js';
import { folder } from './inputs.mjs';

await init();

export async function goTo(page, tab) {
  await page.getByRole('navigation', { name: 'Views' }).getByRole('link', { name: tab }).click();
  await page.locator('.tabs [aria-current=page]', { hasText: tab }).waitFor();
}

/** Presses a button, and gives the path of the file that it saves. */
export async function saved(page, button) {
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('button', { name: button }).first().click(),
  ]);
  const path = join(folder({}), download.suggestedFilename());
  await download.saveAs(path);
  return path;
}

export const corpusAt = (path) => read([{ name: path.split('/').at(-1), bytes: readFileSync(path) }]);

export async function exported(page, format = 'argree') {
  await page.getByRole('combobox', { name: 'Format' }).selectOption(format);
  return saved(page, 'Export the agreed corpus');
}

export const whenSaved = (page) => page.getByText('Saved in this browser').waitFor();

/** Answers every question of the open document by keyboard, with one annotator's choice wherever they have one. */
export async function sideWith(page, annotator) {
  await page.locator('.topics').waitFor();
  const card = page.locator('.side .card').first();
  while (await page.locator('.choice').count()) {
    const [before, names] = [await card.textContent(), await page.locator('.choice > b').allTextContents()];
    await page.keyboard.press(String(names.findIndex((own) => own.split(', ').includes(annotator)) + 1));
    while ((await card.textContent()) === before);
  }
  await whenSaved(page);
}

/** An annotation without its ids: its units' words and labels, and its links between those. */
export function essence(text, { units, arguments: links }) {
  const words = ({ start, end }) => text.slice(start, end).replace(/^[^\p{L}\p{N}]+|[^\p{L}\p{N}]+$/gu, '');
  const named = (id) => {
    const unit = units.find((own) => own.id === id);
    return unit
      ? words(unit)
      : `the argument from ${links
          .find((own) => own.id === id)
          .premises.map(named)
          .sort()}`;
  };
  return [
    ...units.map((unit) => `${words(unit)} [${unit.label}]`),
    ...links.map(
      ({ premises, conclusion, kind, scheme }) =>
        `${premises.map(named).sort()} → ${named(conclusion)} [${kind} ${scheme}]`,
    ),
  ].sort();
}
