import { serveSteps } from "../run/serve.ts";
import { steps } from "./steps.ts";

serveSteps(steps);
