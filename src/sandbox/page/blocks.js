import { controlId, drawControl } from "./controls.js";
import { h } from "./dom.js";
import { drawRichText } from "./rich-text.js";
import { drawText } from "./text.js";

/**
 * Draws Block Kit. `surface` is the message or view that holds the blocks:
 * `{id, entries, errors, send(block, element, entry)}`.
 */
export function drawBlocks(blocks, surface) {
  return blocks.map((block) => h(`div.block.${block.type}`, {}, drawInside(block, surface)));
}

function drawInside(block, surface) {
  const draw = (element) => {
    // Showing a picture would mean a request to another site.
    if (element.type === "image") return h("span.picture", {}, element.alt_text);
    return element.action_id ? drawControl(block, element, surface) : h("span", {}, drawText(element));
  };
  switch (block.type) {
    case "header":
      return h("h3", {}, drawText(block.text));
    case "divider":
      return h("hr");
    case "section": {
      const fields = block.fields && h("div.fields", {}, block.fields.map(draw));
      return [h("div.words", {}, drawText(block.text), fields), block.accessory && draw(block.accessory)];
    }
    case "rich_text":
      return block.elements.map(drawRichText);
    case "input":
      return drawInput(block, surface);
    case "image":
      return draw(block);
    default:
      return block.elements.map(draw);
  }
}

function drawInput(block, surface) {
  const error = surface.errors[block.block_id];
  const htmlFor = controlId(block, block.element, surface);
  return [
    h("label.label", { htmlFor }, drawText(block.label), block.optional && h("small", {}, " (optional)")),
    drawControl(block, block.element, surface),
    error && h("p.error", { role: "alert" }, error),
    block.hint && h("p.hint", {}, drawText(block.hint)),
  ];
}
