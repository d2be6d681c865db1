// All that the SDK needs of its platform beyond ECMAScript. Browsers and Node both have it. The
// package is compiled against these lines alone, which keeps the DOM out of it.

declare function setTimeout(callback: () => void, delayMs?: number): unknown;
declare function clearTimeout(timer: unknown): void;
declare function setInterval(callback: () => void, periodMs: number): unknown;
declare function clearInterval(timer: unknown): void;
declare const performance: { now(): number };

declare class TextDecoder {
  constructor(encoding?: string, options?: { ignoreBOM?: boolean });
  decode(bytes: Uint8Array): string;
}

declare const WebAssembly: {
  instantiate(bytes: ArrayBuffer): Promise<{ instance: { exports: unknown } }>;
};
