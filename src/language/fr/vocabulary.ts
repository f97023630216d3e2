import type { Vocabulary } from "../vocabulary.js";
import { wordSet } from "../words.js";

export const vocabulary: Vocabulary = {
  stemmer: "french",
  stopWords: wordSet(`
    a afin ai ainsi alors apres au aucun aucune aupres aura aurez auront aussi autre autres aux avais avait
    avant avec avez avoir avons ayant c ca car ce ceci cela celle celles celui ces cet cette ceux chaque chez
    combien comme comment d dans de depuis des doit doivent devez donc dont du elle elles en entre es est et
    etaient etait etant ete etes etre eu il ils j je jusqu jusque l la le les leur leurs lors lorsqu lorsque
    lui m ma mais me meme mes moi mon n ne ni nos notre nous on ont ou par pas pendant peut peuvent peux
    plus pour pourra pourrez pouvez pouvons puis qu quand que quel quelle quelles quels qui quoi s sa sans se
    sera serez seront ses si soit sommes son sont sous suis sur t ta te tes toi ton tous tout toute toutes
    tres tu un une vers vos votre vous y`),
  telltales: wordSet(`
    bonjour bonsoir salut merci oui non desole desolee cordialement bien bonne journee jour jours semaine
    semaines mois ans heure heures gratuit gratuite livraison remboursement delai frais`),
  abbreviations: wordSet("m mme mmes mlle dr ste cf p.ex c.-a-d av bd"),
  ending: [/(?<=.{4})(?<!i|er|ir|ais|iss|cart|coup|pantal|échantill|bout)e?ons$/, "er"],
  families: [
    "livrer livraison livrons livrable",
    "payer paiement paie payable payons",
    "rembourser remboursable remboursons",
    "expédier expédition expédions",
    "envoyer envoi envoie enverrons envoyons",
    "renvoyer renvoi renvoie",
    "retour retourner retournons",
    "recevoir reçu reçue reçus reçues reçoit recevrez recevez réception",
    "acheter achat achète",
    "répondre réponse répond répondons",
    "résilier résiliation",
    "modifier modification modifiable",
    "supprimer suppression supprimons",
    "inscrire inscription inscrit",
    "retirer retrait",
    "garantir garantie",
    "offrir offert offerte offerts offertes offrons",
    "ouvrir ouvert ouverte ouverts ouvertes ouverture",
    "perdre perdu perdue perte",
    "valable valide validité",
    "accepter acceptons",
    "conserver conservons",
    "facturer facturons",
  ],
};
