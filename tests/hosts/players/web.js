// Tests the browser's player in Chromium. scripts/test-web runs this.

import { after, describe } from "node:test";

import { startBrowser } from "./web/browser.js";
import { testPlayer } from "./web/player.js";

const browser = await startBrowser();
after(browser.stop);
describe("spume.js", () => testPlayer(browser));
