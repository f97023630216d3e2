const EMAIL = /(?<![\w.+%'-])[\w.+%'-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,5}/g;
const PHONE = /\d(?:[ .()\u00A0\u202F–-]{0,3}\d){6,14}/g;

/** The same for every way of writing one address. A phone number's last digits survive any prefix. */
export function addressKey(address: string): string {
  return address.includes("@")
    ? address.toLowerCase().replace(/^'|^mailto:/, "")
    : address.replace(/\D/g, "").slice(-9);
}

/** The keys of the e-mail addresses and phone numbers in a text. */
export function addressesIn(text: string): string[] {
  return [...((text.includes("@") && text.match(EMAIL)) || []), ...(text.match(PHONE) ?? [])].map(addressKey);
}
