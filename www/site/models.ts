// The models that the site offers.
import type { Progress } from '../api/parser.js';

export const MODELS = {
  essay: 'English essays, 25 MB',
  multilingual: 'Short arguments in English, German, Russian or Japanese, 35 MB',
};

/** The site lies two folders deep in the package, and shares its models. */
export const modelFolder = (name: string) => `../../models/${name}/`;

export const loading = ({ loaded, total }: Progress) => `Loading the model: ${Math.round((100 * loaded) / total)}%`;
