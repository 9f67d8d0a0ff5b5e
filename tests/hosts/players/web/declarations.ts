// Holds spume.d.ts and spume-three.d.ts to the JavaScript that they describe. It is type-checked, and never run.
//
// TypeScript reads a .d.ts in place of the .js beside it, so scripts/web-tools.sh copies each .js to a second name.

import type * as DeclaredThree from "../../engines/web/spume-three.js";
import type * as ActualThree from "../../engines/web/spume-three.source.js";
import type * as Declared from "../../engines/web/spume.js";
import type * as Actual from "../../engines/web/spume.source.js";

type Alike<A, B> = [A, B] extends [B, A] ? true : false;
/** A method's arguments are compared loosely, but a tuple's members strictly. */
type Strict<T> = T extends (...given: infer Given) => infer Result ? [Given, Result] : T;
/** The names that only one has, or whose types differ. */
type Differences<A, B> = {
  [Key in keyof A | keyof B]: Key extends keyof A & keyof B
    ? Alike<Strict<A[Key]>, Strict<B[Key]>> extends true
      ? never
      : Key
    : Key;
}[keyof A | keyof B];
type None<Names extends never> = Names;
/** What a class adds to three's Object3D or Mesh. */
type Own<T> = Omit<T, Exclude<keyof import("three/webgpu").Mesh, "dispose">>;

export type Checks = [
  None<Differences<Record<keyof typeof Actual, 0>, Record<keyof typeof Declared, 0>>>,
  None<
    Differences<
      Pick<typeof Actual, `MAX_${string}` & keyof typeof Actual>,
      Pick<typeof Declared, `MAX_${string}` & keyof typeof Declared>
    >
  >,
  None<Differences<Actual.Player, Declared.Player>>,
  None<Differences<Actual.SpumeError, Declared.SpumeError>>,
  None<Differences<{ load: Parameters<typeof Actual.Player.load> }, { load: Parameters<typeof Declared.Player.load> }>>,

  None<Differences<Record<keyof typeof ActualThree, 0>, Record<keyof typeof DeclaredThree, 0>>>,
  None<Differences<Own<ActualThree.SpumeWater>, Own<DeclaredThree.SpumeWater>>>,
  None<Differences<Own<ActualThree.SpumeBody>, Own<DeclaredThree.SpumeBody>>>,
  None<Differences<Own<ActualThree.SpumeFloat>, Own<DeclaredThree.SpumeFloat>>>,
  None<
    Differences<
      { load: Parameters<typeof ActualThree.SpumeWater.load> },
      { load: Parameters<typeof DeclaredThree.SpumeWater.load> }
    >
  >,
];
