// Python environments in the user's cache, one for each requirements file.
import { basename, join } from 'node:path';
import { existsSync } from 'node:fs';
import { run } from './run.mjs';
import { cache } from './toolchain.mjs';

/** The path of a Python that has the requirements. */
export function ensurePython(requirements) {
  const prefix = join(cache, `python-${basename(requirements, '.txt')}`);
  const python = join(prefix, process.platform === 'win32' ? 'Scripts/python.exe' : 'bin/python');
  if (!existsSync(python)) run('python3', ['-m', 'venv', prefix]);
  run(python, ['-m', 'pip', 'install', '--quiet', '--disable-pip-version-check', '--requirement', requirements]);
  return python;
}
