// Items side by side.
import { answerButton } from "./buttons.js";
import { element, picture } from "./elements.js";

// Draw the API's comparison as a table, with a button under each item.
export function tableOf({ names, images, rows, buttons }) {
  const heading = (scope, ...content) => Object.assign(element("th", "", ...content), { scope });
  const row = (first, cells) => element("tr", "", first, ...cells.map((cell) => element("td", "", cell)));
  const choices = buttons.map((one, at) => answerButton(one, names[at]));
  const table = element(
    "table",
    "",
    element("thead", "", element("tr", "", element("td"), ...names.map((name, at) => heading("col", picture(images[at]), name)))),
    element("tbody", "", ...rows.map(([label, cells]) => row(heading("row", label), cells))),
    element("tfoot", "", row(element("td"), choices)),
  );
  table.style.setProperty("--items", names.length);
  // It may scroll sideways, which a keyboard can do only in what takes the focus.
  return Object.assign(element("section", "comparison", table), { tabIndex: 0, ariaLabel: "Comparison" });
}
