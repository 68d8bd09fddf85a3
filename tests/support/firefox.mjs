// Calls a module's function in a headless Firefox, which needs no driver: the page posts its result back.
import { spawn } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { output, root } from '../../scripts/run.mjs';
import { isolate, serve } from './server.mjs';

const command = ['firefox-esr', 'firefox'].find((name) => output(name, ['--version']));

/** Nothing if Firefox is not installed. */
export const firefoxVersion = command && output(command, ['--version']);

export async function inFirefox(module, name, ...args) {
  const page = `<!doctype html><script type="module">
    const outcome = await import('${module}').then((own) => own.${name}(...${JSON.stringify(args)}))
      .then((value) => ({ value }), (error) => ({ error: String(error) }));
    fetch('/outcome', { method: 'POST', body: JSON.stringify(outcome) });
  </script>`;
  let settle;
  const outcome = new Promise((resolve) => (settle = resolve));
  const origin = await serve(root, (request, response) => {
    if (request.url === '/outcome')
      return json(request)
        .then(settle)
        .then(() => response.end());
    isolate(request, response);
    return request.url === '/call' && response.writeHead(200, { 'content-type': 'text/html; charset=utf-8' }).end(page);
  });
  const profile = mkdtempSync(join(tmpdir(), 'argree-firefox-'));
  const browser = spawn(command, ['--headless', '--no-remote', '--profile', profile, `${origin}/call`], {
    stdio: 'ignore',
  });
  const closed = new Promise((resolve) => browser.on('exit', resolve));
  const { value, error } = await Promise.race([outcome, closed.then(() => ({ error: 'Firefox has stopped' }))]);
  browser.kill();
  await closed;
  rmSync(profile, { recursive: true, force: true, maxRetries: 5 });
  if (error) throw new Error(error);
  return value;
}
