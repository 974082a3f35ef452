// The dashboard's one entry point. Each module listens on the document, so redrawing the page unhooks nothing.

import "./navigation.js";
import "./controls.js";
import "./drawer.js";
import "./connection.js";
import "./dragging.js";
import "./notes.js";
import "./graph.js";
import { drawn } from "./page.js";

drawn();
