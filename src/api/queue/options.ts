import { z } from "zod";

function isRedisUrl(text: string): boolean {
  return /^rediss?:\/\/[^/?#]+(?:\/\d*)?$/.test(text) && URL.canParse(text);
}

export const queueOption = z.string().refine(isRedisUrl, "write it like redis://host:6379, or rediss:// for TLS");

export const blobsOption = z
  .string()
  .min(1)
  .refine((text) => !/^(?!s3:)[a-z\d+]+:\/\//i.test(text), "write a folder, or s3://bucket/prefix")
  .optional();

/** The options of a command that can give its steps to other machines. */
export const queueOptions = z.object({
  queue: queueOption.optional().describe("run the steps on this Redis's `pageloom worker`s: redis://host:6379"),
  blobs: blobsOption.describe(
    "with a queue, a shared folder or s3://bucket/prefix to copy the documents to (default: workers read the corpus's folder)",
  ),
  inFlight: z.int().min(1).max(100_000).default(256).describe("with a queue, the pages under way at once"),
  patience: z.number().positive().default(600).describe("with a queue, seconds to wait for Redis or for a worker"),
});
