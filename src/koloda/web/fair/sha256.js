/** SHA-256 (FIPS 180-4). A page served over plain HTTP has no `crypto.subtle`. */

import { range } from "../lib/dom.js";

const PRIMES = range(312).filter((n) => n > 1 && range(n).every((d) => d < 2 || n % d));

/** The first 32 bits of a root's fraction, found in whole numbers so that every browser agrees. */
function rootBits(/** @type {number} */ prime, /** @type {bigint} */ degree) {
  const scaled = BigInt(prime) << (32n * degree);
  let root = 0n;
  for (let bit = 1n << 36n; bit; bit >>= 1n) if ((root | bit) ** degree <= scaled) root |= bit;
  return Number(BigInt.asIntN(32, root));
}

const START = PRIMES.slice(0, 8).map((prime) => rootBits(prime, 2n));
const ROUNDS = PRIMES.map((prime) => rootBits(prime, 3n));

/** @type {(word: number, by: number) => number} */
const turn = (word, by) => (word >>> by) | (word << (32 - by));

/** @type {(bytes: Uint8Array) => Uint8Array} */
export function sha256(bytes) {
  const padded = new Uint8Array(Math.ceil((bytes.length + 9) / 64) * 64);
  padded.set(bytes);
  padded[bytes.length] = 0x80;
  const input = new DataView(padded.buffer);
  input.setUint32(padded.length - 4, bytes.length * 8);

  let state = START;
  for (let block = 0; block < padded.length; block += 64) {
    const words = range(16).map((at) => input.getInt32(block + at * 4));
    for (let at = 16; at < 64; at++) {
      const [x, y] = [words[at - 15], words[at - 2]];
      const mixed =
        (turn(x, 7) ^ turn(x, 18) ^ (x >>> 3)) + (turn(y, 17) ^ turn(y, 19) ^ (y >>> 10));
      words[at] = (words[at - 16] + words[at - 7] + mixed) | 0;
    }
    const worked = words.reduce(([a, b, c, d, e, f, g, h], word, at) => {
      const choice = (turn(e, 6) ^ turn(e, 11) ^ turn(e, 25)) + ((e & f) ^ (~e & g));
      const majority = (turn(a, 2) ^ turn(a, 13) ^ turn(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
      const sum = h + choice + ROUNDS[at] + word;
      return [(sum + majority) | 0, a, b, c, (d + sum) | 0, e, f, g];
    }, state);
    state = state.map((word, at) => (word + worked[at]) | 0);
  }
  return Uint8Array.from(state.flatMap((word) => [word >>> 24, word >>> 16, word >>> 8, word]));
}
