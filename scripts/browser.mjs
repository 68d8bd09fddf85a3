// Finds or installs Chromium, and a Vulkan driver for the native tests of the shaders.
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { attempt, output, runPackage } from './run.mjs';

/** The CHROMIUM variable, else one on the PATH; undefined leaves it to Playwright. */
function findChromium() {
  const folders = process.env.PATH.split(delimiter);
  const names = ['chromium', 'chromium-browser', 'google-chrome'];
  return process.env.CHROMIUM ?? names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

function aptInstall(packages) {
  if (!output('apt-get', ['--version'])) return false;
  const apt = (...args) => (process.getuid() === 0 ? attempt('apt-get', args) : attempt('sudo', ['apt-get', ...args]));
  apt('update', '-qq');
  return apt('install', '-y', '-qq', '--no-install-recommends', ...packages);
}

export function ensureBrowser() {
  if (!findChromium() && !aptInstall(['chromium'])) runPackage('playwright-core/cli.js', ['install', 'chromium']);
}

export function ensureVulkan() {
  if (!existsSync('/usr/share/vulkan/icd.d')) aptInstall(['mesa-vulkan-drivers', 'libvulkan1']);
}

export async function launchChromium() {
  const { chromium } = await import('playwright-core');
  return chromium.launch({ executablePath: findChromium(), args: ['--enable-unsafe-webgpu'] });
}
