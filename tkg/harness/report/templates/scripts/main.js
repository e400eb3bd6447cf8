import { enhanceTables } from "report/tables.js";

enhanceTables();
if (document.getElementById("examples")) import("report/browser.js");
