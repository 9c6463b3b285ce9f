/**
 * Starts the offline site, unless the browser is too old for it. This is a classic script in the
 * oldest syntax that the linter allows, so that such a browser can still say why.
 */

{
  // A function with a vector instruction, and one that can throw.
  const VECTORS = [
    1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0, 10, 10, 1, 8, 0, 65, 0, 253, 15, 253, 98, 11,
  ];
  const EXCEPTIONS = [1, 4, 1, 96, 0, 0, 13, 3, 1, 0, 0];
  const NEEDED = ["WebAssembly", "Worker", "DecompressionStream", "BroadcastChannel"];

  const valid = (/** @type {number[]} */ sections) =>
    WebAssembly.validate(new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0].concat(sections)));

  const element = (/** @type {string} */ id) =>
    /** @type {HTMLElement} */ (document.getElementById(id));

  const complain = (/** @type {string} */ id) => {
    const lang = navigator.language.toLowerCase().indexOf("ru") === 0 ? "ru" : "en";
    element(`${id}-${lang}`).hidden = false;
  };

  // The page takes these messages away when it first draws.
  const started = () => !element("old-en");

  if (NEEDED.every((name) => name in self) && valid(VECTORS) && valid(EXCEPTIONS)) {
    const script = document.createElement("script");
    script.type = "module";
    script.src = /** @type {HTMLLinkElement} */ (element("script")).href;
    script.onerror = () => complain("unloaded");
    addEventListener("error", (event) => {
      if (event.filename === script.src && /SyntaxError/.test(event.message) && !started())
        complain("old");
    });
    document.head.appendChild(script);
  } else complain("old");
}
