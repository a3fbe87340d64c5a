import init from "navcircle";
import { messageOf } from "../page/wording";
import { jobs } from "./jobs";

self.onmessage = async ({ data }: MessageEvent<{ job: keyof typeof jobs; input: unknown[] }>) => {
  try {
    await init();
    const result = await Reflect.apply(jobs[data.job], jobs, data.input);
    postMessage({ result }, { transfer: result?.backdrop ? [result.backdrop.image] : [] });
  } catch (error) {
    postMessage({ problem: messageOf(error) });
  }
};
