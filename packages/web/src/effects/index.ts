export { convert } from "./convert";
export { load, presets } from "./load";
export { playOverPage } from "./overlay";
