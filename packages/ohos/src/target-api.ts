import { bundleManager } from "@kit.AbilityKit";

let level: number = 0;

/** The API level that the app was built for, by which ArkUI chooses some of its rules. */
export function targetApi(): number {
  // HarmonyOS puts its own version in front: 5.0.0(12) is 50000012.
  if (level === 0) level = bundleManager.getBundleInfoForSelfSync(bundleManager.BundleFlag.GET_BUNDLE_INFO_DEFAULT).targetVersion % 1000;
  return level;
}
