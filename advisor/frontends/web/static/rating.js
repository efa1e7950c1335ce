// The closing rating, as five stars. The server keeps the latest; the browser recalls it to show it.
import { button } from "./buttons.js";
import { element, icon } from "./elements.js";
import { recall, remember } from "./storage.js";

const RATINGS = [1, 2, 3, 4, 5];

// Draw the stars, lit up to any rating that was given.
export function starsFor(view) {
  const stars = RATINGS.map((rating) => {
    const star = button("rate", rating, "star", icon("star"));
    return Object.assign(star, { ariaLabel: `Rate the conversation ${rating} of 5` });
  });
  const made = element("div", "rating", Object.assign(element("span", "note"), { ariaLive: "polite" }), element("span", "stars", ...stars));
  const given = recall("rating");
  fill(made, given?.id === view.id && given.turn === view.turn ? given.rating : 0);
  return made;
}

// Remember a rating that the server has taken, and light its stars.
export function noteRating({ id, turn }, rating) {
  remember("rating", { id, turn, rating });
  fill(document.querySelector(".rating"), rating);
}

function fill(row, rating) {
  row.firstChild.textContent = rating ? "Thank you." : "How was it?";
  row.querySelectorAll(".star").forEach((star, at) => {
    star.ariaPressed = String(at + 1 === rating);
    star.classList.toggle("lit", at < rating);
  });
}
