// The dashboard's one entry point. Each module listens on the document, so redrawing the page unhooks nothing.

import "./navigation.js";
// The place is restored once the graph has drawn its panel, and before the others move the focus.
import "./graph.js";
import "./place.js";
import "./controls.js";
import "./drawer.js";
import "./connection.js";
import "./dragging.js";
import "./notes.js";
import { drawn } from "./page.js";

drawn();
