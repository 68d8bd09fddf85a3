// Live validation through `argree/check`: its time in Node and in Chromium, and its size.
import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { timeValidator } from './validator-page.mjs';

export async function benchValidator(page) {
  console.log('Validator.check in Node, ms');
  console.table(await timeValidator());
  console.log('Validator.check in Chromium, ms');
  console.table(await page.evaluate(async () => (await import('/bench/validator-page.mjs')).timeValidator()));
  const sizes = ['check.js', 'check.wasm'].map(
    (name) => gzipSync(readFileSync(new URL(`../pkg/${name}`, import.meta.url))).length,
  );
  console.log(`argree/check is ${((sizes[0] + sizes[1]) / 1000).toFixed(1)} KB gzipped`);
}
