import type { jobs } from "./jobs";

type Jobs = typeof jobs;

/** Runs one job at a time off the page's thread. A new one calls off the last. */
export class Background {
  #worker: Worker | undefined;
  #callOff: (() => void) | undefined;

  /** The job's result, or undefined if it was called off. */
  run<Job extends keyof Jobs>(
    job: Job,
    ...input: Parameters<Jobs[Job]>
  ): Promise<Awaited<ReturnType<Jobs[Job]>> | undefined> {
    this.cancel();
    this.#worker ??= new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    const worker = this.#worker;
    return new Promise((resolve, reject) => {
      this.#callOff = () => resolve(undefined);
      worker.onmessage = ({ data }) => {
        this.#callOff = undefined;
        if ("problem" in data) reject(new Error(data.problem));
        else resolve(data.result);
      };
      worker.onerror = () => {
        reject(new Error("The page's worker failed to load or ran out of memory."));
        this.cancel();
      };
      worker.postMessage({ job, input });
    });
  }

  cancel(): void {
    if (!this.#callOff) return;
    this.#callOff();
    this.#worker?.terminate();
    this.#callOff = undefined;
    this.#worker = undefined;
  }
}
