import { SetupError } from "../lib/failure";
import { findProgram } from "../lib/paths";
import { startProgram } from "./processes";

export const DEBUGGING = { flag: "--remote-debugging-port=0", announcement: /DevTools listening on (ws:\S+)\s/ };

const BROWSERS = [
  "chromium",
  "chromium-browser",
  "google-chrome",
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
  "/Applications/Chromium.app/Contents/MacOS/Chromium",
];

export function findBrowser() {
  const chosen = process.env.PREMERGE_BROWSER;
  const browser = findProgram(...(chosen ? [chosen] : BROWSERS));
  if (browser) return browser;
  throw new SetupError(
    chosen
      ? `PREMERGE_BROWSER names ${chosen}, which does not exist. Set it to the path of Chromium or Chrome.`
      : "code-server's window needs Chromium or Chrome. Install one (Debian: sudo apt-get install chromium), " +
          "or set PREMERGE_BROWSER to its path.",
  );
}

/** Opens a page in a headless browser that reaches only this machine. */
export function startBrowser(url, userData) {
  const args = [
    ...["--headless", "--disable-gpu", "--disable-dev-shm-usage", "--no-first-run", "--lang=en-US"],
    ...["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"],
    ...["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
    ...["--disable-extensions", "--disable-background-timer-throttling", "--password-store=basic"],
    ...["--use-mock-keychain", "--window-size=1280,800", `--user-data-dir=${userData}`, DEBUGGING.flag],
    // Chromium refuses to start as root with its sandbox on.
    ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
  ];
  return startProgram(findBrowser(), [...args, url], { ready: DEBUGGING.announcement });
}
