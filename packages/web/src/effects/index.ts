export { load } from "./load";
export { playOverPage } from "./overlay";
