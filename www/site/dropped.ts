// From dropped or chosen files and folders to files with their paths.
import { type TemplateResult, html } from 'lit';

export type Named = [name: string, file: Blob];

async function within(entry: FileSystemEntry): Promise<Named[]> {
  if (entry.name.startsWith('.')) return [];
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    return [[entry.fullPath.slice(1), file]];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const children: Named[][] = [];
  // A folder is listed in batches, until an empty one.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return children.flat();
    children.push(...(await Promise.all(batch.map(within))));
  }
}

const named = (files: Iterable<File>) => [...files].map((file): Named => [file.webkitRelativePath || file.name, file]);

/** Must be called during the drop event, after which the browser empties the transfer. */
async function droppedFiles(transfer: DataTransfer): Promise<Named[]> {
  const entries = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  return entries.length === 0 ? named(transfer.files) : (await Promise.all(entries.map(within))).flat();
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

export function chooser(label: string, take: (files: Named[]) => void, { folder = false, look = '' } = {}): TemplateResult {
  const choose = ({ target }: { target: HTMLInputElement }) => {
    if (target.files?.length) take(named(target.files));
    target.value = '';
  };
  const press = ({ target }: { target: HTMLElement }) => (target.nextElementSibling as HTMLInputElement).click();
  return html`<button type="button" class=${look} @click=${press}>${label}</button>
    <input type="file" hidden multiple ?webkitdirectory=${folder} @change=${choose} />`;
}
