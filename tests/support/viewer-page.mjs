// Runs in a browser that has no driver: uses the viewer in a frame.

function within(root, selector) {
  const shadows = [...root.querySelectorAll('*')].flatMap(({ shadowRoot }) => shadowRoot ?? []);
  return [...root.querySelectorAll(selector), ...shadows.flatMap((shadow) => within(shadow, selector))];
}

export async function smoke() {
  const frame = document.body.appendChild(
    Object.assign(document.createElement('iframe'), { width: 1200, height: 800 }),
  );
  async function shown(selector, words = '') {
    for (let tries = 0; tries < 600; tries++) {
      const found = within(frame.contentDocument, selector).filter(({ textContent }) => textContent.includes(words));
      if (found.length > 0) return found;
      await new Promise((resolve) => setTimeout(resolve, 50));
    }
    throw new Error(`${selector} is not there: ${frame.contentDocument.body.textContent}`);
  }
  frame.src = '/pkg/site/index.html?example=experts';
  const figures = (await shown('[data-measure]')).map(({ textContent }) => Number(textContent));
  frame.contentWindow.location.hash = 'view=adjudicate';
  (await shown('.choice'))[1].click();
  await shown('.quiet', 'Saved in this browser');
  await new Promise((onload) => Object.assign(frame, { onload }).contentWindow.location.reload());
  await shown('.quiet', 'Saved in this browser');
  return { figures, decided: (await shown('.topics'))[0].textContent, lanes: (await shown('.lane')).length };
}
