export interface ModelFile {
  name: string;
  bytes: number;
  /** The hub's file first, then any other export of the same weights that is known to work. */
  sha256: string[];
}

export interface Model {
  purpose: string;
  /** On the Hugging Face hub. Its last part names the model's folder. */
  repository: string;
  revision: string;
  licence: string;
  files: ModelFile[];
}

export const GRAPH_FILE = "inference.onnx";
export const WEIGHTS_FILE = "model.safetensors";
export const SETTINGS_FILE = "inference.yml";

const file = (name: string, bytes: number, ...sha256: string[]): ModelFile => ({ name, bytes, sha256 });

export const MODELS = {
  "pp-ocrv6-tiny-det": {
    purpose: "finds lines of text",
    repository: "PaddlePaddle/PP-OCRv6_tiny_det_onnx",
    revision: "2ba1506c0380b8f0b03dd142459aac66d4421f6c",
    licence: "Apache-2.0",
    files: [file(GRAPH_FILE, 1_780_590, "193bab7a04fca699a6c82e6abb5b81bdb28177f0abd4062552b04908dafb19f8")],
  },
  "pp-ocrv6-tiny-rec": {
    purpose: "reads every line",
    repository: "PaddlePaddle/PP-OCRv6_tiny_rec_onnx",
    revision: "2612ab37152ae0a677521bae4e1e3d4fb4cf7c30",
    licence: "Apache-2.0",
    files: [
      file(GRAPH_FILE, 4_462_639, "9ef676d6ed3c88256a2d92c640c44f25b0c40947e111b14b8be8f594091563e6"),
      file(SETTINGS_FILE, 55_571, "66170210bad538e83fff3c4a3867e547d6bf20b50d64b20347c4b913f3034ea1"),
    ],
  },
  "pp-ocrv6-small-rec": {
    purpose: "reads what is in doubt",
    repository: "PaddlePaddle/PP-OCRv6_small_rec_onnx",
    revision: "b8f84f0b80c529de40b4fbb3544b84fa7233a513",
    licence: "Apache-2.0",
    files: [
      file(GRAPH_FILE, 21_159_378, "5435fd747c9e0efe15a96d0b378d5bd157e9492ed8fd80edf08f30d02fa24634"),
      file(SETTINGS_FILE, 150_579, "ab078671bb49f06228eadccd34f1bb501e157f7a047095ffb943ba81512c77d1"),
    ],
  },
  "slanet-plus": {
    purpose: "reads the structure of tables",
    repository: "PaddlePaddle/SLANet_plus_onnx",
    revision: "7dbe640e127602bf506815e822c09758de73c482",
    licence: "Apache-2.0",
    files: [
      file(
        GRAPH_FILE,
        7_758_305,
        "7790c0c13ce064782c9d22ebeb16b4da8216f83d3ba576da962c106ef58386da",
        "d57a942af6a2f57d6a4a0372573c696a2379bf5857c45e2ac69993f3b334514b",
      ),
    ],
  },
  "dinov2-small": {
    purpose: "embeds pages for clustering",
    repository: "facebook/dinov2-small",
    revision: "ed25f3a31f01632728cabb09d1542f84ab7b0056",
    licence: "Apache-2.0",
    files: [file(WEIGHTS_FILE, 88_249_960, "ae1e99fcefd534ed978cdeb8326f08030c96e28b7a81ffcbc98a857c84d14be1")],
  },
} satisfies Record<string, Model>;

export type ModelId = keyof typeof MODELS;

export const MODEL_IDS = Object.keys(MODELS) as ModelId[];

/** All that the `ocr` parser needs. */
export const OCR_MODELS: readonly ModelId[] = [
  "pp-ocrv6-tiny-det",
  "pp-ocrv6-tiny-rec",
  "pp-ocrv6-small-rec",
  "slanet-plus",
];

/** Names the weights, for a fingerprint. */
export function revisionsOf(ids: readonly ModelId[]): string {
  return ids.map((id) => `${id}@${MODELS[id].revision.slice(0, 8)}`).join("+");
}
