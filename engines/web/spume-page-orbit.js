// Orbits, slides, zooms and stirs, by mouse, touch and keys.
//
// It moves the graph's own `camera_position` and `camera_target`. Where the graph's camera follows a body, those and
// the pointer are measured from that body, so the view goes on following it.

/** @import { Player } from "./spume.js" */

const RADIANS_A_PIXEL = 0.006;
const ZOOM_A_PIXEL = 0.0015;
/** What one press of a key, and one line of a wheel that counts in lines, stand for. */
const KEY_PIXELS = 16;
const LINE_PIXELS = 30;
/** The angle that the stirred patch's radius takes up, so that it looks the same at any distance. */
const STIRRING_RADIANS = 0.045;
/** The eye stays this far above the sea level, and between these distances from its target, in metres. */
const LEAST_HEIGHT = 0.5;
const LEAST_DISTANCE = 0.5;
const MOST_DISTANCE = 20_000;
/** Just short of straight down, where the heading would be lost. */
const MOST_PITCH = 1.55;
const [MIDDLE_BUTTON, RIGHT_BUTTON] = [1, 2];
/** @type {Record<string, number[]>} Pixels across, pixels down, and pixels of zoom. */
const KEYS = {
  ArrowLeft: [1, 0, 0],
  ArrowRight: [-1, 0, 0],
  ArrowUp: [0, 1, 0],
  ArrowDown: [0, -1, 0],
  "+": [0, 0, -6],
  "=": [0, 0, -6],
  "-": [0, 0, 6],
};

/** @type {(number: number, low: number, high: number) => number} */
const clamp = (number, low, high) => Math.min(Math.max(number, low), high);
/** To the millimetre, which keeps the address short. @param {number[]} point */
const rounded = (point) => point.map((part) => Math.round(part * 1000) / 1000);

export class Orbit {
  #canvas;
  #player;
  #set;
  /** @type {Map<number, {x: number, y: number}>} Where each pointer that is down was last seen. */
  #pointers = new Map();
  /** @type {"orbit" | "slide" | "stir"} */
  #gesture = "orbit";
  /** Whether a plain drag stirs. */
  isStirring = false;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Player} player
   * @param {(name: string, numbers: number[]) => void} set
   */
  constructor(canvas, player, set) {
    this.#canvas = canvas;
    this.#player = player;
    this.#set = set;
    canvas.onpointerdown = (event) => this.#press(event);
    canvas.onpointermove = (event) => this.#drag(event);
    canvas.onpointerup = canvas.onpointercancel = (event) => {
      this.#pointers.delete(event.pointerId);
      player.setPointer([0, 0], 0);
    };
    canvas.oncontextmenu = (event) => player.readsPointer && event.preventDefault();
    canvas.onwheel = (event) => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : LINE_PIXELS);
      this.#move(0, 0, Math.exp(pixels * ZOOM_A_PIXEL), false);
    };
    canvas.onkeydown = (event) => {
      if (!Object.hasOwn(KEYS, event.key) || event.ctrlKey || event.metaKey || event.altKey) return;
      const [x, y, zoom] = KEYS[event.key].map((steps) => steps * KEY_PIXELS);
      this.#move(x, y, Math.exp(zoom * ZOOM_A_PIXEL), event.shiftKey);
    };
  }

  /** @param {PointerEvent} event */
  #press(event) {
    this.#canvas.setPointerCapture(event.pointerId);
    this.#pointers.set(event.pointerId, { x: event.clientX, y: event.clientY });
    if (this.#pointers.size > 1 || event.button === MIDDLE_BUTTON || event.shiftKey) this.#gesture = "slide";
    else this.#gesture = this.isStirring || event.button === RIGHT_BUTTON ? "stir" : "orbit";
    if (this.#gesture === "stir") this.#stir(event);
    else this.#player.setPointer([0, 0], 0);
  }

  /** @param {PointerEvent} event */
  #drag(event) {
    const [last, now] = [this.#pointers.get(event.pointerId), { x: event.clientX, y: event.clientY }];
    if (!last) return;
    this.#pointers.set(event.pointerId, now);
    if (this.#gesture === "stir") return this.#stir(event);
    const other = [...this.#pointers.values()].find((pointer) => pointer !== now);
    const gap = (/** @type {typeof now} */ from) =>
      other ? Math.max(Math.hypot(from.x - other.x, from.y - other.y), 1) : 1;
    // Two fingers slide by the point between them, and zoom by the gap between them.
    const share = 1 / this.#pointers.size;
    this.#move(share * (now.x - last.x), share * (now.y - last.y), gap(last) / gap(now), this.#gesture === "slide");
  }

  #view() {
    const [eye, target] = [this.#player.get("camera_position"), this.#player.get("camera_target")];
    const [x, y, z] = eye.map((part, axis) => part - target[axis]);
    const reach = Math.tan((this.#player.get("camera_fov")[0] * Math.PI) / 360);
    return {
      eye,
      target,
      distance: Math.hypot(x, y, z),
      yaw: Math.atan2(x, z),
      pitch: Math.atan2(y, Math.hypot(x, z)),
      /** The metres that a pixel covers one metre ahead. */
      pixel: (2 * reach) / this.#canvas.clientHeight,
      seaLevel: this.#player.get("sea_level")[0],
    };
  }

  /** @type {(across: number, down: number, zoom: number, isSliding: boolean) => void} */
  #move(across, down, zoom, isSliding) {
    const view = this.#view();
    const { target, seaLevel } = view;
    const distance = clamp(view.distance * zoom, LEAST_DISTANCE, MOST_DISTANCE);
    let { yaw, pitch } = view;
    if (isSliding) {
      target[0] -= (Math.cos(yaw) * across + Math.sin(yaw) * down) * view.pixel * distance;
      target[2] -= (Math.cos(yaw) * down - Math.sin(yaw) * across) * view.pixel * distance;
    } else {
      yaw -= across * RADIANS_A_PIXEL;
      pitch += down * RADIANS_A_PIXEL;
    }
    const lowest = Math.asin(clamp((seaLevel + LEAST_HEIGHT - target[1]) / distance, -1, 1));
    pitch = clamp(Math.max(pitch, lowest), -MOST_PITCH, MOST_PITCH);
    const arm = [Math.cos(pitch) * Math.sin(yaw), Math.sin(pitch), Math.cos(pitch) * Math.cos(yaw)];
    this.#set("camera_position", rounded(target.map((part, axis) => part + distance * arm[axis])));
    this.#set("camera_target", rounded(target));
  }

  /** Stirs where the pointer's line of sight meets the sea level. @param {PointerEvent} event */
  #stir({ clientX, clientY }) {
    const { eye, yaw, pitch, pixel, seaLevel } = this.#view();
    const right = (clientX - this.#canvas.clientWidth / 2) * pixel;
    const up = (this.#canvas.clientHeight / 2 - clientY) * pixel;
    // The line of sight's level part away from the eye, and its rise, for each metre along the camera's axis.
    const away = Math.cos(pitch) + up * Math.sin(pitch);
    const rise = up * Math.cos(pitch) - Math.sin(pitch);
    const ahead = (seaLevel - eye[1]) / rise;
    if (!(ahead > 0 && ahead < MOST_DISTANCE)) return this.#player.setPointer([0, 0], 0);
    const x = eye[0] + ahead * (right * Math.cos(yaw) - away * Math.sin(yaw));
    const z = eye[2] - ahead * (right * Math.sin(yaw) + away * Math.cos(yaw));
    this.#player.setPointer([x, z], STIRRING_RADIANS * ahead);
  }
}
