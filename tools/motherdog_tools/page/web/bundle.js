// Unpacks what `mother-dog page` put into this file.

export function bytesOf(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

export const base64Of = (bytes) =>
  btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));

const packed = new Response(bytesOf(document.getElementById("bundle").textContent));
export const bundle = await new Response(
  packed.body.pipeThrough(new DecompressionStream("gzip")),
).json();
export const facts = bundle.facts;
