import type { InferenceSession } from "onnxruntime-node";
import { PageloomError } from "../document/errors.ts";

export const DEVICES = ["cpu", "cuda", "dml", "coreml", "webgpu"] as const;
export type Device = (typeof DEVICES)[number];

export interface Tensor {
  data: Float32Array;
  dims: readonly number[];
}

/** A model with one float input. It gives its outputs in the graph's order. */
export type Network = (input: Tensor) => Promise<Tensor[]>;

export const HOW_TO_ADD_ONNX = "Install it with `ONNXRUNTIME_NODE_INSTALL=skip npm install onnxruntime-node`.";

async function loadRuntime(): Promise<typeof import("onnxruntime-node")> {
  // The runtime reports its use over the network unless this is set before it loads.
  process.env.ORT_DISABLE_TELEMETRY = "1";
  try {
    return await import("onnxruntime-node");
  } catch (cause) {
    throw new PageloomError("missing-dependency", "onnxruntime-node, which runs the OCR models, could not be loaded.", {
      hint: HOW_TO_ADD_ONNX,
      cause,
    });
  }
}

/** Loads an ONNX graph to run on one thread: pages are spread over processes instead. */
export async function loadNetwork(graph: Uint8Array, device: Device = "cpu"): Promise<Network> {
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
