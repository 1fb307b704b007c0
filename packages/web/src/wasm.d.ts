// What `crates/emberloop-bridge-web` exports. The build supplies each module's bindings under these names.

declare module "wasm:*" {
  const bind: () => unknown;
  export default bind;
}
