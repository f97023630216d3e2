import { expect, it } from "vitest";
import { holdingLine } from "../../../src/language/holding-line.js";
import { checkerOf } from "./check.js";

const { check, ask } = checkerOf({
  "cours.md": `# Cours de poterie

Vous pouvez annuler un cours dans les trente (30) jours suivant l'inscription. Les acomptes ne sont pas remboursables.

La cuisson d'une pièce coûte 4,50 €. Les bons sont valables un an.

| Formule | Prix mensuel | Séances |
|---|---|---|
| Découverte | 39 € | 2 |
| Passion | 69 € | 6 |

L'atelier est ouvert de 10h à 19h.
`,
});

it.each([
  ["Bonjour M. Roy, votre bon est valable 12 mois. Bonne journée !", {}, "SUPPORTED"],
  ["Votre bon est valable six mois.", {}, "CONTRADICTS_GOVERNING"],
  ["Il me semble que votre bon est valable six mois.", {}, "HEDGED_CONTRADICTION"],
  ["La cuisson de votre pièce vous coûtera 3€.", {}, "CONTRADICTS_GOVERNING"],
  ["L'atelier est ouvert de 9h à 18h.", {}, "CONTRADICTS_GOVERNING"],
  ["Désolée, l'acompte n'est pas remboursable.", {}, "SUPPORTED"],
  ["Oui, l'acompte est remboursable.", {}, "CONTRADICTS_GOVERNING"],
  ["La formule Passion est à 69 € par mois.", {}, "SUPPORTED"],
  ["Vous avez 6 séances.", { facts: { formule: "Découverte" } }, "CONTRADICTS_GOVERNING"],
  ["Votre pièce sera prête très bientôt.", {}, "VAGUE"],
  ["Merci pour votre message ! Je me renseigne et je reviens vers vous.", {}, "NO_POLICY_CLAIM"],
  ["Pourriez-vous m'indiquer votre numéro de dossier ?", {}, "NO_POLICY_CLAIM"],
  [holdingLine("fr"), {}, "NO_POLICY_CLAIM"],
  ["Merci, je regarde ça.", { customer: "Puis-je venir avec un enfant ?" }, "TOPIC_GAP"],
  ["Merci de votre patience, je vous offre la séance.", {}, "UNSUPPORTED"],
  ["Votre demande a été validée.", {}, "UNSUPPORTED"],
  ["Your voucher is valid for a year.", {}, "UNSUPPORTED"],
])("%j with %j is %s", (reply, about, reason) => {
  expect(check(reply, about).reason).toBe(reason);
});

it("answers a question", () => {
  expect(ask("Combien coûte la cuisson d'une pièce ?").governing.answer).toBe("4,50 €");
});
