// Where a model's files are.
import { folderUrl } from './assets.js';

export interface ModelFiles {
  manifest: URL;
  weights?: URL;
}

/** A built-in model names both its files outright, so that a bundler finds and copies them. */
const BUILT_IN: Record<string, () => ModelFiles> = {
  essay: () => ({
    manifest: new URL('../models/essay/manifest.json', import.meta.url),
    weights: new URL('../models/essay/weights.safetensors', import.meta.url),
  }),
  multilingual: () => ({
    manifest: new URL('../models/multilingual/manifest.json', import.meta.url),
    weights: new URL('../models/multilingual/weights.safetensors', import.meta.url),
  }),
};

/** A name stays as it is; a relative location, which is relative to the page, becomes a URL. */
export function absolute(model: string | URL): string {
  return Object.hasOwn(BUILT_IN, String(model)) ? String(model) : folderUrl(model).href;
}

export function locate(model: string | URL): ModelFiles {
  const name = absolute(model);
  return BUILT_IN[name]?.() ?? { manifest: new URL('manifest.json', name) };
}
