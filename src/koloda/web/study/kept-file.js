/** The record that was opened from a file. It stays with its tab, and outlasts a reload. */

const KEY = "koloda.file";

/** @type {Blob | null} */
let kept = null;

/** @param {Blob} file */
export async function keepFile(file) {
  kept = file;
  // A letter for each byte, since only the reader of records knows the encoding.
  const letters = Array.from(new Uint8Array(await file.arrayBuffer()), (byte) =>
    String.fromCharCode(byte),
  );
  try {
    sessionStorage.removeItem(KEY); // so that a failure does not leave an earlier file
    sessionStorage.setItem(KEY, letters.join(""));
  } catch {
    // Full or forbidden: it lasts as long as the page does.
  }
}

export function keptFile() {
  try {
    const letters = kept ? null : sessionStorage.getItem(KEY);
    if (letters) kept = new Blob([Uint8Array.from(letters, (letter) => letter.charCodeAt(0))]);
  } catch {
    // Forbidden: the file is asked for again.
  }
  return kept;
}
