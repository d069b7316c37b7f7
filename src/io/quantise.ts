import { floatsOf, type Graph, type GraphNode, nodeOf, RUNTIME_DOMAIN, rewritten, weightsOf } from "./onnx-graph.ts";

/** Seven bits, not eight: without VNNI, x86 adds pairs of products in 16 bits, which larger weights would overflow. */
const GREATEST_WEIGHT = 63;
/** A product with fewer weights gains less from integers than it loses in converting its input. */
const FEWEST_WEIGHTS = 16_384;
const FEWEST_CLASSES = 1000;
const CHANNELS_LAST = { perm: [0, 2, 3, 1] };
const CHANNELS_FIRST = { perm: [0, 3, 1, 2] };

/** A matrix of `outputs` by `inputs` weights, and how far apart neighbours along each of them are stored. */
interface Matrix {
  inputs: number;
  outputs: number;
  inputStep: number;
  outputStep: number;
}

/**
 * A PP-OCRv6 recogniser whose large products are done in 8-bit integers on the CPU: the pointwise convolutions of
 * each block, as matrix products, and the classifier. Their inputs are scaled as they come, so nothing is calibrated.
 */
export function quantised(model: Uint8Array): Uint8Array {
  return rewritten(model, (graph) => {
    const nodes: GraphNode[] = [];
    for (let at = 0; at < graph.nodes.length; at++) {
      const [product, sum] = graph.nodes.slice(at, at + 2);
      const isBiased =
        sum?.operator === "Add" && sum.inputs[0] === product.outputs[0] && graph.weights.has(sum.inputs[1]);
      const matrix = isBiased ? matrixOf(product, graph) : undefined;
      nodes.push(...(matrix ? inIntegers(product, sum, matrix, graph) : [product]));
      if (matrix) at++;
    }
    return { ...graph, nodes };
  });
}

function matrixOf({ operator, inputs }: GraphNode, { weights }: Graph): Matrix | undefined {
  const [rows, columns, height, width] = weights.get(inputs[1])?.dims ?? [];
  if (operator === "MatMul" && columns > FEWEST_CLASSES)
    return { inputs: rows, outputs: columns, inputStep: columns, outputStep: 1 };
  const isPointwise = operator === "Conv" && height === 1 && width === 1;
  // One that narrows more belongs to a squeeze-and-excitation gate, which sees a single pixel.
  if (isPointwise && Math.max(rows, columns) <= 2 * Math.min(rows, columns) && rows * columns >= FEWEST_WEIGHTS)
    return { inputs: columns, outputs: rows, inputStep: 1, outputStep: columns };
  return undefined;
}

/** The nodes that stand for a product and the sum with its bias. Their weights are added to the graph. */
function inIntegers(product: GraphNode, sum: GraphNode, matrix: Matrix, { weights }: Graph): GraphNode[] {
  const [output] = sum.outputs;
  const [floats, bias] = [product, sum].flatMap(({ inputs }) => weights.get(inputs[1]) ?? []).map(floatsOf);
  const { integers, scales } = rounded(floats, matrix);
  const added = (role: string, dims: number[], values: Float32Array | Int8Array): string => {
    const name = `${output}.${role}`;
    weights.set(name, weightsOf(name, dims, values));
    return name;
  };
  const constants = [
    added("weights", [matrix.inputs, matrix.outputs], integers),
    added("scales", [matrix.outputs], scales),
    "", // no zero point
    added("bias", [matrix.outputs], bias),
  ];
  const multiply = (from: string, to: string): GraphNode =>
    nodeOf("DynamicQuantizeMatMul", [from, ...constants], to, { domain: RUNTIME_DOMAIN });
  if (product.operator === "MatMul") return [multiply(product.inputs[0], output)];
  // The runtime cancels the transposes between two such products.
  return [
    nodeOf("Transpose", [product.inputs[0]], `${output}.in`, { attributes: CHANNELS_LAST }),
    multiply(`${output}.in`, `${output}.out`),
    nodeOf("Transpose", [`${output}.out`], output, { attributes: CHANNELS_FIRST }),
  ];
}

/** The weights as integers, a row for each input, with a scale for each output. */
function rounded(floats: Float32Array, matrix: Matrix): { integers: Int8Array; scales: Float32Array } {
  const { inputs, outputs, inputStep, outputStep } = matrix;
  const integers = new Int8Array(inputs * outputs);
  const scales = new Float32Array(outputs);
  for (let output = 0; output < outputs; output++) {
    const first = output * outputStep;
    let greatest = 0;
    for (let input = 0; input < inputs; input++)
      greatest = Math.max(greatest, Math.abs(floats[first + input * inputStep]));
    const scale = greatest / GREATEST_WEIGHT || 1;
    scales[output] = scale;
    for (let input = 0; input < inputs; input++)
      integers[input * outputs + output] = Math.floor(floats[first + input * inputStep] / scale + 0.5);
  }
  return { integers, scales };
}
