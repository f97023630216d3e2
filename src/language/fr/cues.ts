import { anyOf, type Cues } from "../phrasebook.js";

const WE = "(?:je |j'|nous |on )";
const OBJECT = "(?:(?:vous|le|la|les|lui|leur|me|nous|en|y) |[lm]')*";
const SOFTLY = "(?:(?:bien|deja|aussi|egalement|tout de suite|immediatement|actuellement) )?";
const CHASE = anyOf`
  verifi[a-z]+, regard[a-z]+, (?:reviens|revenons|reviendr[a-z]+|revenir) vers, t(?:iens|enons|iendr[a-z]+|enir) (?:au courant|informe[a-z]*)
  transm[a-z]+, recontact[a-z]+, renseign[a-z]+, relanc[a-z]+, remont[a-z]+, signal[a-z]+, examin[a-z]+, enquet[a-z]+
  (?:fais|faisons|faire|ferai) (?:le point|suivre|remonter|un retour|part), reste[a-z]* (?:a votre|disponible), (?:prends|prenons) note
  ouvr(?:e|ons) un (?:dossier|ticket), (?:r?envoie|joins) (?:la|les|votre|vos) factures?
  (?:ecris|ecrirai|rappelle|rappellerai|previens|previendrai), (?:contacte|interroge)[a-z]*, (?:clotur|ferm)[a-z]+ (?:ce|le|la|cette|votre) (?:ticket|demande|conversation)
  (?<=en )occup[a-z]+, attend(?:s|ons) (?:la|le|leur|son|sa|votre|une?) (?:reponse|retour), (?:ajoute|joins) [a-z' ]{1,24} (?:a votre|au) dossier`;
const CHASED = anyOf`
  transmis, signale, remonte, relance, contacte, verifie, regarde, note, partage, interroge, retrouve, recu, joint
  pris note, fait (?:suivre|remonter), renvoye (?:la|les|votre|vos) factures?`;
/** What may happen to an order or a payment without anyone granting anything. */
const BEFELL =
  "(?:passe|expedie|livre|remis|refuse|recu|debite|preleve|facture|cree|prepare|depose|retire|retarde|utilise|enregistre|envoye|paye|regle|scanne|distribue)e?s?";
const DAY = "(?:lundi|mardi|mercredi|jeudi|vendredi|samedi|dimanche)";

export const cues: Cues = {
  conjunction:
    "mais|donc(?<=, donc)|car|parce qu[e']|cependant|toutefois|tandis qu[e']|alors qu[e']|sinon|en revanche|par contre",
  and: "et|ou|ni|puis|contre",
  verb: anyOf`
    je, j', nous, vous, il, ils, elle, elles, on, c', cela, ca, est, sont, sera, seront, etait, ont, a ete, peut, peuvent
    doit, doivent, faut, ne, n', [a-z]{3,}ez, [a-z]{3,}eront, coute, coutent, prend, dure, reste, passe`,
  leadIn: anyOf`
    si, s', une fois, quand, lorsqu[e'], des qu[e'], apres, avant, comme, puisqu[e'], pour, sur, avec, en, dans, a, au, aux
    depuis, pendant, passe, sans, concernant, meme`,
  filler: anyOf`
    et, mais, donc, car, aussi, alors, puis(?!-), d'abord, ensuite, enfin, en attendant, malheureusement, helas, par ailleurs
    sachez qu[e'], notez qu[e'], pour info(?:rmation)?, je vous confirme qu[e']`,
  negation:
    "pas(?! d(?:'inquietude|e (?:souci|panique|probleme)))|jamais|aucune?s?|rien|ni(?<!\\b(?:ni|pas) [^.]{0,80})|non(?![ -][a-z]+ables?)|n(?:e |')(?:[a-z']+ ){1,3}plus(?! (?:de|d'|tard|tot))",
  denial: "impossibles?|ineligibles?|indisponibles?|non[ -][a-z]+ables?|exclue?s?|interdite?s?",
  condition: "si|s'ils?|quand|lorsqu[e']|a condition|sous reserve|en cas d[e']|tant qu[e']",
  if: "si|s'ils?|a condition|sous reserve",
  limiting: anyOf`
    premiere?s?, derniere?s?, prochaine?s?, nouveaux?, nouvelles?, memes?, autres?, certaine?s, uniquement, seulement, avant, sans
    (?<!expire |expirent )apres, jusqu'a, sauf, hors, hormis, excepte`,
  period: "heures?|jours?|semaines?|mois|annees?",
  obliges: "doit|doivent|devez|faut|obligatoires?",
  usually: "generalement|en general|en principe|habituellement|souvent|parfois",
  padding: anyOf`
    je vous (?:confirme|rappelle) qu[e'], pour (?:rappel|info(?:rmation)?), rassurez-vous, bonne nouvelle, n'hesitez pas a
    pas d(?:'inquietude|e (?:souci|probleme)), selon nos conditions, dans ce cas`,
  remark: "si|s'ils?|comme|puisqu[e']|car",
  trailer: "si|s'ils?|a condition|sous reserve|sauf|excepte|hormis|hors|avec|dans|en cas|par|\\(",
  takesBack: "mais|toutefois|cependant|sauf|exceptions?|(?:cela|ceci|ce delai|cette regle) (?:ne|n'|exclut)",
  definite: "le|la|les|l'|votre|vos|ce|cet|cette|ces|mon|ma|mes",
  arrives: "arriv(?:e|ent|era|eront)|appara[a-z]+",
  destination: "(?:est|sont|sera|seront) [a-z]+ee?s? sur (?:le|la|votre)",
  off: "de moins",
  pointer: anyOf`
    (?:vous (?:pouvez|pourrez) )?(?:voir|consulte[rz]|lire|lisez|(?:re)?trouve(?:r|z|rez)), en savoir plus, details, informations?
    voici, ici, guides?, lien, page`,
  restriction: anyOf`
    si, s'ils?, quand, lorsqu[e'], une fois, sauf, uniquement, seulement, seule?s?, n(?:e |')(?:[a-z']+ ){1,4}qu[e'], hors, excepte
    a condition, sous reserve, en cas, tant qu[e'], apres, avant, sans, soit, certaine?s, generalement, en general
    en principe, sinon, pendant, doit, doivent, devez, mais`,
  even: "meme (?:si|en|pour)|car|parce qu[e']",
  except: "sauf|excepte|hormis|a l'exception d[eu']",
  otherwise: "sinon|dans le cas contraire",
  sweeping: anyOf`
    n'importe, meme, quel(?:le)?s? que, peu importe, toujours, garantie?s?, y compris, sans, illimitee?s?, a vie
    partout, (?:ou|voire) plus, en plus, cumul[a-z]*, uniquement, seulement, sauf, hors, deduction, tous nos, toutes nos`,
  hedge: anyOf`
    je (?:pense|crois|suppose|dirais), il me semble, probablement, peut-etre, sans doute, a priori, sauf erreur
    de memoire, pas (?:\S+ )?(?:sure?|certaine?)(?= ?(?:$|[.,;!]|d[e']|qu|a 100)), si je (?:ne me trompe|me souviens), a (?:verifier|confirmer)`,
  roughly: "environ|a peu pres|autour d[e']|pres d[e']|approximativement|~",
  vagueTiming: anyOf`
    (?:tres )?(?:bientot|prochainement|rapidement|vite), sous peu, des que possible, au plus vite, d'ici peu
    dans les (?:plus brefs|meilleurs) delais, (?:(?:dans|sous|d'ici|en) )?(?:quelques|plusieurs) (?:heures|jours|semaines|mois)
    dans les (?:prochains jours|jours a venir), la semaine prochaine, d'ici (?:${DAY}|la fin de la semaine)
    un (?:certain|peu de) temps, quelque temps`,
  every: "tous les|toutes les|chaque",
  beforehand: "avant|a l'avance|de preavis|auparavant",
  ago: "il y a|depuis|cela fait|ca fait",
  wait: "comptez|compter(?! d[eu'])|prend|prendre|prennent|procedons|recevrez|(?:sera|serez|seront|serai-je|est|sont|etes) (?:livr|rembours|expedi|trait|credit|effectu)[a-z]+|intervient|delai de livraison",
  window:
    "ai-je|disposez|disposent|vous avez|pouvez|devez|doi(?:ven)?t|peu(?:ven)?t etre|valables?|expire|pendant|garde|conserve[a-z]*|reste",

  greeting: anyOf`
    bonjour, bonsoir, salut, chere?, merci(?: beaucoup)?, desolee?, (?:bien |tres )?cordialement, bien a vous
    (?:bonne|belle|excellente) (?:journee|soiree), bienvenue, a bientot`,
  hello: "bonjour|bonsoir|salut|chere?",
  thanksFor: "(?:un grand |encore )?merci(?: beaucoup| encore)? (?:pour|d'avoir|de (?:votre|vos))",
  courtesy: anyOf`
    (?:un grand |mille |encore )?mercis?, ${WE}vous (?:en )?remerci[a-z]+
    (?:(?:je suis|j'en suis|nous (?:en )?sommes) )?(?:(?:vraiment|sincerement|tres) )?(?:desole|navre|ravi|content|heureu[xs])e?s?(?= (?:pour|de|du|des|que)\b| d'| qu'|\W*$)
    (?:toutes )?(?:mes|nos) (?:sinceres )?(?:excuses|condoleances), ${WE}vous (?:prie|prions|presente|presentons) (?:de (?:nous |m')excuser|[mn][eo]s excuses)
    veuillez (?:nous |m')excuser, ${WE}compren[a-z]+, ${WE}esper[a-z]+, ${WE}vous souhait[a-z]+, felicitations
    (?:passez une? )?(?:tres )?(?:bon|bonne|belle|excellente?) (?:journee|soiree|semaine|week-end|voyage|reception|continuation|fin de)
    (?:toute )?l'equipe sera ravie, profitez bien, n'hesitez pas(?= ?(?:$|[.!]|si\b|a (?:me |nous |m')?(?:re)?(?:contacter|ecrire|revenir|dire|repondre|solliciter)))
    (?:dites|tenez|faites)-(?:moi|nous), si vous avez (?:d'autres|des|la moindre) questions?`,
  feeling: anyOf`
    ^\W*(?:quel(?:le)?s? [a-z]+\W*$|(?:tres )?(?:bon|bonne|belle|joyeux|joyeuses?)s? [a-z]+(?: a vous)?\W*$|bravo|bien vu)
    desolee?s?, navree?s?, pardon, ravie?s?, dommage, frustrant, agacant, embetant, penible, rageant, deception, gentil
    fait (?:[a-z]+ )?(?:plaisir|chaud), (?:bonne|excellente) question, (?:bon|excellent) choix, (?:ma|notre) (?:faute|erreur), (?:ca|cela) arrive(?=\W*$| a tou), floue?
    (?:tres|plus) clair, bien (?:recu|note), tout est (?:rentre dans l'|en )ordre, tout fonctionne, faites-vous plaisir`,
  company: "nous|notre|nos|on|je (?:vous|vais|peux)|j'ai",
  past: `hier|avant-hier|il y a 0|ce matin|(?:semaine|annee) derniere|(?:mois|${DAY}) dernier|jusqu'ici`,
  passive: "ete|est|sont",
  followUp: anyOf`
    ${WE}(?:(?:vais|allons|va|viens de|venons de) )?${OBJECT}(?:${CHASE}), ${WE}${OBJECT}(?:ai|avons|a) ${SOFTLY}(?:${CHASED})
    (?:laissez|donnez|accordez)-moi, vous (?:tiens|tiendrai|recontacte), reviens vers vous
    (?:notre |l')equipe[a-z ]{0,16} (?:examine|regarde|enquete|verifie|analyse)`,
  chase: `${OBJECT}(?:${CHASE})`,
  determiner: "le|la|les|l'|une?|votre|vos|notre|des?|du|d'|pour|a|au|sur|avec",
  firstPerson: "je|j'|moi",
  request: anyOf`
    (?:envoyez|indiquez|donnez|communiquez|precisez|transmettez|confirmez)-(?:moi|nous)
    (?:merci de|veuillez) (?:bien vouloir )?(?:me |nous |m')(?:envoyer|indiquer|communiquer|preciser|confirmer|transmettre|donner)
    j'(?:ai|aurais) (?:juste )?besoin de (?:votre|verifier)`,
  question: anyOf`
    [a-z]+ez-vous, etes-vous, vous (?:pouvez|pourriez) (?:me |m'), puis-je (?:avoir|faire autre chose|vous (?:aider|demander)), (?:de |a |sur )?(?:la|le|les)?quel(?:le)?s?
    (?:depuis )?quand, ou, comment, combien, est-ce, s'agit-il, y a-t-il, (?:besoin d')?autre chose`,
  offer: "(?:souhait|voul|prefer|desir|aimer)i?ez-vous|que diriez|saviez-vous",
  details: anyOf`
    je (?:vois|constate|retrouve), je ne (?:vois|(?:re)?trouve), j'etais, (?:vous trouverez |veuillez trouver )?ci-joint
    votre (?:derniere?|precedente?) (?:facture|commande|paiement|prelevement) (?:est|s'eleve|date), votre (?:adresse(?: e-?mail)?|numero|nom) est (?:bien )?a jour
    votre (?:colis|commande|dossier) se trouve, il vous reste 0 sur, votre (?:panier|commande|facture) (?:est (?:a|de)|s'eleve a), (?:d'apres|selon) (?:le suivi|nos|votre)
    (?:votre|vos|le|la|les|l'|ce|cette|il|elle|ils|elles)\b[^,]{0,50}? (?:(?:a|ont) (?:bien )?(?:ete (?:bien )?(?:${BEFELL})|quitte|echoue|dure|pris)|etait|etaient|s'elevait|cont(?:ient|enait)|(?:est|sont) (?:bien |actuellement )?(?:partie?s?|arrivee?s?|passee?s?|en (?:cours|transit|route|preparation)))
    (?:votre|le|la|l') ?(?:numero|reference|adresse|solde|total|identifiant|statut)[a-z' ]{0,30} est
    ${WE}(?:ai|avons) ${SOFTLY}(?:mis a jour|modifie|corrige) (?:votre|vos) (?:adresse (?:e-?)?mail|e-?mail|numero de telephone|coordonnees)
    vous etes (?:actuellement )?(?:sur|inscrite?)`,
  theirDeed:
    "vous (?:l'|les )?avez (?:bien |deja )?(?:commande|paye|regle|passe|achete|utilise|souscrit|recu|consomme|annule|resilie|supprime|retourne|renvoye)",
  ahead: "demain|prochaine?s?|nouveau (?:colis|produit|article|envoi)|un autre",
  gift: anyOf`
    gratuit[a-z]*, offerte?s?, offr(?:e|ons|ir|irai) (?:un|une|le|la|les), vous offr[a-z]+, remises?(?! (?:en|au|a))
    reductions?, bons? d'achat, codes? promo, geste, dedommag[a-z]+, indemni[a-z]+, garanti[a-z]*, sans frais, a nos frais
    a notre charge, (?:est|sont) pour (?:nous|moi), exception[a-z]*, illimite[a-z]*, a vie, integral[a-z]*, accepte[es]*, validee?s?, approuve[es]*, accorde[es]*, eligibles?, droit a`,
  policy: anyOf`
    rembours[a-z]+, un avoir, credite[a-z]*, frais, couvert[a-z]*, pris(?:es?)? en charge, annul[a-z]+, resili[a-z]+
    (?<!votre |ce |un )retours?, retourn[a-z]+, renvo(?:i|yer), echang[a-z]+, remplac[a-z]+, prolong[a-z]+, restaur[a-z]+
    supprim[a-z]+, effac[a-z]+, autorise[a-z]*, politique, limite[a-z]*, taxes?, tva, inclus[a-z]*, compris(?:es?)?, expir[a-z]+
    valables?, penalites?, caution, assurance, obligatoires?, retract[a-z]+, surclass[a-z]+, (?<!que )possibles?`,
  promise: anyOf`
    (?!trouverez)[a-z]{2,}(?:rez|ront|rons)(?!-), [a-z]+era, aura, (?:pouvez|pouvons|peut|peuvent|peux|pourra)(?!-), devez, doit, doivent, devrait
    autorisee?s? a, libres? d[e'], le droit d[e'], faut, suffit, allez, va, vont, toujours, jamais, a tout moment, pas besoin, inutile, automatiquement, beneficiez, disposez
    nous (?:proposons|acceptons|ne), annoncer`,
  done: `${WE}${OBJECT}(?:ai|avons|viens de) ${SOFTLY}[a-z]+|(?:a|ont) ete [a-z]+`,
  their: "vos|les|ces|des|(?:votre|la|le) (?:commande|achat|panier|remboursement|somme|facture) de",
  tally:
    "vous reste|restante?s?|encore|total|en tout(?! cas)|(?:sur|pour|de) (?:votre|cette) (?:commande|facture|reservation)",
  payment: "ser(?:a|ont)|vous|vont|ont|sont",

  ownQuestion: anyOf`
    ou (?:en )?est (?:ma|mon), avez-vous (?:bien )?recu, pourquoi (?:ai-je|ma|mon), quel(?:le)? etait, [a-z' ]{0,40}a-t-(?:il|elle) (?:bien )?ete
    combien [a-z' ]{0,30}(?:reste|ai-je (?:paye|depense|utilise))`,
  ruleQuestion: anyOf`
    puis-je, (?:peut|doit)-on, (?:pouvons|devons)-nous, dois-je, faut-il, (?:est-ce que )?(?:je peux|je dois|on peut), est-(?:il|ce) possible
    c'est possible, ai-je (?:le )?droit, vais-je, serai-je, que se passe, y a-t-il, (?:acceptez|proposez|faites|livrez|offrez)-vous`,
  asking: "combien(?: de (?:temps|jours|semaines|mois))?|quand|quel(?:le)?s?(?: heure)?|puis-je",

  example: "exemples?|ex\\.|supposons|imaginons",
  staffOrder:
    "ne (?:pas|jamais) (?:promettre|dire|annoncer|communiquer)|ne (?:promettez|dites|communiquez)|escalade[rz]",
  discretion: "discretion|cas par cas|a titre (?:exceptionnel|commercial)",
  mayChoose: "nous (?:pouvons|pourrons)|pourra(?:it|ient)|se reserve|nous reservons|susceptibles?",
  proposed: anyOf`
    proposition, en attente d(?:'approbation|e validation), pas encore (?:approuve|valide|en vigueur)e?s?
    nous (?:envisageons|prevoyons), ^\W*(?:statut ?: )?(?:brouillon|projet)(?= ?(?:$|[^a-z ]))`,
  deprecated: anyOf`
    obsolete, plus en vigueur, ne s'applique(?:nt)? plus, (?:document|politique|procedure|version) (?:est |a ete )?remplacee? par
    ^auparavant, anciennement, ^\W*(?:statut ?: )?archivee?(?= ?(?:$|[^a-z ]))`,
  effective: "en vigueur|prend effet|date d'effet|applicables?|^a (?:compter|partir) du",
  supersedes: "remplacen?t?|prevaut sur|prevalent sur",
  by: "par",
  countedFrom: "a (?:compter|partir) d[eu']|apres|suivant",
  eventEnd: "pour|si|et|ou|mais|avec|sauf|dans|sous|en",
  receipt: "reception|recu",

  scopeOpener: "(?:uniquement )?(?:pour|en|avec|sur)",
  offered: "disponibles?|proposee?s?|appliquen?t?",
  only: "uniquement|seulement|exclusivement",
  place: "(?:pour|en|au|aux|vers|avec|sur|hors|par|via|dans|chez|a)(?: la| le| les| l')?",
  axis: "formules?|forfaits?|offres?|abonnements?|regions?|pays|destinations?|zones?|modes?|moyens?|types?|billets?",
  yes: "oui|vrai|bien sur|absolument|tout a fait",
  no: "non|faux",
};
