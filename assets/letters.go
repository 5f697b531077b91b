package assets

import "embed"

// Letters holds the wording of each letter to a consumer, as letters/NAME.LANGUAGE.txt.
//
//go:embed letters/*.txt
var Letters embed.FS
