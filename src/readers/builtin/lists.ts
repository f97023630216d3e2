import type { Case } from "./case.js";
import { deniesFlatly, itemsIn } from "./denials.js";
import type { Saying } from "./sayings.js";
import type { Shelf } from "./shelf.js";
import { isDenied } from "./subject.js";
import type { Topic } from "./topic.js";

/** Items in common, for two lists to be of the same things. */
const LEAST_ITEMS = 2;

/** For a topic that lists things as a doc does: the sentence beside the doc's list that rules one of them out. */
export function ruledOutOfList(topic: Topic, { speech }: Case, shelf: Shelf): Saying | undefined {
  const items = itemsIn(topic.words, speech);
  if (items.length <= LEAST_ITEMS || isDenied(topic.words, speech) !== false) return undefined;
  // The first item comes after the clause's own opening words.
  const isIn = ({ own }: Saying, item: string[]): boolean =>
    (item === items[0] ? item.slice(-1) : item).every((concept) => own.includes(concept));
  const lists = shelf.sayings.filter(
    (saying) =>
      isDenied(saying.words, speech) === false &&
      items.filter((item) => isIn(saying, item)).length >= LEAST_ITEMS,
  );
  const strays = items.filter((item) => !lists.some((list) => isIn(list, item)));
  return shelf.sayings.find(
    (saying) =>
      lists.some(({ passage }) => passage === saying.passage) &&
      shelf.isCurrent(saying) &&
      strays.some((item) => isIn(saying, item)) &&
      deniesFlatly(saying, speech),
  );
}
