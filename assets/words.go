package assets

import "embed"

// Words holds the tables under words/ by which names, companies and addresses are read.
//
// A table has sections headed [name]. Each line of a section lists spellings separated by spaces,
// with _ between the words of a phrase. Where a section gives meanings, a line's first spelling is
// the one that the others are read as. Lines that start with # are comments.
//
//go:embed words/*.txt words/history/*.txt
var Words embed.FS
