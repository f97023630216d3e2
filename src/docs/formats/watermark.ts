import { fold } from "../../engine/words.js";

const NOT_IN_FORCE =
  /draft|superseded|obsolete|deprecated|archive|outdated|outofdate|expired|withdrawn|cancell?ed|^void|donotuse|notapproved|proposal|proposed|brouillon|^projet|perime|annule|remplace|provisoire|entwurf|borrador|bozza/;

/** Whether words stamped across a page say that it does not hold. Their letters are often spaced out. */
export function saysNotInForce(watermark: string): boolean {
  return NOT_IN_FORCE.test(fold(watermark).replace(/[^a-z]/g, ""));
}
