package assets

import "embed"

// Lessons holds a TOML file for each lesson of the Train screen, in the order of their names.
//
//go:embed lessons/*.toml
var Lessons embed.FS

// Course holds the questions of the course for officers, as TOML.
//
//go:embed course/questions.toml
var Course string
