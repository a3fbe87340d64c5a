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

/** Checks the radio button with this value, or none, without an event. */
export function choose(group: string, value: string | undefined): void {
  for (const radio of byId(group).querySelectorAll("input")) radio.checked = radio.value === value;
}

/** Fills a group with a radio button for each value, and checks the first. */
export function offer(group: string, values: string[]): void {
  const radio = (value: string, index: number) =>
    Object.assign(create("input"), { type: "radio", name: group, value, checked: index === 0 });
  byId(group).append(...values.map((value, index) => create("label", radio(value, index), value)));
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
