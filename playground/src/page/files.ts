/** Files coming in, by the picker or by dropping, and going out. */

import { byId, create, input } from "./elements";
import { report } from "./notice";

/** Files by their paths, which have folders in them if a folder was dropped. */
export type Files = Map<string, File>;

type Receiver = (files: Files) => Promise<void>;

const MOST_FILES = 20_000;

export function byName(files: Iterable<File>): Files {
  return new Map(Array.from(files, (file) => [file.name, file]));
}

export function onPick(buttonId: string, pickerId: string, receive: Receiver): void {
  const picker = input(pickerId);
  byId(buttonId).onclick = () => picker.click();
  picker.onchange = () => {
    const files = byName(picker.files ?? []);
    // Or choosing the same file again would go unnoticed.
    picker.value = "";
    if (files.size > 0) receive(files).catch(report);
  };
}

export function onDrop(receive: Receiver): void {
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    dropped(event.dataTransfer).then(receive).catch(report);
  });
}

async function dropped(transfer: DataTransfer): Promise<Files> {
  const files = byName(transfer.files);
  const entries = Array.from(transfer.items, (item) => item.webkitGetAsEntry());
  for (const folder of entries) {
    if (!folder?.isDirectory) continue;
    files.delete(folder.name);
    await collect(folder, files);
  }
  return files;
}

async function collect(entry: FileSystemEntry, files: Files): Promise<void> {
  if (entry.name.startsWith(".")) return;
  if (files.size >= MOST_FILES) throw new Error(`The folder has more than ${MOST_FILES} files.`);
  if (entry.isFile) {
    const file = await new Promise<File>((...settle) =>
      (entry as FileSystemFileEntry).file(...settle),
    );
    files.set(entry.fullPath.slice(1), file);
    return;
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((...settle) =>
      reader.readEntries(...settle),
    );
    if (batch.length === 0) return;
    for (const child of batch) await collect(child, files);
  }
}

export function download(name: string, text: string): void {
  const link = create("a");
  link.download = name;
  link.href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  link.click();
  URL.revokeObjectURL(link.href);
}
