/** Finding and filling the elements of index.html. Text is only ever set as text. */

export function byId<T extends HTMLElement = HTMLElement>(id: string): T {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page has no #${id}`);
  return element as T;
}

export const input = byId<HTMLInputElement>;
export const button = byId<HTMLButtonElement>;

export function setText(id: string, text: string | number): void {
  const element = byId(id);
  if (element.textContent !== `${text}`) element.textContent = `${text}`;
}

export function create<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  ...content: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  element.append(...content);
  return element;
}

/** The value of a group's checked radio button. */
export function chosen(group: string): string {
  return byId(group).querySelector<HTMLInputElement>(":checked")?.value ?? "";
}

/** Lets the digits pick from a group of radio buttons. */
export function chooseByDigit(group: string, event: KeyboardEvent): void {
  if (isTyping(event) || event.ctrlKey || event.metaKey || event.altKey) return;
  byId(group).querySelectorAll("input")[Number(event.key) - 1]?.click();
}

export function isTyping({ target }: KeyboardEvent): boolean {
  if (target instanceof HTMLInputElement) return ["text", "number"].includes(target.type);
  return target instanceof HTMLSelectElement;
}

/** Makes a slider run from 0 to about `most`, in round steps. */
export function setRange(slider: HTMLInputElement, most: number): void {
  const step = 10 ** Math.floor(Math.log10(most / 30));
  slider.step = `${step}`;
  slider.max = `${most}`;
}

export function figure(value: number, digits = 4): string {
  return value.toLocaleString("en", { maximumSignificantDigits: digits });
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

export function sentence(message: string): string {
  return `${message.charAt(0).toUpperCase()}${message.slice(1)}.`;
}
