// Tests the browser's player in Chromium. scripts/test-web runs this.

import { after, describe } from "node:test";

import { startBrowser } from "./web/browser.js";
import { testPage } from "./web/page.js";
import { testPlayer } from "./web/player.js";
import { testThree } from "./web/three.js";

const browser = await startBrowser();
after(browser.stop);
describe("spume.js", () => testPlayer(browser));
describe("index.html", () => testPage(browser));
describe("spume-three.js", () => testThree(browser));
