package links_test

import (
	"strings"
	"testing"

	"namesake/app/testing/desktest"
	"namesake/matching/record"
)

func TestASearchReadsPastedTextAndListsTheClosestFirst(t *testing.T) {
	b := desktest.InMemory(t)
	b.Load("1; name=Bob Reid; dob=1950-01-02", "2; name=Bob Reed; dob=1991-07-08",
		"3; name=Robert Reed; dob=1970-05-16; tax_id=531-27-6408; phone=208-555-0143")
	for text, want := range map[string]string{
		"Robert  Reed": "Robert Reed, Bob Reed", "Bob Reed": "Bob Reed, Robert Reed, Bob Reid",
		"Robert Reed May 16, 1970": "Robert Reed", "Robert Reed, 16 May 1970": "Robert Reed",
		"531 - 27 - 6408": "Robert Reed", "531\u201327\u20136408": "Robert Reed", "531\u00a0276\u00a0408": "Robert Reed",
		"(208) 555-0143 x12": "Robert Reed",
	} {
		found, err := b.Desk.Search(b.As("ines", ""), text)
		b.OK(err)
		var names []string
		for _, person := range found.People {
			names = append(names, person.Name)
		}
		b.Is(text, strings.Join(names, ", "), want)
	}
}

func TestTheAuditTrailGetsNoWholeTaxID(t *testing.T) {
	const masked = "***-**-6408"
	for text, want := range map[string]string{
		"531276408": masked, "531  27  6408": masked, "531\u201127\u20116408": masked,
		"531 276 408": masked, "53 1276408": masked,
		"Reed 1970-05-16 531 - 27 - 6408": "Reed 1970-05-16 " + masked, "208 555 0143": "208 555 0143",
	} {
		if got := record.Masked(text); got != want {
			t.Errorf("%q is audited as %q, want %q", text, got, want)
		}
	}
}
