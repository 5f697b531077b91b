package letter

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"namesake/matching/words"
)

// MaxBytes is the size of the largest template.
const MaxBytes = 64 << 10

// Kind is one of the letters that Namesake writes.
type Kind struct {
	// Name is that of its templates, and About says in a few words what it is.
	Name, About string
	// Samples are invented data, on each of which a replacement is tried. The first is the fullest.
	Samples []any
	// Required is what the law has the first sample's letter say. The agency's details need not be listed.
	Required []Requirement
}

// Requirement is something that a letter must say.
type Requirement struct {
	// What completes "it leaves out", as in "the 60 days for asking".
	What string
	// English and Spanish are words that show it to be there, or several with | between, of which one will do.
	// Spanish is left out where it is the same, as for a sample's value.
	English, Spanish string
}

var kinds = map[string]Kind{}

// Declare adds a kind of letter, and returns its name. Call it in a package-level variable's declaration.
func Declare(kind Kind) string {
	kinds[kind.Name] = kind
	return kind.Name
}

var requiredOfAll = []Requirement{
	{What: "the agency's name", English: SampleAgency.Name},
	{What: "the agency's address", English: addressLines(SampleAgency.Address)[0]},
	{What: "the agency's phone number", English: SampleAgency.Phone},
}

// Try returns the letter of the first sample. It fails if the wording does on any, or leaves out what is required.
func (w *Wording) Try() (first Letter, _ error) {
	switch {
	case len(w.Text) > MaxBytes:
		return first, fmt.Errorf("a template may have at most %d KB", MaxBytes>>10)
	case strings.ContainsRune(w.Text, utf8.RuneError) || strings.ContainsRune(w.Text, 0):
		return first, errors.New("a template is plain text, saved as UTF-8")
	}
	kind := kinds[w.Name]
	for _, sample := range slices.Backward(kind.Samples) {
		var err error
		if first, err = w.fill(SampleAgency, sample); err != nil {
			return first, plainly(err)
		}
		if first.Title == "" {
			return first, errors.New(`it has no title, which is a line that starts with "# "`)
		}
	}
	if missing := missingFrom(first, slices.Concat(requiredOfAll, kind.Required)); len(missing) > 0 {
		return first, fmt.Errorf("it leaves out what the law requires: %s", strings.Join(missing, "; "))
	}
	return first, nil
}

var (
	placeInTemplate = regexp.MustCompile(`^template: [^:]+:(\d+)(?::\d+)?: (?:executing "[^"]*" at )?`)
	unknownField    = regexp.MustCompile(`can't evaluate field (\w+) in type .*`)
)

// plainly rewords a template's error for someone who is no programmer.
func plainly(err error) error {
	said := placeInTemplate.ReplaceAllString(err.Error(), "on line $1, ")
	return errors.New(unknownField.ReplaceAllString(said, "this letter has no value named $1"))
}

func missingFrom(l Letter, required []Requirement) (missing []string) {
	text := strings.ToLower(oneLine(Text(l)))
	for _, r := range required {
		phrases := strings.Split(l.Language.Choose(r.English, cmp.Or(r.Spanish, r.English)), "|")
		if slices.ContainsFunc(phrases, func(p string) bool { return strings.Contains(text, strings.ToLower(p)) }) {
			continue
		}
		if r.Spanish == "" {
			missing = append(missing, r.What)
		} else {
			missing = append(missing, r.What+` (say "`+words.JoinWith(`" or "`, phrases...)+`")`)
		}
	}
	return missing
}
