import "./styles/tokens.css";
import "./styles/base.css";
import "./styles/shell.css";

import { routes } from "./routes";
import { fill, h } from "./shell/dom";
import { siteHeader } from "./shell/header";
import { notices } from "./shell/notices";
import { startRouter } from "./shell/router";

const main = h("main", { tabindex: -1 });
const header = siteHeader(main);
fill(document.body, header.element, notices, main);
startRouter(routes, main, header.mark);
