package look

import "maps"

// The fills of a chart's series, beside Accent and Against. Slate is for what is ordinary, or left over.
const (
	Slate  Colour = "slate"
	Sky    Colour = "sky"
	Teal   Colour = "teal"
	Violet Colour = "violet"
	Olive  Colour = "olive"
	Coral  Colour = "coral"
	Wine   Colour = "wine"
	// Stripe shades every other row of a table.
	Stripe Colour = "stripe"
)

// Series are for things that have no color of their own. Neighbors differ in lightness as well as hue.
var Series = []Colour{Accent, Against, Teal, Violet, Sky, Wine, Olive}

func init() {
	maps.Copy(palette, map[Colour]shades{
		Slate:  {0xc5cddeff, 0x414d69ff},
		Sky:    {0x8eabf2ff, 0x4d6ccbff},
		Teal:   {0x129a94ff, 0x35bdb4ff},
		Violet: {0x8f63d6ff, 0xb48ff0ff},
		Olive:  {0x94ad3aff, 0xb2c95eff},
		Coral:  {0xd93f4cff, 0xf2606bff},
		Wine:   {0x741538ff, 0xffc4d6ff},
		Stripe: {0x141c3008, 0xffffff08},
	})
}
