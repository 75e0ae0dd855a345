import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/** The editor's private folders, so that the developer's own settings and extensions play no part. */
export type Profile = { userData: string; extensions: string };

export const QUIET_SETTINGS = {
  "chat.disableAIFeatures": true,
  "extensions.autoCheckUpdates": false,
  "extensions.ignoreRecommendations": true,
  "json.schemaDownload.enable": false,
  "npm.fetchOnlinePackageInfo": false,
  "telemetry.telemetryLevel": "off",
  "typescript.disableAutomaticTypeAcquisition": true,
  "update.mode": "none",
  "workbench.enableExperiments": false,
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.startupEditor": "none",
  "workbench.tips.enabled": false,
};

export const profileArguments = (profile: Profile) => [
  `--user-data-dir=${profile.userData}`,
  `--extensions-dir=${profile.extensions}`,
];

/** code-server is a remote window, which reads machine-scoped settings from `Machine` and the rest from `User`. */
export function writeSettings(profile: Profile, scope: "User" | "Machine", settings) {
  mkdirSync(join(profile.userData, scope), { recursive: true });
  writeFileSync(join(profile.userData, scope, "settings.json"), JSON.stringify(settings, null, 2));
}
