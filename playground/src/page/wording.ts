/** The library's and the browser's messages, in the page's own words. */

const FAILED_DOWNLOAD =
  /Failed to fetch|NetworkError|Load failed|HTTP status code is not ok|failed to fetch Wasm/;

export const NO_CONNECTION =
  "A part of this page could not be downloaded. Check the connection, and try again.";

/** The readers name an option as a script or as the program has it. */
const OPTION =
  /(?<![\w-])(?:options\.|--)(blocked|floor|ignore|doors|terrain|level|depth|tolerance|simplify)\b/g;

export function namesAnOption(message: string): boolean {
  return message.search(OPTION) >= 0;
}

export function plainly(message: string): string {
  if (FAILED_DOWNLOAD.test(message)) return NO_CONNECTION;
  return message
    .replace(OPTION, (_, name: string) => `the import option ${capitalized(name)}`)
    .replace(/^drawing\S*: /, "The drawing stays as it was: ");
}

export function messageOf(problem: unknown): string {
  return problem instanceof Error ? problem.message : String(problem);
}

export function figure(value: number, digits = 4): string {
  return value.toLocaleString("en", { maximumSignificantDigits: digits });
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

export function sentence(message: string): string {
  return `${capitalized(message)}.`;
}

function capitalized(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
