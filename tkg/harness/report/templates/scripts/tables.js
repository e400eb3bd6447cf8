// Sorts and copies the tables, which are complete without it.
import { button } from "report/dom.js";

const words = new Intl.Collator("en", { numeric: true });

// Without the explanation under a row's name.
const textOf = (cell) => cell.firstChild?.textContent ?? "";
const figureOf = (cell) => parseFloat(textOf(cell).replace(/[,<]/g, ""));

function sort(table, heading) {
  const isLabel = heading.classList.contains("label");
  const isRising = heading.ariaSort ? heading.ariaSort === "descending" : isLabel;
  for (const other of heading.parentNode.cells) other.ariaSort = null;
  heading.ariaSort = isRising ? "ascending" : "descending";
  const compare = (...rows) => {
    const cells = rows.map((row) => row.cells[heading.cellIndex]);
    const sign = isRising ? 1 : -1;
    if (isLabel) return sign * words.compare(...cells.map(textOf));
    const [one, other] = cells.map(figureOf);
    return isNaN(one) - isNaN(other) || sign * (one - other) || 0; // blanks stay last
  };
  table.tBodies[0].append(...[...table.tBodies[0].rows].sort(compare));
}

async function copy(table, control) {
  const line = (row) => [...row.cells].map((cell) => textOf(cell).replace(/\s+/g, " ")).join("\t");
  try {
    await navigator.clipboard.writeText([...table.rows].map(line).join("\n"));
    control.textContent = "Copied";
  } catch {
    getSelection().selectAllChildren(table);
    control.textContent = "Selected: now copy it";
  }
  setTimeout(() => (control.textContent = "Copy"), 2500);
}

export function enhanceTables() {
  for (const table of document.querySelectorAll("table")) {
    for (const heading of table.tHead.rows[0].cells) {
      const name = heading.textContent;
      if (name) heading.replaceChildren(button(name, () => sort(table, heading)));
    }
    const control = button("Copy", () => copy(table, control));
    control.ariaLive = "polite";
    table.caption.append(control);
  }
}
