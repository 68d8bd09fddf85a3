// Running programs from the project's root.
import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('..', import.meta.url));

function spawn(command, args, options) {
  // On Windows npm is a batch file, which only a shell can start.
  return spawnSync(command, args, { cwd: root, shell: process.platform === 'win32' && command === 'npm', ...options });
}

/** Whether the program succeeded. Its output goes to standard error, which leaves `npm pack --json` readable. */
export function attempt(command, args, options = {}) {
  return spawn(command, args, { stdio: ['ignore', 2, 2], ...options }).status === 0;
}

/** Ends this script if the program fails. */
export function run(command, args, options = {}) {
  if (!attempt(command, args, options)) fail(`failed: ${command} ${args.join(' ')}`);
}

/** What the program prints, or undefined if it is missing or fails. */
export function output(command, args) {
  const { status, stdout } = spawn(command, args, { encoding: 'utf8' });
  return status === 0 ? stdout.trim() : undefined;
}

/** Runs a program from an npm package, by its path within node_modules. */
export function runPackage(path, args) {
  run(process.execPath, [`node_modules/${path}`, ...args]);
}

export function fail(message) {
  console.error(message);
  process.exit(1);
}
