import type { InferenceSession } from "onnxruntime-node";
import { PageloomError, toProblem } from "../document/errors.ts";
import { importOptional, resolveOptional } from "./optional.ts";

export const DEVICES = ["cpu", "cuda", "dml", "coreml", "webgpu"] as const;
export type Device = (typeof DEVICES)[number];

export interface Tensor {
  data: Float32Array;
  dims: readonly number[];
}

/** A model with one float input. It gives its outputs in the graph's order. */
export type Network = (input: Tensor) => Promise<Tensor[]>;

const RUNTIME = "onnxruntime-node";
const PURPOSE = "The ocr parser";
/** Without the variable its installer fetches CUDA from outside npm, and where that fails npm drops the package. */
const INSTALL = `ONNXRUNTIME_NODE_INSTALL=skip npm install ${RUNTIME}`;

/** Why the runtime cannot be used, with the remedy; undefined if it is installed. It is not loaded. */
export function runtimeProblem(): string | undefined {
  try {
    resolveOptional(RUNTIME, "package.json", PURPOSE, INSTALL);
    return undefined;
  } catch (error) {
    const { message, hint } = toProblem(error);
    return `${message} ${hint}`;
  }
}

function loadRuntime(): Promise<typeof import("onnxruntime-node")> {
  // The runtime reports its use over the network unless this is set before it loads.
  process.env.ORT_DISABLE_TELEMETRY = "1";
  return importOptional(RUNTIME, PURPOSE, INSTALL);
}

/** Loads an ONNX graph to run on one thread: pages are spread over processes instead. `externalData` holds weights that it only names. */
export async function loadNetwork(
  graph: Uint8Array,
  device: Device = "cpu",
  externalData?: { path: string; data: Uint8Array }[],
): Promise<Network> {
  const runtime = await loadRuntime();
  let session: InferenceSession;
  try {
    session = await runtime.InferenceSession.create(graph, {
      executionProviders: [device],
      intraOpNumThreads: 1,
      interOpNumThreads: 1,
      // Every line has a width of its own, so a plan of memory for one shape is never used again.
      enableMemPattern: false,
      logSeverityLevel: 4,
      ...(externalData && { externalData }),
    });
  } catch (cause) {
    const reason = (cause as Error).message;
    if (device === "cpu") throw new PageloomError("invalid-data", `The model cannot be loaded: ${reason}`, { cause });
    throw new PageloomError("missing-dependency", `ONNX Runtime cannot use the device "${device}": ${reason}`, {
      hint: "Install that provider's libraries as onnxruntime-node describes, or set the device to cpu.",
      cause,
    });
  }
  return async ({ data, dims }) => {
    const outputs = await session.run({ [session.inputNames[0]]: new runtime.Tensor("float32", data, dims) });
    return session.outputNames.map((name) => outputs[name] as Tensor);
  };
}
