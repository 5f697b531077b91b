// Package letter writes to consumers, in English or Spanish, in words that the operator's counsel can replace.
//
// To add a letter, write assets/letters/NAME.en.txt and NAME.es.txt, describe it with [Declare], and call [Fill].
// A template is a Go text/template whose dot is the letter's data. Each line that it writes is one of these:
//
//	FROM: a line of the sender's address (with none, the sender is the agency)
//	TO: a line of the addressee's (a whole address is broken before its city)
//	# The title
//	## A section's heading
//	### A smaller heading
//	- An item of a list
//	| A label | Its value (a row with no value is left out)
//	Anything else, which continues the paragraph or item above it, or after a blank line starts a paragraph.
//
// Whatever an action prints is text, and never markup. Beside Go's own functions there are agency (as in agency.Name,
// .Address, .Phone and .Website), today, date (of a time.Time or of "2027-03-14"), money (of cents) and join (of a
// list of texts, with a separator after it).
package letter

import (
	"strings"

	"namesake/matching/words"
)

// Letter is a finished letter, as plain data.
type Letter struct {
	Language Language `json:"language"`
	Title    string   `json:"title"`
	// Date is the day of writing, in the letter's language.
	Date string `json:"date"`
	// From and To are each a name, and then the lines of an address.
	From     []string  `json:"from"`
	To       []string  `json:"to,omitempty"`
	Sections []Section `json:"sections"`
}

// Section is a part of a letter. The first may have no heading.
type Section struct {
	Heading string  `json:"heading,omitempty"`
	Blocks  []Block `json:"blocks,omitempty"`
}

// Block is a paragraph, or the like.
type Block struct {
	Shape Shape `json:"shape"`
	// Label is that of a Row.
	Label string `json:"label,omitempty"`
	Text  string `json:"text"`
}

// Shape says how a block is set out.
type Shape string

// The shapes.
const (
	Paragraph  Shape = "paragraph"
	Subheading Shape = "subheading"
	Item       Shape = "item"
	Row        Shape = "row"
)

// Text returns a letter as plain text, with a line for each block.
func Text(l Letter) string {
	parts := words.Present(strings.Join(l.From, "\n"), l.Date, strings.Join(l.To, "\n"), l.Title)
	for _, section := range l.Sections {
		parts = append(parts, words.Present(section.Heading)...)
		for i, block := range section.Blocks {
			if i > 0 && block.Shape != Paragraph && block.Shape == section.Blocks[i-1].Shape {
				parts[len(parts)-1] += "\n" + block.String()
			} else {
				parts = append(parts, block.String())
			}
		}
	}
	return strings.Join(parts, "\n\n") + "\n"
}

// String returns the block as a line of plain text.
func (b Block) String() string {
	if b.Shape == Item {
		return "- " + b.Text
	}
	return words.JoinWith(": ", b.Label, b.Text)
}
