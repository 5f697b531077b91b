// Package assets holds the files that are built into the program: word tables, rule sets and the icon.
package assets

import _ "embed" // for the icon

// Icon is the product's icon as a PNG, drawn from icon.svg.
//
//go:embed icon.png
var Icon []byte
