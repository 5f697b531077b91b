package assets

import _ "embed"

// FlagScripts says, for each flag, what an officer should ask for and what they may say to the applicant.
//
//go:embed scripts/flags.toml
var FlagScripts string
