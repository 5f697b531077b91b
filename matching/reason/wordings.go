package reason

// Prose is a phrase that is already in words.
const Prose Code = "prose"

// wording is a phrase's format, and what to say in its place when an argument is withheld.
type wording struct{ full, discreet string }

var wordings = map[Code]wording{
	Prose: {"%s", "details withheld"},
}
