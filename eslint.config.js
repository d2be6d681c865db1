import js from '@eslint/js';
import globals from 'globals';
import typescript from 'typescript-eslint';

export default typescript.config(
  { ignores: ['build*/', '**/dist/', '**/node_modules/'] },
  js.configs.recommended,
  { files: ['**/*.{ts,tsx}'], extends: [typescript.configs.strict] },
  { files: ['**/*.{js,mjs}'], languageOptions: { globals: globals.node } },
  { files: ['tests/browser/**'], languageOptions: { globals: globals.browser } },
);
