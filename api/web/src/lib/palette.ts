type Colour = number[];

const black = [0, 0, 0];
const white = [255, 255, 255];

/** The darkest background on which the accent is used as text, other than its own wash. */
const page = [0xf4, 0xf3, 0xee];

/** What WCAG asks of small text. */
const legible = 4.5;

const parse = (hex: string): Colour => [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16));
const css = (colour: Colour) => `rgb(${colour.join(" ")})`;
const mix = (from: Colour, to: Colour, share: number) => from.map((part, i) => Math.round(part + (to[i]! - part) * share));

function luminance(colour: Colour) {
  const [r, g, b] = colour.map((part) => part / 255).map((x) => (x <= 0.04045 ? x / 12.92 : ((x + 0.055) / 1.055) ** 2.4));
  return 0.2126 * r! + 0.7152 * g! + 0.0722 * b!;
}

const contrast = (light: Colour, dark: Colour) => (luminance(light) + 0.05) / (luminance(dark) + 0.05);

/** The style sheet's variables for a colour such as #0b5cad. The accent is that colour, darkened until text in it and on it is legible. */
export function palette(hex: string) {
  const brand = parse(hex);
  const wash = mix(brand, white, 0.92);
  const shades = Array.from({ length: 20 }, (_, step) => mix(brand, black, step / 20));
  const accent = shades.find((shade) => Math.min(contrast(page, shade), contrast(wash, shade)) >= legible) ?? black;
  return {
    "--brand": css(brand),
    "--on-brand": css(contrast(white, brand) >= legible ? white : black),
    "--accent": css(accent),
    "--accent-deep": css(mix(accent, black, 0.25)),
    "--accent-wash": css(wash),
  };
}
