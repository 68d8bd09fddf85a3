// Hands a file to the user.

export function download(name: string, content: BlobPart, type = 'application/octet-stream'): void {
  const href = URL.createObjectURL(new Blob([content], { type }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

const PAINT = [
  'fill',
  'stroke',
  'stroke-width',
  'stroke-dasharray',
  'opacity',
  'font-family',
  'font-size',
  'font-weight',
  'text-anchor',
];

/** The drawing as it would look on white paper, without the page's style sheets or links. */
export function downloadSvg(name: string, drawing: SVGSVGElement): void {
  drawing.style.colorScheme = 'light';
  const copy = drawing.cloneNode(true) as SVGSVGElement;
  const parts = (root: Element) => [root, ...root.querySelectorAll('*')];
  const [originals, { width, height }] = [parts(drawing), drawing.getBoundingClientRect()];
  for (const [at, part] of parts(copy).entries()) {
    const style = getComputedStyle(originals[at]!);
    for (const property of PAINT) part.setAttribute(property, style.getPropertyValue(property));
    for (const attribute of ['class', 'href', 'style']) part.removeAttribute(attribute);
  }
  drawing.style.colorScheme = '';
  for (const [attribute, value] of Object.entries({ width, height })) copy.setAttribute(attribute, String(value));
  download(`${name}.svg`, new XMLSerializer().serializeToString(copy).replace(/<!--.*?-->/g, ''), 'image/svg+xml');
}
