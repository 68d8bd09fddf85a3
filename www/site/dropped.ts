// From dropped or chosen files and folders to files with their paths.
import { type TemplateResult, html } from 'lit';
import { nextTask } from '../api/pacing.js';

export type Named = [name: string, file: Blob];

/** A browser handles all the replies that are waiting in one task, so more files at once would hold up the page. */
const AT_ONCE = 50;

async function listed(folder: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const [reader, entries] = [folder.createReader(), [] as FileSystemEntry[]];
  // A folder is listed in batches, until an empty one.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return entries;
    entries.push(...batch);
  }
}

async function within(entries: FileSystemEntry[]): Promise<Named[]> {
  const [shown, files] = [entries.filter(({ name }) => !name.startsWith('.')), [] as Named[][]];
  const load = async (entry: FileSystemEntry): Promise<Named> => [
    entry.fullPath.slice(1),
    await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject)),
  ];
  for (const waiting = shown.filter(({ isFile }) => isFile); waiting.length > 0; await nextTask())
    files.push(await Promise.all(waiting.splice(0, AT_ONCE).map(load)));
  for (const folder of shown.filter(({ isDirectory }) => isDirectory))
    files.push(await within(await listed(folder as FileSystemDirectoryEntry)));
  return files.flat();
}

const named = (files: Iterable<File>) => [...files].map((file): Named => [file.webkitRelativePath || file.name, file]);

/** Must be called during the drop event, after which the browser empties the transfer. */
async function droppedFiles(transfer: DataTransfer): Promise<Named[]> {
  const entries = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  return entries.length === 0 ? named(transfer.files) : within(entries);
}

/** Files may land anywhere on the page, while dragged text is left to the text boxes. */
export function onDrop(take: (files: Promise<Named[]>) => void): void {
  for (const type of ['dragover', 'dragleave', 'drop'] as const)
    addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      document.body.classList.toggle('dragging', type === 'dragover');
      if (type === 'drop') take(droppedFiles(event.dataTransfer));
    });
}

export function chooser(
  label: string,
  take: (files: Named[]) => void,
  { folder = false, look = '' } = {},
): TemplateResult {
  const choose = ({ target }: { target: HTMLInputElement }) => {
    if (target.files?.length) take(named(target.files));
    target.value = '';
  };
  const press = ({ target }: { target: HTMLElement }) => (target.nextElementSibling as HTMLInputElement).click();
  return html`<button type="button" class=${look} @click=${press}>${label}</button>
    <input type="file" hidden multiple ?webkitdirectory=${folder} @change=${choose} />`;
}
