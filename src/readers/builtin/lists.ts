import type { CustomerCase } from "./customer-case.js";
import { deniesFlatly, itemsIn } from "./denials.js";
import type { DocStatements } from "./doc-statements.js";
import type { DocStatement } from "./statements.js";
import { isDenied } from "./subject.js";
import type { Topic } from "./topic.js";

/** Items in common, for two lists to be of the same things. */
const LEAST_ITEMS = 2;

/** For a topic that lists things as a doc does: the sentence beside the doc's list that rules one of them out. */
export function ruledOutOfList(
  topic: Topic,
  { speech }: CustomerCase,
  docStatements: DocStatements,
): DocStatement | undefined {
  const items = itemsIn(topic.words, speech);
  if (items.length <= LEAST_ITEMS || isDenied(topic.words, speech) !== false) return undefined;
  // The first item comes after the clause's own opening words.
  const isIn = ({ own }: DocStatement, item: string[]): boolean =>
    (item === items[0] ? item.slice(-1) : item).every((concept) => own.includes(concept));
  const lists = docStatements.statedList.filter(
    (stated) =>
      isDenied(stated.words, speech) === false &&
      items.filter((item) => isIn(stated, item)).length >= LEAST_ITEMS,
  );
  const strays = items.filter((item) => !lists.some((list) => isIn(list, item)));
  return docStatements.statedList.find(
    (stated) =>
      lists.some(({ passage }) => passage === stated.passage) &&
      docStatements.isCurrent(stated) &&
      strays.some((item) => isIn(stated, item)) &&
      deniesFlatly(stated, speech),
  );
}
