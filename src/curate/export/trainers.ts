import { basename } from "node:path";
import { stringify } from "yaml";
import { readText } from "../../io/files.ts";
import { trainerFile } from "../../io/python/environment.ts";
import { type Exported, type RecordWriter, writeJsonl, writeParquet } from "./export.ts";
import type { Row, TrainingRecord } from "./records.ts";
import type { Trainer } from "./trainer-names.ts";

/**
 * In tokens, but for the pixels. The trainers' own limits (answers of 512 tokens, examples of 1,024 or 2,048, pictures
 * of 768 pixels square) cut a page short or make it unreadable.
 */
const LIMITS = { prompt: 8192, answer: 8192, example: 16_384, pixels: 4_000_000 };

const ROLLOUTS = 16;
const CLIP_HIGH = 0.28;
const PLUG_IN = "pageloom_rewards.py";
const DATA = "train.jsonl";

const yamlFor = (command: string, settings: object): string => `# In this folder: ${command}\n${stringify(settings)}`;

const scriptFor = (command: string, settings: Record<string, string | number | boolean>): string =>
  [
    `#!/bin/sh\n# In this folder, with the model as the first argument. Any others go to verl.\nmodel=$1\nshift\n${command}`,
    ...Object.entries(settings).map(([key, value]) => `  ${key}=${value}`),
    `  "$@"\n`,
  ].join(" \\\n");

function msSwift(): Record<string, string> {
  const common = { dataset: DATA, max_length: LIMITS.example, max_pixels: LIMITS.pixels, num_train_epochs: 1 };
  const allWeights = { freeze_vit: false, freeze_aligner: false };
  return {
    "sft.yaml": yamlFor("swift sft sft.yaml --model <model>", { ...common, ...allWeights }),
    "grpo.yaml": yamlFor("swift rlhf grpo.yaml --model <model>, beside pageloom serve", {
      rlhf_type: "grpo",
      ...common,
      external_plugins: "rewards.py",
      reward_funcs: "pageloom",
      num_generations: ROLLOUTS,
      gradient_accumulation_steps: ROLLOUTS,
      max_completion_length: LIMITS.answer,
      loss_type: "dapo",
      epsilon_high: CLIP_HIGH,
      dynamic_sample: true,
      beta: 0,
    }),
  };
}

function llamaFactory(): Record<string, string> {
  const roles = { user_tag: "user", assistant_tag: "assistant", system_tag: "system" };
  const pageloom = {
    file_name: DATA,
    formatting: "sharegpt",
    columns: { messages: "messages", images: "images" },
    tags: { role_tag: "role", content_tag: "content", ...roles },
  };
  return {
    "dataset_info.json": `${JSON.stringify({ pageloom }, null, 2)}\n`,
    "sft.yaml": yamlFor("llamafactory-cli train sft.yaml model_name_or_path=<model> template=<its template>", {
      stage: "sft",
      do_train: true,
      dataset_dir: ".",
      dataset: "pageloom",
      output_dir: "output",
      cutoff_len: LIMITS.example,
      image_max_pixels: LIMITS.pixels,
      freeze_vision_tower: false,
      freeze_multi_modal_projector: false,
      num_train_epochs: 1,
    }),
  };
}

function verl(shards: readonly string[]): Record<string, string> {
  const files = `"[${shards.map((shard) => `'$PWD/${basename(shard)}'`).join(",")}]"`;
  return {
    "sft.sh": scriptFor("torchrun --standalone --nproc_per_node=gpu -m verl.trainer.sft_trainer", {
      "model.path": '"$model"',
      "data.train_files": files,
      "data.max_length": LIMITS.example,
      "data.max_token_len_per_gpu": LIMITS.example,
      "trainer.total_epochs": 1,
    }),
    "grpo.sh": scriptFor("python -m verl.trainer.main_ppo", {
      "actor_rollout_ref.model.path": '"$model"',
      "data.train_files": files,
      // It wants a validation set even when it does not validate.
      "data.val_files": files,
      "trainer.val_before_train": false,
      "trainer.total_epochs": 1,
      "data.max_prompt_length": LIMITS.prompt,
      "data.max_response_length": LIMITS.answer,
      "algorithm.adv_estimator": "grpo",
      "algorithm.filter_groups.enable": true,
      "algorithm.filter_groups.metric": "acc",
      "actor_rollout_ref.rollout.name": "vllm",
      "actor_rollout_ref.rollout.n": ROLLOUTS,
      "actor_rollout_ref.actor.use_dynamic_bsz": true,
      "actor_rollout_ref.actor.clip_ratio_high": CLIP_HIGH,
      "reward.custom_reward_function.path": '"$PWD/rewards.py"',
    }),
  };
}

const answerIn = ({ messages }: Row): string => messages[messages.length - 1].content;

async function plugIn(trainer: Trainer): Promise<Record<string, string>> {
  const [client, adapter] = await Promise.all(
    [PLUG_IN, `plug-ins/${trainer}.py`].map((name) => readText(trainerFile(name))),
  );
  return { [PLUG_IN]: client, "rewards.py": adapter };
}

type Pages = Iterable<TrainingRecord[]>;

/** Each writes the records, and gives the files that go with them. `dialect` is empty for Pageloom's own syntax. */
const WRITERS: Record<
  Trainer,
  (pages: Pages, writer: RecordWriter, dialect: string) => Promise<[Exported, Record<string, string>]>
> = {
  async "ms-swift"(pages, writer, dialect) {
    const more = (row: Row): object => ({ solution: answerIn(row), dialect });
    return [await writeJsonl(pages, { ...writer, more }), { ...msSwift(), ...(await plugIn("ms-swift")) }];
  },
  "llama-factory": async (pages, writer) => [await writeJsonl(pages, writer), llamaFactory()],
  async verl(pages, writer, dialect) {
    const more = (row: Row): object => ({
      data_source: "pageloom",
      prompt: row.messages.slice(0, -1),
      reward_model: { style: "rule", ground_truth: answerIn(row) },
      extra_info: { task: row.task, dialect },
    });
    const exported = await writeParquet(pages, { ...writer, more });
    return [exported, { ...verl(exported.files), ...(await plugIn("verl")) }];
  },
};

/** Records as another trainer reads them, with its settings and its plug-in for our rewards. */
export async function writeForTrainer(
  trainer: Trainer,
  pages: Pages,
  writer: RecordWriter,
  dialect = "",
): Promise<Exported> {
  const [exported, files] = await WRITERS[trainer](pages, writer, dialect);
  for (const [name, text] of Object.entries(files)) {
    // Settings are there to be edited, and an edited file is left as it is.
    if (await writer.folder.mayWrite(name)) await writer.folder.write(name, text);
  }
  return exported;
}
