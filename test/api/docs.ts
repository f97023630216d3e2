export const DOCS = {
  "returns.md": "# Returns\n\nCustomers can return a lamp within 30 days of delivery.\n",
  "warranty.md": "# Warranty\n\nThe warranty on every lamp lasts 2 years.\n",
  "goodwill.md": "---\naudience: leads\n---\n# Goodwill\n\nThe goodwill voucher is worth $75.\n",
};

export const RIGHT = "You can return a lamp within 30 days of delivery.";
export const WRONG = "You can return a lamp within 45 days of delivery.";
export const RESTRICTED = "The goodwill voucher is worth $75.";
