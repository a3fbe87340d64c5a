/** What the browser keeps. All its tabs share it, so read a value afresh before changing it. */

import { report } from "./notice";

const PREFIX = "navcircle.";

/** What was kept under this name, if `revive` accepts it. */
export function recall<Kept, T = Kept>(name: string, revive: (kept: Kept) => T): T | undefined {
  let text: string | null = null;
  try {
    text = localStorage.getItem(PREFIX + name);
    return text === null ? undefined : revive(JSON.parse(text));
  } catch {
    if (text === null) return undefined;
    if (keep(`${name}.unreadable`, text)) keep(name, undefined);
    report(`The ${nounOf(name)} that this browser kept cannot be read, and has been set aside.`);
    return undefined;
  }
}

/** Keeps a value across reloads, or forgets it if it is undefined. Returns whether it could. */
export function keep(name: string, value: unknown): boolean {
  try {
    if (value === undefined) localStorage.removeItem(PREFIX + name);
    else localStorage.setItem(PREFIX + name, JSON.stringify(value));
    return true;
  } catch {
    report(`This browser has no room to keep the ${nounOf(name)}: a reload will lose it.`);
    return false;
  }
}

export function keptNames(): string[] {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    return keys.map((key) => key.slice(PREFIX.length)).sort();
  } catch {
    return [];
  }
}

/** Calls back when another of the browser's tabs may have changed what is kept, or forgotten a name. */
export function onKeptElsewhere(listener: (forgotten?: string) => void): void {
  addEventListener("storage", ({ key, newValue }) =>
    listener(newValue === null ? key?.replace(PREFIX, "") : undefined),
  );
  addEventListener("pageshow", ({ persisted }) => persisted && listener());
}

function nounOf(name: string): string {
  return name.replace(/ #.*/, "");
}
