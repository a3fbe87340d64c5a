import init from "navcircle";
import { jobs } from "./jobs";

const ready = init();

self.onmessage = async ({ data }: MessageEvent<{ job: keyof typeof jobs; input: unknown[] }>) => {
  try {
    await ready;
    postMessage({ result: await Reflect.apply(jobs[data.job], jobs, data.input) });
  } catch (error) {
    postMessage({ problem: (error as Error).message });
  }
};
