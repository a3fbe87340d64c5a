import { NO_CONNECTION } from "../page/wording";
import type { jobs } from "./jobs";

type Jobs = typeof jobs;

/** The job's result, or undefined if it was called off. */
type Outcome<Job extends keyof Jobs> = Promise<Awaited<ReturnType<Jobs[Job]>> | undefined>;

/** Runs one job at a time off the page's thread. A new one calls off the last. */
export class Background {
  #worker: Worker | undefined;
  #callOff: (() => void) | undefined;

  run<Job extends keyof Jobs>(job: Job, ...input: Parameters<Jobs[Job]>): Outcome<Job> {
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
        reject(new Error(NO_CONNECTION));
        this.end();
      };
      worker.postMessage({ job, input });
    });
  }

  /** Calls off the job, if there is one. */
  cancel(): void {
    if (this.#callOff) this.end();
  }

  /** Frees the worker, and all that it holds. */
  end(): void {
    this.#callOff?.();
    this.#worker?.terminate();
    this.#callOff = undefined;
    this.#worker = undefined;
  }
}
