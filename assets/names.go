package assets

import _ "embed"

// The tables of personal names. Each file begins by saying how it is laid out.
var (
	//go:embed names/given.txt
	GivenNames string
	//go:embed names/family.txt
	FamilyNames string
	//go:embed names/nicknames.txt
	Nicknames string
	//go:embed names/spellings.txt
	NameSpellings string
	//go:embed names/family-spellings.txt
	FamilySpellings string
)
