/** Line icons on a 24 by 24 grid. */

import { h } from "./dom.js";

const SVG = "http://www.w3.org/2000/svg";

const PATHS = {
  home: "M4 11l8-7 8 7M6 10v10h4v-6h4v6h4V10",
  menu: "M4 7h16M4 12h16M4 17h16",
  close: "M6 6l12 12M18 6L6 18",
  book: "M12 6C9 4 6 4 3 5v14c3-1 6-1 9 1 3-2 6-2 9-1V5c-3-1-6-1-9 1v14",
  talk: "M5 4h14a2 2 0 012 2v9a2 2 0 01-2 2h-7l-5 4v-4H5a2 2 0 01-2-2V6a2 2 0 012-2M8 10.5h.01M12 10.5h.01M16 10.5h.01",
  sound: "M4 9v6h4l5 4V5L8 9zM16 9a4 4 0 010 6M18.5 6a8 8 0 010 12",
  muted: "M4 9v6h4l5 4V5L8 9zM17 9.5l5 5M22 9.5l-5 5",
  settings:
    "M4 7h9M19 7h1M4 17h1M11 17h9M13 7a3 3 0 106 0 3 3 0 10-6 0M5 17a3 3 0 106 0 3 3 0 10-6 0",
  people:
    "M5.5 8a3.5 3.5 0 107 0 3.5 3.5 0 10-7 0M2.5 20a6.5 6 0 0113 0M16 4.7a3.5 3.5 0 010 6.6M18.5 14.8q3 1.7 3 5.2",
  bolt: "M13 3L5 14h6l-1 7 8-11h-6z",
  play: "M8 5l11 7-11 7z",
  forward: "M3 6l8 6-8 6zM13 6l8 6-8 6z",
  copy: "M9 9h11v11H9zM15 5V4H4v11h1",
  share: "M12 15V3M8 7l4-4 4 4M7 11H5v10h14V11h-2",
  check: "M5 13l4 4L19 7",
  shield: "M12 3l8 3v6c0 5-4 8-8 9-4-1-8-4-8-9V6z",
  fair: "M12 3l8 3v6c0 5-4 8-8 9-4-1-8-4-8-9V6zM8.5 12l2.5 2.5 4.5-5",
  sword: "M20 4v4L10 18l-4-4L16 4zM4 12l8 8M8 16l-4 4",
  warning: "M12 4l9 16H3zM12 10v4M12 17h.01",
  download: "M12 4v11M8 11l4 4 4-4M5 20h14",
  transfer: "M4 17c0-6 4-8 15-8M14 4l5 5-5 5",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  eye: "M2 12q10-14 20 0-10 14-20 0M9.5 12a2.5 2.5 0 105 0 2.5 2.5 0 10-5 0",
  flag: "M6 21V4h12l-3 4 3 4H6",
  leave: "M10 4H5v16h5M10 12h11M17 8l4 4-4 4",
  list: "M9 7h11M9 12h11M9 17h11M4.5 7h.01M4.5 12h.01M4.5 17h.01",
  cup: "M7 4h10v6a5 5 0 01-10 0zM7 6H4q0 5 3.5 5M17 6h3q0 5-3.5 5M12 15v5M8 20h8",
  pause: "M9 5v14M15 5v14",
  next: "M9 5l7 7-7 7",
  bulb: "M9 17c0-3-3-3.5-3-8a6 6 0 0112 0c0 4.5-3 5-3 8zM10 20.5h4",
  undo: "M9 5L4 10l5 5M4 10h11a5 5 0 010 10h-3",
  redo: "M15 5l5 5-5 5M20 10H9a5 5 0 000 10h3",
  replay: "M4 4v4h4M4.5 8A8.5 8.5 0 113.5 13M10.5 9l4.5 3-4.5 3z",
  graph: "M4 4v16h16M8 15l3-5 4 3 4-7",
  school: "M2 9l10-5 10 5-10 5zM6 11.5V17q6 4 12 0v-5.5M22 9v6",
  child: "M3 12a9 9 0 1018 0 9 9 0 10-18 0M9 10h.01M15 10h.01M8 14q4 4 8 0",
  puzzle: "M4 8h5a2.5 2.8 0 113 0h5v4a2.8 2.5 0 110 4v4H4v-4a2.8 2.5 0 100-4z",
  target: "M3 12a9 9 0 1018 0 9 9 0 10-18 0M7.5 12a4.5 4.5 0 109 0 4.5 4.5 0 10-9 0M12 12h.01",
  history: "M4 4v4h4M4.5 8A8.5 8.5 0 113.5 13M12 7.5V12l3 2",
  print: "M2 19L8 5l6 14M4.3 14h7.4M22 12v7M22 15.5a3 3.5 0 10-6 0 3 3.5 0 106 0",
  file: "M6 3h8l5 5v13H6zM13 3v6h6M10 13h5M10 17h5",
};

/** @typedef {keyof typeof PATHS} Icon */

/** @param {Icon} name */
export function icon(name) {
  const svg = document.createElementNS(SVG, "svg");
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("class", "icon");
  svg.setAttribute("aria-hidden", "true");
  svg.appendChild(document.createElementNS(SVG, "path")).setAttribute("d", PATHS[name]);
  return svg;
}

/** @type {(name: Icon, label: string, onclick: () => void, key?: string) => HTMLButtonElement} */
export const iconButton = (name, label, onclick, key = name) =>
  h(
    "button",
    { type: "button", class: "round", "aria-label": label, title: label, "data-key": key, onclick },
    icon(name),
  );
