// The models that the site offers.

export const MODELS = {
  essay: 'English essays, 25 MB',
  multilingual: 'Short arguments in English, German, Russian or Japanese, 35 MB',
};

/** The site lies two folders deep in the package, and shares its models. */
export const modelFolder = (name: string) => `../../models/${name}/`;
