/** Reads and rewrites the nodes and weights of an ONNX file. The field numbers are those of `onnx.proto`. */
import { BinaryReader, BinaryWriter, WireType } from "@bufbuild/protobuf/wire";

export interface GraphNode {
  operator: string;
  inputs: string[];
  outputs: string[];
  /** The node as the file holds it, attributes and all. */
  encoded: Uint8Array;
}

export interface Weights {
  dims: number[];
  /** Its values, little-endian. */
  raw: Uint8Array;
  encoded: Uint8Array;
}

export interface Graph {
  /** In an order in which they can be run. */
  nodes: GraphNode[];
  weights: Map<string, Weights>;
}

/** The domain of ONNX Runtime's own operators. */
export const RUNTIME_DOMAIN = "com.microsoft";

const MODEL = { graph: 7, operatorSet: 8 };
const OPERATOR_SET = { domain: 1, version: 2 };
const GRAPH = { node: 1, initializer: 5 };
const NODE = { input: 1, output: 2, operator: 4, attribute: 5, domain: 7 };
const ATTRIBUTE = { name: 1, integers: 8, type: 20 };
const TENSOR = { dims: 1, type: 2, name: 8, raw: 9 };
const INTEGERS_ATTRIBUTE = 7;
const TENSOR_TYPE = { float: 1, int8: 3 };

type Value = number | string | Uint8Array;

interface Field {
  number: number;
  /** Its bytes, or the encoding of a number. */
  value: Uint8Array;
  /** With its tag and length. */
  whole: Uint8Array;
}

function fieldsOf(message: Uint8Array): Field[] {
  const reader = new BinaryReader(message);
  const fields: Field[] = [];
  while (reader.pos < reader.len) {
    const start = reader.pos;
    const [number, type] = reader.tag();
    const value = type === WireType.LengthDelimited ? reader.bytes() : reader.skip(type);
    fields.push({ number, value, whole: message.subarray(start, reader.pos) });
  }
  return fields;
}

function valuesOf(fields: readonly Field[], number: number): Uint8Array[] {
  return fields.filter((field) => field.number === number).map((field) => field.value);
}

function textsOf(fields: readonly Field[], number: number): string[] {
  return valuesOf(fields, number).map((value) => new TextDecoder().decode(value));
}

/** A message of the `kept` fields and the new ones. */
function messageOf(added: [number: number, value: Value][], kept: readonly Field[] = []): Uint8Array {
  const writer = new BinaryWriter();
  for (const { whole } of kept) writer.raw(whole);
  for (const [number, value] of added) {
    if (typeof value === "number") writer.tag(number, WireType.Varint).uint32(value);
    else if (typeof value === "string") writer.tag(number, WireType.LengthDelimited).string(value);
    else writer.tag(number, WireType.LengthDelimited).bytes(value);
  }
  return writer.finish();
}

const repeated = (number: number, values: readonly Value[]): [number, Value][] =>
  values.map((value) => [number, value]);

/** The model with the graph that `change` gives, which may use ONNX Runtime's own operators. */
export function rewritten(model: Uint8Array, change: (graph: Graph) => Graph): Uint8Array {
  const outer = fieldsOf(model);
  const inner = fieldsOf(valuesOf(outer, MODEL.graph)[0]);
  const { nodes, weights } = change({
    nodes: valuesOf(inner, GRAPH.node).map(decodedNode),
    weights: new Map(valuesOf(inner, GRAPH.initializer).map(decodedWeights)),
  });
  const used = new Set(nodes.flatMap((node) => node.inputs));
  const initializers = Array.from(weights).flatMap(([name, { encoded }]) => (used.has(name) ? [encoded] : []));
  const encodedNodes = nodes.map((node) => node.encoded);
  const graph = messageOf(
    [...repeated(GRAPH.node, encodedNodes), ...repeated(GRAPH.initializer, initializers)],
    inner.filter(({ number }) => number !== GRAPH.node && number !== GRAPH.initializer),
  );
  const operators = messageOf([
    [OPERATOR_SET.domain, RUNTIME_DOMAIN],
    [OPERATOR_SET.version, 1],
  ]);
  return messageOf(
    [
      [MODEL.graph, graph],
      [MODEL.operatorSet, operators],
    ],
    outer.filter(({ number }) => number !== MODEL.graph),
  );
}

function decodedNode(encoded: Uint8Array): GraphNode {
  const fields = fieldsOf(encoded);
  const [operator] = textsOf(fields, NODE.operator);
  return { operator, inputs: textsOf(fields, NODE.input), outputs: textsOf(fields, NODE.output), encoded };
}

function decodedWeights(encoded: Uint8Array): [name: string, weights: Weights] {
  const fields = fieldsOf(encoded);
  const dims = valuesOf(fields, TENSOR.dims).map((value) => new BinaryReader(value).uint32());
  return [textsOf(fields, TENSOR.name)[0], { dims, raw: valuesOf(fields, TENSOR.raw)[0], encoded }];
}

export function nodeOf(
  operator: string,
  inputs: string[],
  output: string,
  { domain = "", attributes = {} }: { domain?: string; attributes?: Record<string, number[]> },
): GraphNode {
  const encodedAttributes = Object.entries(attributes).map(([name, integers]) =>
    messageOf([
      [ATTRIBUTE.name, name],
      [ATTRIBUTE.type, INTEGERS_ATTRIBUTE],
      ...repeated(ATTRIBUTE.integers, integers),
    ]),
  );
  const encoded = messageOf([
    ...repeated(NODE.input, inputs),
    [NODE.output, output],
    [NODE.operator, operator],
    ...repeated(NODE.attribute, encodedAttributes),
    [NODE.domain, domain],
  ]);
  return { operator, inputs, outputs: [output], encoded };
}

export function weightsOf(name: string, dims: number[], values: Float32Array | Int8Array): Weights {
  const raw = new Uint8Array(values.buffer, values.byteOffset, values.byteLength);
  const type = values instanceof Int8Array ? TENSOR_TYPE.int8 : TENSOR_TYPE.float;
  const encoded = messageOf([
    ...repeated(TENSOR.dims, dims),
    [TENSOR.type, type],
    [TENSOR.name, name],
    [TENSOR.raw, raw],
  ]);
  return { dims, raw, encoded };
}

/** A copy, since the file does not align them. */
export function floatsOf({ raw }: Weights): Float32Array {
  return new Float32Array(new Uint8Array(raw).buffer);
}
