package assets

import "embed"

// Lessons holds a TOML file for each lesson of the Train screen, in the order of their names.
//
//go:embed lessons/*.toml
var Lessons embed.FS
