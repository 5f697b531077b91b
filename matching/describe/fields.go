package describe

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/hbollon/go-edlib"

	"namesake/matching/answer"
	"namesake/matching/compare"
	"namesake/matching/normalise"
	"namesake/matching/record"
	"namesake/matching/rules"
	"namesake/matching/words"
)

// Section is some of a candidate's fields under a heading.
type Section struct {
	Title string
	Rows  []Row
}

// Row is one field of a candidate, in words.
type Row struct {
	answer.Field
	Title string
	// Alike is how much of the two values' spelling is the same, as a percentage, where both can be seen whole.
	Alike string
	// Agreement says how well they agree, and Tells how much that says about who this is.
	Agreement, Tells string
	// Against is true of a field that counts against the match.
	Against bool
}

// The titles of a row's columns.
const (
	TypedTitle     = "Typed"
	OnFileTitle    = "On file"
	AlikeTitle     = "Alike"
	AgreementTitle = "How it agrees"
	TellsTitle     = "What that tells"
)

// At these levels two values are one value, and nothing needs to be asked about them.
var agreeing = []string{
	compare.Same.String(), compare.Nickname.String(), compare.Initial.String(), compare.LastFour.String(),
}

// Fields returns what differs between the form and a candidate, and then what agrees.
func Fields(c *answer.Candidate) []Section {
	sections := []Section{{Title: "What differs"}, {Title: "What agrees"}}
	ledger := answer.LedgerOf(c)
	for i, field := range c.Fields {
		if c.Unit == answer.Points { // They are shown here too, rounded as in the ledger, which has no other lines.
			field.Weight = ledger.Entries[i].Weight
		}
		section := &sections[0]
		if slices.Contains(agreeing, field.Level) {
			section = &sections[1]
		}
		row := Row{Field: field.Shown(), Title: answer.Title(field.Field), Agreement: agreement(c, &field)}
		if !c.Withheld {
			row.Alike = alike(&field)
		}
		row.Tells, row.Against = tells(c, &field)
		section.Rows = append(section.Rows, row)
		if field.Field == compare.LastName.String() && field.Level == compare.Same.String() {
			sections[0].Rows = append(sections[0].Rows, formerSurname(c, field.Applicant)...)
		}
	}
	return slices.DeleteFunc(sections, func(s Section) bool { return len(s.Rows) == 0 })
}

// formerSurname returns a row if one of the closest records has another surname than the one that was typed.
// A score takes only the closest name, so no field would show it.
func formerSurname(c *answer.Candidate, typed string) []Row {
	const mostRead = 20
	surname := strings.Join(normalise.Words(typed), "")
	isTyped := func(word string) bool {
		return strings.Contains(surname, word) || compare.Words(surname, word).Agrees()
	}
	// The given name counts too, since a record may have the two the wrong way round.
	isOther := func(name normalise.Name) bool {
		isWhole := name.Given != "" && len(name.Family) > 0
		return isWhole && !slices.ContainsFunc(name.Family, isTyped) && name.Given != surname
	}
	for i := range c.Records[:min(len(c.Records), mostRead)] {
		for _, written := range c.Records[i].Names {
			read := normalise.Of(&record.Identity{Names: []record.Name{written}}).Names
			if !slices.ContainsFunc(read, isOther) {
				continue
			}
			field := answer.Field{Applicant: typed, OnFile: written.String(), Level: compare.Different.String()}
			return []Row{{Field: field, Title: "Other name", Agreement: "Another last name", Tells: "May be a former name"}}
		}
	}
	return nil
}

// agreements has the levels whose own names are not plain enough.
var agreements = map[string]string{
	compare.DayMonthSwapped.String():  "Day and month swapped",
	compare.PartOfName.String():       "Part of the name",
	compare.LastFour.String():         "Same last four digits",
	compare.OtherLastFour.String():    "Different last four digits",
	compare.OtherUnit.String():        "Same building",
	compare.Initial.String():          "Same initial",
	compare.OtherInitial.String():     "Different initial",
	compare.Consecutive.String():      "Consecutive numbers",
	compare.SameStreet.String():       "Same street only",
	compare.SameZIP.String():          "Same ZIP code only",
	compare.SameCity.String():         "Same city only",
	compare.SameState.String():        "Same state only",
	compare.OneSide.String():          "On one side only",
	"one_side":                        "On one side only",
	compare.LookAlike.String():        "Another, similar name",
	compare.OtherSex.String():         "Different",
	compare.GenerationApart.String():  "A generation apart",
	compare.PersonAndCompany.String(): "A person and a company",
	compare.ByMiddleName.String():     "Goes by middle name",
	compare.PetName.String():          "Different, or a nickname",
	compare.InEmail.String():          "New last name, also in the email",
}

func agreement(c *answer.Candidate, field *answer.Field) string {
	otherSurname := field.Field == compare.LastName.String() && field.Level == compare.Different.String()
	if otherSurname && c.Verdict == answer.Match {
		return "New last name"
	}
	return cmp.Or(agreements[field.Level], words.Capital(words.Phrase(field.Level)))
}

// Line says in a few words what a line of a candidate's ledger stands for.
func Line(c *answer.Candidate, line *answer.LedgerLine) string {
	if line.Field.Field == "" {
		return words.Capital(line.Note)
	}
	return agreement(c, &line.Field)
}

// alike is go-edlib's similarity by edit distance, in which swapped neighbors are one edit. Values that were read
// as the same are alike however they were written. A masked value has no figure, which would give its digits away.
func alike(field *answer.Field) string {
	const longest, masked = 200, "**"
	if field.Level == compare.Same.String() {
		return "100%"
	}
	typed, onFile := letters(field.Applicant), letters(field.OnFile)
	isMasked := strings.Contains(field.Applicant, masked) || strings.Contains(field.OnFile, masked)
	if isMasked || typed == "" || onFile == "" || max(len(typed), len(onFile)) > longest {
		return ""
	}
	similarity, err := edlib.StringsSimilarity(typed, onFile, edlib.OSADamerauLevenshtein)
	if err != nil {
		return ""
	}
	return fmt.Sprintf("%.0f%%", 100*similarity)
}

func letters(value string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, value)
}

// leastTelling is the fewest bits, for or against, that are worth a mention.
const leastTelling = 0.5

// strengths are in bits: 17 is a hundred thousand times likelier than in a stranger, 10 a thousand and 3.3 ten.
// A difference seldom costs over 8, since a person's own records hold mistakes too.
var strengths = []struct {
	from  float64
	words string
}{
	{17, "Very strong support"}, {10, "Strong support"}, {3.3, "Some support"}, {leastTelling, "Weak support"},
	{-leastTelling, "Tells little"},
	{-3.3, "Counts a little against"}, {-6.6, "Counts against"}, {math.Inf(-1), "Counts strongly against"},
}

func tells(c *answer.Candidate, field *answer.Field) (said string, against bool) {
	if c.Unit == answer.Points {
		if c.Verdict == "" { // Only a watchlist hit has none.
			return tellsOfHit(field)
		}
		if c.Withheld {
			return "", false
		}
		if field.Weight == 0 {
			return "Adds nothing", false
		}
		return fmt.Sprintf("Adds %.2f", field.Weight), false
	}
	if field.Level == compare.Consecutive.String() {
		return "Common in siblings", false
	}
	bits := field.Weight
	if c.Withheld || c.IsWeighedAgainstRival() {
		bits = ordinaryBits(field)
	}
	if c.Verdict == answer.Different && bits >= leastTelling {
		return "Outweighed here", false
	}
	for _, strength := range strengths {
		if bits >= strength.from {
			return strength.words, strength.from < -leastTelling
		}
	}
	return "", false
}

// tellsOfHit goes by the level, since a hit's points only share out a score that the name has nearly filled.
func tellsOfHit(field *answer.Field) (said string, against bool) {
	isName := field.Field != compare.BirthDate.String() && field.Field != "id_number"
	switch {
	case field.Weight < 0:
		return "Counts against", true
	case field.Level == compare.Same.String() && !isName:
		return "Strong support", false
	case field.Weight > 0 || field.Level == compare.Same.String():
		return "Some support", false
	}
	return "No support", false
}

var defaultRules = sync.OnceValues(func() (*rules.Set, error) { return rules.Builtin(rules.Default) })

// ordinaryBits is a level's worth under the built-in rules, for a value of ordinary rarity. It stands in where the
// true weight is not to be had, and follows from the level alone, so it reveals nothing on file.
func ordinaryBits(field *answer.Field) float64 {
	set, err := defaultRules()
	if err != nil {
		return math.NaN()
	}
	chance := set.Fields[field.Field][field.Level]
	return math.Log2(chance.SamePerson / chance.Stranger)
}
