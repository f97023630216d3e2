import type { Phrasebook } from "../phrasebook.js";
import { wordSet } from "../words.js";
import { cues } from "./cues.js";

export const phrasebook: Phrasebook = {
  cues,
  asks: [
    ["quelle heure|horaires?", "time"],
    [
      "combien d(?:e temps|e jours|e semaines|e mois|'heures)|quand|quel[a-z' ]{0,20}(?:delais?|duree)",
      "duration",
    ],
    ["quel (?:pourcentage|taux)", "percent"],
    ["quel[a-z' ]{0,12}(?:poids|taille max[a-z]*)", "size"],
    ["combien d[e']", "count"],
    ["combien|quel[a-z' ]{0,16}(?:prix|tarifs?|frais|cout|montant)", "money"],
    [
      "quel(?:le)? (?:est (?:le|l'|votre) ?)?(?:adresse (?:e-?)?mail|numero)|(?:ou|a qui) (?:dois-je |puis-je )?(?:ecrire|signaler)",
      "contact",
    ],
    ["quel[a-z' -]{0,40}(?:plafond|limite|maximum|minimum|seuil)", "amount"],
  ],
  phrases: [
    ["chang(?:er|ez|e|ement) d'avis", "rétractation"],
    // Nouns that are spelled like a far commoner word.
    ["(?<=(?:un|votre|cet|mon|les|vos) |l')avoirs?", "crédit"],
    ["(?<=(?:un|votre|ce|le|mon|les|vos) )bons?(?= (?:d[e']|est|sont|sera|expire)| ?[.,])", "coupon"],
    ["(?<=(?:la|une|votre|ma|les|des|vos) )factures?", "justificatif"],
    ["frais de port|frais d'envoi", "frais livraison"],
    ["(?:recuperer|revoir|rendre) (?:mon|votre) argent", "remboursement"],
    ["service (?:clients?|clientele|apres-vente)", "assistance"],
    ["(?:pris(?:es?)?|prenons|prend) en charge", "couvert"],
    [
      "a (?:compter|partir) d[eu']|bonne nouvelle|bien sur|tout a fait|pas de souci|s'il vous plait|en mesure",
      "",
    ],
  ],
  synonyms: [
    "rembourser recréditer recrédité",
    "argent montant somme fonds",
    "prix coût coûte coûtent tarif frais facturé payant",
    "livrer expédier arriver acheminement",
    "retour renvoyer rendre reprendre repris",
    "conserver garder stocker conservation archiver",
    "prolonger prolongation extension allonger",
    "apparaître apparaît apparaissent visible",
    "transporteur livreur",
    "supprimer effacer",
    "annuler résilier",
    "fermer fermeture clôturer",
    "restaurer récupérer réactiver",
    "modifier changer changement",
    "article produit marchandise",
    "colis paquet",
    "limite plafond maximum maximal",
    "minimum minimal",
    "valable expirer expiration",
    "préavis prévenir notifier avertir",
    "inactif inactivité",
    "endommagé abîmé cassé défectueux",
    "données contenu",
    "inclus inclure compris comprend exclu exclus",
    "éligible inéligible",
    "disponible indisponible",
    "international étranger",
    "réserver réservation",
    "bagage valise",
    "téléphone appeler appel joindre joignable",
    "payer régler règlement",
    "assistance support sav",
    "rétractation rétracter",
    "bancaire cb",
    "cumuler cumulable",
    "utiliser utilisable",
    "déplacer décaler reporter",
  ],
  endings: [
    [/(?<=[ei]r)ons$/, "a"],
    [/(?<=.{3}[^m])ent$/, "e"],
    [/(?<=[ai]b)ilités?$/, "le"],
  ],
  lightWords: `
    prendre prend prennent faire fait faites faut aller va vont allez mettre voir dire savoir vouloir souhaitez
    disposer disposez bénéficier compter comptez effectuer intervient lieu chose aussi également encore déjà
    actuellement généralement général habituellement normalement toujours jamais vraiment simplement bien merci
    désolé bonjour bonsoir oui non malheureusement possible impossible client utilisateur personne rien temps
    délai durée jour semaine mois an année heure minute fois environ pense crois premier dernier prochain suivant
    via soit cas proposer politique bon bonne nouveau nouvelle total exactement date suffit sinon sachez ni
    serai vais dois élève
    devient tant souci parvenir venir venons partie suite accepter`,
  smallTalk: wordSet(`
    a ah aide aider alors attente au aucun aucune avec beaucoup belle bien bientot bon bonjour bonne bonsoir c'est
    ca ce cela cher chere client clients compris confiance cordialement d'accord de desole desolee disposition
    effectivement en encore entendu equipe et excellente fait genial helas inquietez je journee l'equipe la le
    madame malheureusement merci message mince monsieur ne non note notre nous nouvelle oh ok oui panique parfait
    pas patience plaisir pour prie probleme question quelle rassurez-vous recapitulatif retour rien salut
    salutations service sinceres soiree souci soucis super sur tout toute tres un une vite voici voila votre vous
    vraiment absolument`),
  variants: [
    "standard express prioritaire instantané économique",
    "métropolitaine international outre",
    "mensuel annuel hebdomadaire quotidien",
    "domicile relais magasin",
  ],
  typeOf: (noun) => `type de ${noun}`,
  narrowing:
    "express instantané international numérique premium étudiant volumineux encombrant cadeau essai partenaire marketplace",
  unusual: "soldé personnalisé reconditionné périssable endommagé",
  price: "prix",
  have: "inclus ajouter",
  discount: "réduction",
  delivery: "livraison",
  general: "article argent",
  arrival: "arriver apparaître",
  axes: "formule forfait région pays destination zone mode type",
  rates: { day: "quotidien", week: "hebdomadaire", month: "mensuel", year: "annuel" },
  contrasts: [["expedi[a-z]+", "arriv[a-z]+|livr[a-z]+"]],
  not: "pas",
  affirm: [
    [/\bn['’](est|a|ont|accept\p{L}+) pas (?!d[e'’])/iu, "$1 "],
    [/\bne (sont|sera|seront|peut|peuvent|pouvez|pouvons) pas (?!d[e'’])/i, "$1 "],
    [/\bnon[ -](?=\p{L}+ables?\b)/iu, ""],
  ],
  negate: [
    [/(?<=^| )est (?!une? |des )/i, "n'est pas "],
    [/\b(sont|sera|seront|peut|peuvent|pouvez|pouvons) (?!une? |des )/i, "ne $1 pas "],
  ],
};
