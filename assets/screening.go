package assets

import _ "embed"

// ScreeningWords is the table by which names are compared with a watchlist's. It is laid out as those of [Words] are,
// but has no phrases.
//
//go:embed screening/words.txt
var ScreeningWords string
