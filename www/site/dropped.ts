// From dropped or chosen files and folders to the files that `read` takes.
import { argreeError } from '../api/errors.js';
import type { InputFile } from '../api/worker.js';

/** The library's limit, applied before anything is read into memory. */
const MOST_BYTES = 256 * 2 ** 20;

type Named = [name: string, file: File];

async function within(entry: FileSystemEntry): Promise<Named[]> {
  if (entry.name.startsWith('.')) return [];
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    return [[entry.fullPath.slice(1), file]];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const children: FileSystemEntry[] = [];
  // A folder is listed in batches, until an empty one.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return (await Promise.all(children.map(within))).flat();
    children.push(...batch);
  }
}

async function contents(files: Named[]): Promise<InputFile[]> {
  if (files.reduce((total, [, file]) => total + file.size, 0) > MOST_BYTES) {
    throw argreeError('limit-exceeded', 'past the limit of 256 MB of input in one call');
  }
  return Promise.all(files.map(async ([name, file]) => ({ name, bytes: await file.arrayBuffer() })));
}

export function chosenFiles(files: Iterable<File>): Promise<InputFile[]> {
  return contents([...files].map((file) => [file.webkitRelativePath || file.name, file]));
}

/** Must be called during the drop event, after which the browser empties the transfer. */
export async function droppedFiles(transfer: DataTransfer): Promise<InputFile[]> {
  const entries = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (entries.length === 0) return chosenFiles(transfer.files);
  return contents((await Promise.all(entries.map(within))).flat());
}
