/** Drags files or folders from the disk onto the page, through the browser's own input pipeline. */
export async function drop(page, ...files) {
  await page.getByRole('navigation').first().waitFor();
  const session = await page.context().newCDPSession(page);
  for (const type of ['dragEnter', 'dragOver', 'drop']) {
    await session.send('Input.dispatchDragEvent', {
      type,
      x: 200,
      y: 150,
      data: { items: [], files, dragOperationsMask: 1 },
    });
  }
}
