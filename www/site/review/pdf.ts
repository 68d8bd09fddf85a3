// The text on a PDF's pages, as the review assistant reads it. Only someone who drops a PDF loads this.
import { GlobalWorkerOptions, Util, getDocument } from 'pdfjs-dist/legacy/build/pdf.mjs';

GlobalWorkerOptions.workerSrc = 'pdf-worker.js';

export async function pdfPages(file: Blob): Promise<Blob> {
  const cMapUrl = new URL('cmaps/', location.href).href;
  const loading = getDocument({ data: await file.arrayBuffer(), cMapUrl, disableFontFace: true, verbosity: 0 });
  try {
    const [pdf, pdfPages] = [await loading.promise, [] as unknown[]];
    for (let number = 1; number <= pdf.numPages; number++) {
      const page = await pdf.getPage(number);
      const [{ items }, view] = [await page.getTextContent(), page.getViewport({ scale: 1 })];
      const pieces = items.flatMap((item) => {
        if (!('str' in item)) return [];
        const [across = 0, slant = 0, , tall = 0, left = 0, top = 0] = Util.transform(
          view.transform,
          item.transform as number[],
        ) as number[];
        // What runs up a margin is a stamp.
        return Math.abs(slant) > Math.abs(across)
          ? []
          : [[item.str.toWellFormed(), left, view.height - top, item.width, Math.abs(tall)]];
      });
      pdfPages.push(pieces);
    }
    return new Blob([JSON.stringify({ pdfPages })]);
  } finally {
    await loading.destroy();
  }
}
