/** Works out + - * / and brackets, since a model's own arithmetic is not trusted. NaN if malformed. */
export function workOut(formula: string): number {
  const tokens = formula.match(/\d+(?:\.\d+)?|\S/g) ?? [];
  if (tokens.length > 100) return Number.NaN;

  const factor = (): number => {
    const token = tokens.shift();
    if (token !== "(") return Number(token);
    const value = sum();
    return tokens.shift() === ")" ? value : Number.NaN;
  };
  const product = (): number => {
    let value = factor();
    while (tokens[0] === "*" || tokens[0] === "/")
      value = tokens.shift() === "*" ? value * factor() : value / factor();
    return value;
  };
  const sum = (): number => {
    let value = product();
    while (tokens[0] === "+" || tokens[0] === "-")
      value = tokens.shift() === "+" ? value + product() : value - product();
    return value;
  };

  const value = sum();
  return tokens.length === 0 && Number.isFinite(value) ? Number(value.toPrecision(12)) : Number.NaN;
}
