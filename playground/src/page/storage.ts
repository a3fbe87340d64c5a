import { report } from "./notice";

/** What was kept under this name, if `revive` accepts it. */
export function recall<T>(name: string, revive: (kept: T) => T): T | undefined {
  let text: string | null = null;
  try {
    text = localStorage.getItem(`navcircle.${name}`);
    return text === null ? undefined : revive(JSON.parse(text));
  } catch {
    if (text === null) return undefined;
    keep(`${name}.unreadable`, text);
    keep(name, undefined);
    report(`The ${name} that this browser kept cannot be read, and has been set aside.`);
    return undefined;
  }
}

/** Keeps a value across reloads, or forgets it if it is undefined. */
export function keep(name: string, value: unknown): void {
  try {
    if (value === undefined) localStorage.removeItem(`navcircle.${name}`);
    else localStorage.setItem(`navcircle.${name}`, JSON.stringify(value));
  } catch {
    report(`This browser has no room to keep the ${name}: a reload will lose it.`);
  }
}
