// Paths for `icon`.

export const ARROW = "M4 12h15M13 6l6 6-6 6";
export const CHECK = "M5 12.5l4.5 4.5L19 7.5";
export const CROSS = "M6 6l12 12M18 6L6 18";
export const STAR = "M12 3.5l2.6 5.5 5.9.8-4.3 4.1 1.1 5.9-5.3-2.9-5.3 2.9 1.1-5.9L3.5 9.8l5.9-.8z";
export const ALERT = "M12 5v9M12 19v.01";
export const LEFT = "M14.5 6l-6 6 6 6";
export const RIGHT = "M9.5 6l6 6-6 6";
export const FIRST = "M6 6v12M17 6l-6 6 6 6";
export const LAST = "M18 6v12M7 6l6 6-6 6";
export const PLAY = "M8 5.5v13l10.5-6.5z";
export const PAUSE = "M7.5 6h2v12h-2zM14.5 6h2v12h-2z";
export const BULB = "M9.5 21h5M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8z";
export const LINK =
  "M10 14l4-4M11 6.5l1.5-1.5a4.6 4.6 0 0 1 6.5 6.5L17.5 13M13 17.5l-1.5 1.5A4.6 4.6 0 0 1 5 12.5L6.5 11";
export const DOWNLOAD = "M12 4v11M7.5 10.5l4.5 4.5 4.5-4.5M5 20h14";
export const UPLOAD = "M12 15V4M7.5 8.5L12 4l4.5 4.5M5 20h14";
