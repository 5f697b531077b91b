package assets

import _ "embed" // for the help

// ScreenHelp says what each screen is for, in paragraphs under the screen's [title].
//
//go:embed help/screens.txt
var ScreenHelp string

// Glossary explains the words on the screens, each under its [term].
//
//go:embed help/glossary.txt
var Glossary string

// FlagMeanings explains each flag, under its [code].
//
//go:embed help/flags.txt
var FlagMeanings string
