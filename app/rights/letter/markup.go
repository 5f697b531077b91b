package letter

import (
	"regexp"
	"strings"
	"unicode"

	"namesake/matching/words"
)

// markupReader builds a letter from the lines that a template wrote.
type markupReader struct {
	letter Letter
	// text puts the values back into a part of a line.
	text func(string) string
	// continues says that a plain line belongs to the last block.
	continues bool
}

func (r *markupReader) read(line string) {
	mark, rest, _ := strings.Cut(strings.TrimSpace(line), " ")
	continues := r.continues
	r.continues = false
	switch mark {
	case "":
	case "FROM:":
		r.letter.From = append(r.letter.From, addressLines(r.text(rest))...)
	case "TO:":
		r.letter.To = append(r.letter.To, addressLines(r.text(rest))...)
	case "#":
		r.letter.Title = words.JoinWith(" ", r.letter.Title, r.text(rest))
	case "##":
		r.letter.Sections = append(r.letter.Sections, Section{Heading: r.text(rest)})
	case "###":
		r.add(Block{Shape: Subheading, Text: r.text(rest)})
	case "|":
		label, value, _ := strings.Cut(strings.TrimSuffix(rest, "|"), "|")
		r.add(Block{Shape: Row, Label: r.text(label), Text: r.text(value)})
	case "-":
		r.continues = r.add(Block{Shape: Item, Text: r.text(rest)})
	default:
		r.continues = continues || r.add(Block{Shape: Paragraph, Text: r.text(line)})
		if continues {
			blocks := r.section().Blocks
			blocks[len(blocks)-1].Text += " " + r.text(line)
		}
	}
}

func (r *markupReader) section() *Section {
	if len(r.letter.Sections) == 0 {
		r.letter.Sections = []Section{{}}
	}
	return &r.letter.Sections[len(r.letter.Sections)-1]
}

// add leaves out a block that has no text.
func (r *markupReader) add(block Block) (added bool) {
	if block.Text == "" {
		return false
	}
	section := r.section()
	section.Blocks = append(section.Blocks, block)
	return true
}

// oneLine drops what would break a line, command a terminal or reverse text.
func oneLine(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool {
		return unicode.IsSpace(r) || unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)
	}), " ")
}

// cityLine finds "Seattle, WA 98101" after a street.
var cityLine = regexp.MustCompile(`^(.*?), ?([^,\d]+,? [A-Za-z]{2},? \d{5}(?:-?\d{4})?|[^,\d]+, [A-Za-z]{2})$`)

// unbrokenZIP would be masked, as a tax ID is.
var unbrokenZIP = regexp.MustCompile(`(\d{5})(\d{4})$`)

// addressLines breaks a whole address before its city, as the post office likes.
func addressLines(text string) []string {
	if parts := cityLine.FindStringSubmatch(text); parts != nil && strings.ContainsAny(parts[1], "0123456789") {
		return []string{parts[1], unbrokenZIP.ReplaceAllString(parts[2], "$1-$2")}
	}
	return words.Present(text)
}
