package assets

import _ "embed" // for the rule files

// EvidenceRules is the default rule set.
//
//go:embed rules/evidence.toml
var EvidenceRules string

// ClassicRules is the weighted sum that is easy to teach.
//
//go:embed rules/classic.toml
var ClassicRules string
