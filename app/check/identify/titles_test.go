package identify_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"namesake/matching/answer"
	"namesake/matching/rules"
)

// A title's people and companies are read apart from the columns that they came in, and must still be shown as written.
func TestAnyTitleOfAnAccountIsExplained(t *testing.T) {
	parts := strings.Fields("Ann Tom Quill Voss, Q & and or and/or Mr Mrs TTEE JTWROS estate of dba aka " +
		"LLC Bank Plumbing 73058 (Sr) pod N/A C/O by executor family trust for")
	random, matcher := rand.New(rand.NewPCG(1, 1)), newMatcher(t, rules.Default)
	form := func() (line string) {
		for range 1 + random.IntN(3) {
			line += []string{"name=", "name=", "company="}[random.IntN(3)]
			for range 1 + random.IntN(6) {
				line += parts[random.IntN(len(parts))] + " "
			}
			line += "; "
		}
		return line + []string{"", "dob=1970-05-06; "}[random.IntN(2)] + "tax_id=402-61-7735; phone=208-555-0143"
	}
	for range 3000 {
		same := form()
		if a := run(t, matcher, same, same).Answer; a.Verdict != answer.Match {
			t.Fatalf("%q is %s against itself", same, a.Verdict)
		}
		run(t, matcher, same, form())
	}
}
