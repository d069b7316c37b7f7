import { mkdir, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { z } from "zod";
import { toPageloomError } from "../document/errors.ts";
import { DIALECT_NAMES, type DialectName } from "../parse/served/settings.ts";
import { checked } from "./options.ts";

export const initOptions = z.object({
  server: z.enum(["vllm", "llama.cpp"]).default("vllm").describe("what serves the model"),
  dialect: z.enum(DIALECT_NAMES).default("general").describe("the family of the model"),
});

type Options = z.output<typeof initOptions>;

const OWN_GGUF = "-m MODEL.gguf --mmproj PROJECTOR.gguf";

/** What follows `vllm serve` and `llama-server` to serve a model of each dialect. */
const ARGUMENTS: Record<DialectName, Record<Options["server"], string>> = {
  general: {
    vllm: "Qwen/Qwen3-VL-2B-Instruct --max-model-len 32768",
    "llama.cpp": "-hf Qwen/Qwen3-VL-2B-Instruct-GGUF",
  },
  wevisdoc: { vllm: "Tencent/WeVisDoc-2B --max-model-len 32768", "llama.cpp": OWN_GGUF },
  mineru: {
    vllm: "opendatalab/MinerU2.5-Pro-2605-1.2B --logits-processors mineru_vl_utils:MinerULogitsProcessor",
    "llama.cpp": `${OWN_GGUF} --special --grammar 'root ::= .*'`,
  },
  "paddleocr-vl": { vllm: "PaddlePaddle/PaddleOCR-VL-1.6 --trust-remote-code", "llama.cpp": OWN_GGUF },
  "glm-ocr": { vllm: "zai-org/GLM-OCR", "llama.cpp": "-hf ggml-org/GLM-OCR-GGUF" },
  dots: {
    vllm: "rednote-hilab/dots.mocr --chat-template-content-format string --trust-remote-code",
    "llama.cpp": OWN_GGUF,
  },
  olmocr: { vllm: "allenai/olmOCR-2-7B-1025-FP8 --max-model-len 16384", "llama.cpp": OWN_GGUF },
  "deepseek-ocr": {
    vllm: "deepseek-ai/DeepSeek-OCR --logits-processors vllm.model_executor.models.deepseek_ocr:NGramPerReqLogitsProcessor",
    "llama.cpp": `${OWN_GGUF} --special`,
  },
  doctags: {
    vllm: "ibm-granite/granite-docling-258M --revision untied",
    "llama.cpp": "-hf ggml-org/granite-docling-258M-GGUF --special",
  },
};

const SERVERS = {
  vllm: { start: "vllm serve", url: "http://localhost:8000/v1", concurrency: 16, timeout: 300 },
  "llama.cpp": {
    start: "llama-server --jinja -c 16384 -np 1",
    url: "http://localhost:8080/v1",
    concurrency: 1,
    timeout: 900,
  },
};

function settingsFor({ server, dialect }: Options, path: string): string {
  const { start, url, concurrency, timeout } = SERVERS[server];
  return `# Pageloom's settings. They are read only when --config or PAGELOOM_CONFIG names this file.
#
# Serve the model:  ${start} ${ARGUMENTS[dialect][server]}
# Then try it:      pageloom parse report.pdf --parser model --config ${JSON.stringify(path)}

parsers:
  model:
    url: ${url}
    # One of: ${DIALECT_NAMES.join(", ")}.
    dialect: ${dialect}
    # Requests under way at once. For llama.cpp, its number of slots (-np).
    concurrency: ${concurrency}
    # Seconds for which the server may stay silent.
    timeout: ${timeout}
    # Any name for the weights, to be changed when they do. With it, a corpus keeps the
    # model's answers from run to run. Without it, each new run asks again.
    # revision: first
    # Needed only if the server lists several models.
    # model: its-name
    # The name of the environment variable that holds the key, never the key itself.
    # keyEnv: MODEL_API_KEY

  # Any program that turns one page into Markdown:
  # mine:
  #   command: [my-parser, "{input}", --output-dir, "{output}"]

# Any flag can be set here, in camel case, for every command or under one command's name:
# build:
#   target: model
#   experts: [text, ocr, tesseract]
`;
}

/** Writes a commented settings file for one served model. It never overwrites a file. */
export async function init(path: string, given: z.input<typeof initOptions> = {}): Promise<{ path: string }> {
  const settings = settingsFor(checked(initOptions, given), path);
  try {
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, settings, { flag: "wx" });
  } catch (error) {
    throw toPageloomError(error);
  }
  return { path };
}
