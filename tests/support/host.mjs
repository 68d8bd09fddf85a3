// A real annotation server, on loopback.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';

export async function freePort() {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  probe.close();
  return port;
}

/** Starts it for the length of a test, and gives its origin once it answers. */
export async function startHost(t, command, args, env, port) {
  const server = spawn(command, args, { env: { ...process.env, ...env }, stdio: 'ignore' });
  t.after(() => server.kill());
  const origin = `http://127.0.0.1:${port}`;
  while (!(await fetch(origin).catch(() => undefined))?.ok) {
    assert.equal(server.exitCode, null, `${command} has stopped`);
    await sleep(500);
  }
  return origin;
}
