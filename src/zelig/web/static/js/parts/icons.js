// Line icons on a grid of 24.

const PATHS = {
  alert: "M12 4 2.5 20h19zM12 10v4.5M12 17.2v.1",
  back: "m14.5 6-6 6 6 6",
  camera: "M3 8h4l2-3h6l2 3h4v11H3zM12 9.5a3.5 3.5 0 1 0 .01 0",
  close: "m6 6 12 12M18 6 6 18",
  crop: "M7 3v14h14M3 7h14v14",
  download: "M12 4v11m-4-4 4 4 4-4M4 17v3h16v-3",
  folder: "M3 6h6l2 2.5h10V19H3z",
  grid: "M4 4h7v7H4zM13 4h7v7h-7zM4 13h7v7H4zM13 13h7v7h-7z",
  info: "M12 3a9 9 0 1 0 .01 0M12 11v5.5M12 7.8v.1",
  layers: "m12 4 9 4.5-9 4.5-9-4.5zM3 12.5l9 4.5 9-4.5M3 16.5l9 4.5 9-4.5",
  minus: "M5 12h14",
  next: "m9.5 6 6 6-6 6",
  pen: "m4 20 1-5L16 4l4 4L9 19zM14 6l4 4",
  plus: "M5 12h14M12 5v14",
  scales: "M12 4v16M8 20h8M5 7h14M5 7l-3 7c1 2 5 2 6 0zM19 7l-3 7c1 2 5 2 6 0z",
  search: "M10.5 4a6.5 6.5 0 1 0 .01 0M15.5 15.5 21 21",
  trash: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  undo: "M8 5 4 9l4 4M4 9h10a5 5 0 0 1 0 10h-4",
  upload: "M12 15V4M8 8l4-4 4 4M4 15v5h16v-5",
};
const SVG = "http://www.w3.org/2000/svg";

export function icon(name) {
  const picture = document.createElementNS(SVG, "svg");
  picture.setAttribute("viewBox", "0 0 24 24");
  picture.classList.add("icon");
  picture.ariaHidden = "true";
  picture.appendChild(document.createElementNS(SVG, "path")).setAttribute("d", PATHS[name]);
  return picture;
}
