const DATE = String.raw`(?:\b(?:19|20)\d\d\b|\d/\d|\b(?:jan|feb|march|apr|june|july|aug|sept|oct|nov|dec|fév|mars|avr|mai|juin|juil|août|déc)[a-zà-ÿ]{0,6}\.? \d|\d(?:er|st|nd|rd|th)? (?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|fév|avr|mai|juin|juil|août|déc))`;
const THIS_DOC = String.raw`(?:this|these|ce|cet|cette|ces|les? présente?s?|la présente)\b`;

const STATUS = new RegExp(
  [
    String.raw`\b(?:effective|takes? effect|in(?:to)? (?:effect|force)|valid (?:from|until|through)|applies (?:from|until)|en vigueur|prend effet|date d.effet|applicables? (?:au|à partir|à compter)|valables? (?:du|jusqu))[^.]{0,40}${DATE}`,
    `^(?:starting|from|as of|à compter d|à partir d)[^.]{0,20}${DATE}`,
    String.raw`\b(?:pending|awaiting) (?:[a-zà-ÿ]+ )?(?:approval|sign-?off|review)(?: from| by|\W*$|[,;:)])|\bnot (?:yet (?:approved|live|in effect|in force)|(?:approved|live) yet)|\ben attente d.(?:approbation| validation)|\bpas encore (?:approuv|validé|en vigueur)`,
    String.raw`^\W{0,4}(?:(?:status|statut) ?:|(?:draft|proposal|deprecated|obsolete|archived|outdated|brouillon|obsolète|projet)\s?(?:$|[^a-zà-ÿ\s]))|^\W{0,4}proposed\b`,
    String.raw`\bsupersede[sd]\b|\bannule et remplace|^(?:replaces|remplace)\b`,
    String.raw`^\W{0,4}${THIS_DOC}[^.]{0,60}\b(?:replaces?|overrides?|takes? precedence|remplacen?t?|préva(?:ut|lent)|deprecated|archived|obsol[eè]te|out of date|outdated|a draft|a proposal|no longer (?:appl|valid|in )|plus en vigueur)`,
  ].join("|"),
  "i",
);
const WHOLE_DOC =
  /\b(?:this|these|cette|ce|ces|présente?s?) (?:policy|doc|document|page|article|terms|sop|procedure|politique|conditions|procédure)\b/i;

/** Whether a sentence says when, or whether, the words around it hold. */
export function isStatusLine(sentence: string): boolean {
  return sentence.length <= 300 && STATUS.test(sentence);
}

export function isAboutWholeDoc(sentence: string): boolean {
  return WHOLE_DOC.test(sentence);
}
