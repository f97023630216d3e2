import { parseDoc } from "../../docs/parse.js";
import { splitDoc } from "../../docs/passages.js";
import { budgetFor } from "../../docs/search/budget.js";
import type { ReadRequest } from "../../readers/reader.js";

const CUSTOMER =
  "Hello, I am in zone 3 and my parcel has not come yet. How long should it take, and what can I do?";

const REPLY = [
  "Hello, and thank you for getting in touch with us about your parcel.",
  "I am sorry that you have had to wait for it.",
  "I know how tiresome that is when you have made plans around it.",
  "Parcels to zone 3 arrive within 4 days of leaving the warehouse.",
  "The carrier sends you a message on the morning of the delivery.",
  "If nobody is in, the parcel is left at the nearest collection point.",
  "You also asked what you can do in the meantime.",
  "It may be worth a look at the collection point, in case it is there already.",
  "Do tell me how you get on.",
  "I will be glad to help with anything else that comes up.",
  "Thank you again for your patience.",
  "Have a lovely day.",
];

function ruleFor(zone: number): string {
  return (
    `## Zone ${zone}\n\nParcels to zone ${zone} arrive within ${zone + 1} days of leaving the warehouse. ` +
    "The carrier sends the customer a message on the morning of the delivery, and leaves the parcel at the " +
    "nearest collection point if nobody is in.\n\n"
  );
}

/** A made-up check, as long as a real one, so that it shows up a context or a plan that is too small. */
export function sampleRequest(): ReadRequest {
  let text = "# Delivery\n\n";
  for (let zone = 1; text.length < budgetFor(REPLY); zone++) text += ruleFor(zone);
  const passages = splitDoc(parseDoc("sample.md", text));
  return { reply: REPLY.join(" "), customer: CUSTOMER, facts: {}, passages };
}
