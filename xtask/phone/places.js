// Where things are. `install.js` fills the app's folder.
import { createRequire } from "node:module";
import path from "node:path";
import { fileURLToPath } from "node:url";

export const REPOSITORY = fileURLToPath(new URL("../..", import.meta.url));
export const TESTS = path.join(REPOSITORY, "packages/ohos/test");
export const EXAMPLE = path.join(REPOSITORY, "packages/ohos/example/entry");

/** Cargo's target folder, which has the npm packages. */
export const TARGET = path.resolve(process.env.CARGO_TARGET_DIR ?? path.join(REPOSITORY, "target"));
export const requireTool = createRequire(path.join(TARGET, "npm/phone/package.json"));

export const inApp = (...names) => path.join(process.env.PHONE_APP, ...names);

export const LIBRARY = "libs/x86_64/libemberloop.so";
export const SONAMES = ["libc.so", "libace_napi.z.so", "libnative_window.so", "libhilog_ndk.z.so", "libqos.so"];
