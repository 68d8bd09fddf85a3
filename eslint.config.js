import js from '@eslint/js';
import globals from 'globals';
import ts from 'typescript-eslint';

export default [
  { ignores: ['pkg', 'target', 'www/generated'] },
  js.configs.recommended,
  { languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  ...ts.configs.recommendedTypeChecked.map((config) => ({ ...config, files: ['www/**/*.ts'] })),
  { files: ['www/**/*.ts'], languageOptions: { parserOptions: { projectService: true } } },
];
