// Turns a module's script back into the module, piece by piece, so that little is left to do when the last piece arrives.

function fromBase64(text: string): Uint8Array {
  const native = Reflect.get(Uint8Array, "fromBase64") as ((text: string) => Uint8Array) | undefined;
  if (native) return native(text);
  const letters = atob(text);
  const bytes = new Uint8Array(letters.length);
  for (let i = 0; i < letters.length; i++) bytes[i] = letters.charCodeAt(i);
  return bytes;
}

/** Decodes the base64 between the first two quotes of a text. */
function quotedBase64(): TransformStream<string, BufferSource> {
  let quotes = 0;
  let undecoded = "";
  return new TransformStream({
    transform(piece, output) {
      for (const [i, part] of piece.split('"').entries()) {
        if (i > 0) quotes++;
        if (quotes === 1) undecoded += part;
      }
      const whole = undecoded.length - (undecoded.length % 4);
      if (whole > 0) output.enqueue(fromBase64(undecoded.slice(0, whole)) as BufferSource);
      undecoded = undecoded.slice(whole);
    },
  });
}

export class ModuleUnpacker {
  readonly #pieces: WritableStreamDefaultWriter<string>;
  readonly #module: Promise<WebAssembly.Module>;

  constructor() {
    const { readable, writable } = quotedBase64();
    const wasm = readable.pipeThrough(new DecompressionStream("gzip"));
    this.#pieces = writable.getWriter();
    this.#module = WebAssembly.compileStreaming(
      new Response(wasm, { headers: { "Content-Type": "application/wasm" } }),
    );
    this.#module.catch(reportedByFinish);
  }

  add(piece: string): void {
    this.#pieces.write(piece).catch(reportedByFinish);
  }

  finish(): Promise<WebAssembly.Module> {
    this.#pieces.close().catch(reportedByFinish);
    return this.#module;
  }
}

function reportedByFinish(): void {}
