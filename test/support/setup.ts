import { fileURLToPath } from "node:url";
import * as fc from "fast-check";

fc.configureGlobal({ seed: 2027 });
process.env.PAGELOOM_MODELS = fileURLToPath(new URL("../../.models", import.meta.url));
