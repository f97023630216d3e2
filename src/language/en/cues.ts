import { anyOf, type Cues } from "../phrasebook.js";

const WE = "(?:i|we)";
const WILL = "(?:'ll| will| am going to|'m going to|'re going to)";
const SOFTLY = "(?:(?:just|now|also|already|still|currently|personally|definitely|quickly) )?";
const CHASE = anyOf`
  (?:double[- ])?check, look (?:into|at), (?:take|have) a (?:closer )?look, investigate, dig in(?:to)?
  find out, ask, confirm (?:this|that|with), get back, come back to you, be (?:right )?back, be in touch
  keep (?:you|an eye), update (?:you|the|this), let you know, follow up, circle back, chase, write (?:again|back)
  (?:e-?mail|message|call|ping) you(?! (?:an?|the|your)\b), reach out, (?:pass|forward|flag|escalate|share)
  take it from (?:t?here), (?:bring|loop) in, hand (?:this|you|it) (?:over|to), mark (?:this|the|it), close (?:this|the) (?:ticket|thread|conversation), leave (?:this|the), be here`;
const CHASING =
  "looking|checking|investigating|digging|passing|forwarding|escalating|chasing|working on|waiting (?:for|on|to hear)|on it";
const CHASED = anyOf`
  passed, forwarded, flagged, escalated, shared, asked, raised (?:this|it), reported, logged, noted, checked
  looked, reached out, contacted, re-?sent, attached, nudged, chased, found, received
  (?:had|taken|took) a (?:quick |closer )?look, (?:added|attached) [a-z ]{1,24} to (?:your|the|this) (?:ticket|case|file|notes)
  (?:opened|raised|filed) a (?:ticket|case|bug)`;
/** What may happen to an order or a payment without anyone granting anything. */
const BEFELL =
  "(?:plac|shipp|dispatch|deliver|declin|receiv|charg|bill|creat|open|pack|scann|collect|delay|us|process|sign|attempt|updat|caus|damag)ed";
const DAY = "(?:mon|tues|wednes|thurs|fri|satur|sun)day";

export const cues: Cues = {
  conjunction:
    "but|(?<!-)so(?! (?:you know|much|sorry|glad|far|long|many|happy))|because|however|whereas|although|otherwise|plus",
  and: "and|n?or|then|vs",
  verb: anyOf`
    i, we, you, they, it, he, she, there, is, are, was, were, has, have, had, will, would, can, cannot, could
    should, must, may, does, do, did, [a-z]+n't, [a-z]+'(?:ll|re|ve|d), (?:that|here|what)'s, gets?, takes?
    costs?, comes?, goes, includes?, please, let`,
  leadIn: anyOf`
    if, once, when, whenever, after, before, since, as, because, while, unless, for, on, with, in, at, from
    during, to, by, under, upon, within, even`,
  filler: anyOf`
    just so you know, and, but, so, because, also, then, just, plus, well, oh, ok(?:ay)?, first, now, meanwhile, in the meantime, actually
    unfortunately, sadly, i'm afraid(?: that)?, please note(?: that)?, note that`,
  negation: "not|no|never|cannot|[a-z]+n't|nothing|none|neither",
  denial:
    "unable|ineligible|impossible|unavailable|unsupported|non-?(?=[a-z]+able)[a-z]+|exclu(?:ded|des|sive of)|prohibited|forbidden",
  condition: "if|when|once|provided|as long as|unless|in case",
  if: "if|provided|as long as|unless",
  limiting: anyOf`
    first, last, next, new, full, whole, same, other, some, both, either, only(?!  ), before, until, without, during, instead
    unless, except, excluding, apart from, (?<!(?:expires?|expired|lapses?) )after, over, under, above, below`,
  period: "(?<!business |working |a )(?:hour|day|week|month|year)s?",
  obliges: "must|should|(?:have|has|needs?) to|required?",
  usually: "generally|usually|typically|normally|often|sometimes",
  padding: anyOf`
    (?:i can|i'd like to|just to|to) (?:confirm|clarify), (?:happy|glad|pleased) to (?:say|confirm|report|tell you), as a reminder
    rest assured, (?:keep|bear) in mind, remember, welcome to, feel free to, (?:the )?(?:good|great) news(?: is)?, don't worry
    no (?:problem|worries|rush), (?:according to|under|per) our (?:[a-z]+ )?(?:policy|terms), in that case, go ahead and, to us`,
  remark:
    "if|as(?! long)|since|because|in case|should you|so|for an? (?=(?:full )?(?:refund|exchange|replacement))",
  trailer:
    "if|when|unless|provided|as long as|except|excluding|other than|apart from|for|with|in|using|by|\\(",
  takesBack: anyOf`
    however, but, except, exceptions?, unless, (?:this|that|it) (?:does not|doesn't|only|excludes|is not|isn't|applies only)`,
  definite: "the|your|this|that|these|those|my",
  arrives: "arrives?|reach(?:es)?(?! out)|lands?|appears?|shows? up",
  destination:
    "(?:reach(?:es)?|(?:arrives?|lands?|appears?|(?:is|are|be) [a-z]+ed) (?:(?:in|on)?to|in|on|with)) (?:the|your|their)",
  off: "off",
  pointer: anyOf`
    (?:you(?: can|'ll| will| may) )?(?:see|read|find|learn|visit|check(?: out)?|(?:have|take) a look), more (?:here|at|on|about|in)
    details, info(?:rmation)?, here(?:'s| is| are)?, guides?, articles?, docs, documentation, instructions, steps, link, page`,
  restriction: anyOf`
    if, when, once, unless, only, except, provided, as long as, until, after, before, without, either, some
    certain, generally, usually, typically, normally, otherwise, because, while, during, must, but, instead, than`,
  even: "even|because",
  except: "except|excluding|other than|apart from",
  otherwise: "otherwise",
  sweeping: anyOf`
    any(?:thing|where|one)?, every(?:thing|where|one), even, regardless, no matter, whatever, always, guaranteed?
    including, or (?:more|longer), on top, in addition, combined?, without, unlimited, forever, for life, only, except, instead, minus, less, worldwide`,
  hedge: anyOf`
    i (?:think|believe|guess|suppose|reckon), probably, maybe, perhaps, possibly, might, likely, pretty sure
    not (?:\S+ )?(?:sure|certain), iirc, afaik, if i (?:remember|recall), as far as i, could be, don't quote me
    from memory, something like`,
  roughly: "about|around|roughly|approximately|approx\\.?|nearly|almost|~",
  vagueTiming: anyOf`
    (?:very |really |pretty )?(?<!as )soon, shortly, as soon as possible, asap, in due course, in no time
    (?:(?:with)?in |for )?(?:a few|several|the next few|the coming) (?:business |working )?(?:hours|days|weeks|months)
    (?:in |for )?a (?:little |short )?while, before (?:too )?long, eventually, (?:early |late )?next (?:week|month)
    (?:by|before) (?:${DAY}|the (?:end of the )?week(?:end)?), after the weekend, some time`,
  every: "every|each",
  beforehand: "before(?:hand)?|prior|in advance|ahead|'?s?'? ?notice",
  ago: "ago|old",
  wait: "(?:delivery|shipping|processing|response|lead) times?|(?<!to )takes?|to take|allow|arrives?|reach(?:es)?(?! out)|lands?|processed|expect|appears?|shows? up|reflected|(?:will|should|'ll) (?:be|get|see|receive|land)(?! (?:kept|held|retained|stored|available|valid|able))|(?:is|are) (?!(?:retain|stor|allow|accept|limit|cover|capp|requir|permitt)ed)[a-z]+ed",
  window:
    "(?:you|[a-z]+s) (?:have|can|may|must)|(?:i|we) have to|you'(?:ve (?:still )?got|ll have|ll be able)|you still have|(?:can|must|may) be|window|deadline|valid|expires?|kept|keeps?|held|retained",

  greeting: anyOf`
    hi, hello, hey, dear, good (?:morning|afternoon|evening), thanks, thank you, sorry, cheers, best
    (?:kind |best |warm )?regards, sincerely, welcome`,
  hello: "hi|hello|hey|dear|good (?:morning|afternoon|evening)",
  thanksFor: "(?:many |big )?thank(?:s| you)(?: [a-z]+){0,3},? for",
  courtesy: anyOf`
    (?:aw+ |many |big )?thank(?:s| you)
    (?:${WE}(?:'m|'re| am| are) )?(?:(?:so|really|very|truly|terribly) )*(?:sorry|glad|delighted|pleased|thrilled)(?= (?:about|for|to hear|to see|to know|it|that|you|this|we could)\b|\W*$)
    (?:${WE} |my |our )?(?:sincere(?:ly)? |do )?(?:apolog[a-z]+|condolences), ${WE} (?:really |do )?appreciate
    ${WE} (?:completely |totally |do |can )?(?:understand|imagine), i know (?:how|this|that|it's not)
    (?:i |we )?hope, have an? (?:[a-z]+ ){1,2}(?:day|week|weekend|evening|trip|one|holiday|afternoon), enjoy
    (?:they|s?he|the team)(?:'ll| will) be (?:so )?(?:thrilled|delighted|chuffed|pleased), i wish, congrat[a-z]+, (?:${WE}(?:'m|'re) )?(?:always )?(?:happy|here) to help
    (?:please )?(?:let (?:me|us) know|shout|(?:feel free|don't hesitate) to (?:ask|reach out|reply|get in touch|contact us|write))
    (?:reply|write|shout) if anything, if (?:you (?:have|need)|there's|there is) any(?:thing else| (?:other |more |further )?questions)`,
  feeling: anyOf`
    ^\W*(?:what an?|how [a-z]+\W*$|sounds|happy(?! to)|(?:good|best of) luck|safe (?:travels|trip)|have fun|well (?:done|spotted))
    sorry, apologies, glad, lovely, exciting, frustrating, annoying, stressful, disappointing, worrying, confusing, upsetting
    a (?:real )?(?:shame|pity|pain|relief|nuisance|pleasure), awful, kind of you, made my day, good (?:question|catch|call|choice)
    great (?:question|choice|to hear), (?:my|our) (?:mistake|fault|bad), (?:it|that) happens, easy (?:mistake|to miss), blurry
    (?:that|this|it) (?:really )?helps, i hear you, heads[- ]up, fingers crossed, (?:stable|healthy|running fine) (?:since|again|now)`,
  company: "we|our|i(?:'ll| will| can|'ve| have)|you(?: have|'ve got| get)(?! (?:plenty|a few|a choice))",
  past: `yesterday|ago|earlier|this morning|last (?:night|week|month|year|${DAY})|so far`,
  passive: "(?:was|were|been|be|is|are|got) (?:[a-z]+ly )?(?:[a-z]+ed|given|made|taken|sent|paid|put)",
  followUp: anyOf`
    (?:${WE}${WILL}|(?:who |they |s?he |(?:the|our) (?:[a-z]+ )?team )?will|(?:they|s?he)'ll|let me|${WE} can(?= (?:take|have|look|check|investigate|find|dig))|(?:give me|allow me) [a-z\d ]{1,20} to) ${SOFTLY}(?:${CHASE})
    (?:${WE}(?:'m|'re| am| are) )?${SOFTLY}(?:${CHASING}), ${WE}(?:'ve| have)? ${SOFTLY}(?:${CHASED})
    (?:our|the) [a-z ]{0,20}(?:team|engineers) (?:is|are) ${SOFTLY}(?:${CHASING}), bear with (?:me|us)
    keep you (?:posted|updated), (?:get|come) back to you, let you know`,
  chase: `(?:will )?(?:${CHASE})`,
  determiner: "the|an?|your|our|my|any|one|its|their|both|for|to|on|at|from|with|in",
  firstPerson: "i|me",
  request: anyOf`
    (?:please |kindly )?(?:send|tell|give|show) (?:me|us), (?:please |kindly )(?:confirm|share|attach|provide|reply|paste|check|try)
    (?:i )?(?:just )?(?:need|want) to (?:confirm|check|make sure|be sure)`,
  question: anyOf`
    (?:could|can|would|will|do|did|have|are|were) you, (?:could|can|may) i (?:have|get|ask), what, which, where
    when, who, how, is (?:it|this|that|there|the), does, was, has, any(?:thing)? (?:else|luck|other)`,
  offer:
    "would you (?:like|prefer|rather)|(?:do you )?want|shall|how about|what about|did you know|are you aware",
  details: anyOf`
    i (?:can )?see, i (?:can't|cannot|couldn't|don't) (?:find|see|locate), i was, (?:the |your )?(?:invoice|receipt|statement)(?: #?\d+)? is attached, i(?:'ve| have)? (?:found|located|pulled up) (?:your|the|order|invoice|booking), (?:it )?looks like, our (?:records|logs) show
    (?:your|the|that|this|these|those|both|all|order|invoice|it|they|everything)\b[^,]{0,50}? (?:(?:was|were)(?! (?:[a-z]+ly |just |already |also )?(?!${BEFELL})[a-z]+ed\b)|wasn't|weren't|didn't|came to|shows?|showed|took|arrived|shipped|left|ended|started|failed|finished|went|lasted)
    (?:your|the|order|invoice|it|everything)\b[^,]{0,40}?(?: has| have|'s)(?:n't| not| already)? (?:been )?(?:shipped|arrived|left|dispatched|delivered|received|paid|processed|running|working|fine)
    (?:your )?(?:order|invoice|booking) #?[a-z]{0,3}-?\d+ (?:has|contains|shows|is (?:for|in transit|still))
    your (?:last|latest|current|most recent|[a-z]+ber|[a-z]+uary|march|april|june|july|august) (?:invoice|bill|order|payment) is
    your (?:order|parcel|package|item|case|request) is (?:currently|still|now (?:with|at|in)|with|at|in transit)
    (?:your|the) [a-z ]{0,24}(?:number|id|reference|address|balance|status|total|email|name)(?: on file)? is
    ${WE}(?:'ve| have) ${SOFTLY}(?:updated|changed|corrected) (?:your|the) (?:e-?mail|phone|contact|billing contact|name)
    you(?:'ve| have)(?: got| still)? 0 [a-z ]{0,16}(?:left|remaining) (?:on|in) your, your (?:cart|basket|order|bill|invoice) (?:is at|comes to|totals)
    you were (?:on|using), you(?:'re| are) (?:currently )?(?:on|using)`,
  theirDeed: "you (?:last |first |already )?(?:[a-z]{3,}ed|paid|bought|sent|spent)",
  ahead: "tomorrow|tonight|next|a new|another|replacement|on (?:its|the) way",
  gift: anyOf`
    (?<!feel )free, complimentary, discounts?, vouchers?, coupons?, promo, waiv[a-z]+, on (?:us|the house), goodwill
    bonus, compensat[a-z]+, guarantee[a-z]*, no (?:extra )?(?:charge|cost|fee)s?, exceptions?, unlimited, lifetime
    full refund, at our expense, agreed, promised, approved, accepted, granted, authori[sz]ed, lifted, dropped, forgiven, honou?red, entitled, eligible, qualif[a-z]+`,
  policy: anyOf`
    refund[a-z]*, reimburs[a-z]*, money back, (?:send|sent|sending|give|gave|put)(?: \S+){0,6} back, credit(?:s|ed)?(?! card), fees?, charges?, warrant[a-z]+, cover(?:s|ed|age)?
    cancel[a-z]*, return[a-z]*, exchang[a-z]+, replac[a-z]+, swap[a-z]*, (?:up|down)grad[a-z]+, extend[a-z]*, extension
    restor[a-z]+, recover[a-z]*, revers[a-z]+, delet[a-z]+, erased?, allowed, polic(?:y|ies), limit(?:s|ed)?, tax(?:es)?, vat
    includ[a-z]+, expir[a-z]+, valid, renews?, penalt[a-z]+, deposit, insur[a-z]+, required?, unlock[a-z]*, rebook[a-z]*`,
  promise: anyOf`
    will, won't, [a-z]+'ll, you'd, can(?:not|'t)?(?!'t)(?! (?:see|find|locate|help|imagine|you))(?<!\bi can), i can(?!'t|not)(?! (?:see|help|imagine|do for))
    (?:is|are|'re) (?:(?:very|more than|also) )?welcome to, (?<!feel )free to, (?:allowed|permitted) to
    to (?:say|announce|report), should, must, may, able to, always, never, any ?time, no need, (?:have|has|need) to(?! (?:confirm|check|make sure|be sure|wait))
    you (?:get|keep|receive), we (?:offer|give|accept|allow|provide|don't|do not), automatically, is (?:fine|ok|enough)`,
  done: `${WE}(?:'ve| have) (?:gone ahead and )?${SOFTLY}[a-z-]+(?:ed|nt|de)|(?:has|have|'s) been [a-z]+ed`,
  their: "your|the|that",
  tally:
    "left|remaining|another|more|in all|total|altogether|(?:on|for) (?:your|this|that) (?:order|invoice|booking|bill)",
  payment: "will|would|should|is|was|has|back|refund|order|purchase|total|you|from",

  ownQuestion: anyOf`
    did, was, were, has, have you, what (?:was|were|did), why (?:was|did|is my|has), where(?: is|'s) my
    how (?:many|much) [a-z ]{0,40}(?:(?:do|did|have) (?:i|we) (?:have|use|used|spend|spent|owe)|is left|left)
    when (?:did|was), how (?:much|many|long) (?:was|were|did)`,
  ruleQuestion: anyOf`
    (?:can|could|may|must|should) (?:i|we), (?:am i|are we) (?:allowed|able|eligible|entitled|covered)
    is it possible, (?:do|will|would) (?:i|we) (?:have to|need|get|pay|lose|be), what happens, is there an?
    (?:do|will) you(?! (?:know|see|mind)), any (?:chance|way)`,
  asking:
    "how (?:long|soon|fast|quickly|much|many(?: (?:business |working )?(?:hours|days|weeks|months))?)|when|what time|last\\W*$",

  example: "examples?|for instance|e\\.g|suppose|imagine|let's say",
  staffOrder: "(?:do not|don't|never) (?:promise|tell|say|quote|share|mention)|escalate|raise a",
  discretion: "discretion|case[- ]by[- ]case|not guaranteed",
  mayChoose: "(?<!you )may(?! not)|might",
  proposed: anyOf`
    propos(?:ed|al), (?:pending|awaiting) (?:[a-z]+ )?(?:approval|sign-?off), not (?:yet (?:approved|live|in effect|in force))
    not (?:approved|live) yet, (?:we're|we are) (?:planning|considering), we plan to, ^\W*(?:status: )?draft(?= ?(?:$|[^a-z ]))`,
  deprecated: anyOf`
    deprecated, obsolete, outdated, out of date, no longer (?:appl[a-z]+|valid|in (?:use|force|effect)), superseded by
    (?:we|it|this) used to, previously, formerly, ^\W*(?:status: )?archived(?= ?(?:$|[^a-z ]))`,
  effective:
    "effective|takes? effect|in(?:to)? (?:effect|force)|(?:valid|applies) from|^(?:starting|from|as of)",
  supersedes: "supersedes?|replaces|overrides|takes? precedence over",
  by: "by",
  countedFrom: "of|from|after|following",
  eventEnd: "to|for|if|in|with|within|and|or|but|so|as|unless|provided|except|by|using|even",
  receipt: "receiv[a-z]+|receipt|getting|(?:get|got) (?:it|them|the|your)",

  scopeOpener: "(?:only )?(?:for|on|in|with)",
  only: "only",
  offered: "available|offered|appl(?:y|ies)",
  place: "(?:for|on|in|to|with|from|within|outside|via|by)(?: the)?",
  axis: "plans?|tiers?|regions?|countr(?:y|ies)|destinations?|zones?|methods?|types?|fares?|memberships?|schedules?|editions?",
  yes: "yes|yep|yeah|true|sure|absolutely|of course|certainly",
  no: "no|nope|false",
};
