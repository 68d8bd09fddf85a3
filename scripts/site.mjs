// The site's pages, around the scripts that webpack has made.
import { createHash } from 'node:crypto';
import { copyFileSync, cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';

const POLICY = "script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; connect-src 'self'; worker-src 'self'";
const PAGES = {
  index: 'argree: see why annotators differ, and settle it',
  playground: 'argree: annotate a text, and ask the parser',
  review: 'argree: write a review of some papers',
  benchmark: "argree: the parser's speed on this machine",
};

const read = (path) => readFileSync(path, 'utf8');
const hashOf = (text) => `'sha256-${createHash('sha256').update(text).digest('base64')}'`;

function writePage(name, title, policy, head) {
  const page = read('www/site/page.html').replace('POLICY', policy).replace('TITLE', title);
  writeFileSync(
    `pkg/site/${name}.html`,
    page.replace('<!-- HEAD -->', () => head),
  );
}

export function buildSite() {
  const style = read('www/viewer/base.css') + read('www/site/site.css');
  writeFileSync('pkg/site/site.css', style);
  for (const [name, title] of Object.entries(PAGES)) {
    const task = name === 'playground' ? '<script src="examples/task/argree-task.js"></script>' : '';
    writePage(
      name,
      title,
      POLICY,
      `<link rel="stylesheet" href="site.css" />${task}<script type="module" src="${name}.js"></script>`,
    );
  }
  // In an element, "<!--" or "</script" would change how the rest is read.
  const script = read('pkg/site/report.js').replace(/<(!--|\/?script)/gi, '\\x3c$1');
  const data = '<script id="snapshot" type="application/json">"SNAPSHOT"</script>';
  const head = `<style>${style}</style>${data}<script type="module">${script}</script>`;
  writePage('report', 'argree', `script-src ${hashOf(script)}; style-src ${hashOf(style)}`, head);
  rmSync('pkg/site/report.js');

  for (const name of ['recogito.html', 'label-studio.html'])
    copyFileSync(`www/examples/${name}`, `pkg/site/examples/${name}`);
  copyFileSync('node_modules/@recogito/text-annotator/dist/text-annotator.css', 'pkg/site/examples/text-annotator.css');
  copyFileSync('pkg/argree-label-studio.js', 'pkg/site/examples/argree-label-studio.js');
  copyFileSync('node_modules/pdfjs-dist/legacy/build/pdf.worker.min.mjs', 'pkg/site/pdf-worker.js');
  cpSync('node_modules/pdfjs-dist/cmaps', 'pkg/site/cmaps', { recursive: true });
  cpSync('www/examples/task', 'pkg/site/examples/task', { recursive: true });
  copyFileSync('pkg/argree-task.js', 'pkg/site/examples/task/argree-task.js');
}
