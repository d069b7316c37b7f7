import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { basename } from "node:path";
import { setTimeout } from "node:timers/promises";
import type { AwsClient } from "aws4fetch";
import { PageloomError } from "../../document/errors.ts";
import { Gate } from "../chat/gate.ts";
import { sha256 } from "../files.ts";
import { importOptional } from "../optional.ts";
import { Downloads } from "./downloads.ts";
import type { SharedStore } from "./store.ts";

const ADDRESS = /^s3:\/\/([a-z\d][a-z\d.-]{1,62})((?:\/[\w-][\w.=-]*)*)\/?$/i;

/** Milliseconds before each further try after a lost connection, 429 or 5xx. */
const RETRY_DELAYS = [100, 500, 2500];

/** Each upload holds its file in memory. */
const UPLOADS_AT_ONCE = 8;

const SETUP =
  "The bucket must exist. Set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, and AWS_ENDPOINT_URL for a server other than Amazon's or AWS_REGION for that.";

function usage(message: string, hint: string): PageloomError {
  return new PageloomError("usage", message, { hint });
}

/** There is no default: documents go only to a server that the user has named. */
function urlOf(bucket: string, region: string | undefined): string {
  const endpoint = process.env.AWS_ENDPOINT_URL_S3 || process.env.AWS_ENDPOINT_URL;
  if (!endpoint && !region) throw usage(`Nothing says which server has the bucket ${bucket}.`, SETUP);
  if (!endpoint) return `https://s3.${region}.amazonaws.com/${bucket}`;
  if (!/^https?:\/\/[^@?#]+$/.test(endpoint) || !URL.canParse(endpoint))
    throw usage("AWS_ENDPOINT_URL is not a plain web address.", "Write it like https://s3.example.com:8333.");
  return `${endpoint.replace(/\/+$/, "")}/${bucket}`;
}

/** A folder in an S3-compatible bucket. Its server and keys come from this machine's environment alone. */
export class Bucket implements SharedStore {
  readonly address: string;
  readonly identity: string;
  readonly #url: string;
  readonly #client: AwsClient;
  readonly #uploads = new Gate(UPLOADS_AT_ONCE);
  readonly #downloads = new Downloads((name) => this.#download(name));

  private constructor(address: string, url: string, client: AwsClient) {
    this.address = address;
    this.identity = sha256(url);
    this.#url = url;
    this.#client = client;
  }

  static async open(address: string): Promise<Bucket> {
    const [, bucket, prefix] = ADDRESS.exec(address) ?? [];
    if (!bucket) throw usage("That is not a bucket's address.", "Write it like s3://bucket/prefix, with no key in it.");
    const { AWS_ACCESS_KEY_ID: accessKeyId, AWS_SECRET_ACCESS_KEY: secretAccessKey } = process.env;
    if (!accessKeyId || !secretAccessKey) throw usage(`There are no keys for the bucket ${bucket}.`, SETUP);
    const region = process.env.AWS_REGION || process.env.AWS_DEFAULT_REGION;
    const url = urlOf(bucket, region) + prefix;
    const { AwsClient } = await importOptional<typeof import("aws4fetch")>("aws4fetch", "A bucket");
    const keys = { accessKeyId, secretAccessKey, sessionToken: process.env.AWS_SESSION_TOKEN || undefined };
    const client = new AwsClient({ ...keys, service: "s3", region: region || "us-east-1" });
    return new Bucket(`s3://${bucket}${prefix}`, url, client);
  }

  async add(name: string, file: string): Promise<void> {
    if ((await this.#send(name, { method: "HEAD" })).ok) return;
    await this.#uploads.pass(async () => {
      // With the hash, the server refuses a body that was damaged on its way.
      const headers = { "x-amz-content-sha256": basename(name) };
      const response = await this.#send(name, { method: "PUT", headers, body: await readFile(file) });
      if (!response.ok) throw await this.#refusal(response);
      await response.arrayBuffer();
    });
  }

  async remove(name: string): Promise<void> {
    const response = await this.#send(name, { method: "DELETE" });
    if (!response.ok && response.status !== 404) throw await this.#refusal(response);
  }

  lend<T>(name: string, use: (file: string) => Promise<T>): Promise<T> {
    return this.#downloads.lend(name, use);
  }

  close(): Promise<void> {
    return this.#downloads.close();
  }

  /** It throws in place of ending if the bytes are not those that the name stands for. */
  async *#download(name: string): AsyncGenerator<Uint8Array> {
    const response = await this.#send(name, { method: "GET" });
    if (!response.ok || !response.body) throw await this.#refusal(response);
    const hash = createHash("sha256");
    try {
      for await (const chunk of response.body) {
        hash.update(chunk);
        yield chunk;
      }
    } catch {
      throw this.#failure("broke off a download");
    }
    if (hash.digest("hex") !== basename(name))
      throw this.#failure(`has a damaged copy of ${name}`, "Delete that object; the next run uploads it again.");
  }

  async #send(name: string, init: RequestInit): Promise<Response> {
    for (let tries = 0; ; tries++) {
      const request = await this.#client.sign(`${this.#url}/${name}`, { ...init, redirect: "manual" });
      const response = await fetch(request).catch(() => undefined);
      const isLast = tries === RETRY_DELAYS.length;
      if (response && (isLast || (response.status < 500 && response.status !== 429))) return response;
      if (isLast) throw this.#failure(`cannot be reached at ${new URL(this.#url).origin}`);
      await response?.body?.cancel();
      await setTimeout(RETRY_DELAYS[tries]);
    }
  }

  /** Only the code is taken from the answer, whose rest may quote the signed request. */
  async #refusal(response: Response): Promise<PageloomError> {
    const [, code = response.statusText] = /<Code>(\w+)<\/Code>/.exec(await response.text()) ?? [];
    return this.#failure(`answered ${response.status} ${code}`);
  }

  #failure(what: string, hint: string = SETUP): PageloomError {
    return new PageloomError("queue-failed", `${this.address} ${what}.`, { hint });
  }
}
